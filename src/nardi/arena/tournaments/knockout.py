"""Single elimination. The top seeds get the byes, and the first two can meet only in the final."""

from collections import Counter
from collections.abc import Mapping, Sequence

from nardi.arena.tournaments.pairings import (
    NO_ATTENDANCE_RECORD,
    Attendance,
    Bracket,
    Layout,
    Pairing,
    Slot,
    StoredPairing,
)
from nardi.arena.tournaments.standings import Standing, absentees, ranked, tallied

MOST_ENTRANTS = 256


def pairings(
    seeds: Sequence[int], stored_pairings: Mapping[str, StoredPairing], layout: Layout
) -> list[Pairing]:
    main = seeded_bracket("main", seeds, stored_pairings)
    if not layout.consolation or len(seeds) < 3:
        return main
    openers = (len(main) + 1) // 2
    losers = [_first_match_loser(main[place], main[openers + place // 2]) for place in range(openers)]
    # Neighbours may have met in the second round, so they go to opposite halves.
    return main + _bracket("consolation", losers[::2] + losers[1::2], stored_pairings)


def seeded_bracket(
    bracket: Bracket, seeds: Sequence[int], stored_pairings: Mapping[str, StoredPairing]
) -> list[Pairing]:
    order = [0]
    while len(order) < len(seeds):
        order = [place for seed in order for place in (seed, 2 * len(order) - 1 - seed)]
    slots: list[Slot] = [seeds[place] if place < len(seeds) else "bye" for place in order]
    return _bracket(bracket, slots, stored_pairings)


def standings(
    seeds: Sequence[int], paired: Sequence[Pairing], attendance: Attendance = NO_ATTENDANCE_RECORD
) -> list[Standing]:
    """Rank by the round reached in the main draw. The consolation changes no place.

    Within a round, one who is still playing is ahead of one who is beaten.
    """
    main = [pairing for pairing in paired if pairing.bracket != "consolation"]
    reached = {
        slot: (pairing.round, pairing.winner in (slot, "pending"))
        for pairing in main
        for slot in (pairing.first, pairing.second)
    }
    # Of those who share a place, one who won their way there is listed before one who had a bye.
    wins = Counter(pairing.winner for pairing in main if pairing.result)
    tally = tallied(seeds, paired, absentees(seeds, paired, attendance))
    listed = sorted(tally.values(), key=lambda standing: -wins[standing.entrant] if standing.placed else 0)
    return ranked(listed, lambda standing: reached[standing.entrant])


def winner(
    seeds: Sequence[int], paired: Sequence[Pairing], attendance: Attendance, bracket: Bracket
) -> int | None:
    """Return who won the bracket's final. An absentee cannot, nor can one who withdrew win by a bye."""
    for final in paired:
        if final.final and final.bracket == bracket and isinstance(final.winner, int):
            gone = final.result is None and final.winner in attendance.withdrawn
            return None if gone or final.winner in absentees(seeds, paired, attendance) else final.winner
    return None


def _bracket(
    bracket: Bracket, slots: Sequence[Slot], stored_pairings: Mapping[str, StoredPairing]
) -> list[Pairing]:
    paired: list[Pairing] = []
    number = 1
    while len(slots) > 1:
        round_ = [
            Pairing(bracket, number, place, first, second, final=len(slots) == 2).with_stored(stored_pairings)
            for place, (first, second) in enumerate(zip(slots[::2], slots[1::2], strict=True), 1)
        ]
        paired += round_
        slots, number = [pairing.winner for pairing in round_], number + 1
    return paired


def _first_match_loser(opener: Pairing, following: Pairing) -> Slot:
    """One who had a bye plays their first match in the second round."""
    if opener.second != "bye":
        return opener.loser
    return following.loser if following.loser in ("pending", opener.first) else "bye"
