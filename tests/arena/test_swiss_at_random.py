"""Random Swiss events, groups and leagues, up to their largest sizes, with no database.

The checks keep their own count of wins, byes and meetings, and search small rounds by brute force.
"""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise

import pytest

from nardi.arena.tournaments.pairings import Result, StoredPairing
from nardi.arena.tournaments.swiss_matching import draw_round
from nardi.arena.tournaments.tournament import Entrant, Tournament, TournamentPlan
from nardi.rules.presets import rule_set
from tests.needs import slow


def new_event(count, **plan):
    entrants = {number: Entrant(number, None, str(number), number, False) for number in range(1, count + 1)}
    return Tournament("", "", "", "running", TournamentPlan(rule_set(), **plan), entrants, {})


def decided(event, luck):
    """Give every open match a result at random, until none is open."""
    while unplayed := [each for each in event.pairings if each.entrants and not each.result]:
        results = {
            each.key: StoredPairing(*each.entrants, None, Result(luck.choice(each.entrants), None, "entered"))
            for each in unplayed
        }
        event = replace(event, stored_pairings={**event.stored_pairings, **results})
    return event


def with_next_round(event):
    more = event.plan.most_losses is None and len(event.rounds) + 1 != event.plan.rounds
    return replace(
        event, rounds=[*event.rounds, draw_round(event.still_in, event.pairings, more_to_come=more)]
    )


def every_round(players):
    """Yield every way to pair these players. None stands for the bye."""
    if not players:
        yield []
        return
    first, *rest = players
    for other in rest:
        for others in every_round([each for each in rest if each != other]):
            yield [frozenset((first, other)), *others]


def come_and_go(event, luck):
    entrants = dict(event.entrants)
    for number, entrant in event.entrants.items():
        if luck.random() < (0.4 if entrant.withdrawn else 0.05):
            entrants[number] = entrant._replace(withdrawn=not entrant.withdrawn)
    if len(entrants) < 256 and luck.random() < 0.4:
        late = len(entrants) + 1
        entrants[late] = Entrant(late, None, str(late), late, False, late_by=len(event.rounds))
    return replace(event, entrants=entrants)


def check_round(before, boards, wins, byes, met):
    most_losses, rounds = before.plan.most_losses or 99, len(before.rounds)
    expected = [
        n for n, each in before.entrants.items() if not each.withdrawn and rounds - wins[n] < most_losses
    ]
    assert sorted(number for seated in boards for number in seated) == expected
    alone = [seated[0] for seated in boards if len(seated) == 1]
    assert len(alone) == len(expected) % 2
    rematches = sum(met[frozenset(seated)] for seated in boards)
    lowest_first = [each.entrant for each in reversed(before.standings) if each.entrant in expected]
    eligible = sorted(lowest_first, key=byes.__getitem__)
    if len(expected) <= 10:
        ways = list(every_round(expected + [None] * len(alone)))
        assert rematches == min(sum(met[pair] for pair in way) for way in ways)
        best = [way for way in ways if sum(met[pair] for pair in way) == rematches]
        eligible = [each for each in eligible if any(frozenset((each, None)) in way for way in best)]
    elif len(expected) > 2 * rounds + 2:
        assert rematches == 0
    else:
        return
    assert alone == eligible[: len(alone)]


@pytest.mark.parametrize(
    "counts", [range(2, 14), slow([14, 15, 20, 33, 41, 64, 256])], ids=["small", "large"]
)
def test_a_swiss_pairs_the_right_players_and_ranks_them_by_wins(counts):
    for count in counts:
        for plan in {"rounds": 6}, {"most_losses": 2}, {"rounds": 4, "most_losses": 3, "qualifiers": 4}:
            print(seed := f"{count} {plan}")
            luck, event = random.Random(seed), new_event(count, system="swiss", **plan)
            wins, byes, met = Counter(), Counter(), Counter()
            while event.next_draw == "round":
                drawn = with_next_round(event)
                check_round(event, drawn.rounds[-1], wins, byes, met)
                event = decided(drawn, luck)
                for each in (each for each in event.pairings if each.round == len(event.rounds)):
                    wins[each.winner] += 1
                    (met if each.entrants else byes)[
                        frozenset(each.entrants) if each.entrants else each.first
                    ] += 1
                event = come_and_go(event, luck)
            placed = [each for each in event.standings if each.placed]
            assert [each.wins for each in placed] == [wins[each.entrant] for each in placed]
            assert all(upper.wins >= lower.wins for upper, lower in pairwise(placed))
            assert [each.rank for each in placed] == list(range(1, len(placed) + 1))
            if event.next_draw == "playoff":
                assert event.qualified == [each.entrant for each in event.still_in if each.placed][:4]
                event = decided(replace(event, playoff_seeds=event.qualified), luck)
                assert event.champion == event.pairings[-1].winner
            assert event.champion == event.standings[0].entrant


@pytest.mark.parametrize("count", [4, 5, 6, 7, 8])
def test_a_small_swiss_can_go_on_until_everyone_has_met_everyone(count):
    for seed in range(10):
        luck, event = random.Random(seed), new_event(count, system="swiss", rounds=min(count - 1, 5))
        while event.next_draw:
            event = decided(with_next_round(event), luck)
        meetings = Counter(frozenset(seated) for boards in event.rounds for seated in boards)
        assert set(meetings.values()) == {1}, seed


def test_winners_meet_winners_and_the_upper_half_meets_the_lower():
    event = with_next_round(new_event(16, system="swiss", rounds=4))
    assert event.rounds[0] == [[number, number + 8] for number in range(1, 9)]
    luck = random.Random(1)
    while (event := decided(event, luck)).next_draw:
        wins = {each.entrant: each.wins for each in event.standings}
        event = with_next_round(event)
        assert all(wins[first] == wins[second] for first, second in event.rounds[-1])


def test_a_double_elimination_ends_when_all_but_one_have_lost_twice():
    luck, event = random.Random(2), new_event(21, system="swiss", most_losses=2)
    while event.next_draw:
        event = decided(with_next_round(event), luck)
    losses = Counter(each.loser for each in event.pairings if each.entrants)
    assert [number for number in event.entrants if losses[number] != 2] == [event.champion]


@pytest.mark.parametrize(
    ("rounds", "order"),
    [
        # The winner is written first. 2 and 3 are level, and 3 won their match though 2 met the champion.
        ([[[3, 2], [1, 4], [5, 6]], [[2, 6], [1, 5], [4, 3]], [[2, 4], [3, 6], [1, 5]]], [1, 3, 2]),
        # 2, 3 and 4 have one win each. 3 met the champion; the bye of 2 brings no opponent's wins.
        ([[[1, 3], [4, 5], [2]], [[1, 2], [3, 4], [5]]], [1, 3]),
    ],
    ids=["the meeting of two", "opponents' wins"],
)
def test_ties(rounds, order):
    event = replace(
        new_event(max(max(map(max, each)) for each in rounds), system="swiss", rounds=3), rounds=rounds
    )
    won = {
        each.key: StoredPairing(*each.entrants, None, Result(each.first, None, "entered"))
        for each in event.pairings
        if each.entrants
    }
    assert [each.entrant for each in replace(event, stored_pairings=won).standings][: len(order)] == order


@pytest.mark.parametrize(
    ("count", "groups", "qualifiers"),
    [
        (4, 2, 1),
        (5, 2, 2),
        (11, 3, 2),
        (12, 3, 3),
        (23, 5, 2),
        (30, 7, 3),
        (41, 8, 2),
        slow(256, 16, 4),
        (256, 64, 2),
    ],
)
def test_groups_are_round_robins_whose_best_meet_other_groups_in_the_playoff(count, groups, qualifiers):
    luck = random.Random(count)
    event = decided(new_event(count, system="groups", groups=groups, qualifiers=qualifiers), luck)
    group_of = {each.entrant: each.group for each in event.standings}
    sizes = Counter(group_of.values())
    assert len(sizes) == groups
    assert max(sizes.values()) - min(sizes.values()) <= 1
    matches = [each for each in event.pairings if each.entrants]
    assert sorted(sorted(each.entrants) for each in matches) == [
        [a, b] for a, b in combinations(range(1, count + 1), 2) if group_of[a] == group_of[b]
    ]
    assert len({(each.round, each.board) for each in matches}) == len(matches)
    assert (event.next_draw, event.champion) == ("playoff", None)

    wins = Counter(each.winner for each in matches)
    through = set(event.qualified)
    assert Counter(group_of[each] for each in through) == {
        each: min(qualifiers, sizes[each]) for each in sizes
    }
    assert all(
        wins[a] >= wins[b] for a in through for b in group_of.keys() - through if group_of[a] == group_of[b]
    )
    event = decided(replace(event, playoff_seeds=event.qualified), luck)
    openers = [each.entrants for each in event.pairings if each.bracket == "playoff" and each.round == 1]
    assert all(group_of[pair[0]] != group_of[pair[1]] for pair in openers if pair)
    assert {each.entrant for each in event.standings[: len(through)]} == through
    assert event.champion == event.standings[0].entrant == event.pairings[-1].winner


@pytest.mark.parametrize("count", [2, 7, 64])
def test_a_league_has_every_fixture_once_and_ranks_by_wins(count):
    event = decided(new_event(count, system="league"), random.Random(count))
    matches = [each for each in event.pairings if each.entrants]
    assert sorted(tuple(sorted(each.entrants)) for each in matches) == list(combinations(event.entrants, 2))
    wins = Counter(each.winner for each in matches)
    assert [wins[each.entrant] for each in event.standings] == sorted(
        (wins[n] for n in event.entrants), reverse=True
    )
