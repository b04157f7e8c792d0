"""An exact solver: SAT chooses who pairs with whom, and waiting cycles are forbidden as they appear.

A deal can be cleared exactly if some pairing of its cards has no cycle of cards that wait for each other.
Most ranks give no trouble, so they are played greedily, and are handed to SAT only when play sticks at them.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial

from gamecx.core.budget import Budget
from gamecx.core.sat import Sat
from gamecx.core.verdict import Verdict
from gamecx.pyramid import rules
from gamecx.pyramid.cards import Card
from gamecx.pyramid.rules import Grid, Setup, State

ALONE = -1  # the partner of a stock card that is discarded


def solve(deal: Setup, state: State, budget: Budget) -> Verdict:
    if rules.over(deal, state):
        return Verdict(False) if state.left else Verdict(True, ())
    with Sat(budget) as sat:
        search = _Search(deal, state, sat, budget)
        while (model := sat.model()) is not None:
            partner = {u: v for u, options in search.options.items() for v, x in options.items() if x in model}
            play, stuck = search.attempt(partner)
            if not stuck:
                return Verdict(True, tuple(tuple([Card(deal._cards[place]) for place in move]) for move in play))
            cycles = list(search.cycles([u for u in stuck if u in partner], partner))
            sat.add(cycles)
            for u in [] if cycles else stuck:
                search.hand_over(u)
    return Verdict(False)


def _span(grid: Grid, place: int) -> tuple[int, int]:
    """The columns of the open row that lie under a cell."""
    layer, column = grid.cell(place)
    return column, column + layer - 1


class _Search:
    def __init__(self, deal: Setup, state: State, sat: Sat, budget: Budget) -> None:
        self._deal, self._state, self._sat, self._budget = deal, state, sat, budget
        self._cells, self._open = deal._grid.cells, rules.exposed_places(deal, state)
        self.options: dict[int, dict[int, int]] = {}  # place -> possible partner -> SAT variable
        self._span = cache(partial(_span, deal._grid))
        self._rows: list[tuple[int, int]] = []  # for each cell, the first place of its row, and the row's width
        for width in range(deal.layers, 0, -1):
            self._rows += [(len(self._rows), width)] * width

    def _before(self, u: int, v: int) -> bool:
        """Whether u must leave before v can."""
        if u >= v or (u < self._cells) != (v < self._cells):
            return False
        if u >= self._cells:
            return True
        (a, b), (c, d) = self._span(u), self._span(v)
        return c <= a and b <= d

    def _blockers(self, v: int, places: list[int]) -> list[int]:
        """Those of the places that are `_before` v. This is the inner loop of the search for cycles."""
        if v >= self._cells:
            return [u for u in places if self._cells <= u < v]
        span, (left, right) = self._span, self._span(v)
        return [u for u in places if u < v and left <= span(u)[0] and span(u)[1] <= right]

    def _may_pair(self, u: int, v: int) -> bool:
        u, v = (u, v) if u < v else (v, u)
        if self._deal.ends_with_stock and v == len(self._deal._cards) - 1 >= self._cells and u != self._cells - 1:
            return False  # the last stock card ends the game, so it can go only with the apex
        return u < self._cells and not self._before(u, v)

    def hand_over(self, place: int) -> None:
        """From now on SAT pairs all the cards of this rank and of the rank that matches it."""
        if place in self.options:
            return
        deal, sat, rank = self._deal, self._sat, self._deal._cards[place] // 4 + 1
        low, high = (
            [u for u in deal._places[4 * r - 4 : 4 * r] if not self._state.gone[u]] for r in (rank, deal.total - rank)
        )
        for u in low + high:
            self.options[u] = {ALONE: sat.fresh()} if u >= self._cells else {}
        for u, v in ((u, v) for u in low for v in high if self._may_pair(u, v)):
            self.options[u][v] = self.options[v][u] = sat.fresh()
        for u in low + high:
            sat.exactly(list(self.options[u].values()), 1)

    def attempt(self, partner: dict[int, int]) -> tuple[list[tuple[int, ...]], list[int]]:
        """Play as far as possible. Returns the moves, and the exposed places if cards are left."""
        deal, cells = self._deal, self._cells
        cards, total, row_of, last = deal._cards, deal.total, self._rows, len(deal._cards) - 1
        gone, todo = self._state.gone.copy(), self._open.copy()
        waiting: dict[int, None] = {}
        by_rank: dict[int, list[int]] = {}
        play: list[tuple[int, ...]] = []
        held_back = []  # a lone last stock card; going last never hurts it
        while todo:
            u = todo.pop()
            rank, v = cards[u] // 4 + 1, partner.get(u)
            if rank == total or v == ALONE:
                if u == last >= cells:
                    held_back.append((u,))
                    continue
                move: tuple[int, ...] = (u,)
            else:
                if v is None and (others := by_rank.get(total - rank)) and self._may_pair(u, others[-1]):
                    v = others.pop()
                if v is None or v not in waiting:
                    waiting[u] = None
                    by_rank.setdefault(rank, []).append(u)
                    continue
                del waiting[v]
                move = v, u
            play.append(move)
            if len(play) % 4096 == 0:
                self._budget.tick()
            for place in move:
                gone[place] = 1
                if place >= cells:
                    if place < last:
                        todo.append(place + 1)
                    continue
                start, w = row_of[place]
                if place > start and gone[place - 1]:
                    todo.append(place + w - 1)
                if place < start + w - 1 and gone[place + 1]:
                    todo.append(place + w)
        return play + held_back, list(waiting)

    def cycles(self, stuck: list[int], partner: dict[int, int]) -> Iterator[list[int]]:
        """For short waiting cycles, a clause: someone in it must take a partner that is not behind the next."""
        waits = {u: self._blockers(partner[u], stuck) for u in stuck}
        found = set()
        for start in stuck:
            self._budget.tick()
            came_from: dict[int, int] = {}
            queue = [start]
            for u in queue:
                for w in waits[u]:
                    if w not in came_from:
                        came_from[w] = u
                        queue.append(w)
                if start in came_from:
                    break
            edges: list[tuple[int, int]] = []
            w = start
            while w in came_from and (not edges or w != start):
                edges.append((came_from[w], w))
                w = came_from[w]
            if edges and frozenset(edges) not in found:
                found.add(frozenset(edges))
                yield [x for u, w in edges for v, x in self.options[u].items() if not self._before(w, v)]
