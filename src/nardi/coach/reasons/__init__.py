"""Explains an error by comparing the choice made with the best one, on the board and in the search.

Every error gets at least one finding. Importing this loads the engine.
"""

from itertools import islice

from nardi.coach.reasons.board import board_findings
from nardi.coach.reasons.chances import chance_finding
from nardi.coach.reasons.cube import cube_findings
from nardi.coach.reasons.rolls import RollComparison
from nardi.coach.verdicts import Finding, Verdict
from nardi.rules.play import Play

MAX_REASONS = 3


def explain(verdict: Verdict) -> tuple[Finding, ...]:
    """Return the findings, the most concrete first. A choice that is not an error has none."""
    made, best = verdict.made, verdict.best
    if made is None or verdict.size is None:
        return ()
    if not (isinstance(made.action, Play) and isinstance(best.action, Play)):
        return tuple(islice(cube_findings(verdict, made), MAX_REASONS))
    rolls = RollComparison.of(verdict, made.action, best.action)
    facts = board_findings(verdict, made.action, best.action, rolls)
    # A fact that shows the opponent's rolls has already said which of them hurt.
    costly = rolls.findings(with_replies=not any(fact.rolls for fact in facts)) if rolls else []
    found = facts + costly[: 1 if facts else 2]
    chances = chance_finding(verdict, made)
    # Every play's wins are listed beside it, so they are worth a sentence only where little else is said.
    if chances.code in ("fewer_wins", "cube_use") and len(found) > (chances.code == "fewer_wins"):
        return tuple(found)
    return (*found[: MAX_REASONS - 1], chances)
