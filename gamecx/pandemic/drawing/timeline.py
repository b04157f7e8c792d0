"""The picture of the cards: both piles as a timeline of turns, and the hands."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from gamecx.pandemic.components import EPIDEMIC, MAX_RATE
from gamecx.pandemic.drawing.layout import Layout
from gamecx.pandemic.drawing.scene import colour, sign
from gamecx.pandemic.moves import Vertex
from gamecx.pandemic.position import Position
from gamecx.pandemic.rules import ACTIONS, State
from gamecx.view.scenes.labels import shortener
from gamecx.view.scenes.palette import GREY, INK, MIST, RED, SILVER, WHITE, tint
from gamecx.view.scenes.shapes import Scene, Shape, box, circle, line, text, text_width

MAX_COLUMNS = 45
LEFT = 84  # room for the names of the rows
ROW = 19
PLAYER_Y, INFECTION_Y = 49, 92


def _name(game: Position, card: Vertex, most: int) -> str:
    return str(card) if len(str(card)) <= most else shortener(tuple(game.map), most)[card]


def dangerous(game: Position, state: State, card: Vertex) -> bool:
    """The paper's word for the infection card of an alert point. In a reduction it keeps the name once released."""
    return (game.rates if game.hints else state.rates).get((card, game.area[card])) == MAX_RATE


def timeline(game: Position, state: State, layout: Layout | None, width: float) -> Scene:
    names = [(10, "turn"), (28, "actions"), (PLAYER_Y + 2, "player"), (PLAYER_Y + 17, "cards")]
    names += [(INFECTION_Y + 2, "infection"), (INFECTION_Y + 17, "cards")]
    shapes = [text(LEFT - 8, y, name, size=15, align="end", ink=GREY) for y, name in names]
    step = (width - LEFT - 8) / game.turns
    shapes += _columns(game, state, layout, step) if game.turns <= MAX_COLUMNS else _bands(game, state, step)
    window = [turn for turn, d in enumerate(game._draws, 1) if any(dangerous(game, state, c) for c in d.infections)]
    if window and game.hints:
        left, right, y = LEFT + step * (window[0] - 1) + 1, LEFT + step * window[-1] - 1, INFECTION_Y + 2 * ROW - 2
        turns = f"turn {window[0]}" if window[0] == window[-1] else f"turns {window[0]:,} to {window[-1]:,}"
        words = f"dangerous cards: {turns}"
        half = text_width(words, 13) / 2
        shapes.append(
            line((left, y - 5), (left, y), (right, y), (right, y - 5), stroke=RED, width=2, id="window", bare="")
        )
        shapes.append(
            text(min(max((left + right) / 2, half), width - half - 4), y + 11, words, size=13, ink=RED, bare="")
        )
    return Scene(tuple(shapes), width, INFECTION_Y + 2 * ROW + (20 if game.hints else -2))


def _columns(game: Position, state: State, layout: Layout | None, step: float) -> Iterator[Shape]:
    # Text is fitted by the number of turns, not by measured widths, so that every machine draws the same labels.
    wide, size = game.turns <= 8, 15 if game.turns <= 4 else 12
    for turn in range(1, game.turns + 1):
        x, now = LEFT + step * (turn - 0.5), turn == state.turn
        if now:
            yield box(x, 63, step, 122, 4, stroke=INK, width=1.5, id="this turn")
        if game.turns <= 24 or turn % 5 == 0:
            yield text(x, 10, str(turn), size=max(13, size), bold=now, id=f"turn {turn}")
        used = ACTIONS if turn < state.turn else ACTIONS - state.actions_left if now else 0
        for action in range(ACTIONS if game.turns <= 24 else 0):
            dx, dy, radius = (action - 1.5) * min(13, step / 4.4), 0.0, min(4.5, step / 11)
            if game.turns > 14:
                dx, dy, radius = (action % 2 - 0.5) * 7, (action // 2 - 0.5) * 7, 2.7
            fill = INK if action < used else WHITE
            yield circle(x + dx, 28 + dy, radius, fill=fill, stroke=INK, width=1, id=f"action {turn}.{action + 1}")
        if game.turns > 24:  # too narrow for four dots: the number of actions left
            yield text(x, 28, str(ACTIONS - used or "·"), size=12, ink=GREY, id=f"actions {turn}")
        if turn == game.turns:
            yield text(x, PLAYER_Y + 9, "none" if game.turns <= 14 else "–", size=max(13, size), ink=GREY)
            continue
        faded: dict[str, Any] = {"opacity": 0.35} if turn < state.turn else {}
        piles = [(PLAYER_Y, "player", game.player_pile[2 * turn - 2 : 2 * turn])]
        for top, pile, cards in [*piles, (INFECTION_Y, "infection", game._draws[turn - 1].infections)]:
            for i, card in enumerate(cards):
                style = _face(game, state, layout, card, pile, wide) | faded
                if card is EPIDEMIC and wide:
                    style["label"] = ": ".join(
                        ["epidemic", *(_name(game, v, 6) for v in game._draws[turn - 1].epidemics[:1])]
                    )
                if game.turns > 24 and style["label"] and (pile == "infection" or len(style["label"]) > 1):
                    style["label"] = "!" if pile == "infection" else style["label"][0]
                yield box(x, top + i * ROW, step - 4, ROW - 2, id=f"{pile} card {turn}.{i + 1}", size=size, **style)


def _face(game: Position, state: State, layout: Layout | None, card: Vertex, pile: str, wide: bool) -> dict[str, Any]:
    if card is EPIDEMIC:
        return {"fill": INK, "ink": WHITE, "label": "epidemic" if wide else "E", "bold": True, "tip": "epidemic"}
    disease, name = game.area[card], str(card)
    short = layout.cards.get(card, name[:2]) if layout else ""
    face = {"piece": card if game.hints else None, "tip": f"{pile} card: {name}", "width": 1}
    if pile == "infection" and dangerous(game, state, card):
        return face | {
            "fill": RED,
            "ink": WHITE,
            "bold": True,
            "label": _name(game, card, 8) if wide else short[:2] or "!",
        }
    if not game.map[card] and (pile == "infection" or disease in game.cured):
        return face | {"fill": MIST, "stroke": SILVER, "label": ""}
    label = f"{sign(disease)} {_name(game, card, 7)}" if wide else short if game.map[card] else sign(disease)
    return face | {"fill": tint(colour(disease)), "stroke": colour(disease), "label": label}


def _bands(game: Position, state: State, step: float) -> Iterator[Shape]:
    """Too many turns for columns: each pile as runs of like cards, drawn to scale."""
    yield text(LEFT, 10, "1", size=13, align="start")
    yield text(LEFT + step * game.turns, 10, f"{game.turns:,}", size=13, align="end")
    done = step * (state.turn - state.actions_left / ACTIONS)
    yield box(LEFT + step * game.turns / 2, 28, step * game.turns, 10, fill=WHITE, stroke=INK, width=1)
    yield box(LEFT + done / 2, 28, done, 10, fill=INK, id="actions used")
    useful = [any(game.area[c] not in game.cured for c in draws.cities) for draws in game._draws]
    risky = [any(dangerous(game, state, c) for c in draws.infections) for draws in game._draws]
    for top, marks, (plain, marked), fill in [
        (PLAYER_Y, useful, ("spare", "cure"), colour(1)),
        (INFECTION_Y, risky, ("safe", "dangerous"), RED),
    ]:
        runs = [(mark, len(list(run))) for mark, run in groupby(marks)]
        if len(runs) > 4 * MAX_COLUMNS:  # finer than a pixel or two: one band from the first mark to the last
            first, last = marks.index(True), len(marks) - marks[::-1].index(True)
            runs = [(False, first), (True, last - first), (False, len(marks) - last)]
        x = float(LEFT)
        for mark, length in runs:
            label = (marked if mark else plain) if length * 7 > game.turns else ""
            yield box(x + step * length / 2, top + ROW / 2, max(2, step * length), 2 * ROW - 2, 0, label=label, size=13,
                      fill=fill if mark else MIST, ink=WHITE if mark else INK)  # fmt: skip
            x += step * length


def hands(game: Position, state: State, width: float) -> Scene:
    """Player 1's hand and, if another player is to move, theirs too."""
    shapes, mover = [], state.discarder or state.player
    for row, player in enumerate(dict.fromkeys([1, mover])):
        y, hand = 15 + 28 * row, state.hands[player - 1]
        owner = f"hand {player}" if len(state.pawns) > 1 else "hand"
        shapes.append(text(LEFT - 8, y, owner, size=15, align="end", ink=GREY))
        step = (width - LEFT - 8) / max(7, len(hand))
        size = 12 if len(hand) > 7 else 13 if any(len(str(card)) > 4 for card in hand) else 15
        for i, card in enumerate(hand):
            disease, spare = game.area[card], not game.map[card] and game.area[card] in game.cured
            label = _name(game, card, 9) if spare else f"{sign(disease)} {_name(game, card, 7)}"
            shapes.append(box(
                LEFT + step * (i + 0.5), y, step - 4, 24, id=f"hand {card}", piece=InHand(card), pick=player == mover,
                fill=MIST if spare else tint(colour(disease)), stroke=SILVER if spare else colour(disease),
                label=label, size=size, tip=f"the card for {card}, disease {disease}",
            ))  # fmt: skip
        if not hand:
            shapes.append(text(LEFT + 4, y, "empty", size=15, align="start", ink=GREY))
    return Scene(tuple(shapes), width, 2 + 28 * min(2, len(state.pawns)))


@dataclass(frozen=True)
class InHand:
    """A card in a hand, as a piece to click; the vertex that it names is another piece."""

    card: Vertex
