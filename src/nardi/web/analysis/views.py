"""Puts positions, verdicts and reviews into messages for the browser, and reads its orders."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Row

from nardi import query
from nardi.coach.reasons import explain
from nardi.coach.tally import Performance
from nardi.coach.verdicts import Ask, Choice, CubeAction, Decision, Verdict
from nardi.rules import id_writer
from nardi.rules.errors import IllegalAction, InvalidInput, Reason
from nardi.rules.play import Play
from nardi.rules.presets import rule_set
from nardi.rules.ruleset import Dice
from nardi.rules.sides import BySide, Side
from nardi.rules.situation import Situation
from nardi.rules.stakes import next_stake
from nardi.rules.turn import Turn
from nardi.store.database import now_ms
from nardi.web import schemas as common
from nardi.web.analysis import schemas as coach
from nardi.web.matches import views

PERFORMANCES = TypeAdapter(BySide[Performance])
# A program that knows no date writes the zero of its clock: this day, or an earlier one.
_NO_DATE = date(1970, 1, 1)


def situation_in(order: coach.PositionOrder) -> tuple[Situation, Dice]:
    return query.read_situation({name: value for name, value in order.query.items() if value is not None})


def choice_in(decision: Decision, made: Sequence[common.Step] | CubeAction) -> Play | CubeAction:
    """Raises `IllegalAction` for steps that are no legal play."""
    if isinstance(made, str):
        return made
    if not decision.dice:
        raise IllegalAction(Reason.ROLL_FIRST)
    return Turn(decision.situation.position, decision.dice).finish([step.plain() for step in made])


def position_of(situation: Situation, dice: Dice, turn: Side, ask: Ask | None = None) -> coach.Position:
    ask = ask or ("play" if dice else "raise" if situation.raise_refusal() is None else None)

    def written(write: Callable[[Situation, Dice], str]) -> str | None:
        try:
            return write(situation, dice)
        except InvalidInput:
            return None

    return coach.Position(
        **_spot(situation, dice, turn, ask),
        graph=views.graph_of(Turn(situation.position, dice)) if dice else None,
        xgid=written(id_writer.xgid),
        gnu_id=written(id_writer.gnu_id),
    )


def verdict_of(verdict: Verdict, turn: Side, level: str) -> coach.Verdict:
    """Needs the engine."""
    from nardi.engine.advice import match_winning_chance

    decision, situation = verdict.decision, verdict.decision.situation

    def chance(equity: float, *, answering: bool = False) -> float | None:
        rollers = match_winning_chance(situation, -equity if answering else equity)
        return 1 - rollers if answering and rollers is not None else rollers

    def shown(choice: Choice) -> coach.Choice:
        play = choice.action if isinstance(choice.action, Play) else None
        return coach.Choice(
            action=None if isinstance(choice.action, Play) else choice.action,
            steps=views.steps_of(play.steps if play else ()),
            notation=str(play or ""),
            equity=choice.equity,
            match_chance=chance(choice.equity, answering=decision.ask == "answer"),
            probabilities=choice.probabilities,
            depth=choice.depth,
        )

    return coach.Verdict(
        spot=coach.Spot(**_spot(situation, decision.dice, turn, decision.ask)),
        level=level,
        choices=[shown(choice) for choice in verdict.choices],
        made=verdict.choices.index(verdict.made) if verdict.made else None,
        loss=verdict.loss,
        size=verdict.size,
        counted=verdict.counted,
        cube=[
            coach.CubeLine.model_validate({"name": name, "equity": equity, "match_chance": chance(equity)})
            for name, equity in (verdict.cube._asdict() if verdict.cube else {}).items()
        ],
        reasons=[coach.Reason(code=code, values=dict(values)) for code, values in explain(verdict)],
    )


def review_of(row: Row[Any]) -> coach.Review:
    heading = coach.Heading.model_validate(row.heading)
    performances = PERFORMANCES.validate_python(row.performances)
    begun = row.games_done or row.claimed_until_ms > now_ms()
    return coach.Review(
        id=row.id,
        match_id=row.match_id,
        heading=heading,
        played=played_at(row),
        mine=row.mine,
        status=("done" if row.games_done >= heading.games else "failed")
        if row.turn is None
        else ("running" if begun else "waiting"),
        games_done=row.games_done,
        decisions_done=row.decisions_done,
        figures=BySide(*(coach.Figures.model_validate(performances[side]) for side in Side)),
    )


def played_at(row: Row[Any]) -> datetime | None:
    """Return when a review's match was played, or None for a file that does not say."""
    return common.moment(row.played_ms) if row.match_id else date_in(row.heading["tags"])


def date_in(tags: Mapping[str, str]) -> datetime | None:
    """Return noon of a file's date, without a time zone, so that it is the same day everywhere."""
    try:
        noon = datetime.fromisoformat(f"{tags.get('date')}T12:00")
    except ValueError:
        return None
    return noon if noon.date() > _NO_DATE else None


def _spot(situation: Situation, dice: Dice, turn: Side, ask: Ask | None) -> dict[str, Any]:
    position = situation.position
    return {
        "query": _query(situation, dice),
        "ask": ask,
        "rules": views.rules_of(situation.rules),
        "turn": turn,
        "checkers": BySide(position.opponent, position.opponent).replacing(turn, position.mover),
        "dice": sorted(dice, reverse=True),
        "stake": situation.stake,
        "next_stake": next_stake(situation.rules, situation.stake),
        "owner": {"mover": turn, "opponent": turn.other}.get(situation.owner),
        "length": situation.length,
        "score": BySide(situation.score[1], situation.score[1]).replacing(turn, situation.score[0]),
        "crawford": situation.crawford,
    }


def _query(situation: Situation, dice: Dice) -> dict[str, Any]:
    """With only what differs from a query's defaults."""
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
