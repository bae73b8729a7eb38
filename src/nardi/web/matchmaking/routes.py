"""The lobby, offers, invitations and quick pairing."""

import io
from dataclasses import replace

import segno
from fastapi import APIRouter, Request, Response, WebSocket
from sqlalchemy import Connection

from nardi.arena.coins import ledger as coins
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import checked
from nardi.arena.matches import repository as matches
from nardi.arena.matches.terms import Terms
from nardi.arena.matchmaking import offers
from nardi.arena.tournaments.service import UNFINISHED
from nardi.engine.levels import level_named
from nardi.rules import events, referee
from nardi.rules.presets import rule_set
from nardi.store import schema
from nardi.web import sockets
from nardi.web.accounts.cookies import RATE_LIMITED, Player, PlayerOrNewGuestDep
from nardi.web.limits import PAGE_SIZE
from nardi.web.matches import views
from nardi.web.matches.routes import ordered_rules
from nardi.web.matches.schemas import Created
from nardi.web.matchmaking.schemas import Computer, Invitation, Lobby, NewInvitation, NewOffer, Offer, Room
from nardi.web.services import ServicesDep
from nardi.web.tournaments.routes import headings

router = APIRouter()


@router.get("/lobby")
def lobby(services: ServicesDep) -> Lobby:
    with services.database.reading() as connection:
        return _lobby(connection)


@router.websocket("/lobby/socket")
async def lobby_socket(socket: WebSocket, services: ServicesDep) -> None:
    async with sockets.opened(socket):
        await services.feeds.serve(socket, "lobby", _lobby)


@router.post("/offers", status_code=201, dependencies=RATE_LIMITED)
def make_offer(
    order: NewInvitation, player: PlayerOrNewGuestDep, services: ServicesDep, request: Request
) -> Invitation:
    start, terms = _wanted(order)
    in_lobby = order.in_lobby and order.invited is None
    terms = replace(terms, listed=in_lobby if order.listed is None else order.listed)
    with services.database.writing() as connection:
        offer = offers.make(connection, player, start, terms, in_lobby=in_lobby, invited=order.invited)
    return _invitation(offer, services.shared_url(request))


@router.post("/pairing", dependencies=RATE_LIMITED)
def quick_pairing(
    order: NewOffer, player: PlayerOrNewGuestDep, services: ServicesDep, request: Request
) -> Invitation:
    """Sit down opposite the nearest in rating who offers the same, or else offer it."""
    with services.database.writing() as connection:
        return _invitation(offers.pair(connection, player, *_wanted(order)), services.shared_url(request))


@router.post("/offers/{offer_id}/pairing", dependencies=RATE_LIMITED)
def widen_pairing(offer_id: str, player: Player, services: ServicesDep, request: Request) -> Invitation:
    """Ask every few seconds while quick pairing has no `match`: the ratings that it takes grow wider."""
    with services.database.writing() as connection:
        return _invitation(offers.pair_again(connection, offer_id, player), services.shared_url(request))


@router.get("/offers/{offer_id}")
def offer(offer_id: str, services: ServicesDep, request: Request) -> Invitation:
    with services.database.reading() as connection:
        return _invitation(offers.find(connection, offer_id), services.shared_url(request))


@router.websocket("/offers/{offer_id}/socket")
async def offer_socket(socket: WebSocket, offer_id: str, services: ServicesDep) -> None:
    async with sockets.opened(socket):
        subject, site = f"offer:{checked(offer_id, ErrorCode.OFFER_GONE)}", services.shared_url(socket)
        await services.feeds.serve(
            socket, subject, lambda c: _invitation(offers.find(c, offer_id), site), site
        )


@router.get(
    "/offers/{offer_id}/qr.svg", response_class=Response, responses={200: {"content": {"image/svg+xml": {}}}}
)
def qr_code(offer_id: str, services: ServicesDep, request: Request) -> Response:
    url = offer(offer_id, services, request).url
    if url is None or len(url) > 400:
        raise Refused(ErrorCode.NOT_FOUND, "this server has no address that another device could use")
    drawn = io.BytesIO()
    segno.make_qr(url, error="m").save(drawn, kind="svg", light="white", omitsize=True, xmldecl=False)
    return Response(drawn.getvalue(), media_type="image/svg+xml")


@router.post("/offers/{offer_id}/accept", dependencies=RATE_LIMITED)
def accept(offer_id: str, player: PlayerOrNewGuestDep, services: ServicesDep) -> Created:
    """Sit down, as a new guest if need be. Sides are drawn by lot."""
    with services.database.writing() as connection:
        return Created(id=offers.accept(connection, offer_id, player))


@router.post("/offers/{offer_id}/computer", dependencies=RATE_LIMITED)
def seat_computer(
    offer_id: str, order: Computer, player: PlayerOrNewGuestDep, services: ServicesDep
) -> Created:
    """The host gives the seat to the computer. The game is then friendly, with no clock, rating or coins."""
    level_named(order.level)
    with services.database.writing() as connection:
        return Created(id=offers.fill_with_computer(connection, offer_id, player, order.level))


@router.delete("/offers/{offer_id}", status_code=204, dependencies=RATE_LIMITED)
def withdraw_offer(offer_id: str, player: Player, services: ServicesDep) -> None:
    """Withdraw my offer, or decline one that names me."""
    with services.database.writing() as connection:
        offers.withdraw(connection, offer_id, player)


def offer_of(found: offers.Offer) -> Offer:
    return Offer(
        id=found.id,
        host=found.host,
        host_name=found.host_name,
        host_rating=found.host_rating,
        invited=found.invited,
        rules=views.rules_of(found.start.rules),
        length=found.start.length,
        terms=views.terms_of(found.terms),
        escrow=found.terms.stake * (found.start.rules.limit or 0),
        in_lobby=found.in_lobby,
        match=found.match_id,
    )


def _invitation(found: offers.Offer, site: str | None) -> Invitation:
    return Invitation(
        **dict(offer_of(found)),
        url=site and f"{site}/join/{found.id}",
        qr=site and f"/api/offers/{found.id}/qr.svg",
    )


def _wanted(order: NewOffer) -> tuple[events.MatchStarted, Terms]:
    rules = ordered_rules(order)
    terms = Terms(
        online=True,
        friendly=order.kind == "friendly",
        rated=order.kind == "rated",
        listed=True,
        clock=order.clock.control() if order.clock else None,
        room=order.room,
        stake=0 if order.room is None else coins.hall_named(order.room).stake,
    )
    terms.check(order.length)
    if terms.stake and rules.limit is None:
        rules = rule_set(rules, limit=coins.DEFAULT_LIMIT)
    return referee.start_match(rules, order.length), terms


def _lobby(connection: Connection) -> Lobby:
    showing = schema.matches.c.finished.is_(False), schema.matches.c.listed.is_(True)
    return Lobby(
        offers=[offer_of(found) for found in offers.still_open(connection, schema.offers.c.in_lobby)],
        tables=[
            views.summary_of(match) for match in matches.summaries(connection, *showing, limit=PAGE_SIZE)
        ],
        tournaments=headings(connection, UNFINISHED, limit=PAGE_SIZE),
        rooms=[Room.model_validate(hall) for hall in coins.HALLS],
    )
