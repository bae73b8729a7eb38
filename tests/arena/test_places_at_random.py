"""Random tournaments of every size, whose places must agree with what happened in them.

The checks work from the test's own `History` and from the rules in docs/tournaments.md. They use none of the
code that counts results or ranks players.
"""

import random
from dataclasses import dataclass, field
from itertools import combinations, pairwise

import pytest

from nardi.arena.tournaments import service
from nardi.arena.tournaments.pairings import Layout, Result, StoredPairing
from nardi.arena.tournaments.systems import SYSTEMS
from nardi.arena.tournaments.tournament import Entrant, Tournament, TournamentPlan
from nardi.rules.presets import rule_set
from nardi.rules.sides import Side
from tests.arena.event import Event

LENGTH = 3
WITHDRAWAL_RATES = (0, 0.05, 0.2, 0.6)


@dataclass
class History:
    """What the test has made happen. A match is known by its bracket and its two entrants."""

    count: int
    played: dict = field(default_factory=dict)
    """The winner, the loser, and the loser's points or None."""
    forfeited: dict = field(default_factory=dict)
    """The winner, the loser, and "no_show" or "left"."""
    withdrawn: list = field(default_factory=list)
    """In the order of withdrawal."""
    came: set = field(default_factory=set)

    @property
    def entrants(self):
        return range(1, self.count + 1)

    def play(self, luck, pairing):
        """Choose a result, and return its winner and its score."""
        winner, loser = luck.sample(pairing.entrants, 2)
        points = luck.choice([None, *range(LENGTH)])
        self.played[match_of(pairing)] = winner, loser, points
        if points is None:
            return winner, None
        return winner, (LENGTH, points) if winner == pairing.first else (points, LENGTH)

    def absent(self):
        absent = set(self.entrants) - {each for result in self.played.values() for each in result[:2]}
        contested = self.played or any(how == "left" for *_, how in self.forfeited.values())
        waited_for = {winner for winner, _, how in self.forfeited.values() if how == "no_show"}
        return {
            each
            for each in absent
            if each in self.withdrawn or (each not in self.came and (each in waited_for or not contested))
        }


def match_of(pairing):
    return pairing.bracket, frozenset(pairing.entrants)


def check_round_robin(history, tournament):
    left_out = history.absent() | {
        each
        for each in history.withdrawn
        if sum(each in pair for _, pair in history.played) < (history.count - 1) / 2
    }
    counted = [each for each in history.entrants if each not in left_out]
    beaten, points = {each: set() for each in counted}, {each: [0, 0] for each in counted}
    for pair in combinations(counted, 2):
        match = "main", frozenset(pair)
        if match in history.played:
            winner, loser, lost = history.played[match]
            lost = LENGTH - 1 if lost is None else lost
        elif match in history.forfeited:
            winner, loser, lost = *history.forfeited[match][:2], 0
        else:
            loser = next(each for each in history.withdrawn if each in pair)
            winner, lost = sum(pair) - loser, 0
        beaten[winner].add(loser)
        points[winner] = [points[winner][0] + LENGTH - lost, points[winner][1] + LENGTH]
        points[loser] = [points[loser][0] - LENGTH + lost, points[loser][1] + lost]

    def worth(each):
        level = [other for other in beaten[each] if len(beaten[other]) == len(beaten[each])]
        return len(beaten[each]), len(level), *points[each], -each

    order = sorted(counted, key=worth, reverse=True)
    rows = [(each.entrant, each.rank, each.wins, each.losses) for each in tournament.standings]
    assert rows[: len(order)] == [
        (each, place, len(beaten[each]), len(order) - 1 - len(beaten[each]))
        for place, each in enumerate(order, 1)
    ]
    assert {row[:2] for row in rows[len(order) :]} == {(each, len(order) + 1) for each in left_out}
    lost_a_match = {loser for _, loser, _ in history.played.values()}
    deserving = [each for each in order[:1] if beaten[each] or each not in lost_a_match]
    assert [tournament.champion] == (deserving or [None])
    return left_out


def check_knockout(history, tournament):
    absent, rank = history.absent(), {each.entrant: each.rank for each in tournament.standings}
    main = [pairing for pairing in tournament.pairings if pairing.bracket == "main"]
    for (bracket, _), (winner, loser, _) in history.played.items():
        assert bracket != "main" or rank[winner] < rank[loser]

    # Each round of the main draw that shows a player, and the winning of its final, is a step.
    steps = dict.fromkeys(history.entrants, 0)
    for slot in [main[-1].winner, *(slot for pairing in main for slot in (pairing.first, pairing.second))]:
        if slot in steps and slot not in absent:
            steps[slot] += 1
    most_first = sorted(steps.values(), reverse=True)
    assert rank == {each: 1 + most_first.index(steps[each]) for each in steps}

    champion, final = tournament.champion, main[-1]
    if final.entrants and match_of(final) in history.played:
        assert champion == history.played[match_of(final)][0]
    else:
        lost = {
            loser
            for (bracket, _), (_, loser, _) in (history.played | history.forfeited).items()
            if bracket == "main"
        }
        unbeaten = set(history.entrants) - lost - absent - set(history.withdrawn)
        # The winner of the final may since have withdrawn, while the consolation went on.
        assert unbeaten == {champion} - {None} - set(history.withdrawn)
        assert champion is None or (rank[champion] == 1 and champion not in lost | absent)
    return absent


def check(history, tournament):
    shown = {match_of(each): each.result for each in tournament.pairings if each.result}
    assert all(shown[match].winner == winner for match, (winner, *_) in history.played.items())
    unplaced = CHECKS[tournament.plan.system](history, tournament)
    standings, absent = tournament.standings, history.absent()
    assert sorted(each.entrant for each in standings) == list(history.entrants)
    assert all(earlier.rank <= later.rank for earlier, later in pairwise(standings))
    assert all(each.wins == 0 for each in standings if each.entrant in absent)
    assert {each.entrant for each in standings if not each.placed} == unplaced


CHECKS = {"knockout": check_knockout, "round_robin": check_round_robin}


def plan_of(system, luck):
    consolation = LENGTH if system == "knockout" and luck.random() < 0.6 else None
    return {"system": system, "lengths": [LENGTH], "consolation_length": consolation}


def in_memory(system, count, luck):
    """Play a tournament out with no database, which is fast enough for the largest."""
    history, stored_pairings, rate = History(count), {}, luck.choice(WITHDRAWAL_RATES)
    plan, seeds = TournamentPlan(rule_set(), **plan_of(system, luck)), list(history.entrants)
    while True:
        paired = SYSTEMS[system].pairings(seeds, stored_pairings, Layout(bool(plan.consolation_length)))
        ready = [pairing for pairing in paired if pairing.entrants and not pairing.result]
        if not ready:
            break
        for pairing in luck.sample(ready, len(ready)):
            gone = [each for each in history.withdrawn if each in pairing.entrants]
            if not gone and luck.random() < (rate if system == "knockout" else 3 * rate / count):
                gone = [luck.choice(pairing.entrants)]
                history.withdrawn += gone
            if gone:
                nobody = len(gone) == 2 and system == "knockout"
                result = Result(None if nobody else sum(pairing.entrants) - gone[0], None, "withdrawn")
            else:
                result = Result(*history.play(luck, pairing), "entered")
            stored_pairings[pairing.key] = StoredPairing(*pairing.entrants, None, result)
    entrants = {each: Entrant(each, None, str(each), each, each in history.withdrawn) for each in seeds}
    return history, Tournament("", "", "", "finished", plan, entrants, stored_pairings)


@pytest.mark.slow
@pytest.mark.parametrize("system", ["knockout", "round_robin"])
def test_places_agree_with_results_at_every_size(system):
    for count in range(2, 257) if system == "knockout" else (*range(2, 33), 47, 63, 64):
        for repeat in range(max(1, 300 // count if count <= 16 else 64 // count)):
            seed = f"{system} of {count}, number {repeat}"
            print(seed)
            check(*in_memory(system, count, random.Random(seed)))


def something_happens(event, history, luck, rate):
    """A withdrawal, a no-show, a match left before it began, a result, or a correction."""
    paired = event.now.pairings
    if luck.random() < rate / 2:
        number = luck.choice([each for each in history.entrants if each not in history.withdrawn])
        history.withdrawn.append(number)
        event.withdraw(number, themselves=luck.random() < 0.5)
    elif event.now.plan.clock and (tables := event.playing()) and luck.random() < rate:
        key = luck.choice(sorted(tables))
        match, (white, black) = (key.partition("-")[0], frozenset(tables[key])), tables[key]
        if luck.random() < 0.3:
            history.forfeited[match] = white, black, "left"
            event.leave(key, Side.BLACK)
            return
        if luck.random() < 0.3:
            history.came.add(black)
            event.arrive(key, black)
        history.forfeited[match] = black, white, "no_show"
        history.withdrawn.append(white)
        event.time_out(key)
    else:
        pairing = luck.choice([each for each in paired if each.entrants and not each.result])
        if event.now.plan.system == "round_robin" and history.played and luck.random() < 0.2:
            pairing = luck.choice(
                [each for each in paired if each.entrants and match_of(each) in history.played]
            )
        event.do(service.set_result, pairing.key, *history.play(luck, pairing))


@pytest.mark.parametrize("system", ["knockout", "round_robin"])
@pytest.mark.parametrize("venue", [{}, {"clock": None}], ids=["online", "club night"])
def test_places_and_the_trophy_agree_with_whatever_happens_in_whatever_order(database, system, venue):
    for count in range(2, 10 if system == "knockout" else 7):
        for rate in WITHDRAWAL_RATES[1:]:
            seed = f"{system} of {count}, at a rate of {rate}, {venue}"
            print(seed)
            luck, history = random.Random(seed), History(count)
            with database.writing() as connection, connection.begin_nested() as savepoint:
                event = Event(connection, count, **plan_of(system, luck), **venue).do(service.start)
                while event.now.status == "running":
                    something_happens(event, history, luck, rate)
                check(history, event.now)
                assert event.trophy == event.now.champion
                savepoint.rollback()
