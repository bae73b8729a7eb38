"""Single elimination. The top seeds get the byes, and the first two can meet only in the final."""

from collections.abc import Mapping, Sequence

from nardi.arena.tournaments.shapes import Bracket, Meeting, Pairing, Slot, Standing, ranked, tallied

MOST_ENTRANTS = 256


def pairings(seeds: Sequence[int], meetings: Mapping[str, Meeting], *, consolation: bool) -> list[Pairing]:
    order = [0]
    while len(order) < len(seeds):
        order = [place for seed in order for place in (seed, 2 * len(order) - 1 - seed)]
    main = _bracket("main", [seeds[place] if place < len(seeds) else "bye" for place in order], meetings)
    if not consolation or len(order) < 4:
        return main
    openers = len(order) // 2
    losers = [_first_match_loser(main[place], main[openers + place // 2]) for place in range(openers)]
    # Neighbours may have met in the second round, so they go to opposite halves.
    return main + _bracket("consolation", losers[::2] + losers[1::2], meetings)


def standings(seeds: Sequence[int], paired: Sequence[Pairing]) -> list[Standing]:
    """By how far each came in the main bracket, then in the consolation. Still playing is ahead of beaten."""
    reached = {entrant: {"main": 0, "consolation": 0} for entrant in seeds}
    for pairing in paired:
        for slot in (pairing.first, pairing.second):
            if isinstance(slot, int):
                reached[slot][pairing.bracket] = 2 * pairing.round + (pairing.winner in (slot, "pending"))
    return ranked(tallied(seeds, paired), lambda standing: tuple(reached[standing.entrant].values()))


def _bracket(bracket: Bracket, slots: Sequence[Slot], meetings: Mapping[str, Meeting]) -> list[Pairing]:
    paired: list[Pairing] = []
    number = 1
    while len(slots) > 1:
        round_ = [
            Pairing(bracket, number, place, first, second, final=len(slots) == 2).with_meeting(meetings)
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
