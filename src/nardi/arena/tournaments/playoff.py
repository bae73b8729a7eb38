"""The knockout that follows a Swiss or groups: who is in it, and the places that it gives."""

from collections.abc import Sequence
from dataclasses import replace

from nardi.arena.tournaments import knockout
from nardi.arena.tournaments.pairings import Attendance, Pairing
from nardi.arena.tournaments.standings import Standing, ranked


def seeds(table: Sequence[Standing], qualifiers: int) -> list[int]:
    """Return the best of each group, the winners first. A Swiss is one group.

    Two from one group do not meet in the first round, if a change of seeds with an equal can prevent it.
    """
    by_group: dict[int | None, list[Standing]] = {}
    for each in table:
        by_group.setdefault(each.group, []).append(each)
    placed = [(tier, each) for own in by_group.values() for tier, each in enumerate(own[:qualifiers])]
    placed.sort(key=lambda found: (found[0], found[1].group or 0))
    last = (1 << (len(placed) - 1).bit_length()) - 1

    def clashes(seed: int) -> bool:
        return last - seed < len(placed) and placed[seed][1].group == placed[last - seed][1].group

    for seed in reversed(range(len(placed))):
        for other in reversed(range(len(placed))):
            if clashes(seed) and other != seed and placed[other][0] == placed[seed][0]:
                placed[seed], placed[other] = placed[other], placed[seed]
                if clashes(seed) or clashes(other):
                    placed[seed], placed[other] = placed[other], placed[seed]
    return [each.entrant for _, each in placed]


def standings(table: Sequence[Standing], seeded: Sequence[int], paired: Sequence[Pairing]) -> list[Standing]:
    """Put the playoff's players first, by the round that they reached. Records stay those of the table."""
    reached = {each.entrant: each.rank for each in knockout.standings(seeded, paired, attendance(seeded))}

    def merit(each: Standing) -> tuple[int, ...]:
        return (1, -reached[each.entrant]) if each.entrant in reached else (0, -before[each.entrant])

    before = {each.entrant: each.rank for each in table}
    return ranked([replace(each) for each in table], merit)


def attendance(seeded: Sequence[int]) -> Attendance:
    """Return the attendance by which a playoff is ranked. All who are in it have earned a place."""
    return Attendance(attended=frozenset(seeded))
