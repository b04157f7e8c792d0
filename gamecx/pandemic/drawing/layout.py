"""Where the vertices of a map are drawn."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import dist

import networkx as nx

from gamecx.core.reduction import Tracer
from gamecx.pandemic.plan import CURES, START, Plan, Planned
from gamecx.pandemic.position import Position
from gamecx.view.scenes.gadget_boxes import gathered, untraced
from gamecx.view.scenes.graphs import Places, drawable, free_direction, places
from gamecx.view.scenes.labels import initials, short_labels
from gamecx.view.scenes.shapes import Point

MAX_BEADS = 12
MAX_LANE = 60
MAX_LANES = 8


@dataclass
class Layout:
    """`beads` are small vertices on a long path. A `fold` is a path drawn as one line, by its vertices in order.

    Vertices with no place are the isolated ones; they are counted, not drawn.
    """

    at: Places
    labels: dict[Hashable, str]
    cards: dict[Hashable, str] = field(default_factory=dict)  # short names, for narrow cards
    beads: set[Hashable] = field(default_factory=set)
    folds: list[Sequence[Hashable]] = field(default_factory=list)
    captions: list[tuple[Point, str]] = field(default_factory=list)

    def shows(self, vertex: Hashable) -> bool:
        return vertex in self.at and not any(vertex in fold[1:-1] for fold in self.folds)


def layout_of(game: Position, origin_of: Tracer = untraced) -> Layout | None:
    """None if the map is too large to draw."""
    if isinstance(game.hints, Planned):
        return planned(game.hints.plan)
    used = {*game.pawns, *game.laboratories, *(v for v, _ in game.rates)}
    shown = nx.Graph()
    shown.add_nodes_from((v, data) for v, data in game.map.nodes(data=True) if game.map[v] or v in used or data)
    shown.add_edges_from(game.map.edges)
    if not drawable(shown):
        return None
    rows = len({pos[1] for pos in nx.get_node_attributes(shown, "pos").values()})
    together = None if rows else gathered(shown, origin_of, 80)
    at = together or places(shown, *((600, 140 if rows == 3 else 210) if len(shown) <= 16 else (760, 400)))
    return Layout(at, short_labels(shown), initials(shown))


@lru_cache(maxsize=8)
def planned(plan: Plan, size: Point | None = None) -> Layout | None:
    """Each node gadget where its node is in the picture of the graph, and the lanes underneath.

    Whoever gives a `size` has made room for every vertex of the roads.
    """
    graph, n = plan.graph, len(plan.graph)
    if not drawable(graph) or len(plan.helpers) > MAX_LANES:
        return None
    width, height = size or ((440, 170) if n <= 6 else (500, 300) if n <= 12 else (660, 480))
    height = 120 if plan.lanes != "parked" and n <= 4 else height
    home = places(graph, width, height)
    layout = Layout(
        {plan.node(v): home[v] for v in graph}, {plan.node(v): label for v, label in short_labels(graph).items()}
    )
    layout.labels |= {START: f"start ({short_labels(graph, 8)[plan.start]})", "goal": "goal"}
    layout.cards = {alert: label for v, label in initials(plan.others).items() for alert in plan.alerts(v)} | {
        card: card[-1] for card in CURES
    }
    obstacles = list(home.values())
    for v in graph:
        x, y = home[v]
        near = [p for p in obstacles if 0 < dist(p, (x, y)) < 85]
        crossing = [_foot((x, y), home[a], home[b]) for a, b in graph.edges if v not in (a, b)]
        blocked = [*(home[u] for u in graph[v]), *near, *(p for p in crossing if 0 < dist(p, (x, y)) < 55)]
        dx, dy = free_direction((x, y), blocked, ((x - width / 2) * 3 + 1e-3, y - height / 2))
        spur = plan.hall()[1:] if v == plan.start else plan.spur(v)[1:]
        for i, vertex in enumerate(spur, 1):
            reach = (
                i * (34 + 14 * abs(dx)) if v == plan.start else 10 + 30 * i + abs(dx) * (4 * len(plan.name[v][:14]) + 2)
            )
            if v == plan.start:
                reach += (32 if len(spur) == 1 else 18) * abs(dx)
            layout.at[vertex] = x + reach * dx, y + reach * dy
            obstacles.append(layout.at[vertex])
    layout.beads.update(plan.hall()[1:-1])
    for v in graph[plan.start]:
        road = plan.road_to(v)
        margin = min(0.3, 20 / max(1, dist(home[plan.start], home[v])))
        _string(layout, road, home[plan.start], home[v], 2 * margin, 1 - 0.7 * margin)
        if len(road) > MAX_BEADS and size is None:
            layout.folds.append([START, *road, plan.node(v)])
    xs, ys = zip(*layout.at.values(), strict=True)
    for row, player in enumerate(plan.helpers):
        y, lane = max(ys) + 56 + 36 * row, plan.lane(player)
        left = min(min(xs), max(xs) - 560) + 140
        layout.captions.append(((left - 6, y), f"{player}: {plan.roles[player - 1] or 'player'}"))
        _string(layout, lane, (left, y), (max(xs) + 30 if len(lane) > 1 else left + 30, y), 0, 1)
        if len(lane) > MAX_LANE:
            layout.folds.append(lane)
        layout.cards |= dict.fromkeys(plan.lane_alerts(player).values(), "!")
    return layout


def _string(layout: Layout, vertices: Sequence[Hashable], a: Point, b: Point, first: float, last: float) -> None:
    for i, vertex in enumerate(vertices, 1):
        t = first + (last - first) * i / (len(vertices) + 1)
        layout.at[vertex] = a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])
    layout.beads.update(vertices)


def _foot(p: Point, a: Point, b: Point) -> Point:
    """The point of the segment ab that is nearest to p."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    t = min(1, max(0, ((p[0] - a[0]) * dx + (p[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)))
    return a[0] + t * dx, a[1] + t * dy
