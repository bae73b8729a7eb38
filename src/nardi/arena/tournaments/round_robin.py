"""Everyone plays everyone once, by the circle method."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from nardi.arena.tournaments.pairings import (
    NO_ATTENDANCE_RECORD,
    Attendance,
    Bracket,
    Layout,
    Pairing,
    Result,
    Slot,
    StoredPairing,
)
from nardi.arena.tournaments.standings import Standing, absentees, matches_played, ranked, tallied

MOST_ENTRANTS = 64


def pairings(
    seeds: Sequence[int], stored_pairings: Mapping[str, StoredPairing], layout: Layout
) -> list[Pairing]:
    """Return every round's pairings. The top two seeds meet last; an odd one out has a bye."""
    circle: list[Slot] = [*seeds, "bye"] if len(seeds) % 2 else [*seeds]
    rounds, paired = len(circle) - 1, []
    for number in range(1, rounds + 1):
        boards = count(1)
        for place in range(len(circle) // 2):
            first, second = circle[place], circle[-1 - place]
            if first == "bye" or (second != "bye" and (number + place) % 2 == 0):
                first, second = second, first
            board = None if second == "bye" else next(boards)
            pairing = Pairing("main", number, place + 1, first, second, number == rounds, board=board)
            paired.append(pairing.with_stored(stored_pairings))
        circle = [circle[0], circle[-1], *circle[1:-1]]
    return paired


def standings(
    seeds: Sequence[int], paired: Sequence[Pairing], attendance: Attendance = NO_ATTENDANCE_RECORD
) -> list[Standing]:
    """Rank by wins, then wins among those level, then points' difference, then points scored, then seed.

    One who withdrew with under half their matches played has no place, and those matches count for nobody
    else: otherwise it would matter who happened to meet them before they left.
    """
    absent, played = absentees(seeds, paired, attendance), matches_played(paired)
    left_out = absent | {entrant for entrant in attendance.withdrawn if 2 * played[entrant] < len(seeds) - 1}
    counted = [pairing for pairing in paired if pairing.entrants and left_out.isdisjoint(pairing.entrants)]
    tally, own_records = tallied(seeds, counted, absent), tallied(seeds, paired, absent)
    tally |= {entrant: replace(own_records[entrant], placed=False) for entrant in left_out}

    among_level, difference, scored = Counter[Slot](), Counter[int](), Counter[int]()
    for pairing in counted:
        if pairing.result and pairing.entrants:
            first, second = pairing.entrants
            among_level[pairing.winner] += tally[first].wins == tally[second].wins
            score = _tie_break_score(pairing, pairing.result)
            for entrant, mine, theirs in zip(pairing.entrants, score, reversed(score), strict=True):
                difference[entrant] += mine - theirs
                scored[entrant] += mine

    def merit(standing: Standing) -> tuple[int, ...]:
        entrant = standing.entrant
        return (
            standing.wins,
            among_level[entrant],
            difference[entrant],
            scored[entrant],
            -seeds.index(entrant),
        )

    return ranked(tally.values(), merit)


def winner(
    seeds: Sequence[int], paired: Sequence[Pairing], attendance: Attendance, bracket: Bracket
) -> int | None:
    """Return who is first, unless they have no win that counts and have lost a match."""
    first = standings(seeds, paired, attendance)[0]
    beaten = any(each.loser == first.entrant for each in paired if each.result and each.result.was_played)
    return first.entrant if bracket == "main" and first.placed and (first.wins or not beaten) else None


def _tie_break_score(pairing: Pairing, result: Result) -> tuple[int, int]:
    """Return the score that a result counts as in a tie-break.

    A match played without a recorded score counts as won by one point, which is all that is certain of it.
    A walkover counts as lost to nil, so that staying away is never better than playing.
    """
    if result.score:
        return result.score
    losers_points = pairing.length - 1 if result.was_played else 0
    first, second = (
        pairing.length if slot == result.winner else losers_points for slot in (pairing.first, pairing.second)
    )
    return first, second
