"""Builds the notebook's responses from its stored shapes."""

from nardi.arena.notebook.analysis import StarAnalysis
from nardi.arena.notebook.grading import choice_made
from nardi.arena.notebook.rollouts import StarRollout
from nardi.arena.notebook.search import FoundDecision
from nardi.arena.notebook.stars import Star
from nardi.arena.reviews.restore import decision_at
from nardi.arena.reviews.stored import StoredPosition
from nardi.coach.kinds import kind_of
from nardi.store.database import to_datetime
from nardi.web.analysis.schemas import SituationResponse
from nardi.web.analysis.views import verdict_response
from nardi.web.board.views import rules_response
from nardi.web.notebook.schemas import (
    FoundDecisionResponse,
    RolledLineResponse,
    SharedStarResponse,
    StarAnalysisResponse,
    StarResponse,
    StarRolloutResponse,
)

BOARDS_A_PAGE = 12


def situation_response(spot: StoredPosition) -> SituationResponse:
    return SituationResponse.model_validate(dict(spot) | {"rules": rules_response(spot.rules.rule_set())})


def shared_star_response(star: Star) -> SharedStarResponse:
    spot, made = situation_response(star.position.spot), star.position.made
    return SharedStarResponse.model_validate({"id": star.id, "spot": spot, "made": made, "note": star.note})


def star_response(star: Star) -> StarResponse:
    return StarResponse(
        **dict(shared_star_response(star)),
        key=star.key,
        created=to_datetime(star.created_ms),
        tags=star.tags,
        collections=star.collections,
    )


def analysis_response(analysis: StarAnalysis) -> StarAnalysisResponse:
    return StarAnalysisResponse(
        withheld=analysis.withheld,
        verdict=verdict_response(analysis.verdict) if analysis.verdict else None,
        rollout=_rollout_response(analysis.rollout) if analysis.rollout else None,
    )


def found_response(found: FoundDecision, star: Star | None, *, in_play: bool) -> FoundDecisionResponse:
    review, verdict = found.review, found.move.verdict
    return FoundDecisionResponse.model_validate(
        {
            "review": review.id,
            "game": found.game,
            "move": found.move.move,
            "listed": found.listed,
            "heading": review.heading,
            "match_id": review.match_id,
            "played": review.played,
            "mine": review.mine,
            "side": found.move.side,
            "spot": situation_response(verdict.spot),
            "kind": kind_of(decision_at(verdict.spot)),
            "made": None if in_play else choice_made(verdict),
            "best": None if in_play else verdict.choices[0],
            "loss": verdict.loss,
            "size": verdict.size,
            "star": star and star_response(star),
        }
    )


def _rollout_response(rollout: StarRollout) -> StarRolloutResponse:
    lines = [RolledLineResponse.model_validate(line) for line in rollout.results.lines if line.blocks]
    return StarRolloutResponse(status=rollout.status, trials=rollout.results.trials, lines=lines)
