"""What a match leaves behind: its history and the proof of its dice."""

from fastapi import APIRouter, Response

from nardi.arena.actions import Chair
from nardi.arena.dice import Proof
from nardi.web import views
from nardi.web.guests import Player
from nardi.web.messages.table import History
from nardi.web.services import Served

router = APIRouter()


@router.get("/matches/{match_id}", response_model=History)
def history(match_id: str, player: Player, services: Served) -> Response:
    games = services.tables.each_game(match_id, player)
    whole = History(
        entries=[views.entry_of(moment) for game in games for moment in game.log.moments],
        view=views.view_of(Chair(games[-1], player, roll_wanted=False)),
    )
    # Written out here, in a worker thread: a long match would hold up the event loop.
    return Response(whole.model_dump_json(), media_type="application/json")


@router.get("/matches/{match_id}/dice")
def dice(match_id: str, player: Player, services: Served) -> list[Proof]:
    return services.tables.proofs(match_id, player)
