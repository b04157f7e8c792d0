"""The picture of a game tree."""

from itertools import count

from gamecx.core.budget import Budget
from gamecx.core.errors import InputError, whole, within
from gamecx.hackenbush import rules, solver
from gamecx.hackenbush.components import PLAYER_NAME
from gamecx.hackenbush.drawing.scene import FILL
from gamecx.hackenbush.position import Position
from gamecx.hackenbush.rules import Cut, State
from gamecx.view.scenes.palette import GREEN, GREY, INK, MIST, PAPER, PURPLE, tint
from gamecx.view.scenes.shapes import Scene, Shape, box, fitted, line, pill, text

MAX_LEAVES = 12
MAX_HEIGHT = 6


def tree_scene(game: Position, depth: int, budget: Budget) -> Scene:
    if game.edges:
        raise InputError("a game tree is drawn only for strings")
    tallest = max([1, *game.start().heights])
    within(tallest, MAX_HEIGHT, "edges in a string of a game tree")
    within(len(game.strings), MAX_HEIGHT, "strings in a game tree")
    width, height = max(150, 24 * len(game.strings) + 30), 16 * tallest + 54
    branches: list[Shape] = []
    nodes: list[Shape] = []
    leaves = count()

    def draw(state: State, level: int) -> float:
        y = level * (height + 54)
        cuts = [cut for cut in game.moves(state) if isinstance(cut, Cut)] if level < depth else []
        below = [draw(game.step(state, cut), level + 1) for cut in cuts]
        if not below:
            leaf = next(leaves)
            within(leaf + 1, MAX_LEAVES, "leaves or more in a game tree (try a smaller depth)")
        x = (below[0] + below[-1]) / 2 if below else leaf * (width + 24)
        for cut, child in zip(cuts, below, strict=True):
            branches.append(line((x, y + height / 2), (child, y + height / 2 + 32), (child, y + height / 2 + 54)))
            label = f"{PLAYER_NAME[state.queue[0]]} cuts {cut.string}.{cut.height}"
            nodes.append(box(child, y + height / 2 + 42, 124, 18, label=label, size=15, fill=PAPER))
        result = solver.outcome(game, state, budget)
        nodes.append(box(x, y, width, height, 8, fill=PAPER, stroke=GREY))
        ground = y + height / 2 - 44
        nodes.append(line((x - 45, ground), (x + 45, ground), stroke=GREEN, width=2))
        for string, top in enumerate(state.heights, 1):
            across = x + 24 * (string - (len(state.heights) + 1) / 2)
            nodes.append(text(across, ground + 10, str(string), size=14, ink=GREY))
            for h in range(1, top + 1):
                fill = FILL[rules.run_at(game, string, h)[0]]
                nodes.append(box(across, ground - 16 * h + 7, 11, 14, fill=fill, stroke=INK, width=1))
        verdict = "queer" if result == "queer" else f"{PLAYER_NAME[result]} wins"
        nodes.append(pill(x, ground + 30, verdict, 20, fill=tint(PURPLE) if result == "queer" else MIST))
        return x

    whole(depth, "depth", 0, 6)
    draw(game.start(), 0)
    return fitted(branches + nodes, f"The game tree of {game!r}")
