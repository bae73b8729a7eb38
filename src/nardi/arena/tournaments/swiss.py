"""The Swiss system: each round pairs those who have as many wins. `swiss_matching` draws a round.

A round is stored when it is drawn, so correcting a result changes the standings and no pairing.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from nardi.arena.tournaments.pairings import Attendance, Bracket, Layout, Pairing, Slot, StoredPairing
from nardi.arena.tournaments.standings import Standing, absentees, matches_played, ranked, tallied

MOST_ENTRANTS = 256
MOST_ROUNDS = 30

Mark: TypeAlias = Literal["won", "lost", "walkover", "forfeit", "bye", "playing", "absent", "late", "out"]
"""What a round was for one entrant. A `walkover` was won without play, and a `forfeit` lost so."""


def pairings(
    seeds: Sequence[int], stored_pairings: Mapping[str, StoredPairing], layout: Layout
) -> list[Pairing]:
    paired = []
    for number, boards in enumerate(layout.rounds, 1):
        for place, seated in enumerate(boards, 1):
            if seated:
                second: Slot = seated[1] if len(seated) == 2 else "bye"
                final, board = number == layout.last_round, None if second == "bye" else place
                pairing = Pairing("main", number, place, seated[0], second, final, board=board)
                paired.append(pairing.with_stored(stored_pairings))
    return paired


def standings(seeds: Sequence[int], paired: Sequence[Pairing], attendance: Attendance) -> list[Standing]:
    """Rank by wins, then the meeting of two who are level, then opponents' wins, points' difference and seed.

    A bye is a win, also among an opponent's wins. It has no opponent, so it adds nothing to its own player's.
    """
    absent = attendance.withdrawn - set(matches_played(paired))
    tally = tallied(seeds, paired, absent)
    for entrant, count in byes(paired).items():
        tally[entrant].wins += 0 if entrant in absent else count
    level = Counter(each.wins for each in tally.values() if each.placed)
    meeting, opponents_wins = Counter[Slot](), Counter[int]()
    for pairing in paired:
        if pairing.result and pairing.entrants:
            first, second = (tally[entrant] for entrant in pairing.entrants)
            opponents_wins.update({first.entrant: second.wins, second.entrant: first.wins})
            if first.wins == second.wins and level[first.wins] == 2 and first.placed and second.placed:
                meeting[pairing.winner] += 1
    for each in tally.values():
        each.opponents_wins = opponents_wins[each.entrant]
    order = {entrant: -index for index, entrant in enumerate(seeds)}

    def merit(each: Standing) -> tuple[int, ...]:
        entrant, difference = each.entrant, each.points_for - each.points_against
        return each.wins, meeting[entrant], opponents_wins[entrant], difference, order[entrant]

    return ranked(tally.values(), merit)


def winner(
    seeds: Sequence[int], paired: Sequence[Pairing], attendance: Attendance, bracket: Bracket
) -> int | None:
    """Return who is first of those who took part, unless they have no win."""
    absent = absentees(seeds, paired, attendance)
    first = next((each for each in standings(seeds, paired, attendance) if each.entrant not in absent), None)
    return first.entrant if bracket == "main" and first and first.wins else None


def byes(paired: Sequence[Pairing]) -> Counter[int]:
    return Counter(each.first for each in paired if each.second == "bye" and isinstance(each.first, int))


def marks(
    late_by: Mapping[int, int], paired: Sequence[Pairing], rounds: int, most_losses: int | None
) -> dict[int, list[Mark]]:
    """Return each entrant's mark for each round. `late_by` has the rounds drawn before each one entered."""
    known: defaultdict[Slot, dict[int, Mark]] = defaultdict(dict)
    for pairing in paired:
        for slot in pairing.first, pairing.second:
            known[slot][pairing.round] = _mark(pairing, slot)
    found: dict[int, list[Mark]] = {entrant: [] for entrant in late_by}
    for entrant, own in found.items():
        for number in range(1, rounds + 1):
            missed: Mark = "late" if number <= late_by[entrant] else "absent"
            own.append(known[entrant].get(number) or ("out" if is_out(own, most_losses) else missed))
    return found


def is_out(own: Sequence[Mark], most_losses: int | None) -> bool:
    """Return whether an entrant is dropped. A missed round counts as lost, or staying away would pay."""
    lost = sum(mark not in ("won", "walkover", "bye", "playing") for mark in own)
    return most_losses is not None and lost >= most_losses


def _mark(pairing: Pairing, slot: Slot) -> Mark:
    if pairing.result is None:
        return "playing" if pairing.entrants else "bye"
    if pairing.result.was_played:
        return "won" if pairing.winner == slot else "lost"
    return "walkover" if pairing.winner == slot else "forfeit"
