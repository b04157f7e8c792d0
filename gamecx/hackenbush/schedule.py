"""The game with no slack: two allies must clear their strings from the top, strictly in turn.

Among the orders that do so, take one whose runs end as early as possible, and let each ally always work on the
run that ends soonest. Then an ally stays on a run until it ends, except to switch to one that has just been
uncovered, and leaves ground runs (which uncover nothing) until last. Only such orders are searched.
"""

from collections.abc import Hashable, Iterator
from typing import Any

from gamecx.core.budget import Budget
from gamecx.core.game import depth_first
from gamecx.hackenbush.rules import Phase
from gamecx.hackenbush.strings import String

Runs = tuple[int, ...]  # lengths from the bottom; the lowest is the ally's, so the parity says whose the top is
# The strings; the string that the mover is working on, and the other player; a string just uncovered;
# and the parity of the mover's tops.
Node = tuple[tuple[Runs, ...], int | None, int | None, int | None, int]


def clear_in_turns(
    strings: list[String], runner: str, runner_first: bool, dead_ends: set[Hashable], budget: Budget
) -> list[Any] | None:
    """The cuts, as string numbers and phases, or None. The runner's own ground runs come at the very end."""
    feet = [string[0][1] if string and string[0][0] == runner else 0 for string in strings]
    runs = tuple(tuple(n for _, n in string[bool(foot) :]) for string, foot in zip(strings, feet, strict=True))
    seen: set[Hashable] = set()

    def children(node: Node) -> Iterator[tuple[list[Any], Node]]:
        stacks, mine, theirs, fresh, parity = node
        if mine is not None and len(stacks[mine]) > 1:
            choices = [mine] if fresh is None or len(stacks[fresh]) == 1 else [mine, fresh]
        else:
            ready = {stack: i for i, stack in enumerate(stacks) if stack and len(stack) % 2 == parity}
            choices = [i for stack, i in ready.items() if len(stack) > 1] or list(ready.values())[:1]
        for i in choices:
            after, under, top = list(stacks), stacks[i][:-1], stacks[i][-1]
            # Nothing more is decided until one of the two runs is about to end.
            rounds = 0
            if theirs is not None and top > 2 and stacks[theirs][-1] > 1:
                rounds = min(top - 1, stacks[theirs][-1]) - 1
                after[theirs] = (*stacks[theirs][:-1], stacks[theirs][-1] - rounds)
            after[i] = (*under, top - 1 - rounds) if top > 1 else under
            child = tuple(after), theirs, i if top > 1 else None, i if top == 1 and under else None, 1 - parity
            if (key := _key(child)) not in seen and key not in dead_ends:
                seen.add(key)
                yield [(i, theirs, rounds)], child

    root: Node = runs, None, None, None, int(not runner_first)
    verdict = depth_first(root, children, lambda n: not any(n[0]), budget)
    if not verdict.answer:
        dead_ends |= seen
        return None
    cuts: list[Any] = []
    for i, theirs, rounds in verdict.witness:
        cuts += [i + 1, Phase(rounds, (theirs + 1, i + 1))] if rounds else [i + 1]
    return [*cuts, *(Phase(foot, (i,)) for i, foot in enumerate(feet, 1) if foot)]


def _key(node: Node) -> Hashable:
    """Exposed ground runs differ only in their total, and the other runs determine that."""
    stacks, mine, theirs, fresh, parity = node
    return (
        tuple(sorted([stack for stack in stacks if len(stack) > 1])),
        None if mine is None or len(stacks[mine]) == 1 else stacks[mine],
        None if theirs is None or len(stacks[theirs]) == 1 else stacks[theirs],
        None if fresh is None or len(stacks[fresh]) == 1 else stacks[fresh],
        parity,
    )
