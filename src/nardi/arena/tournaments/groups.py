"""Round robins in groups, played side by side. The best of each go on to a playoff."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from nardi.arena.tournaments import round_robin
from nardi.arena.tournaments.pairings import Attendance, Bracket, Layout, Pairing, StoredPairing
from nardi.arena.tournaments.standings import Standing, ranked

MOST_ENTRANTS = 256
LARGEST_GROUP = 16


def pairings(
    seeds: Sequence[int], stored_pairings: Mapping[str, StoredPairing], layout: Layout
) -> list[Pairing]:
    """Deal the seeds to the groups to and fro, as 1, 2, 3, 3, 2, 1, so that the groups are equally strong."""
    to_and_fro = [*range(1, layout.groups + 1), *range(layout.groups, 0, -1)]
    places, boards, paired = Counter[int](), Counter[int](), []
    for group in range(1, layout.groups + 1):
        dealt = [seed for index, seed in enumerate(seeds) if to_and_fro[index % len(to_and_fro)] == group]
        for each in round_robin.pairings(dealt, {}, layout):
            places[each.round] += 1
            boards[each.round] += each.board is not None
            board = each.board and boards[each.round]
            paired.append(replace(each, place=places[each.round], board=board, group=group, final=False))
    return [each.with_stored(stored_pairings) for each in sorted(paired, key=lambda each: each.round)]


def standings(seeds: Sequence[int], paired: Sequence[Pairing], attendance: Attendance) -> list[Standing]:
    """Rank each group as a round robin. Those who have the same place in their groups share a place."""
    found = []
    for group in sorted({each.group or 0 for each in paired}):
        own = [each for each in paired if each.group == group]
        inside = {slot for each in own for slot in (each.first, each.second)}
        present = attendance._replace(withdrawn=attendance.withdrawn & inside)
        table = round_robin.standings([seed for seed in seeds if seed in inside], own, present)
        found += [replace(each, group=group, group_rank=each.rank) for each in table]
    return ranked(found, lambda each: (-(each.group_rank or 0),))


def winner(
    seeds: Sequence[int], paired: Sequence[Pairing], attendance: Attendance, bracket: Bracket
) -> int | None:
    """Return who wins without a playoff: the only one who has a place and has not withdrawn."""
    table = standings(seeds, paired, attendance)
    left = [each.entrant for each in table if each.placed and each.entrant not in attendance.withdrawn]
    return left[0] if bracket == "main" and len(left) == 1 else None
