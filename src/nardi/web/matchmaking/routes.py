"""Offers, invitations, quick pairing and rematches."""

import io
from dataclasses import replace
from functools import partial

import segno
from fastapi import APIRouter, Request, Response, WebSocket

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import checked_id
from nardi.arena.matchmaking import offers, quick_pairing, rematches
from nardi.engine.levels import level_named
from nardi.web import sockets
from nardi.web.accounts.cookies import RATE_LIMITED, PlayerDep, PlayerOrNewGuestDep
from nardi.web.matches.routes import NEW_MATCH_LIMITED
from nardi.web.matches.schemas import CreatedResponse
from nardi.web.matchmaking.schemas import (
    ComputerRequest,
    InvitationResponse,
    NewOfferRequest,
    PairingRequest,
    RematchResponse,
)
from nardi.web.matchmaking.views import invitation_response
from nardi.web.services import Services, ServicesDep

_LONGEST_QR_TEXT = 400

router = APIRouter()


@router.post("/offers", status_code=201, dependencies=RATE_LIMITED)
def make_offer(
    body: NewOfferRequest, player: PlayerOrNewGuestDep, services: ServicesDep, request: Request
) -> InvitationResponse:
    start, terms = body.start_and_terms()
    in_lobby = body.in_lobby and body.invited is None
    terms = replace(terms, listed=in_lobby if body.listed is None else body.listed)
    with services.database.writing() as connection:
        offer = offers.make(connection, player, start, terms, in_lobby=in_lobby, invited=body.invited)
    return invitation_response(offer, services.shared_url(request))


@router.post("/pairing", dependencies=RATE_LIMITED)
def pair(
    body: PairingRequest, player: PlayerOrNewGuestDep, services: ServicesDep, request: Request
) -> InvitationResponse:
    """Sit down opposite the nearest in rating who offers the same, or else offer it."""
    with services.database.writing() as connection:
        offer = quick_pairing.pair(connection, player, *body.start_and_terms())
    return invitation_response(offer, services.shared_url(request))


@router.post("/offers/{offer_id}/pairing", dependencies=RATE_LIMITED)
def pair_again(
    offer_id: str, player: PlayerDep, services: ServicesDep, request: Request
) -> InvitationResponse:
    """Search again, among more ratings. Ask every few seconds while quick pairing has no `match`."""
    with services.database.writing() as connection:
        offer = quick_pairing.pair_again(connection, offer_id, player)
    return invitation_response(offer, services.shared_url(request))


@router.get("/offers/{offer_id}")
def get_offer(offer_id: str, services: ServicesDep, request: Request) -> InvitationResponse:
    return _load_invitation(services, offer_id, services.shared_url(request))


@router.websocket("/offers/{offer_id}/socket")
async def offer_socket(socket: WebSocket, offer_id: str, services: ServicesDep) -> None:
    async with sockets.accepted(socket):
        subject, site_url = f"offer:{checked_id(offer_id, ErrorCode.OFFER_GONE)}", services.shared_url(socket)
        await services.feeds.serve(
            socket, subject, partial(_load_invitation, services, offer_id, site_url), site_url
        )


@router.get(
    "/offers/{offer_id}/qr.svg", response_class=Response, responses={200: {"content": {"image/svg+xml": {}}}}
)
def qr_code(offer_id: str, services: ServicesDep, request: Request) -> Response:
    url = get_offer(offer_id, services, request).url
    if url is None or len(url) > _LONGEST_QR_TEXT:
        raise Refused(ErrorCode.NOT_FOUND, "this server has no address that another device could use")
    drawn = io.BytesIO()
    segno.make_qr(url, error="m").save(drawn, kind="svg", light="white", omitsize=True, xmldecl=False)
    return Response(drawn.getvalue(), media_type="image/svg+xml")


@router.post("/offers/{offer_id}/accept", dependencies=RATE_LIMITED)
def accept_offer(offer_id: str, player: PlayerOrNewGuestDep, services: ServicesDep) -> CreatedResponse:
    """Sit down, as a new guest if need be. Sides are drawn by lot."""
    with services.database.writing() as connection:
        return CreatedResponse(id=offers.accept(connection, offer_id, player))


@router.post("/offers/{offer_id}/computer", dependencies=RATE_LIMITED)
def seat_computer(
    offer_id: str, body: ComputerRequest, player: PlayerOrNewGuestDep, services: ServicesDep
) -> CreatedResponse:
    """Give my offer's seat to the computer. The match is then friendly, with no clock, rating or coins."""
    level_named(body.level)
    with services.database.writing() as connection:
        return CreatedResponse(id=offers.fill_with_computer(connection, offer_id, player, body.level))


@router.delete("/offers/{offer_id}", status_code=204, dependencies=RATE_LIMITED)
def withdraw_offer(offer_id: str, player: PlayerDep, services: ServicesDep) -> None:
    """Withdraw my offer, or decline one that invites me."""
    with services.database.writing() as connection:
        offers.withdraw(connection, offer_id, player)


@router.post("/matches/{match_id}/rematch", status_code=201, dependencies=NEW_MATCH_LIMITED)
def rematch(match_id: str, player: PlayerOrNewGuestDep, services: ServicesDep) -> RematchResponse:
    """Start a rematch. At an online table, offer one, or agree to the opponent's offer."""
    with services.database.writing() as connection:
        return RematchResponse(id=rematches.ask_for_rematch(connection, match_id, player))


@router.delete("/matches/{match_id}/rematch", status_code=204, dependencies=NEW_MATCH_LIMITED)
def decline_rematch(match_id: str, player: PlayerDep, services: ServicesDep) -> None:
    """Decline a rematch, or withdraw my own offer."""
    with services.database.writing() as connection:
        rematches.decline_rematch(connection, match_id, player)


def _load_invitation(services: Services, offer_id: str, site_url: str | None) -> InvitationResponse:
    with services.database.reading() as connection:
        return invitation_response(offers.find(connection, offer_id), site_url)
