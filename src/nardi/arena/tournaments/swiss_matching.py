"""Draws a Swiss round, as the cheapest perfect matching of the players.

Each of these outweighs all that follow it:

1. As few rematches as possible.
2. The bye goes to a player who has had the fewest, and of those to the lowest.
3. Opponents have as many wins, or as nearly as possible.
4. Among those with as many wins, the upper half meets the lower half.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import TypeAlias

from nardi.arena.tournaments import swiss
from nardi.arena.tournaments.pairings import Pairing
from nardi.arena.tournaments.standings import Standing

Pair: TypeAlias = tuple[int, int]
"""Two places in the table, the better first. The bye has the place after the last."""

# Each is more than the sum of all lesser costs in the largest round.
_WINS, _BYE, _REMATCH = 10**6, 10**12, 10**17


def draw_round(
    table: Sequence[Standing], paired: Sequence[Pairing], *, more_to_come: bool
) -> list[list[int]]:
    """Return the boards of the next round for these players, who are listed best first. A bye comes last."""
    place = {each.entrant: index for index, each in enumerate(table)}
    met = Counter[Pair]()
    for first, second in (each.entrants for each in paired if each.entrants):
        if first in place and second in place:
            met[min(place[first], place[second]), max(place[first], place[second])] += 1
    costs = _costs(table, met, swiss.byes(paired))
    pairs = _cheapest(costs)
    # While each has yet to meet half the field, another round without a rematch exists (Dirac's theorem).
    rounds = max((each.round for each in paired), default=0) + 1
    if more_to_come and 2 * (rounds + 2) > len(table):
        pairs = _leaving_another_round(pairs, costs, len(table))
    boards = [[table[index].entrant for index in pair if index < len(table)] for pair in sorted(pairs)]
    return sorted(boards, key=len, reverse=True)


def _costs(table: Sequence[Standing], met: Counter[Pair], byes: Counter[int]) -> dict[Pair, int]:
    level, costs = Counter(each.wins for each in table), {}
    for (upper, better), (lower, worse) in combinations(enumerate(table), 2):
        gap = better.wins - worse.wins
        apart = lower - upper if gap else abs(lower - upper - level[better.wins] // 2)
        costs[upper, lower] = met[upper, lower] * _REMATCH + gap**2 * _WINS + apart
    if len(table) % 2:
        for index, each in enumerate(table):
            costs[index, len(table)] = (byes[each.entrant] * len(table) + len(table) - 1 - index) * _BYE
    return costs


def _cheapest(costs: Mapping[Pair, int]) -> set[Pair]:
    """Return the cheapest of the matchings that have the most pairs."""
    # Imported here, so that a site that holds no Swiss never loads it.
    import rustworkx

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    ceiling = max(costs.values(), default=0) + 1
    graph.extend_from_weighted_edge_list([(*pair, ceiling - cost) for pair, cost in costs.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return {(min(pair), max(pair)) for pair in matched}


def _leaving_another_round(best: set[Pair], costs: Mapping[Pair, int], players: int) -> set[Pair]:
    """Return `best`, or a round that differs a little if `best` would force a rematch in the next.

    Six players, for one, can be paired for three rounds so that the fourth is impossible.
    """
    fresh = {pair: cost for pair, cost in costs.items() if cost < _REMATCH}
    bye = {pair for pair in best if players in pair}

    def is_good(pairs: set[Pair]) -> bool:
        if not (len(pairs) == len(best) and bye <= pairs <= fresh.keys()):
            return False
        return len(_cheapest(dict.fromkeys(fresh.keys() - pairs, 0))) == len(best)

    if is_good(best):
        return best
    others = (_cheapest({pair: fresh[pair] for pair in fresh.keys() - {barred}}) for barred in sorted(best))
    return min(filter(is_good, others), key=lambda pairs: sum(costs[pair] for pair in pairs), default=best)
