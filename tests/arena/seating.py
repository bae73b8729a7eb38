"""Players and tables put straight into a database."""

from nardi.arena.live.commits import commit_and_advance_tournament
from nardi.arena.matches.clock import TimeControl
from nardi.arena.matches.service import create_match, seat_for
from nardi.arena.matches.terms import Terms
from nardi.arena.personal_data import lifecycle
from nardi.arena.personal_data.lifecycle import create_guest
from nardi.rules import events, referee
from nardi.rules.presets import rule_set
from nardi.rules.sides import BySide
from nardi.rules.stakes import Win
from nardi.rules.state import Phase
from nardi.rules.turn import Turn

VALUE = "0" * 32


def account(connection, name):
    player = create_guest(connection)
    lifecycle.register(connection, player, name, "no password matches this")
    return player


def seat(connection, people, length=None, options=None, **terms):
    seats = BySide(*(seat_for(connection, player, "short") for player in people))
    terms = Terms(**{"online": True, "friendly": False, "listed": True, "clock": TimeControl()} | terms)
    return create_match(connection, referee.start_match(rule_set(**options or {}), length), seats, terms)


def step(table, now=0):
    """The move that rolls, or that makes some legal play."""
    state = table.state
    if state.phase is not Phase.PLAY:
        return table.with_action(table.roll(VALUE), now, VALUE)
    plays = Turn(state.position(), state.dice).plays()
    return table.with_action(events.Played(state.to_act, plays[0].steps if plays else ()), now)


def begun(connection, table):
    """Both have played in this game, and one is about to roll."""
    while None in (table.state.before_play.white, table.state.before_play.black):
        table = commit_and_advance_tournament(connection, step(table))
    return table


def act(connection, table, *actions):
    for action in actions:
        table = commit_and_advance_tournament(connection, table.with_action(action))
    return table


def resigned(connection, table, loser, win=Win.OIN):
    offer, answer = events.ResignationOffered(loser, win), events.ResignationAccepted(loser.other)
    return act(connection, begun(connection, table), offer, answer)
