"""The lobby."""

from functools import partial

from fastapi import APIRouter, WebSocket

from nardi.arena.coins.rooms import ROOMS
from nardi.arena.matches.summaries import listed_matches_in_play
from nardi.arena.matchmaking import offers
from nardi.arena.tournaments.listing import unfinished_tournaments
from nardi.web import sockets
from nardi.web.coins.schemas import CoinRoomResponse
from nardi.web.limits import PAGE_SIZE
from nardi.web.lobby.schemas import LobbyResponse
from nardi.web.matches.views import match_summary_response
from nardi.web.matchmaking.views import offer_response
from nardi.web.services import ServicesDep
from nardi.web.tournaments.views import tournament_summary_response

router = APIRouter()


@router.get("/lobby")
def lobby(services: ServicesDep) -> LobbyResponse:
    with services.database.reading() as connection:
        return LobbyResponse(
            offers=[offer_response(offer) for offer in offers.in_the_lobby(connection)],
            tables=[match_summary_response(match) for match in listed_matches_in_play(connection, PAGE_SIZE)],
            tournaments=[
                tournament_summary_response(each) for each in unfinished_tournaments(connection, PAGE_SIZE)
            ],
            rooms=[CoinRoomResponse.model_validate(room) for room in ROOMS],
        )


@router.websocket("/lobby/socket")
async def lobby_socket(socket: WebSocket, services: ServicesDep) -> None:
    async with sockets.accepted(socket):
        await services.feeds.serve(socket, "lobby", partial(lobby, services))
