"""A search or some stars as a CSV file or an Anki deck, a review's report, and a position's diagram."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated, Literal, TypeAlias

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import ValidationError

from nardi.arena.notebook import deck, diagrams, entries, report, spreadsheet
from nardi.arena.notebook.collections import collection_name
from nardi.arena.notebook.index import update_index
from nardi.arena.notebook.puzzle_sets import DECISION_ASKS, MOST_FROM_A_SEARCH
from nardi.arena.notebook.search import DecisionFilter, DecisionSearch
from nardi.arena.notebook.stars import StarFilter, select_stars
from nardi.arena.reviews.repository import ReviewEntry, find_review
from nardi.language import translate
from nardi.query import read_json
from nardi.web.accounts.cookies import RATE_LIMITED, PlayerDep
from nardi.web.matches.views import file_response
from nardi.web.notebook.routes import read_position
from nardi.web.notebook.schemas import DiagramResponse, StarRequest
from nardi.web.notebook.search_routes import INDEXING_SECONDS
from nardi.web.problems import first_validation_error
from nardi.web.rendering import language_of
from nardi.web.services import Services, ServicesDep

_Extension: TypeAlias = Literal["csv", "apkg"]
_Parts: TypeAlias = AsyncIterator[list[entries.ExportEntry]]

router = APIRouter(dependencies=RATE_LIMITED)


@router.get("/notebook/search.{extension}", response_class=Response)
async def export_search(
    extension: _Extension,
    wanted: Annotated[DecisionFilter, Query()],
    player: PlayerDep,
    services: ServicesDep,
    request: Request,
) -> Response:
    """Download every decision that a search finds, by date; or as a deck, the first 2,000 in its order."""
    owner, database, language = player or "", services.database, language_of(request)
    while await asyncio.to_thread(update_index, database, owner, INDEXING_SECONDS):
        pass
    # By date, each game is unpacked once and not for each of its decisions.
    ordered = wanted.model_copy(update={"order": "date"}) if extension == "csv" else wanted
    limit = None if extension == "csv" else MOST_FROM_A_SEARCH
    places = await database.read(
        lambda connection: DecisionSearch(connection, owner, ordered).places(limit=limit)
    )
    parts = entries.of_decisions(database, owner, places)
    return await _download(services, parts, extension, translate(language, "search.title"), language)


@router.get("/notebook/stars.{extension}", response_class=Response)
async def export_stars(
    extension: _Extension,
    wanted: Annotated[StarFilter, Query()],
    player: PlayerDep,
    services: ServicesDep,
    request: Request,
) -> Response:
    """Download some or all of my stars. A deck leaves out those that hold no decision."""
    database, language = services.database, language_of(request)
    services.pool.refuse_while_compiling()
    asks = DECISION_ASKS if extension == "apkg" else None
    ids = await database.read(partial(select_stars, player=player or "", wanted=wanted, asks=asks))
    title = translate(language, "notebook.stars")
    if wanted.collection is not None:
        title = await database.read(
            partial(collection_name, player=player or "", collection=wanted.collection)
        )
    return await _download(
        services, entries.of_stars(database, services.pool, list(ids)), extension, title, language
    )


@router.get("/reviews/{review}/report.html", response_class=Response)
async def download_report(
    review: str, player: PlayerDep, services: ServicesDep, request: Request
) -> Response:
    """Download a finished review as one HTML file, with a diagram of each error."""
    found = await services.database.read(partial(find_review, player=player, review=review))
    return await report_response(services, found, language_of(request))


@router.post("/notebook/diagram")
def describe_diagram(body: StarRequest, request: Request) -> DiagramResponse:
    """Return a position as text."""
    return DiagramResponse(text=diagrams.as_text(read_position(body).spot, language_of(request)))


@router.get("/notebook/diagram.svg", response_class=Response)
def draw_diagram(position: str, request: Request) -> Response:
    """Draw a position with its caption. It is given as JSON in the address, so that an `img` can load it."""
    try:
        body = StarRequest.model_validate(read_json(position))
    except ValidationError as error:
        raise first_validation_error(error.errors()) from None
    return Response(
        diagrams.as_svg(read_position(body).spot, language_of(request)), media_type="image/svg+xml"
    )


async def report_response(services: Services, review: ReviewEntry, language: str) -> Response:
    packed = await services.database.read(partial(report.packed_review, review=review))
    content = await services.pool.subprocess.run(report.write_report, packed, language)
    return file_response(content, "nardi-review.html")


async def _download(
    services: Services, parts: _Parts, extension: _Extension, title: str, language: str
) -> Response:
    if extension == "csv":
        headers = {"Content-Disposition": 'attachment; filename="nardi-positions.csv"'}
        return StreamingResponse(_csv(parts, language), media_type="text/csv", headers=headers)
    deck.require_genanki()
    cards = [entry async for part in parts for entry in part]
    return file_response(
        await services.pool.subprocess.run(deck.write_deck, cards, title, language), "nardi-deck.apkg"
    )


async def _csv(parts: _Parts, language: str) -> AsyncIterator[bytes]:
    yield spreadsheet.HEADER
    async for part in parts:
        yield await asyncio.to_thread(spreadsheet.csv_rows, part, language)
