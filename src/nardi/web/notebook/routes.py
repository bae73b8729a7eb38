"""My stars, with their analyses, and my collections."""

import asyncio
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Query

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.notebook import analysis, collections, no_help, rollouts, stars
from nardi.arena.notebook.positions import position_at_table, starred_position
from nardi.arena.notebook.stored import StarredPosition
from nardi.rules.errors import InvalidInput
from nardi.rules.sides import Side
from nardi.store.batches import in_batches
from nardi.web.accounts.cookies import RATE_LIMITED, PlayerDep, PlayerOrNewGuestDep
from nardi.web.analysis.advice import USES_ENGINE
from nardi.web.matches.routes import GamesDep
from nardi.web.matches.schemas import CreatedResponse
from nardi.web.notebook.schemas import (
    CollectionRequest,
    CollectionResponse,
    NotebookResponse,
    StarAnalysisResponse,
    StarChangeRequest,
    StarListResponse,
    StarLookupResponse,
    StarPageQuery,
    StarRequest,
    StarResponse,
    TableStarRequest,
)
from nardi.web.notebook.views import BOARDS_A_PAGE, analysis_response, star_response
from nardi.web.services import Services, ServicesDep

router = APIRouter(prefix="/notebook")


def _own_star(star_id: str, player: PlayerDep, services: ServicesDep) -> stars.Star:
    with services.database.reading() as connection:
        return stars.find_star(connection, player or "", star_id)


_StarDep = Annotated[stars.Star, Depends(_own_star)]


@router.get("")
def my_notebook(player: PlayerDep, services: ServicesDep) -> NotebookResponse:
    with services.database.reading() as connection:
        return NotebookResponse(
            stars=stars.count_stars(connection, player or ""),
            tags=stars.tags_of(connection, player or ""),
            collections=[
                CollectionResponse.model_validate(each)
                for each in collections.collections_of(connection, player or "")
            ],
        )


@router.get("/stars")
def my_stars(
    wanted: Annotated[StarPageQuery, Query()], player: PlayerDep, services: ServicesDep
) -> StarListResponse:
    """List my stars, the newest first."""
    with services.database.reading() as connection:
        ids = list(stars.select_stars(connection, player or "", wanted))
        page = stars.load_stars(connection, ids[wanted.offset : wanted.offset + BOARDS_A_PAGE])
    return StarListResponse(stars=[star_response(star) for star in page], total=len(ids))


@router.post("/stars", dependencies=RATE_LIMITED)
def star_position(body: StarRequest, player: PlayerOrNewGuestDep, services: ServicesDep) -> StarResponse:
    """Star a position. If it is starred already, return that star."""
    return _add_star(services, player, read_position(body), None)


@router.post("/matches/{match_id}/stars", dependencies=RATE_LIMITED)
def star_at_table(
    body: TableStarRequest, games: GamesDep, player: PlayerOrNewGuestDep, services: ServicesDep
) -> StarResponse:
    """Star a position of a match. In one without help, it is analysed only once the match has ended."""
    position = position_at_table(games, body.sequence, before=body.before)
    return _add_star(services, player, position, games[0].id)


@router.post("/lookup")
def look_up_position(body: StarRequest, player: PlayerDep, services: ServicesDep) -> StarLookupResponse:
    """Return my star of a position, if I have one."""
    key = read_position(body).key
    with services.database.reading() as connection:
        if (star := stars.stars_by_key(connection, player or "", [key]).get(key)) is None:
            return StarLookupResponse(star=None, analysis=None)
        stored = analysis.stored_analysis(connection, star)
    return StarLookupResponse(star=star_response(star), analysis=analysis_response(stored))


@router.get("/stars/{star_id}")
def get_star(star: _StarDep) -> StarResponse:
    return star_response(star)


@router.patch("/stars/{star_id}", dependencies=RATE_LIMITED)
def change_star(
    star_id: str, body: StarChangeRequest, player: PlayerDep, services: ServicesDep
) -> StarResponse:
    with services.database.writing() as connection:
        star = stars.find_star(connection, player or "", star_id)
        stars.annotate(connection, star.id, body.note, body.tags)
        if body.collections is not None:
            collections.set_collections(connection, star.player, star.id, body.collections)
        return star_response(stars.find_star(connection, star.player, star.id))


@router.delete("/stars/{star_id}", status_code=204, dependencies=RATE_LIMITED)
def delete_star(star_id: str, player: PlayerDep, services: ServicesDep) -> None:
    """Delete a star, with its note, its analyses and its link."""
    with services.database.writing() as connection:
        stars.delete_star(connection, player or "", star_id)


@router.get("/stars/{star_id}/analysis")
async def get_analysis(star: _StarDep, services: ServicesDep) -> StarAnalysisResponse:
    """Return a star's verdict and its rollout so far. The engine is asked only the first time."""
    return analysis_response(await analysis.analyse(services.database, services.pool, star))


@router.post("/stars/{star_id}/deeper", dependencies=[*RATE_LIMITED, *USES_ENGINE])
async def look_deeper(star: _StarDep, services: ServicesDep) -> StarAnalysisResponse:
    """Judge a star at the strongest level, and store that verdict."""
    await services.database.read(partial(no_help.refuse_if_withheld, star=star))
    # Shielded, so that it is stored even if the tab has been closed.
    deeper = analysis.analyse(services.database, services.pool, star, deeper=True)
    return analysis_response(await asyncio.shield(deeper))


@router.post("/stars/{star_id}/rollout", dependencies=RATE_LIMITED)
async def start_rollout(star: _StarDep, services: ServicesDep) -> StarAnalysisResponse:
    """Start a star's rollout on the server, go on with one that was stopped, or double one that is done."""
    withheld, verdict, _ = await analysis.analyse(services.database, services.pool, star)
    if withheld:
        raise Refused(ErrorCode.NO_HELP)
    if verdict is None:
        raise InvalidInput("there is no decision in this position")
    await services.database.write(partial(rollouts.start_or_extend, star=star, verdict=verdict))
    services.rollout_worker.wake()
    return await get_analysis(star, services)


@router.delete("/stars/{star_id}/rollout", dependencies=RATE_LIMITED)
async def stop_rollout(star: _StarDep, services: ServicesDep) -> StarAnalysisResponse:
    """Stop a star's rollout, and keep its trials so far."""
    await services.database.write(partial(rollouts.stop, star=star.id))
    return await get_analysis(star, services)


@router.post("/collections", dependencies=RATE_LIMITED)
def add_collection(
    body: CollectionRequest, player: PlayerOrNewGuestDep, services: ServicesDep
) -> CreatedResponse:
    """Make a collection. If I have one of this name, return that."""
    with services.database.writing() as connection:
        return CreatedResponse(id=collections.add_collection(connection, player, body.name))


@router.put("/collections/{collection}", status_code=204, dependencies=RATE_LIMITED)
def rename_collection(
    collection: str, body: CollectionRequest, player: PlayerDep, services: ServicesDep
) -> None:
    with services.database.writing() as connection:
        collections.rename_collection(connection, player or "", collection, body.name)


@router.delete("/collections/{collection}", status_code=204, dependencies=RATE_LIMITED)
def delete_collection(collection: str, player: PlayerDep, services: ServicesDep) -> None:
    """Delete a collection and its link. Its stars stay."""
    for _ in in_batches(services.database, collections.delete_some_of_collection, player or "", collection):
        pass


def read_position(body: StarRequest) -> StarredPosition:
    made = [each.step() for each in body.made] if isinstance(body.made, list) else body.made
    return starred_position(*body.situation_and_dice(), Side(body.turn), body.ask, made)


def _add_star(
    services: Services, player: str, position: StarredPosition, match_id: str | None
) -> StarResponse:
    with services.database.writing() as connection:
        star = stars.add_star(connection, player, position, match_id)
        return star_response(stars.find_star(connection, player, star))
