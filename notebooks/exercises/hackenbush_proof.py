"""Does a win give a subset? The published argument, to find fault with, and the repaired one, to build.

Both are for 0 < K < U.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from gamecx import Line, Proof, Reduction, Refutation, hackenbush
from gamecx.problems import SubsetSum

from . import hackenbush_figures as figures


class Moment(NamedTuple):
    """The colours that the first string and each number string have lost, from the top down."""

    first: str
    numbers: list[str]

    def lost(self, colour: str) -> int:
        return "".join(self.numbers).count(colour)


def _colours(r: Reduction) -> list[str]:
    """Of each string but the white one, from the top down."""
    return ["".join(colour * n for colour, n in reversed(string)) for string in r.target.strings[:-1]]


def _moments(r: Reduction, play: Any) -> Iterator[Moment]:
    """Before the play and after each cut, so that Left is to move at every other one."""
    cuts: list[Any] = []
    for move in play:
        cuts += move.strings * move.times if isinstance(move, hackenbush.Phase) else [move]
    for made in range(len(cuts) + 1):
        heights = r.target.replay(cuts[:made]).heights
        first, *numbers = (s[: len(s) - height] for s, height in zip(_colours(r), heights, strict=False))
        yield Moment(first, numbers)


def _first_moment(r: Reduction, play: Any, below_block: int = 0, every: int = 1) -> Moment:
    """When the top block has gone, and so many edges below it. If the play ends sooner, its end."""
    moments = list(_moments(r, play))
    return next((m for m in moments[::every] if len(m.first) >= 2 * r.source.target + below_block), moments[-1])


def _stop(r: Reduction, play: Any) -> Moment:
    return _first_moment(r, play, below_block=2)


def _papers_stop(r: Reduction, play: Any) -> Moment:
    return _first_moment(r, play, every=2)


def _gone(r: Reduction, moment: Moment) -> int:
    return sum(u for u, lost in zip(r.source.numbers, moment.numbers, strict=True) if len(lost) == 2 * u)


def _whole_or_gone(r: Reduction, moment: Moment) -> bool:
    return all(len(lost) in (0, 2 * u) for u, lost in zip(r.source.numbers, moment.numbers, strict=True))


def _rest(r: Reduction) -> int:
    return sum(r.source.numbers) - r.source.target


def _clears(r: Reduction, play: Any) -> bool:
    totals = [len(moment.first) + len("".join(moment.numbers)) for moment in _moments(r, play)]
    return totals == list(range(len("".join(_colours(r))) + 1))


def _half_cut_means_debt(r: Reduction, play: Any) -> bool:
    numbers = (pair for moment in _moments(r, play) for pair in zip(r.source.numbers, moment.numbers, strict=True))
    return all(lost.count("B") > lost.count("G") or len(lost) in (0, 2 * u) for u, lost in numbers)


def _blocks_cost(r: Reduction, play: Any) -> bool:
    top, lower = r.source.target, 2 * r.source.target + 2
    greys = {*range(top), *range(lower, lower + _rest(r))}  # by their depths in the first string
    moments = list(_moments(r, play))
    return all(
        before.lost("B") > earlier.lost("B")
        for earlier, before, after in zip(moments, moments[1:], moments[2:], strict=False)
        if len(before.first) in greys and after.first == before.first + "G"
    )


def _one_number_at_a_time(r: Reduction, play: Any) -> bool:
    begun = (sum(0 < len(s) < u for u, s in zip(r.source.numbers, m.numbers, strict=True)) for m in _moments(r, play))
    return max(begun) <= 1


def _sabotaged(words: str, numbers: list[int], target: int, **change: Any) -> Refutation:
    return Refutation(words, lambda: hackenbush.build(SubsetSum(numbers, target), **change))


def _published(words: str, play: list[int], at: int) -> Refutation:
    return Refutation(words, lambda: hackenbush.reduce_as_published(SubsetSum([2], target=1)), play, at)


NUMBERS = ["number 1", "number 2"]
TOO_FEW = [2, 1, 1, 1, 2, 2, 1, 2, 1, 1, 1]  # at the paper's stop, the number 2 has lost one black edge
TOO_MANY = [2, 1, 2, 2, 1, 1, 1, 2, 1, 1, 1]  # and here, both

PUBLISHED = Proof(
    "If the allies win on the published board, some numbers sum to $K$.",
    [
        Line("turns", "The allies clear their strings.", holds=_clears, lights=lambda part: True),
        Line(
            "moment",
            "At some first moment, the top block is gone and Left is to move. Stop there.",
            holds=lambda r, play: len(_papers_stop(r, play).first) >= 2 * r.source.target,
            lights=["top block"],
        ),
        Line(
            "halves",
            "A number string that has lost equally many black and grey edges is whole or gone.",
            holds=_half_cut_means_debt,
            lights=NUMBERS,
        ),
        Line(
            "black",
            "The number strings have lost at least $K$ black edges.",
            holds=lambda r, play: _papers_stop(r, play).lost("B") >= r.source.target,
            lights=["top block", *NUMBERS],
        ),
        Line(
            "grey",
            "The number strings have lost at least $K$ grey edges.",
            holds=lambda r, play: _papers_stop(r, play).lost("G") >= r.source.target,
            false=_published("On another board, for $\\{2\\}$ and $K = 1$, they may have lost none.", TOO_FEW, 4),
            lights=["top block", *NUMBERS],
        ),
        Line(
            "kept",
            "They still have at least $U - K$ edges of each colour, for the lower block.",
            holds=lambda r, play: max(map(_papers_stop(r, play).lost, "BG")) <= r.source.target,
            false=_published("For $\\{2\\}$ and $K = 1$, they may have no black edge left.", TOO_MANY, 6),
            lights=["lower block", *NUMBERS],
        ),
        Line(
            "sum",
            "So each is whole or gone, and those that are gone sum to $K$.",
            holds=lambda r, play: _gone(r, _papers_stop(r, play)) == r.source.target,
            false=_published("The number 2 is neither whole nor gone.", TOO_FEW, 4),
            lights=NUMBERS,
        ),
    ],
    picture=figures.published,
)

REPAIRED = Proof(
    "If the allies win on the repaired board, some numbers sum to $K$. "
    "(*The stop* is just after Center cuts the new spacer's grey edge.)",
    [
        Line(
            "turns",
            "The allies cut only top edges, black and grey in turn, until none is left.",
            holds=_clears,
            rules_out=_sabotaged("Right has one edge fewer.", [2], 1, extra_white=-1),
            lights=lambda part: True,
        ),
        Line(
            "tower",
            "At the stop, the first string has lost $K + 1$ edges of each colour.",
            needs=["turns"],
            holds=lambda r, play: sorted(_stop(r, play).first) == sorted("BG" * (r.source.target + 1)),
            lights=["top block", "new spacer"],
        ),
        Line(
            "debt",
            "At the stop, the debts of the number strings add up to 0.",
            needs=["turns", "tower"],
            holds=lambda r, play: _stop(r, play).lost("B") == _stop(r, play).lost("G"),
            lights=NUMBERS,
        ),
        Line(
            "halves",
            "A number string that is neither whole nor gone has a positive debt.",
            holds=_half_cut_means_debt,
            rules_out=_sabotaged("Its number string is striped.", [2], 1, number_strings="striped"),
            lights=NUMBERS,
        ),
        Line(
            "whole",
            "At the stop, every number string is whole or gone.",
            needs=["debt", "halves"],
            holds=lambda r, play: _whole_or_gone(r, _stop(r, play)),
            lights=NUMBERS,
        ),
        Line(
            "block",
            "When the top block's last edge is cut, every number string is whole or gone.",
            holds=lambda r, play: _whole_or_gone(r, _first_moment(r, play)),
            false=Refutation(
                "That edge is black, so Center is one cut behind.",
                lambda: hackenbush.reduce(SubsetSum([1, 2], target=1)),
                [2, 1, 1, 2, 1, 1, 3, 1, 3, 1, 1, 3, 1, 3, 1, 1, 1],
                at=3,
            ),
            lights=["top block", *NUMBERS],
        ),
        Line(
            "cost",
            "Just before Center cuts an edge of a block, Left cuts one of a number.",
            needs=["turns"],
            holds=_blocks_cost,
            lights=["top block", "lower block", *NUMBERS],
        ),
        Line(
            "order",
            "Left finishes the black half of one number before she begins another.",
            holds=_one_number_at_a_time,
            false=Refutation(
                "The five phases may be played so, but Left can also go to and fro.",
                lambda: hackenbush.reduce(SubsetSum([2, 2, 1], target=4)),
                [2, 1, 3, 1, 2, 1, 3, 1, 1, 2, 1, 2, 1, 3, 1, 3, 1, 1, 4, 1, 1, 4, 1, 1, 1],
                at=3,
            ),
            lights=NUMBERS,
        ),
        Line(
            "upper",
            "Before the stop, the numbers lose at least $K$ black edges.",
            needs=["cost"],
            holds=lambda r, play: _stop(r, play).lost("B") >= r.source.target,
            lights=["top block", "number 1"],
        ),
        Line(
            "lower",
            "After the stop, the numbers lose at least $U - K$ black edges.",
            needs=["cost"],
            holds=lambda r, play: list(_moments(r, play))[-1].lost("B") - _stop(r, play).lost("B") >= _rest(r),
            rules_out=_sabotaged("It has no lower block.", [2], 1, blocks="top only"),
            lights=["lower block", "number 2"],
        ),
        Line(
            "phases",
            "The allies choose numbers with the sum $K$, and clear them against the top block.",
            false="That is circular: we have yet to show that there are such numbers.",
            lights=["top block", "number 1"],
        ),
        Line(
            "sum",
            "The numbers that are gone at the stop sum to exactly $K$.",
            needs=["whole", "upper", "lower"],
            holds=lambda r, play: _gone(r, _stop(r, play)) == r.source.target,
            lights=["number 1"],
        ),
    ],
    picture=figures.stop,
)
