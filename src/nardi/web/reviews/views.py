"""Builds the responses about reviews from their stored shapes."""

from nardi.arena.reviews.progress import PlayerProgress
from nardi.arena.reviews.repository import ReviewEntry
from nardi.arena.reviews.stored import StoredGame
from nardi.coach.progress import costliest
from nardi.rules.sides import BySide, Side
from nardi.web.analysis.views import verdict_response
from nardi.web.board.views import rules_response
from nardi.web.reviews.schemas import (
    PerformanceResponse,
    ProgressResponse,
    RatedMatchResponse,
    ReviewedGameResponse,
    ReviewedMoveResponse,
    ReviewHeadingResponse,
    ReviewResponse,
    TallyResponse,
    WeaknessResponse,
)


def review_response(review: ReviewEntry) -> ReviewResponse:
    heading = dict(review.heading) | {"rules": rules_response(review.heading.rules.rule_set())}
    return ReviewResponse(
        id=review.id,
        match_id=review.match_id,
        heading=ReviewHeadingResponse.model_validate(heading),
        played=review.played,
        mine=review.mine,
        status=review.status,
        games_done=review.games_done,
        decisions_done=review.decisions_done,
        figures=BySide(*(PerformanceResponse.model_validate(review.performances[side]) for side in Side)),
    )


def reviewed_game_response(game: StoredGame) -> ReviewedGameResponse:
    return ReviewedGameResponse(
        moves=[
            ReviewedMoveResponse(
                move=move.move,
                side=move.side,
                luck=move.luck,
                whites_chance=move.whites_chance,
                verdict=verdict_response(move.verdict),
            )
            for move in game.moves
        ]
    )


def progress_response(progress: PlayerProgress, waiting: int, unreviewed: list[str]) -> ProgressResponse:
    return ProgressResponse(
        games=progress.games,
        game=progress.game,
        figures=PerformanceResponse.model_validate(progress.overall),
        matches=[
            RatedMatchResponse(
                id=match.review,
                played=match.played,
                opponent=match.opponent,
                tally=TallyResponse.model_validate(match.tally),
                trend=match.trend,
            )
            for match in progress.matches
        ],
        kinds=[
            WeaknessResponse(kind=kind, tally=TallyResponse.model_validate(tally))
            for kind, tally in costliest(progress.overall)
        ],
        waiting=waiting,
        unreviewed=unreviewed,
    )
