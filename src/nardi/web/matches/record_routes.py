"""What a match leaves behind: its history, the proof of its dice, and its file."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Response

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.live.commits import each_game, proofs
from nardi.arena.matches.dice import Proof
from nardi.arena.matches.live_match import Table
from nardi.arena.matches.records import finished, record_of
from nardi.arena.matches.seat_actions import SeatActions
from nardi.formats.files import write_record
from nardi.formats.losses import LossyExport
from nardi.web.accounts.cookies import Player
from nardi.web.matches import views
from nardi.web.matches.view_schemas import History
from nardi.web.services import ServicesDep

router = APIRouter()


def _games(match_id: str, player: Player, services: ServicesDep) -> list[Table]:
    with services.database.reading() as connection:
        return each_game(connection, match_id, player)


Games = Annotated[list[Table], Depends(_games)]
"""Of the match that the path names, if the player may see it."""


@router.get("/matches/{match_id}", response_model=History)
def history(games: Games, player: Player) -> Response:
    whole = History(
        entries=[views.entry_of(moment) for game in games for moment in game.log.moments],
        view=views.view_of(SeatActions(games[-1], player, roll_wanted=False)),
    )
    # Written out here, in a worker thread: a long match would hold up the event loop.
    return Response(whole.model_dump_json(), media_type="application/json")


@router.get("/matches/{match_id}/dice")
def dice(games: Games) -> list[Proof]:
    return proofs(games)


@router.get("/matches/{match_id}/record.{extension}", response_class=Response)
def download(games: Games, extension: Literal["nardi", "mat", "sgf"], game: int | None = None) -> Response:
    """The match so far, or one finished `game` of it. Only `.nardi` holds every game and the dice proofs."""
    record = record_of(games if games[-1].terms.friendly else finished(games), game)
    try:
        content = write_record(record, extension)
    except LossyExport as lossy:
        raise Refused(ErrorCode.WRONG_FORMAT, str(lossy)) from lossy
    name = f"nardi-{games[0].id}{f'-game-{game}' if game else ''}.{extension}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type="application/octet-stream", headers=headers)
