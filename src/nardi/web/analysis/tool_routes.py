"""The cube and race tools."""

from typing import TYPE_CHECKING

from fastapi import APIRouter

from nardi.arena.reviews.verdicts import describe_roll, query_fields
from nardi.coach.tools.scores import away_scores
from nardi.rules.errors import whole_number
from nardi.rules.play import Play
from nardi.rules.ruleset import Dice
from nardi.web.analysis import advice
from nardi.web.analysis.schemas import PositionRequest
from nardi.web.analysis.tool_schemas import (
    BestAtScoreResponse,
    MatchTablesRequest,
    MatchTablesResponse,
    PlayByRollRequest,
    PlayByRollResponse,
    RaceResponse,
    ScoreRowRequest,
    ScoreRowResponse,
)
from nardi.web.services import ServicesDep

if TYPE_CHECKING:
    from nardi.coach.tools.score_grid import BestAtScore

router = APIRouter(dependencies=advice.USES_ENGINE)


@router.post("/coach/score-row")
async def score_row(body: ScoreRowRequest, services: ServicesDep) -> ScoreRowResponse:
    """Return one row of the score grid, so that no request holds the engine for long."""
    situation, dice = body.situation_and_dice()
    scores = away_scores(situation.rules, body.length)
    mine = scores[whole_number("the row", body.row, 0, len(scores) - 1)]
    await advice.refuse_if_in_play(services, situation)
    cells = await services.pool.for_analysis(
        lambda engine: engine.score_row(situation, dice, body.length, mine)
    )
    return ScoreRowResponse.model_validate(
        {"scores": scores, "cells": [_cell_response(cell, dice) if cell else None for cell in cells]}
    )


@router.post("/coach/match-tables")
async def match_tables(body: MatchTablesRequest, services: ServicesDep) -> MatchTablesResponse:
    """Return take points, gammon values and the match equity table, for the position's rules."""
    situation, _ = body.situation_and_dice()
    await advice.refuse_if_in_play(services, situation)
    tables = await services.pool.for_analysis(lambda engine: engine.match_tables(situation, body.length))
    scores = away_scores(situation.rules, body.length)
    return MatchTablesResponse.model_validate(tables._asdict() | {"scores": scores})


@router.post("/coach/race")
async def race(body: PositionRequest, services: ServicesDep) -> RaceResponse:
    situation, _ = body.situation_and_dice()
    await advice.refuse_if_in_play(services, situation)
    counts = await services.pool.for_analysis(lambda engine: engine.race_counts(situation.position))
    return RaceResponse.model_validate({"counts": counts})


@router.post("/coach/play-by-roll")
async def play_by_roll(body: PlayByRollRequest, services: ServicesDep) -> PlayByRollResponse:
    """Return a play's equity after each reply, and after each of the player's own next rolls."""
    situation, dice = body.situation_and_dice()
    play = await advice.read_play(situation, dice, body.steps)
    await advice.refuse_if_in_play(services, situation)
    found = await services.pool.for_analysis(lambda engine: engine.play_by_roll(situation, play))
    return PlayByRollResponse.model_validate(
        {
            name: [each._asdict() | {"roll": describe_roll(each.roll)} for each in outcomes]
            for name, outcomes in found._asdict().items()
        }
    )


def _cell_response(cell: "BestAtScore", dice: Dice) -> BestAtScoreResponse:
    play = cell.best if isinstance(cell.best, Play) else None
    return BestAtScoreResponse.model_validate(
        {
            "query": query_fields(cell.situation, dice),
            "action": None if play else cell.best,
            "steps": [step._asdict() for step in (play.steps if play else ())],
            "notation": str(play or ""),
            "margin": cell.margin,
        }
    )
