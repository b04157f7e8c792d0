"""Where the fields of a board are drawn, from the record of how it was built. Here y points up."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from types import MappingProxyType

import networkx as nx

from gamecx.minesweeper.drawing.rows import routed
from gamecx.minesweeper.hints import Fan, Flat, Group, InLines, Kept, Merged, Part, Routed, Specimen, Tree
from gamecx.minesweeper.position import Board
from gamecx.minesweeper.rules import Field, Grid
from gamecx.view.scenes.shapes import Point

LEVEL = 104  # the height of one merge
# A gate lies inside the triangle of x, y and u. These are each other field's twelfths of those three corners.
_PAIR = {"A": (5.5, 5.5, 1), "B": (1, 5.5, 5.5), "t": (3, 6, 3), "a": (7.5, 1.5, 3), "W": (5, 2, 5), "b": (3, 1.5, 7.5)}
_TRIANGLE = {"P": (8, 2, 2), "Q": (2, 8, 2), "R": (2, 2, 8), "a": (5, 2, 5), "b": (5, 5, 2), "c": (2, 5, 5)}
Places = dict[Field, Point]


@dataclass(frozen=True)
class Layout:
    places: Places | None
    labelled: Collection[Field]  # the fields whose names are shown
    groups: Sequence[Group] = ()
    in_pixels: bool = True  # if not, the places must be scaled
    cramped: bool = False  # whether they are crossing-free, but need to be spread out
    tight: bool = False  # whether they leave room for small fields only


def given_places(board: Board) -> Mapping[Field, Point] | None:
    places = layout_of(board).places
    return None if places is None else MappingProxyType(places)


def layout_of(board: Board) -> Layout:
    match hints := board.hints:
        case InLines():
            return Layout(_in_lines(hints), board._fields)
        case Fan():
            root, *leaves = board._fields
            places = {root: (52.0 * (len(leaves) + 1), 90.0)} | {f: (104 * i, 0) for i, f in enumerate(leaves, 1)}
            return Layout(places, board._fields)
        case Merged():
            return _merged(hints)
        case Routed():
            return Layout(routed(hints), _named(hints.source), hints.groups, tight=True)
        case Flat():
            places = nx.combinatorial_embedding_to_pos(nx.check_planarity(nx.Graph(board.graph))[1])
            return Layout(places, _named(hints.source), in_pixels=False, cramped=True)
        case Kept():
            return _kept(board, hints.source)
        case Specimen():
            return _specimen(board, hints)
    labelled = () if isinstance(board._network, Grid) else board._fields
    return Layout(board._pos if board._pos and len(board._pos) == board.size else None, labelled, in_pixels=False)


def _named(source: Board) -> Collection[Field]:
    """The fields of the gadgets have no names; those of the first board keep theirs."""
    if isinstance(source.hints, Merged | Routed | Flat):
        return _named(source.hints.source)
    return layout_of(source).labelled or source._fields


def _in_lines(hints: InLines) -> Places:
    width = max((160 if hints.roomy else 90) * len(hints.below), 76 * len(hints.middle))
    lines = [(hints.middle, 0), (hints.above, 130), (hints.below, -130)]
    return {field: (width * (i + 0.5) / len(line), y) for line, y in lines for i, field in enumerate(line)}


def _kept(board: Board, source: Board) -> Layout:
    if isinstance(source._network, Grid):
        cells = {(r, c): (64.0 * c, -64.0 * r) for r, c in source._network.fields}
        return Layout({field: cells[field] for field in board._fields}, ())  # type: ignore[index]
    old = layout_of(source)
    places = old.places and {field: old.places[field] for field in board._fields}
    return replace(old, places=places, groups=[group for group in old.groups if all(map(board._has, group[1]))])


def _put(places: Places, part: Part, at: Mapping[str, Point]) -> None:
    """The inputs, x and y, have their places already."""
    places.update({field: at[letter] for letter, field in part.items() if letter not in "xy"})


def _merged(hints: Merged) -> Layout:
    old = layout_of(hints.source)
    if old.places is None or not old.in_pixels:
        return Layout(None, _named(hints.source), in_pixels=False)
    places = dict(old.places)
    for tree in hints.trees:
        if tree.merges:
            _grow(places, tree, hints.balanced, alone=len(hints.trees) == 1)
    return Layout(places, _named(hints.source), hints.groups, tight=old.tight)


def _grow(places: Places, tree: Tree, balanced: bool, alone: bool) -> None:
    """The merges stand between the leaves and the clue, which moves out to make room."""
    (clue_x, clue_y), floor = places[tree.clue], places[tree.leaves[0]][1]
    xs, levels = {leaf: places[leaf][0] for leaf in tree.leaves}, dict.fromkeys(tree.leaves, 0)
    middle, up = fmean(xs.values()), 1 if clue_y >= floor else -1
    base = floor if alone else clue_y - up * LEVEL / 2
    squeeze = 1 if alone else 40 / (max(xs.values()) - min(xs.values()) + 1)  # other clues' trees stand next to it

    def place(x: float, level: int, dx: float = 0, dy: float = 0) -> Point:
        return clue_x + (x - middle) * squeeze + dx, base + up * (LEVEL * level - 42 + dy)

    for merge in tree.merges:
        a, b, output = merge["x"], merge["y"], merge["u"]
        x = xs[output] = (xs[a] + xs[b]) / 2 if balanced else xs[b]
        level = levels[output] = max(levels[a], levels[b]) + 1
        aside = 50 if balanced and x > middle else -50  # away from the edge to the parent
        offsets = {"A": (0, 0), "h": (aside, 0), "B": (aside, 50), "u": (0, 50)}
        _put(places, merge, {letter: place(x, level, *offset) for letter, offset in offsets.items()})
    x = fmean(xs[top] for top in tree.tops) if alone else middle
    places[tree.clue] = place(x, 1 + max(levels[top] for top in tree.tops), 0, 45)


def _in_a_row(places: Places, part: Part, start: Point, end: Point) -> None:
    """A wire or a merge, in four equal steps."""
    (x, y), (dx, dy) = start, ((end[0] - start[0]) / 4, (end[1] - start[1]) / 4)
    _put(places, part, {f: (x + i * dx, y + i * dy) for i, f in enumerate("AnBu" if "n" in part else "AhBu", 1)})


def _gate(places: Places, part: Part, *corners: Point) -> None:
    at = {"u": corners[2]}
    for letter, shares in (_TRIANGLE if "P" in part else _PAIR).items():
        x, y = (sum(s * corner[axis] for s, corner in zip(shares, corners, strict=True)) / 12 for axis in (0, 1))
        at[letter] = x, y
    _put(places, part, at)


def _specimen(board: Board, hints: Specimen) -> Layout:
    places: Places = {}
    groups: list[Group] = []
    if hints.name == "crossing":
        west, south, east, north, centre = (-440, 0), (0, -180), (440, 0), (0, 180), (0, 0)
        _gate(places, hints.parts[0], west, south, centre)
        _gate(places, hints.parts[1], west, centre, north)
        _gate(places, hints.parts[2], south, centre, east)
        places |= {"x": west, "y": south}
        for gate in ("gate 1", "gate 2", "gate 3"):
            groups.append((gate, tuple(field for field in places if str(field).startswith(f"{gate}."))))
    elif hints.name == "gate":
        _gate(places, hints.parts[0], (0, 0), (600, 0), (300, 270))
        places |= {"x": (0, 0), "y": (600, 0)}
    else:
        _in_a_row(places, hints.parts[0], (0, 0), (440, 0))
        places |= {"x": (0, 0)} if hints.name == "wire" else {"x": (0, 45), "y": (0, -45)}
    return Layout(places, {field for field in places if len(str(field)) <= 2}, groups)
