"""Everyone plays everyone once, by the circle method."""

from collections import Counter
from collections.abc import Mapping, Sequence

from nardi.arena.tournaments.shapes import Meeting, Pairing, Slot, Standing, ranked, tallied

MOST_ENTRANTS = 32


def pairings(seeds: Sequence[int], meetings: Mapping[str, Meeting], *, consolation: bool) -> list[Pairing]:
    """The first two seeds meet in the last round. With an odd number, one sits out each round."""
    circle: list[Slot] = [*seeds, "bye"] if len(seeds) % 2 else [*seeds]
    rounds, paired = len(circle) - 1, []
    for number in range(1, rounds + 1):
        for place in range(len(circle) // 2):
            first, second = circle[place], circle[-1 - place]
            if first == "bye" or (second != "bye" and (number + place) % 2 == 0):
                first, second = second, first
            paired.append(
                Pairing("main", number, place + 1, first, second, number == rounds).with_meeting(meetings)
            )
        circle = [circle[0], circle[-1], *circle[1:-1]]
    return paired


def standings(seeds: Sequence[int], paired: Sequence[Pairing]) -> list[Standing]:
    """By wins; then wins among those level; then points' difference; then points scored; then seed."""
    tally = tallied(seeds, paired)
    among_level = Counter(
        pairing.winner
        for pairing in paired
        if pairing.result and pairing.entrants and len({tally[each].wins for each in pairing.entrants}) == 1
    )

    def merit(standing: Standing) -> tuple[int, ...]:
        entrant, difference = standing.entrant, standing.points_for - standing.points_against
        return standing.wins, among_level[entrant], difference, standing.points_for, -seeds.index(entrant)

    return ranked(tally, merit)
