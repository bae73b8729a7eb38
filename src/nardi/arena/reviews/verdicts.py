"""Turns the coach's verdicts into their stored shape, with their reasons and match winning chances."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from nardi.arena.engine import Engine
from nardi.arena.reviews.stored import (
    StoredChances,
    StoredChoice,
    StoredCubeLine,
    StoredPosition,
    StoredReason,
    StoredRoll,
    StoredRules,
    StoredStep,
    StoredVerdict,
)
from nardi.coach.verdicts import Ask, Choice, CubeAction, Decision, Finding, ShownRoll, Verdict
from nardi.rules.play import Play, write_steps
from nardi.rules.presets import rule_set
from nardi.rules.ruleset import Dice
from nardi.rules.sides import BySide, Side
from nardi.rules.situation import Situation
from nardi.rules.stakes import next_stake
from nardi.rules.steps import Step


def judge(
    engine: Engine, decision: Decision, made: Play | CubeAction | None, turn: Side, level: str
) -> StoredVerdict:
    """Judge one decision, with `turn` as the side on roll."""
    return describe_verdict(engine, engine.judge(decision, made, level), turn, level)


def describe_verdict(engine: Engine, verdict: Verdict, turn: Side, level: str) -> StoredVerdict:
    decision, situation = verdict.decision, verdict.decision.situation

    def match_chance(equity: float, *, answering: bool = False) -> float | None:
        rollers = engine.match_winning_chance(situation, -equity if answering else equity)
        return 1 - rollers if answering and rollers is not None else rollers

    def describe_choice(choice: Choice) -> StoredChoice:
        play = choice.action if isinstance(choice.action, Play) else None
        return StoredChoice(
            action=None if isinstance(choice.action, Play) else choice.action,
            steps=_describe_steps(play.steps if play else ()),
            notation=str(play or ""),
            equity=choice.equity,
            match_chance=match_chance(choice.equity, answering=decision.ask == "answer"),
            probabilities=StoredChances(**asdict(choice.probabilities)),
            depth=choice.depth,
        )

    return StoredVerdict(
        spot=describe_position(situation, decision.dice, turn, decision.ask),
        level=level,
        choices=[describe_choice(choice) for choice in verdict.choices],
        made=verdict.choices.index(verdict.made) if verdict.made else None,
        loss=verdict.loss,
        size=verdict.size,
        counted=verdict.counted,
        cube=[
            StoredCubeLine(name=name, equity=equity, match_chance=match_chance(equity))
            for name, equity in (verdict.cube._asdict() if verdict.cube else {}).items()
        ],
        reasons=[_describe_finding(finding) for finding in verdict.findings],
    )


def _describe_steps(steps: Iterable[Step]) -> list[StoredStep]:
    return [StoredStep(**step._asdict()) for step in steps]


def describe_roll(roll: ShownRoll) -> StoredRoll:
    return StoredRoll(
        dice=list(roll.dice),
        steps=_describe_steps(roll.steps),
        notation=write_steps(roll.steps),
        reply=describe_roll(roll.reply) if roll.reply else None,
    )


def _describe_finding(finding: Finding) -> StoredReason:
    rolls = list(map(describe_roll, finding.rolls))
    return StoredReason(
        code=finding.code, values=dict(finding.values), points=list(finding.points), rolls=rolls
    )


def describe_position(situation: Situation, dice: Dice, turn: Side, ask: Ask | None) -> StoredPosition:
    position = situation.position
    return StoredPosition(
        query=query_fields(situation, dice),
        ask=ask,
        rules=StoredRules.of(situation.rules),
        turn=turn,
        checkers=BySide(position.opponent, position.opponent).replacing(turn, position.mover),
        dice=sorted(dice, reverse=True),
        stake=situation.stake,
        next_stake=next_stake(situation.rules, situation.stake),
        owner={"mover": turn, "opponent": turn.other}.get(situation.owner),
        length=situation.length,
        score=BySide(situation.score[1], situation.score[1]).replacing(turn, situation.score[0]),
        crawford=situation.crawford,
    )


def query_fields(situation: Situation, dice: Dice) -> dict[str, Any]:
    """Return the situation as the fields of a query, leaving out those that have their defaults."""
    rules = situation.rules
    usual = rule_set(rules.game.name).options().items()
    turned = (situation.stake, situation.owner) != (1, "centre")
    fields = {
        "rules": rules.game.name,
        "options": dict(each for each in rules.options().items() if each not in usual),
        "position": str(situation.position),
        "dice": sorted(dice, reverse=True),
        "cube": turned and {"value": situation.stake, "owner": situation.owner},
        "match": situation.length
        and {"length": situation.length, "score": list(situation.score), "crawford": situation.crawford},
        "started": rules.last_roll_draw and situation.started,
    }
    return {name: value for name, value in fields.items() if value}
