"""The rules for places that every system shares: who has earned one, and how results are counted."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from nardi.arena.tournaments.pairings import Attendance, Pairing


@dataclass
class Standing:
    entrant: int
    placed: bool = True
    """False for an entrant who has no place, and is listed after all who have one."""
    rank: int = 0
    """One more than the number of entrants who are ahead."""
    wins: int = 0
    losses: int = 0
    points_for: int = 0
    """Only recorded scores are added up, here and in `points_against`."""
    points_against: int = 0
    opponents_wins: int | None = None
    """In a Swiss."""
    group: int | None = None
    group_rank: int | None = None


def all_decided(pairings: Sequence[Pairing]) -> bool:
    return all(pairing.winner != "pending" for pairing in pairings)


def matches_played(pairings: Sequence[Pairing]) -> Counter[int]:
    """Return how many matches each entrant has played. Byes and walkovers are not played."""
    played = [pairing for pairing in pairings if pairing.result and pairing.result.was_played]
    return Counter(entrant for pairing in played for entrant in pairing.entrants or ())


def absentees(seeds: Sequence[int], pairings: Sequence[Pairing], attendance: Attendance) -> set[int]:
    """Return the entrants who took no part, and whose walkovers therefore earn them nothing.

    These are all who withdrew before playing a match. Once the tournament is over, so are those who neither
    played nor came to a table, unless others played and they themselves were never waited for.
    """
    without_a_match = set(seeds) - set(matches_played(pairings))
    absent = without_a_match & attendance.withdrawn
    if all_decided(pairings):
        results = [pairing.result for pairing in pairings if pairing.result]
        unseen = without_a_match - attendance.attended
        if any(result.was_played or result.how == "left" for result in results):
            # Only White's clock runs before the opening roll, so Black wins where neither player comes.
            unseen &= {result.winner for result in results if result.how == "no_show"}
        absent |= unseen
    return absent


def tallied(
    seeds: Sequence[int], pairings: Sequence[Pairing], absent: Collection[int]
) -> dict[int, Standing]:
    """Return each entrant's wins, losses and points, in the order of the seeds and not yet ranked.

    A bye is not a win. A walkover is one, except for an absentee.
    """
    standings = {entrant: Standing(entrant, placed=entrant not in absent) for entrant in seeds}
    for pairing in pairings:
        if pairing.result and pairing.entrants and pairing.result.how != "unplayed":
            for entrant in pairing.entrants:
                standings[entrant].wins += entrant == pairing.result.winner and entrant not in absent
                standings[entrant].losses += entrant != pairing.result.winner
            if score := pairing.result.score:
                for entrant, mine, theirs in zip(pairing.entrants, score, reversed(score), strict=True):
                    standings[entrant].points_for += mine
                    standings[entrant].points_against += theirs
    return standings


def ranked(standings: Collection[Standing], merit: Callable[[Standing], tuple[int, ...]]) -> list[Standing]:
    """Return the standings with their ranks set, the best first.

    Those of equal merit share a rank and stay in the order given. Those who have no place share the last.
    """

    def key(standing: Standing) -> tuple[int, ...]:
        return (1, *merit(standing)) if standing.placed else (0,)

    order = sorted(standings, key=key, reverse=True)
    for ahead, standing in enumerate(order):
        tied = ahead and key(order[ahead - 1]) == key(standing)
        standing.rank = order[ahead - 1].rank if tied else ahead + 1
    return order
