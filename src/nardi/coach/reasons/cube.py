"""Explains a cube error by the score, the take point and the market losers."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from nardi.coach.reasons.chances import percent
from nardi.coach.reasons.rolls import MOST_ROLLS_NAMED, roll_list
from nardi.coach.roll_tree import RollTree
from nardi.coach.verdicts import Choice, CubeEquities, Finding, Verdict
from nardi.engine import advice
from nardi.engine.arrays import all_rolls, swap_boards
from nardi.engine.ladder import swap_stakes
from nardi.engine.layout import WIN_KOKS, WIN_MARS, WIN_OIN
from nardi.rules.position import Position
from nardi.rules.ruleset import CHECKERS, OFF
from nardi.rules.situation import Situation

_MANY_MARS = 0.15
# The take point is drawn through the taker's present chances, which must be neither tiny nor near a redouble.
_TAKER_WINS = (0.03, 0.6)
_FEW_DRAWS = 0.005
_NOISE = 1e-6


def cube_findings(verdict: Verdict, made: Choice) -> Iterator[Finding]:
    situation, cube = verdict.decision.situation, verdict.cube
    if cube is None:
        # The answer to a beaver is made by the side on roll.
        wins = {"percent": percent(made.probabilities.win)}
        yield Finding("hopeless" if made.action == "take" else "could_take", wins)
    elif verdict.decision.ask == "raise":
        yield from _raise_findings(situation, made, cube)
    else:
        yield from _answer_findings(situation, made, verdict.best, cube)
    if situation.position.is_race:
        pips = situation.position.pips
        mine, theirs = pips[::-1] if verdict.decision.ask == "answer" else pips
        yield Finding("race", {"mine": mine, "theirs": theirs})


def _raise_findings(situation: Situation, made: Choice, cube: CubeEquities) -> Iterator[Finding]:
    chances = made.probabilities
    wins, mars = {"percent": percent(chances.win)}, {"percent": percent(chances.win_mars)}
    passes = cube.double_take > cube.double_pass
    if made.action == "raise" and not situation.raise_can_gain:
        yield Finding("dead_cube", {})
        return
    if made.action == "raise" and cube.no_double > cube.double_pass:
        yield Finding("too_good", mars)
        return
    if made.action == "roll" and _loses_match(situation):
        yield Finding("nothing_to_lose", {})
    else:
        yield Finding(
            "too_soon" if made.action == "raise" else "could_cash" if passes else "could_raise", wins
        )
    unraised = situation.rules.jacoby and situation.owner == "centre"
    if made.action == "roll" and unraised and chances.win_mars >= _MANY_MARS:
        yield Finding("jacoby", mars)
    if not passes:
        yield _market_losers(situation)
    if (needed := _take_point(situation, made, cube)) is not None:
        code = "their_take_point_at_score" if situation.length else "their_take_point"
        yield Finding(code, {"percent": percent(_taker_wins(made)), "needed": percent(needed)})


def _answer_findings(
    situation: Situation, made: Choice, best: Choice, cube: CubeEquities
) -> Iterator[Finding]:
    wins = {"percent": percent(_taker_wins(made))}
    too_bold = made.action == "beaver" or best.action == "pass"
    if made.action == "pass" and not situation.raise_can_gain:
        yield Finding("pass_loses_match", {})
        return
    yield Finding(
        "hopeless" if too_bold else "could_beaver" if best.action == "beaver" else "could_take", wins
    )
    if "pass" in (made.action, best.action) and (needed := _take_point(situation, made, cube)) is not None:
        yield Finding(
            "take_point_at_score" if situation.length else "take_point", {"needed": percent(needed)}
        )
    pays = advice.search(situation, "instant").stakes.ladder[1]
    if too_bold and made.probabilities.win_mars >= _MANY_MARS and pays[WIN_MARS] > pays[WIN_OIN] + _NOISE:
        yield Finding("mars_risk", {"percent": percent(made.probabilities.win_mars)})


def _loses_match(situation: Situation) -> bool:
    """Return whether the side on roll loses the match if it loses the present stake."""
    return situation.length is not None and situation.score[1] + situation.stake >= situation.length


def _taker_wins(choice: Choice) -> float:
    return max(1 - choice.probabilities.win - choice.draw, 0.0)


def _take_point(situation: Situation, choice: Choice, cube: CubeEquities) -> float | None:
    """Return the wins at which a take is worth as much as a pass, or None if they cannot be estimated.

    In Janowski's model the taker's equity rises in a straight line with its wins. That line is drawn from
    a certain loss, with this position's share of mars and koks, through the equity that the search found.
    """
    chances, wins = choice.probabilities, _taker_wins(choice)
    beavers = situation.rules.beaver and cube.double_take < 0
    if not _TAKER_WINS[0] < wins < _TAKER_WINS[1] or choice.draw > _FEW_DRAWS or beavers:
        return None
    pays = advice.search(situation, "instant").stakes.ladder[1]
    extra = chances.win_mars * (pays[WIN_MARS] - pays[WIN_OIN]) + chances.win_koks * (
        pays[WIN_KOKS] - pays[WIN_MARS]
    )
    certain_loss = float(pays[WIN_OIN] + extra / chances.win)
    if certain_loss - cube.double_take < _NOISE:
        return None
    needed = wins * (certain_loss - cube.double_pass) / (certain_loss - cube.double_take)
    return needed if 0 < needed < 1 else None


def _market_losers(situation: Situation) -> Finding:
    """Count the pairs of a roll and a reply after which the opponent would pass, or has already lost."""
    search = advice.search(situation, "instant")
    theirs, odds = swap_stakes(search.stakes), all_rolls(situation.rules.game.dice)[1]
    tree = RollTree(search.evaluator, swap_boards(search.board), theirs, 2)

    @cache
    def is_too_late(position: Position) -> bool:
        if position.is_finished:
            return position.mover[OFF] == CHECKERS
        # The tree's own equities are rough in the endgames that the engine solves.
        cube = advice.search(replace(situation, position=position), "instant").cube()
        return cube.double_take > cube.double_pass + _NOISE

    rolls = range(len(odds))
    lost = np.array([[is_too_late(tree.after_both(mine, reply)) for reply in rolls] for mine in rolls]) @ odds
    share = {"percent": percent(float(odds @ lost))}
    best_first = np.lexsort((tree.after_reply, -lost.round(9))).tolist()
    shown = tuple(tree.shown_reply(roll) for roll in best_first if lost[roll] > 0.5)[:MOST_ROLLS_NAMED]
    if not shown:
        return Finding("market", share)
    return Finding("market_rolls", {**share, "rolls": roll_list(each.dice for each in shown)}, (), shown)
