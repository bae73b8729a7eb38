"""The computer as a player. It is handed only the match's state, so it cannot know a roll to come."""

import random

from nardi.engine.advice import cube_advice, hint, search
from nardi.engine.answers import Candidate
from nardi.engine.certain_loss import certain_loss
from nardi.engine.layout import LOSE_OIN, WIN_OIN
from nardi.engine.levels import DEFAULT_LEVEL, Level, level_named
from nardi.engine.network import Weights
from nardi.rules import events
from nardi.rules.errors import IllegalAction, Reason
from nardi.rules.ruleset import OFF, POINTS, Dice
from nardi.rules.situation import Situation
from nardi.rules.state import MatchState, Phase
from nardi.rules.steps import Step

# A weak level errs only among the best few plays, and never by more than a person might.
PLAUSIBLE_PLAYS = 10
WORST_PLAUSIBLE_LOSS = 0.5
# About where a raise becomes right in money play, as the equity after a take.
DOUBLING_POINT = 0.6
# The nets leave a trace of chance on results that are all but impossible.
RESIGNATION_TOLERANCE = 0.01


def choose_action(
    state: MatchState, level: str, rng: random.Random, weights: Weights | None = None
) -> events.Action | None:
    """What the side to act does; None means that it rolls. Only a weak level's plays depend on `rng`."""
    side, strength = state.to_act, level_named(level)
    if side is None:
        raise IllegalAction(Reason.NOT_STARTED if state.phase is Phase.OPENING else Reason.GAME_OVER)
    situation = state.situation()
    if state.phase is Phase.PLAY:
        return events.Played(side, choose_play(situation, state.dice, level, rng, weights))
    if state.resignation:
        return (
            events.ResignationAccepted(side)
            if _is_fair_resignation(state)
            else events.ResignationRefused(side)
        )
    if state.phase is not Phase.ROLL:
        return answer_advice(state, level, weights)
    if (loss := certain_loss(situation)) and events.ResignationOffered(side, loss) not in state.refused:
        return events.ResignationOffered(side, loss)
    if situation.raise_can_gain:
        advice = cube_advice(situation, _search_level(level), weights)
        if advice.double and (
            not strength.cube_bias or advice.double_take > DOUBLING_POINT + strength.cube_bias
        ):
            return events.Raised(side)
    return None


def choose_play(
    situation: Situation, dice: Dice, level: str, rng: random.Random, weights: Weights | None = None
) -> tuple[Step, ...]:
    strength = level_named(level)
    top = PLAUSIBLE_PLAYS if strength.is_weakened else 1
    candidates = hint(situation, dice, _search_level(level), top, weights=weights)
    if not candidates:
        return ()
    plausible = [play for play in candidates if play.equity >= candidates[0].equity - WORST_PLAUSIBLE_LOSS]
    if situation.position.is_race:
        # Even a novice takes checkers off when it can, however little the race hangs on it.
        most_off = candidates[0].play.position.mover[OFF]
        plausible = [play for play in plausible if play.play.position.mover[OFF] >= most_off]
    return max(plausible, key=lambda play: _perceived_equity(play, strength, rng)).play.steps


def answer_advice(
    state: MatchState, level: str = DEFAULT_LEVEL, weights: Weights | None = None
) -> events.Action:
    """The answer to the raise or beaver that waits."""
    side = state.to_act
    if side is None or state.offered_stake is None:
        raise IllegalAction(Reason.NO_OFFER)
    bias = level_named(level).cube_bias
    cube = search(state.situation(), _search_level(level), weights).cube()
    if state.phase is Phase.BEAVERED:
        return (
            events.Taken(side) if -cube.next_rung_theirs <= cube.double_pass + bias else events.Passed(side)
        )
    if cube.beaver and not bias:
        return events.Beavered(side)
    return events.Taken(side) if cube.double_take <= cube.double_pass + bias else events.Passed(side)


def _search_level(level: str) -> str:
    return "instant" if level_named(level).is_weakened else level


def _perceived_equity(candidate: Candidate, level: Level, rng: random.Random) -> float:
    position = candidate.play.position
    exposed = position.rules.game.hitting and not position.is_race
    blots = sum(position.mover[point] == 1 for point in POINTS) if exposed else 0
    return candidate.equity - level.blot_penalty * blots + rng.gauss(0, level.noise)


def _is_fair_resignation(state: MatchState) -> bool:
    """Whether the offer pays at least what playing on is worth."""
    assert state.resignation is not None
    offer, situation = state.resignation.offer, state.situation()
    searcher = search(situation, DEFAULT_LEVEL)
    if state.dice:
        equity = float(searcher.plays(state.dice, top=2).equities[0])
    else:
        cube = searcher.cube()
        raised = min(cube.double_take, cube.double_pass) if situation.raise_can_gain else cube.no_double
        equity = max(cube.no_double, raised)
    pays = searcher.stakes.ladder[0]
    size = offer.win.stakes - 1
    gain = equity - pays[LOSE_OIN + size] if offer.side is state.turn else pays[WIN_OIN + size] - equity
    return bool(gain >= -RESIGNATION_TOLERANCE)
