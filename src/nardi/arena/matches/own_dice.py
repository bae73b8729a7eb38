"""Rolls that a player throws on a real table and enters, in a match whose terms say so."""

from nardi.arena.matches.seat_actions import SeatActions
from nardi.rules import events
from nardi.rules.errors import InvalidInput
from nardi.rules.ruleset import Dice
from nardi.rules.sides import Side
from nardi.rules.state import Phase


def entered_roll(seat: SeatActions, dice: Dice, side: Side | None) -> events.Event:
    """Return the next roll, with these dice. An opening roll is White's die, then Black's."""
    seat.require("roll", side)
    state = seat.match.state
    if not seat.match.terms.own_dice:
        raise InvalidInput("the site rolls the dice of this match")
    if state.phase is not Phase.OPENING:
        return events.Rolled(state.to_act or Side.WHITE, state.rules.check_dice(dice))
    if len(dice) != 2:
        raise InvalidInput("the opening roll is one die each, White's first")
    return events.OpeningRolled(*dice)
