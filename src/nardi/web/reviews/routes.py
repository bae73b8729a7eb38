"""Reviews of a match played here or of a file, my names in files, and my progress."""

import asyncio
from functools import partial
from typing import Literal

from fastapi import APIRouter, Request, Response

from nardi import query
from nardi.arena.reviews import jobs, own_names, repository, service
from nardi.arena.reviews.progress import progress_of, unreviewed_matches
from nardi.rules.errors import InvalidInput
from nardi.web.accounts.cookies import RATE_LIMITED, PlayerDep, PlayerOrNewGuestDep
from nardi.web.board.schemas import RulesRequest
from nardi.web.limits import PAGE_SIZE, Offset, address_of
from nardi.web.matches.routes import GamesDep
from nardi.web.matches.views import file_response
from nardi.web.reviews.schemas import (
    AddedReviewResponse,
    OwnNamesRequest,
    OwnNamesResponse,
    ProgressResponse,
    ReviewedGameResponse,
    ReviewListResponse,
    ReviewResponse,
)
from nardi.web.reviews.views import progress_response, review_response, reviewed_game_response
from nardi.web.services import ServicesDep

router = APIRouter()

_FILE_BODY = {"requestBody": {"content": {"application/octet-stream": {}}, "required": True}}


@router.post("/reviews", openapi_extra=_FILE_BODY)
async def upload(
    request: Request,
    player: PlayerOrNewGuestDep,
    services: ServicesDep,
    table: str | None = None,
    options: str = "{}",
) -> AddedReviewResponse:
    """Review the file in the body. Without a `table`, the file decides its rules. `options` are JSON."""
    database, subprocess = services.database, services.pool.subprocess
    services.limits.uploads.spend(address_of(request))
    rules = RulesRequest(table=table).rule_set() if table else None
    if not isinstance(changes := query.read_json(options), dict):
        raise InvalidInput("options must be a JSON object")
    file = await subprocess.run(jobs.read_file, await request.body(), rules, changes)
    searched = await service.search_for_copies(database, subprocess, player, file.heading)
    await database.read(lambda connection: service.refuse_game_in_play(connection, player, file))
    added = await database.write(lambda connection: service.add_file(connection, player, file, searched))
    services.review_worker.wake()
    return AddedReviewResponse.model_validate(added)


@router.post("/matches/{match_id}/review", dependencies=RATE_LIMITED)
async def review_match(
    games: GamesDep, player: PlayerOrNewGuestDep, services: ServicesDep
) -> AddedReviewResponse:
    """Review a match's finished games. A match without help can be reviewed only once it has ended."""
    record = await asyncio.to_thread(service.prepare_match, games)
    searched = await service.search_for_copies(
        services.database, services.pool.subprocess, player, record.heading
    )
    added = await services.database.write(
        lambda connection: service.add_match(connection, player, games[-1], record, searched)
    )
    services.review_worker.wake()
    return AddedReviewResponse.model_validate(added)


@router.get("/reviews")
def my_reviews(player: PlayerDep, services: ServicesDep, offset: Offset = 0) -> ReviewListResponse:
    with services.database.reading() as connection:
        found = repository.reviews_of(connection, player or "", offset, PAGE_SIZE + 1)
    return ReviewListResponse(
        reviews=[review_response(each) for each in found[:PAGE_SIZE]], more=len(found) > PAGE_SIZE
    )


@router.get("/reviews/{review}")
def get_review(review: str, player: PlayerDep, services: ServicesDep) -> ReviewResponse:
    with services.database.reading() as connection:
        return review_response(repository.find_review(connection, player, review))


@router.get("/reviews/{review}/games/{number}", response_model=ReviewedGameResponse)
def get_reviewed_game(review: str, number: int, player: PlayerDep, services: ServicesDep) -> Response:
    with services.database.reading() as connection:
        game = repository.reviewed_game(
            connection, repository.find_review(connection, player, review), number
        )
    # Encoded here, in a worker thread: a long game would hold up the event loop.
    return Response(reviewed_game_response(game).model_dump_json(), media_type="application/json")


@router.get("/reviews/{review}/record.{extension}", response_class=Response, dependencies=RATE_LIMITED)
async def download_reviewed_record(
    review: str, extension: Literal["nardi", "mat", "sgf"], player: PlayerDep, services: ServicesDep
) -> Response:
    found = await services.database.read(partial(repository.find_review, player=player, review=review))
    packed = await services.database.read(partial(repository.packed_record, review=found.id))
    content = await services.pool.subprocess.run(jobs.convert_stored, packed, extension)
    return file_response(content, f"nardi-{found.id}.{extension}")


@router.delete("/reviews/{review}", status_code=204, dependencies=RATE_LIMITED)
def delete_review(review: str, player: PlayerDep, services: ServicesDep) -> None:
    """Delete the review of a file, with its puzzles. That of a match played here stays, as the match does."""
    with services.database.writing() as connection:
        service.delete_file(connection, player, review)


@router.get("/coach/names")
def my_names(player: PlayerDep, services: ServicesDep) -> OwnNamesResponse:
    with services.database.reading() as connection:
        mine, others = (
            own_names.names_of(connection, player or ""),
            own_names.other_names(connection, player or ""),
        )
    return OwnNamesResponse(mine=mine, others=others)


@router.put("/coach/names", dependencies=RATE_LIMITED)
def set_my_names(
    body: OwnNamesRequest, player: PlayerOrNewGuestDep, services: ServicesDep
) -> OwnNamesResponse:
    """Set my names in files. They decide which side is mine in every file, past and to come."""
    own_names.set_names(services.database, player, body.names)
    return my_names(player, services)


@router.get("/coach/progress")
def my_progress(player: PlayerDep, services: ServicesDep, game: str | None = None) -> ProgressResponse:
    """Sum up my files, and my matches here without help."""
    player = player or ""
    with services.database.reading() as connection:
        waiting = repository.count_reviews(connection, player, queued=True)
        return progress_response(
            progress_of(connection, player, game), waiting, unreviewed_matches(connection, player)
        )
