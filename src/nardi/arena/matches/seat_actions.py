"""What a person may ask for at a table, by name, and the event that each name stands for."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Literal, TypeAlias

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches.live_match import LiveMatch, MatchUpdate
from nardi.rules import events, referee
from nardi.rules.errors import IllegalAction, Reason
from nardi.rules.sides import Side
from nardi.rules.stakes import Win
from nardi.rules.state import Phase
from nardi.rules.steps import Step

SimpleActionName: TypeAlias = Literal[
    "raise",
    "take",
    "pass",
    "beaver",
    "accept",  # a resignation
    "refuse",  # a resignation
    "take_back",
    "next_game",
    "stop",  # ends money play, between games
    "leave",
    "play_for_me",  # the engine plays the dice that I have rolled, in a pure race
]
ActionName: TypeAlias = Literal["roll", "play", "resign"] | SimpleActionName

# Dice, steps and the size of a resignation are blanks here: they never decide whether an action is open.
_EVENTS: dict[ActionName, Callable[[Side], events.Event]] = {
    "roll": lambda side: events.Rolled(side, ()),
    "play": lambda side: events.Played(side, ()),
    "play_for_me": lambda side: events.Played(side, ()),
    "raise": events.Raised,
    "take": events.Taken,
    "pass": events.Passed,
    "beaver": events.Beavered,
    "resign": lambda side: events.ResignationOffered(side, Win.OIN),
    "accept": events.ResignationAccepted,
    "refuse": events.ResignationRefused,
    "take_back": events.TakenBack,
    "next_game": lambda _: events.GameStarted(crawford=False, again=True),
    "stop": events.Stopped,
    "leave": events.Left,
}
_BLANKS = {(name, side): make(side) for name, make in _EVENTS.items() for side in Side}
# Every update lists the open actions, so only those that fit its phase are asked about.
_IN_PHASE = {
    phase: [
        name for name in _EVENTS if name == "roll" or phase in referee.phases_of(_BLANKS[name, Side.WHITE])
    ]
    for phase in Phase
}
_HELP = ("take_back", "play_for_me")


class SeatActions:
    """What one player or spectator may do in a match now.

    `roll_wanted` says that the computer has decided to roll, and waits for a device's random value.
    """

    def __init__(self, match: LiveMatch, player: str | None, *, roll_wanted: bool) -> None:
        self.match = match
        self.roll_wanted = roll_wanted
        self.sides = match.sides_of(player)

    @property
    def thinking(self) -> bool:
        """Whether the computer is deciding."""
        return self.match.computer_level is not None and not self.roll_wanted

    @cached_property
    def side(self) -> Side:
        """The player's side; where friends share a device, the side to act."""
        to_act = self.match.state.to_act
        return to_act if to_act in self.sides else self.sides[0]

    @property
    def _cube_is_dead(self) -> bool:
        """Whether a raise could gain nothing. The rules allow such a raise, but a table does not offer it."""
        return not self.match.state.situation().raise_can_gain

    def open_actions(self) -> list[ActionName]:
        if not self.sides:
            return []
        fitting = _IN_PHASE[self.match.state.phase]
        actions = [name for name in fitting if self._refusal(name, self._side_for(name)) is None]
        if "raise" in actions and self._cube_is_dead:
            actions.remove("raise")
        if self.match.live.ready in self.sides:
            actions.remove("next_game")
        return actions

    def require(self, name: ActionName, side: Side | None = None) -> Side:
        """Return the side that would act. Raises unless the action is open to it."""
        if not self.sides or (side and side not in self.sides):
            raise Refused(ErrorCode.NOT_YOUR_SEAT)
        side = side or self._side_for(name)
        refusal = self._refusal(name, side)
        if name == "raise" and refusal in (None, Reason.ALREADY_ROLLED):
            # A table rolls by itself when there is no raise, so the cause that came first says more.
            refusal = self._why_no_raise(side) or refusal
        if isinstance(refusal, Reason):
            raise IllegalAction(refusal)
        if refusal:
            raise Refused(refusal)
        return side

    def simple(self, name: SimpleActionName, side: Side | None) -> events.Event:
        acting = self.require(name, side)
        if name != "leave":
            return _BLANKS[name, acting]
        if side is None and len(self.sides) > 1:
            raise Refused(ErrorCode.INVALID, "two people share this device: say which side leaves")
        return self.match.leaving(acting)

    def roll(self, value: str, side: Side | None) -> events.Event:
        self.require("roll", side)
        return self.match.roll(value)

    def play(self, steps: Sequence[Step], side: Side | None) -> events.Event:
        return events.Played(self.require("play", side), tuple(steps))

    def resign(self, win: Win, side: Side | None) -> events.Event:
        side = self.require("resign", side)
        if not self.may_offer(side, win):
            raise Refused(ErrorCode.ALREADY_REFUSED)
        return events.ResignationOffered(side, win)

    def may_offer(self, side: Side, win: Win) -> bool:
        """Return whether a resignation may be offered. Each stops the clock, so online none is repeated."""
        return not (
            self.match.terms.online and events.ResignationOffered(side, win) in self.match.state.refused
        )

    def update_for(self, action: events.Event, now: int, dice_value: str | None) -> MatchUpdate | None:
        """Return what the action changes, if anything. Between two people, the next game waits for both."""
        match = self.match
        if match.terms.online and isinstance(action, events.GameStarted):
            if match.live.ready is None:
                return match.with_live_state(ready=self.side)
            if match.live.ready is self.side:
                return None
        return match.with_action(action, now, dice_value)

    def _side_for(self, name: ActionName) -> Side:
        if name == "take_back" and (turn := self.match.state.turn) and turn.other in self.sides:
            return turn.other
        return self.side

    def _why_no_raise(self, side: Side) -> Reason | ErrorCode | None:
        if side is not self.match.state.turn:
            return Reason.NOT_YOUR_TURN
        if not self._cube_is_dead:
            return None
        return self.match.state.situation().raise_refusal() or ErrorCode.DEAD_CUBE

    def _refusal(self, name: ActionName, side: Side) -> Reason | ErrorCode | None:
        state, terms = self.match.state, self.match.terms
        if name in _HELP and not self.match.help_allowed:
            return ErrorCode.NO_HELP
        if name == "roll" and (state.phase is Phase.OPENING or self.roll_wanted):
            return Reason.NOT_YOUR_TURN if terms.online and side not in self.match.waiting else None
        reason = referee.refusal(state, _BLANKS[name, side])
        if reason is None and name == "play_for_me" and not state.position().is_race:
            return ErrorCode.NOT_A_RACE
        return reason
