"""My transcriptions: their entries, the ranked plays of a roll, and the review and the file of each."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request, Response

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import new_id
from nardi.arena.reviews import jobs
from nardi.arena.reviews.service import refuse_game_in_play, search_for_copies
from nardi.arena.transcriptions import repository, service
from nardi.arena.transcriptions.replay import after_roll, record_of_games
from nardi.formats.files import write_record
from nardi.formats.losses import LossyExport
from nardi.rules.sides import Side
from nardi.web.accounts.cookies import RATE_LIMITED, PlayerDep, PlayerOrNewGuestDep
from nardi.web.limits import PAGE_SIZE, Offset
from nardi.web.matches.repeats import IdToMakeDep
from nardi.web.matches.schemas import CreatedResponse
from nardi.web.matches.views import file_response
from nardi.web.reviews.schemas import AddedReviewResponse
from nardi.web.services import ServicesDep
from nardi.web.transcriptions.ranking import ranking_response
from nardi.web.transcriptions.schemas import (
    EditRequest,
    HeadingChangeRequest,
    HeadingRequest,
    RankingRequest,
    RankingResponse,
    TranscriptionListResponse,
    TranscriptionResponse,
)
from nardi.web.transcriptions.views import transcription_response, transcription_summary_response

router = APIRouter(prefix="/transcriptions")


def _own(transcription: str, player: PlayerDep, services: ServicesDep) -> service.ReplayedTranscription:
    return service.load(services.database, player, transcription)


_OwnDep = Annotated[service.ReplayedTranscription, Depends(_own)]
_Game = Annotated[int | None, Query(ge=1)]


@router.post("", status_code=201, dependencies=RATE_LIMITED)
def begin_transcription(
    body: HeadingRequest, player: PlayerOrNewGuestDep, made_id: IdToMakeDep, services: ServicesDep
) -> CreatedResponse:
    made_id = made_id or new_id()
    service.begin(services.database, player, made_id, body.heading())
    return CreatedResponse(id=made_id)


@router.get("")
def my_transcriptions(
    player: PlayerDep, services: ServicesDep, offset: Offset = 0
) -> TranscriptionListResponse:
    with services.database.reading() as connection:
        found = repository.transcriptions_of(connection, player or "", offset, PAGE_SIZE + 1)
    shown = [transcription_summary_response(each) for each in found[:PAGE_SIZE]]
    return TranscriptionListResponse(transcriptions=shown, more=len(found) > PAGE_SIZE)


@router.get("/{transcription}")
def get_transcription(known: _OwnDep, game: _Game = None) -> TranscriptionResponse:
    return transcription_response(known, game)


@router.put("/{transcription}/heading", dependencies=RATE_LIMITED)
def change_heading(
    body: HeadingChangeRequest, known: _OwnDep, services: ServicesDep, game: _Game = None
) -> TranscriptionResponse:
    """Change the rules, the length or the names. Every entry is kept."""
    known.require_revision(body.revision)
    return transcription_response(service.change_heading(services.database, known, body.heading()), game)


@router.post("/{transcription}/entries", dependencies=RATE_LIMITED)
def edit_entries(body: EditRequest, known: _OwnDep, services: ServicesDep) -> TranscriptionResponse:
    """Add, correct or delete entries. All the others are kept, whether or not they still fit."""
    known.require_revision(body.revision)
    entries = [each.entry() for each in body.entries]
    if entries and body.notation is not None:
        entries[0] = service.with_typed_play(known.state_at(body.game, body.index), entries[0], body.notation)
    span = range(body.index, body.index + body.remove)
    changed = service.replace_entries(services.database, known, body.game, span, entries)
    return transcription_response(changed, body.game)


@router.post("/{transcription}/plays")
async def rank_plays(
    body: RankingRequest, known: _OwnDep, services: ServicesDep, request: Request
) -> RankingResponse:
    """List the plays of a roll at some place. The no-help policy applies to their order."""
    known.require_revision(body.revision)
    state = after_roll(known.state_at(body.game, body.index), Side(body.side), tuple(body.dice))
    entered = known.games[body.game - 1].entries[body.index :]
    return await ranking_response(request, services, state, entered[0].after.checkers if entered else None)


@router.post("/{transcription}/review", dependencies=RATE_LIMITED)
async def review_transcription(
    known: _OwnDep, player: PlayerOrNewGuestDep, services: ServicesDep
) -> AddedReviewResponse:
    """Review the match as far as it is entered."""
    database, stored = services.database, known.stored
    record = await asyncio.to_thread(lambda: jobs.prepare(record_of_games(stored.heading, known.games)))
    searched = await search_for_copies(database, services.pool.subprocess, player, record.heading)
    await database.read(lambda connection: refuse_game_in_play(connection, player, record))
    added = await database.write(
        lambda connection: service.add_review(connection, player, stored.id, record, searched)
    )
    services.review_worker.wake()
    return AddedReviewResponse.model_validate(added)


@router.get("/{transcription}/record.{extension}", response_class=Response, dependencies=RATE_LIMITED)
def download_transcription(known: _OwnDep, extension: Literal["nardi", "mat", "sgf"]) -> Response:
    try:
        content = write_record(record_of_games(known.stored.heading, known.games), extension)
    except LossyExport as lossy:
        raise Refused(ErrorCode.WRONG_FORMAT, str(lossy)) from lossy
    return file_response(content, f"nardi-{known.stored.id}.{extension}")


@router.delete("/{transcription}", status_code=204, dependencies=RATE_LIMITED)
def delete_transcription(transcription: str, player: PlayerDep, services: ServicesDep) -> None:
    """Delete a transcription. A review that was made of it stays."""
    with services.database.writing() as connection:
        repository.delete_transcription(connection, player, transcription)
