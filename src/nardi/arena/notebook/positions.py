"""Checks a position that is to be starred, or takes it from a match."""

from collections.abc import Sequence
from itertools import pairwise

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches.live_match import LiveMatch
from nardi.arena.notebook.stored import StarredPosition
from nardi.arena.reviews.verdicts import describe_position
from nardi.coach.review import ASKS
from nardi.coach.verdicts import Ask, CubeAction
from nardi.rules import events
from nardi.rules.errors import IllegalAction, InvalidInput, Reason
from nardi.rules.ruleset import Dice
from nardi.rules.sides import Side
from nardi.rules.situation import Situation
from nardi.rules.stakes import at_limit, next_stake
from nardi.rules.state import MatchState
from nardi.rules.steps import Step
from nardi.rules.turn import Turn

_ACTIONS: dict[type[events.Event], CubeAction] = {
    events.Raised: "raise",
    events.Taken: "take",
    events.Passed: "pass",
    events.Beavered: "beaver",
}


def starred_position(
    situation: Situation, dice: Dice, turn: Side, ask: Ask | None, made: Sequence[Step] | CubeAction | None
) -> StarredPosition:
    """Return a decision and the choice made in it, or refuse those that the engine could never judge."""
    situation.check()
    refusal = situation.raise_refusal()
    ask = ask or ("play" if dice else None if refusal else "raise")
    if bool(dice) != (ask == "play"):
        raise IllegalAction(Reason.ALREADY_ROLLED if dice else Reason.ROLL_FIRST)
    if ask in ("raise", "answer") and refusal:
        raise IllegalAction(refusal)
    if ask == "answer_beaver" and not situation.rules.beaver:
        raise IllegalAction(Reason.NO_BEAVER)
    spot = describe_position(situation, dice, turn, ask)
    if made is None:
        return StarredPosition.of(spot, None)
    if ask == "play" and not isinstance(made, str):
        return StarredPosition.of(spot, Turn(situation.position, dice).finish(made))
    if not isinstance(made, str) or made not in _cube_actions(situation, ask):
        raise InvalidInput("that is not one of this decision's choices")
    return StarredPosition.of(spot, made)


def position_at_table(games: Sequence[LiveMatch], sequence: int, *, before: bool) -> StarredPosition:
    """Return the position after an event or, with `before`, the decision that it made, if any."""
    for game in games:
        for earlier, entry in pairwise((game.log.entries[0], *game.log.entries)):
            if entry.sequence == sequence:
                event = entry.event
                made = event.steps if isinstance(event, events.Played) else _ACTIONS.get(type(event))
                return _at(earlier.state, made) if before and made is not None else _at(entry.state, None)
    raise Refused(ErrorCode.STALE)


def _at(state: MatchState, made: Sequence[Step] | CubeAction | None) -> StarredPosition:
    ask = ASKS.get(state.phase)
    return starred_position(
        state.situation(), state.dice, state.turn or Side.WHITE, None if ask == "raise" else ask, made
    )


def _cube_actions(situation: Situation, ask: Ask | None) -> Sequence[CubeAction]:
    rules = situation.rules
    if ask == "answer" and rules.beaver and not at_limit(rules, next_stake(rules, situation.stake)):
        return "take", "pass", "beaver"
    return (
        ("roll", "raise")
        if ask == "raise"
        else ("take", "pass")
        if ask in ("answer", "answer_beaver")
        else ()
    )
