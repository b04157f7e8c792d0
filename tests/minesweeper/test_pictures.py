"""What the boards show, and what their captions say."""

import re
from itertools import combinations
from math import dist

import pytest

from gamecx import minesweeper
from gamecx.minesweeper import Minefield
from gamecx.problems import ThreeDimensionalMatching
from gamecx.view import play, walkthrough, workbench
from tests.helpers import controls, press, words

TANGLED = ThreeDimensionalMatching([(0, 0, 0), (0, 2, 1), (1, 1, 1), (1, 2, 0), (2, 1, 0), (2, 2, 2)])


def test_the_planar_board_fits_a_projector_with_every_arrow_in_sight():
    board = minesweeper.reduce(TANGLED, planar=True).target
    scene = board.scene().without_legend()
    assert scene.width <= 690 and scene.height <= 480
    assert min(shape.size for shape in scene.shapes if shape.label) >= 13
    fields = [shape for shape in scene.shapes if shape.id.startswith("field ")]
    radius = {shape: (shape.bounds()[2] - shape.bounds()[0]) / 2 for shape in fields}
    assert all(dist(a.at[:2], b.at[:2]) >= radius[a] + radius[b] + 9 for a, b in combinations(fields, 2))
    heads = [shape for shape in scene.shapes if shape.kind == "polygon"]
    assert len(heads) == board.graph.number_of_edges()
    assert all(dist(head.at[:2], field.at[:2]) > radius[field] for head in heads for field in fields)


@pytest.mark.parametrize("gate", ["triangle", "pair"])
def test_a_crossing_leaves_room_for_every_arrow(gate):
    fields = [s for s in minesweeper.gadget("crossing", gate=gate).scene().shapes if s.id.startswith("field ")]
    assert min(dist(a.at[:2], b.at[:2]) for a, b in combinations(fields, 2)) >= 44


def test_a_flag_keeps_a_field_from_the_menu_and_from_hints():
    field = Minefield(6, 6, mines=9, seed=0)
    view, flagged = play(field), set()
    for _ in range(36):
        press(view, "Hint")
        if "A flag is in the way" in words(view):
            break
        r, c = map(int, re.search(r"row (\d+), column (\d+)", words(view)).groups())
        assert (r, c) not in flagged
        view.handle({"mark": f"field {r},{c}"})
        flagged.add((r, c))
        assert f"open row {r}, column {c}" not in controls(view)["Moves"].options
    assert flagged and f"{len(flagged)} flagged" in words(view) and "Take it off" in words(view)
    view = play(field)
    for r, c in flagged:
        view.handle({"mark": f"field {r},{c}"})
    assert not {f"open row {r}, column {c}" for r, c in flagged} & set(controls(view)["Moves"].options)
    press(view, "Hint")
    press(view, "Move")
    assert view.moves[0] not in flagged


def in_focus(scene):
    places = {shape.at[:2] for shape in scene.shapes if shape.focus}
    return {shape.piece for shape in scene.shapes if shape.id.startswith("field ") and shape.at[:2] in places}


def test_a_step_names_the_gadget_that_all_its_mines_are_in():
    r = minesweeper.reduce(TANGLED, planar=True)
    view = walkthrough(r, {0, 2, 5})
    for at in range(1, view.frames()):
        screen = view.draw(at)
        mines = [s.piece for s in screen.scene.shapes if s.focus and s.id.startswith("field ") and s.kind == "circle"]
        (gadget,) = {r.origin(field).gadget for field in mines}
        assert at == view.frames() - 1 or f"({gadget.capitalize()}: " in screen.caption


@pytest.mark.parametrize("sabotage", list(minesweeper.SABOTAGES)[1:-1])
def test_the_fields_that_a_caption_names_are_in_focus(sabotage):
    instances = ThreeDimensionalMatching.small(2)
    view = workbench(
        minesweeper.build, instances, knobs=minesweeper.KNOBS, sabotages=minesweeper.SABOTAGES, sabotage=sabotage
    )
    assert view.frames() > 1
    for screen in map(view.draw, range(1, view.frames())):
        named = set(re.findall(r"\bt\d+|[XYZ] \d|\w+ \d+\.\w\b", screen.caption)) & set(
            view.report.reduction.target.graph
        )
        assert named <= in_focus(screen.scene), screen.caption


def test_a_broken_gadget_does_not_claim_to_do_its_job():
    for gate, explained in [("pair", True), ("pair without W", False), ("one clue", False)]:
        r = minesweeper.build(TANGLED, crossings=gate)
        origins = [origin for origin in map(r.origin, r.target.graph) if origin.gadget == "crossing"]
        assert {bool(origin.why) for origin in origins} == {explained}
