"""Turns stored verdicts back into the coach's own, for reports and exports."""

from collections.abc import Iterable

from nardi.arena.reviews.stored import StoredChoice, StoredPosition, StoredRoll, StoredStep, StoredVerdict
from nardi.coach.verdicts import Choice, CubeEquities, Decision, Finding, ShownRoll, Verdict
from nardi.engine.answers import Probabilities
from nardi.rules.play import Play
from nardi.rules.position import Position
from nardi.rules.sides import Owner
from nardi.rules.situation import Situation
from nardi.rules.steps import Step, apply_step


def restore_verdict(stored: StoredVerdict) -> Verdict:
    """Undo `describe_verdict`. The chance of a draw is not stored, and comes back as 0."""
    decision = decision_at(stored.spot)
    choices = tuple(_choice(decision.situation.position, each) for each in stored.choices)
    return Verdict(
        decision,
        choices,
        None if stored.made is None else choices[stored.made],
        stored.counted,
        CubeEquities(*(line.equity for line in stored.cube)) if stored.cube else None,
        tuple(
            Finding(each.code, each.values, tuple(each.points), tuple(map(_roll, each.rolls)))
            for each in stored.reasons
        ),
    )


def decision_at(spot: StoredPosition) -> Decision:
    """Return a stored position as a decision. Where the side on roll can only roll, `ask` is `raise`."""
    mover, opponent = spot.turn, spot.turn.other
    owner: Owner = "centre" if spot.owner is None else "mover" if spot.owner is mover else "opponent"
    situation = Situation(
        Position(spot.rules.rule_set(), spot.checkers[mover], spot.checkers[opponent]),
        spot.stake,
        owner,
        spot.length,
        (spot.score[mover], spot.score[opponent]),
        spot.crawford,
        spot.query.get("started"),
    )
    return Decision(spot.ask or "raise", situation, tuple(spot.dice))


def steps_of(stored: Iterable[StoredStep]) -> tuple[Step, ...]:
    return tuple(Step(each.source, each.target, each.die, each.hit) for each in stored)


def play_of(position: Position, stored: Iterable[StoredStep]) -> Play:
    """Return the play of steps that were legal when they were stored."""
    steps, mover, opponent = steps_of(stored), position.mover, position.opponent
    for step in steps:
        mover, opponent = apply_step(position.rules.game, mover, opponent, step)
    return Play(steps, Position(position.rules, mover, opponent))


def _choice(position: Position, stored: StoredChoice) -> Choice:
    action = stored.action or play_of(position, stored.steps)
    return Choice(action, stored.equity, Probabilities(**dict(stored.probabilities)), stored.depth)


def _roll(stored: StoredRoll) -> ShownRoll:
    reply = _roll(stored.reply) if stored.reply else None
    return ShownRoll(tuple(stored.dice), steps_of(stored.steps), reply)
