"""A tournament put straight into a database, and the things that happen at its tables."""

from sqlalchemy import select

from nardi.arena.live.commits import commit
from nardi.arena.matches import service as keeping
from nardi.arena.matches.clock import Control
from nardi.arena.tournaments import progression as running
from nardi.arena.tournaments import service as directing
from nardi.arena.tournaments.tournament import TournamentPlan, load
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
        plan = TournamentPlan(rule_set(), **{"lengths": [1], "seeding": "entry", "clock": Control()} | plan)
        self.id = directing.create(connection, self.director, "Cup", plan)
        for player in self.people.values():
            self.do(directing.enter, player)

    @property
    def now(self):
        return load(self.connection, self.id)

    @property
    def trophy(self):
        """The entrant whose profile shows the trophy."""
        holder = self.connection.scalar(select(tournaments.c.champion).filter_by(id=self.id))
        return next((number for number, player in self.people.items() if player == holder), None)

    def do(self, action, *arguments, **options):
        action(self.connection, self.now, *arguments, **options)
        return self

    def table(self, key):
        return keeping.read(self.connection, self.now.stored_pairings[key].match_id)

    def playing(self):
        return {key: stored[:2] for key, stored in self.now.stored_pairings.items() if not stored.result}

    def white_wins(self, *keys):
        for key in keys:
            resigned(self.connection, self.table(key), Side.BLACK)

    def time_out(self, key):
        table = self.table(key)
        commit(self.connection, table.expiry(table.deadline))

    def leave(self, key, side):
        table = self.table(key)
        commit(self.connection, table.move(table.leaving(side)))

    def arrive(self, key, number):
        running.player_arrived(self.connection, self.table(key), self.people[number])

    def withdraw(self, *numbers, themselves=False):
        for number in numbers:
            self.do(directing.withdraw, number, self.people[number] if themselves else self.director)
        return self

    def beats(self, winner, loser, losers_points=None):
        """The director enters the result of the last pairing of these two."""
        now = self.now
        *_, pairing = (each for each in now.pairings if {each.first, each.second} == {winner, loser})
        points = {winner: now.plan.length_of(pairing), loser: losers_points}
        score = None if losers_points is None else (points[pairing.first], points[pairing.second])
        return self.do(directing.set_result, pairing.key, winner, score)

    def places(self):
        """Each entrant with their place, as they are listed."""
        return [(each.entrant, each.rank if each.placed else None) for each in self.now.standings]

    def records(self):
        return {each.entrant: (each.wins, each.losses) for each in self.now.standings}
