"""Chooses the computer's actions. It is given only the match's state, so it cannot know future rolls."""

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

# A weakened level chooses among the best few plays only, so that its errors look human.
PLAUSIBLE_PLAYS = 10
WORST_PLAUSIBLE_LOSS = 0.5
# The equity after a take at which a raise becomes right in money play, roughly.
DOUBLING_POINT = 0.6
# The nets give a small chance even to nearly impossible results, which must not make it refuse a fair offer.
RESIGNATION_TOLERANCE = 0.01


def choose_action(
    state: MatchState, level: str, rng: random.Random, weights: Weights | None = None
) -> events.Action | None:
    """Return the action of the side to act, or None to roll. `rng` affects only a weakened level's plays."""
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
        # Even a novice bears checkers off when possible, however little it matters to the race.
        most_off = candidates[0].play.position.mover[OFF]
        plausible = [play for play in plausible if play.play.position.mover[OFF] >= most_off]
    return max(plausible, key=lambda play: _perceived_equity(play, strength, rng)).play.steps


def answer_advice(
    state: MatchState, level: str = DEFAULT_LEVEL, weights: Weights | None = None
) -> events.Action:
    """Return the level's answer to the pending raise or beaver."""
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
    """Return the level to search at. Weakened levels add their errors to `instant`'s equities."""
    return "instant" if level_named(level).is_weakened else level


def _perceived_equity(candidate: Candidate, level: Level, rng: random.Random) -> float:
    position = candidate.play.position
    exposed = position.rules.game.hitting and not position.is_race
    blots = sum(position.mover[point] == 1 for point in POINTS) if exposed else 0
    return candidate.equity - level.blot_penalty * blots + rng.gauss(0, level.noise)


def _is_fair_resignation(state: MatchState) -> bool:
    """Return whether the resignation offered pays at least the equity of playing on."""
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
