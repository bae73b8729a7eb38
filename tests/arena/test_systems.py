"""The tournament systems, which need no database."""

import random
from collections import Counter
from itertools import combinations

import pytest

from nardi.arena.tournaments import knockout, round_robin
from nardi.arena.tournaments.pairings import Layout, Result, StoredPairing
from nardi.arena.tournaments.systems import SYSTEMS


def played_out(system, count, decide=lambda pair: (min(pair), None), consolation=False):
    seeds, stored_pairings = list(range(1, count + 1)), {}
    while True:
        pairings = system.pairings(seeds, stored_pairings, Layout(consolation))
        ready = [pairing for pairing in pairings if pairing.entrants and not pairing.result]
        if not ready:
            assert all(pairing.winner != "pending" for pairing in pairings)
            return [pairing for pairing in pairings if pairing.result], system.standings(seeds, pairings)
        for pairing in ready:
            stored_pairings[pairing.key] = StoredPairing(
                *pairing.entrants, None, Result(*decide(pairing.entrants), "played")
            )


@pytest.mark.parametrize("name", ["knockout", "round_robin"])
@pytest.mark.parametrize("count", [2, 3, 6, 9])
def test_one_who_beats_all_comes_first_and_nobody_plays_twice_in_a_round(name, count):
    played, standings = played_out(SYSTEMS[name], count)
    assert set(Counter((p.round, entrant) for p in played for entrant in p.entrants).values()) == {1}
    assert sorted(standing.entrant for standing in standings) == list(range(1, count + 1))
    assert [standing.entrant for standing in standings if standing.rank == 1] == [1]


def test_the_top_seeds_get_the_byes_and_meet_last():
    first_round = knockout.pairings([1, 2, 3, 4, 5, 6], {}, Layout())[:4]
    assert [(p.first, p.second) for p in first_round] == [(1, "bye"), (4, 5), (2, "bye"), (3, 6)]
    played, standings = played_out(knockout, 8)
    assert (played[-1].entrants, played[-1].final) == ((1, 2), True)
    assert [standing.rank for standing in standings] == [1, 2, 3, 3, 5, 5, 5, 5]


@pytest.mark.parametrize("count", [2, 3, 4, 5, 6, 7, 8, 11, 16, 17, 33])
def test_everyone_who_loses_their_first_match_is_in_the_consolation(count):
    luck = random.Random(count)
    played, standings = played_out(knockout, count, lambda pair: (luck.choice(pair), None), consolation=True)
    main = [pairing for pairing in played if pairing.bracket == "main"]
    assert len(main) == count - 1
    assert [standing.rank for standing in standings[:2]] == [1, 2]
    first_match = {entrant: pairing for pairing in reversed(main) for entrant in pairing.entrants}
    lost_it = {entrant for entrant, pairing in first_match.items() if pairing.loser == entrant}
    consoled = {
        entrant for pairing in played if pairing.bracket == "consolation" for entrant in pairing.entrants
    }
    assert consoled == (lost_it if len(lost_it) > 1 else set())


@pytest.mark.parametrize("count", [2, 3, 4, 5, 8, 9])
def test_a_round_robin_pairs_everyone_once(count):
    played, standings = played_out(round_robin, count)
    assert sorted(tuple(sorted(p.entrants)) for p in played) == list(combinations(range(1, count + 1), 2))
    assert next(p for p in played if set(p.entrants) == {1, 2}).final
    assert [(s.rank, s.entrant, s.wins) for s in standings] == [
        (n, n, count - n) for n in range(1, count + 1)
    ]


@pytest.mark.parametrize(
    ("wins", "order"),
    [
        # Each is the winner, the loser, and the loser's points of 5.
        ([(2, 1, 4), (1, 3, 0), (1, 4, 0), (2, 3, 4), (4, 2, 0), (3, 4, 4)], [2, 1, 3, 4]),
        ([(1, 2, 4), (2, 3, 3), (3, 1, 0)], [3, 2, 1]),
        ([(1, 2, 0), (2, 3, 0), (3, 1, 0)], [1, 2, 3]),
    ],
    ids=["who beat whom", "points", "seed"],
)
def test_tie_breaks(wins, order):
    def decide(pair):
        winner, _, points = next(win for win in wins if set(win[:2]) == set(pair))
        return winner, (5, points) if winner == pair[0] else (points, 5)

    assert [standing.entrant for standing in played_out(round_robin, len(order), decide)[1]] == order
