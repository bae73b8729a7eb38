"""Reviews: of a match played here, or of a file."""

import asyncio
import zlib
from contextlib import suppress
from functools import partial
from typing import Literal

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection
from sqlalchemy.exc import NoResultFound

from nardi import query
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches import fair_play as aid
from nardi.arena.matches.records import finished, record_of
from nardi.arena.reviews import jobs
from nardi.arena.reviews import repository as reviews
from nardi.arena.reviews import service as shelf
from nardi.arena.reviews.worker import Reviewing
from nardi.rules.errors import InvalidInput
from nardi.store import schema
from nardi.web.accounts.cookies import RATE_LIMITED, Player, PlayerOrNewGuestDep
from nardi.web.analysis import schemas as coach
from nardi.web.analysis import views
from nardi.web.limits import PAGE_SIZE, Offset, address_of
from nardi.web.matches import schemas as lobby
from nardi.web.matches.record_routes import Games
from nardi.web.matches.routes import ordered_rules
from nardi.web.services import ServicesDep

router = APIRouter()

_FILE = {"requestBody": {"content": {"application/octet-stream": {}}, "required": True}}


@router.post("/reviews", openapi_extra=_FILE)
async def upload(
    request: Request,
    player: PlayerOrNewGuestDep,
    services: ServicesDep,
    reviewer: Reviewing,
    table: str | None = None,
    options: str = "{}",
) -> coach.Admitted:
    """The body is a match file. Without a `table`, the file decides its rules. `options` are JSON."""
    services.limits.uploads.spend(address_of(request))
    rules = ordered_rules(lobby.RulesOrder(table=table)) if table else None
    if not isinstance(changes := query.read_json(options), dict):
        raise InvalidInput("options must be a JSON object")
    with services.limits.engine.one_for(request):
        file = await reviewer.bench.run(jobs.read, await request.body(), rules, changes)
        await _add_outlines(player, services, reviewer)
    await services.database.read(lambda connection: shelf.refuse_match_in_play(connection, player, file))
    admitted = await services.database.write(lambda connection: shelf.add_file(connection, player, file))
    reviewer.wake()
    return admitted


@router.post("/matches/{match_id}/review", dependencies=RATE_LIMITED)
async def review_match(
    games: Games, player: PlayerOrNewGuestDep, services: ServicesDep, reviewer: Reviewing
) -> coach.Admitted:
    """Of its finished games. A match without help can be reviewed only once it has ended."""
    table = games[-1]
    if not (
        await services.database.read(lambda connection: aid.allowance(connection, table.id, player))
    ).may_review:
        raise Refused(ErrorCode.NO_HELP)
    # A match that was left may end in the middle of a game.
    record = await asyncio.to_thread(
        lambda: jobs.prepare(record_of(games if table.state.outcome else finished(games)))
    )
    await _add_outlines(player, services, reviewer)
    admitted = await services.database.write(
        lambda connection: shelf.add_match(connection, player, table, record)
    )
    reviewer.wake()
    return admitted


async def _add_outlines(player: str, services: ServicesDep, reviewer: Reviewing) -> None:
    """Give the player's older reviews their outlines, once, so that a copy of one is recognised."""
    for review in await services.database.read(partial(shelf.without_outline, player=player)):
        # One that was deleted meanwhile, or cannot be read, must not hold up the others.
        with suppress(NoResultFound, InvalidInput):
            packed = await services.database.read(partial(reviews.record_of, review=review))
            outline, rules = await reviewer.bench.run(jobs.stored_outline, packed)
            await services.database.write(
                partial(shelf.add_outline, review=review, outline=outline, rules=rules)
            )


@router.get("/reviews")
def my_reviews(player: Player, services: ServicesDep, offset: Offset = 0) -> coach.Reviews:
    with services.database.reading() as connection:
        rows = reviews.listed(
            connection, schema.reviews.c.player == (player or ""), offset=offset, limit=PAGE_SIZE + 1
        )
    return coach.Reviews(
        reviews=[views.review_of(row) for row in rows[:PAGE_SIZE]], more=len(rows) > PAGE_SIZE
    )


@router.get("/reviews/{review}")
def one_review(review: str, player: Player, services: ServicesDep) -> coach.Review:
    with services.database.reading() as connection:
        return views.review_of(shelf.find(connection, player, review))


@router.get("/reviews/{review}/games/{number}", response_model=coach.ReviewedGame)
def reviewed_game(review: str, number: int, player: Player, services: ServicesDep) -> Response:
    with services.database.reading() as connection:
        done = shelf.find(connection, player, review).games_done
        moves = reviews.game_of(connection, review, number) if 1 <= number <= done else None
    if moves is None:
        raise Refused(ErrorCode.NO_FINISHED_GAME)
    return Response(zlib.decompress(moves), media_type="application/json")


@router.get("/reviews/{review}/record.{extension}", response_class=Response, dependencies=RATE_LIMITED)
async def reviewed_record(
    review: str,
    extension: Literal["nardi", "mat", "sgf"],
    player: Player,
    services: ServicesDep,
    reviewer: Reviewing,
) -> Response:
    def stored(connection: Connection) -> bytes:
        return reviews.record_of(connection, shelf.find(connection, player, review).id)

    packed = await services.database.read(stored)
    try:
        content = await reviewer.bench.run(jobs.written, packed, extension)
    except InvalidInput as lossy:
        raise Refused(ErrorCode.WRONG_FORMAT, str(lossy)) from lossy
    headers = {"Content-Disposition": f'attachment; filename="nardi-{review}.{extension}"'}
    return Response(content, media_type="application/octet-stream", headers=headers)


@router.delete("/reviews/{review}", status_code=204, dependencies=RATE_LIMITED)
def forget_file(review: str, player: Player, services: ServicesDep) -> None:
    """With the puzzles that came from it. The review of a match played here stays, as the match does."""
    with services.database.writing() as connection:
        if shelf.find(connection, player, review).match_id:
            raise InvalidInput("only the review of a file can be deleted")
        reviews.remove(connection, review)
