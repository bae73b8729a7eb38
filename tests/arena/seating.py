"""Players and tables put straight into a database."""

from nardi.arena.accounts import players
from nardi.arena.live.commits import commit
from nardi.arena.matches import service as keeping
from nardi.arena.matches.clock import Control
from nardi.arena.matches.terms import Terms
from nardi.rules import events, referee
from nardi.rules.presets import rule_set
from nardi.rules.sides import BySide
from nardi.rules.stakes import Win
from nardi.rules.state import Phase
from nardi.rules.turn import Turn

VALUE = "0" * 32


def account(connection, name):
    player = players.welcome(connection)
    players.register(connection, player, name, "no password matches this")
    return player


def seat(connection, people, length=None, options=None, **terms):
    seats = BySide(*(players.seat_for(connection, player, "short") for player in people))
    terms = Terms(**{"online": True, "friendly": False, "clock": Control()} | terms)
    return keeping.open_table(
        connection, referee.start_match(rule_set(**options or {}), length), seats, terms
    )


def step(table, now=0):
    """The move that rolls, or that makes some legal play."""
    state = table.state
    if state.phase is not Phase.PLAY:
        return table.move(table.roll(VALUE), now, VALUE)
    plays = Turn(state.position(), state.dice).plays()
    return table.move(events.Played(state.to_act, plays[0].steps if plays else ()), now)


def begun(connection, table):
    """Both have played in this game, and one is about to roll."""
    while None in (table.state.before_play.white, table.state.before_play.black):
        table = commit(connection, step(table))
    return table


def act(connection, table, *actions):
    for action in actions:
        table = commit(connection, table.move(action))
    return table


def resigned(connection, table, loser, win=Win.OIN):
    offer, answer = events.ResignationOffered(loser, win), events.ResignationAccepted(loser.other)
    return act(connection, begun(connection, table), offer, answer)
