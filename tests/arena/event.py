"""A tournament put straight into a database, and the things that happen at its tables."""

from sqlalchemy import select

from nardi.arena.live.commits import commit_and_advance_tournament
from nardi.arena.matches.clock import TimeControl
from nardi.arena.matches.repository import load_match
from nardi.arena.tournaments import entries, progression, service
from nardi.arena.tournaments.tournament import TournamentPlan, load_tournament
from nardi.rules.presets import rule_set
from nardi.rules.sides import Side
from nardi.store.schema import tournaments
from tests.arena.seating import account, resigned


class Event:
    """Its entrants are numbered, and seeded, from 1. With `clock=None` the director enters the results."""

    def __init__(self, connection, count, **plan):
        self.connection = connection
        self.director = account(connection, "director")
        self.people = {number: account(connection, f"player {number}") for number in range(1, count + 1)}
        plan = TournamentPlan(
            rule_set(), **{"lengths": [1], "seeding": "entry", "clock": TimeControl()} | plan
        )
        self.id = service.create(connection, self.director, "Cup", plan)
        for player in self.people.values():
            self.do(entries.enter, player)

    @property
    def now(self):
        return load_tournament(self.connection, self.id)

    @property
    def trophy(self):
        """The entrant whose profile shows the trophy."""
        holder = self.connection.scalar(select(tournaments.c.champion).filter_by(id=self.id))
        return next((number for number, player in self.people.items() if player == holder), None)

    def do(self, action, *arguments, **options):
        action(self.connection, self.now, *arguments, **options)
        return self

    def table(self, key):
        return load_match(self.connection, self.now.stored_pairings[key].match_id)

    def playing(self):
        return {key: stored[:2] for key, stored in self.now.stored_pairings.items() if not stored.result}

    def white_wins(self, *keys):
        for key in keys:
            resigned(self.connection, self.table(key), Side.BLACK)

    def time_out(self, key):
        table = self.table(key)
        commit_and_advance_tournament(self.connection, table.timed_out(table.deadline))

    def leave(self, key, side):
        table = self.table(key)
        commit_and_advance_tournament(self.connection, table.with_action(table.leaving(side)))

    def arrive(self, key, number):
        progression.player_arrived(self.connection, self.table(key), self.people[number])

    def withdraw(self, *numbers, themselves=False):
        for number in numbers:
            self.do(service.withdraw, number, self.people[number] if themselves else self.director)
        return self

    def beats(self, winner, loser, losers_points=None):
        """The director enters the result of the last pairing of these two."""
        now = self.now
        *_, pairing = (each for each in now.pairings if {each.first, each.second} == {winner, loser})
        points = {winner: now.plan.length_of(pairing), loser: losers_points}
        score = None if losers_points is None else (points[pairing.first], points[pairing.second])
        return self.do(service.set_result, pairing.key, winner, score)

    def places(self):
        """Each entrant with their place, as they are listed."""
        return [(each.entrant, each.rank if each.placed else None) for each in self.now.standings]

    def records(self):
        return {each.entrant: (each.wins, each.losses) for each in self.now.standings}
