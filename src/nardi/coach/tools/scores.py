"""Lists the scores of a match, and moves a situation to any of them."""

from dataclasses import replace
from typing import NamedTuple

from nardi.rules.position import Position
from nardi.rules.presets import rule_set
from nardi.rules.ruleset import MONEY_ONLY, RuleSet
from nardi.rules.situation import Situation


class Away(NamedTuple):
    """The points that a side still needs. `crawford` tells the Crawford game from those after it."""

    points: int
    crawford: bool = False


def away_scores(rules: RuleSet, length: int) -> list[Away]:
    """Return the scores of one side, from the nearest to winning."""
    crawford = [Away(1, crawford=True)] if rules.crawford and rules.cube != "off" and length > 1 else []
    return [*crawford, *map(Away, range(1, length + 1))]


def in_match_play(position: Position) -> Position:
    """Return the position under the same rules, less the options that only money play has."""
    usual = rule_set(position.rules.game.name).options()
    return replace(position, rules=rule_set(position.rules, **{name: usual[name] for name in MONEY_ONLY}))


def at_score(situation: Situation, length: int, mine: Away, theirs: Away) -> Situation | None:
    """Return the situation at another score, or None if it cannot arise."""
    crawford = mine.crawford or theirs.crawford
    if crawford and (mine.points == theirs.points or (situation.stake, situation.owner) != (1, "centre")):
        return None
    return replace(
        situation,
        position=in_match_play(situation.position),
        length=length,
        score=(length - mine.points, length - theirs.points),
        crawford=crawford,
    )
