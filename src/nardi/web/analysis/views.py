"""Builds the responses about positions and verdicts.

They are made from the stored shapes, field by field where the names agree. If a response's field is renamed,
map the stored one to it here.
"""

from collections.abc import Callable
from typing import Any

from nardi.arena.reviews.stored import StoredPosition, StoredVerdict
from nardi.arena.reviews.verdicts import describe_position
from nardi.coach.verdicts import Ask
from nardi.rules import id_writer
from nardi.rules.errors import InvalidInput
from nardi.rules.ruleset import Dice
from nardi.rules.sides import Side
from nardi.rules.situation import Situation
from nardi.rules.turn import Turn
from nardi.web.analysis.schemas import PositionResponse, VerdictResponse
from nardi.web.board.views import play_graph, rules_response


def position_response(
    situation: Situation, dice: Dice, turn: Side, ask: Ask | None = None
) -> PositionResponse:
    ask = ask or ("play" if dice else "raise" if situation.raise_refusal() is None else None)

    def id_or_none(write: Callable[[Situation, Dice], str]) -> str | None:
        try:
            return write(situation, dice)
        except InvalidInput:
            return None

    return PositionResponse(
        **_situation_fields(describe_position(situation, dice, turn, ask)),
        graph=play_graph(Turn(situation.position, dice)) if dice else None,
        raise_refusal=situation.raise_refusal(),
        xgid=id_or_none(id_writer.xgid),
        gnu_id=id_or_none(id_writer.gnu_id),
    )


def verdict_response(verdict: StoredVerdict) -> VerdictResponse:
    return VerdictResponse.model_validate(dict(verdict) | {"spot": _situation_fields(verdict.spot)})


def _situation_fields(position: StoredPosition) -> dict[str, Any]:
    return dict(position) | {"rules": rules_response(position.rules.rule_set())}
