"""Who I am: my name and account, where it is my turn, my coins, and my data."""

import json
import logging

from fastapi import APIRouter, Request, Response, WebSocket
from sqlalchemy import Connection

from nardi.arena.accounts import players, sessions
from nardi.arena.accounts.passphrases import is_passphrase
from nardi.arena.coins import ledger as coins
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches import repository as matches
from nardi.arena.matchmaking import offers
from nardi.arena.personal_data import export as personal
from nardi.arena.personal_data.merge import merge_guest
from nardi.arena.reviews import service as shelf
from nardi.rules.sides import Side
from nardi.store import schema
from nardi.web import sockets
from nardi.web.accounts.cookies import (
    RATE_LIMITED,
    Player,
    PlayerOrNewGuestDep,
    ReturningPlayerDep,
    SessionDep,
    delete_session_cookie,
    set_session_cookie,
)
from nardi.web.limits import PAGE_SIZE, Offset, address_of
from nardi.web.matchmaking.routes import offer_of
from nardi.web.personal_data import schemas as people
from nardi.web.schemas import moment
from nardi.web.services import Services, ServicesDep

MOST_TURNS = 200

router = APIRouter()
log = logging.getLogger(__name__)


@router.get("/me")
def me(player: ReturningPlayerDep, services: ServicesDep) -> people.Session:
    """Makes no guest. It pays the daily top-up, where that is due."""
    with services.database.reading() as connection:
        if not (player and coins.top_up_due(connection, player)):
            return _session(connection, services, player)
    with services.database.writing() as connection:
        coins.top_up(connection, player)
        return _session(connection, services, player)


@router.websocket("/me/socket")
async def my_socket(
    socket: WebSocket, session: SessionDep, services: ServicesDep, at: str | None = None
) -> None:
    """A table's page names its match as `at`, which is then left out of `turns`."""
    player, secret = (session.player, session.secret) if session else (None, "")

    def read(connection: Connection) -> people.Session:
        if sessions.find(connection, [secret]) is None:
            raise Refused(ErrorCode.SESSION_ENDED if session else ErrorCode.NO_PLAYER)
        return _session(connection, services, player, at)

    async with sockets.opened(socket):
        await services.feeds.serve(socket, f"player:{player}", read, secret, ignored=at or None)


@router.put("/me/name", dependencies=RATE_LIMITED)
def rename(order: people.Naming, player: PlayerOrNewGuestDep, services: ServicesDep) -> people.Session:
    """An account then signs in by the new name. One who was not known becomes a guest."""
    with services.database.writing() as connection:
        players.rename(connection, player, order.name)
        return _session(connection, services, player)


@router.post("/me/account", status_code=201)
def register(
    order: people.Credentials,
    player: PlayerOrNewGuestDep,
    services: ServicesDep,
    request: Request,
    response: Response,
) -> people.Session:
    """The guest becomes an account, with the same id and all that they had."""
    services.limits.passwords.spend(address_of(request))
    hashed = _hash_new_password(services, request, order.password)
    with services.database.writing() as connection:
        players.register(connection, player, order.name, hashed)
        set_session_cookie(sessions.begin(connection, player), services, request, response)
        return _session(connection, services, player)


@router.post("/session")
def sign_in(
    order: people.Credentials, before: SessionDep, services: ServicesDep, request: Request, response: Response
) -> people.Session:
    """A guest's matches, winnings, offers, tournament entries and reviews go to the account."""
    with services.database.reading() as connection:
        player = players.account_named(connection, order.name)
    checked = _check_password(services, request, player, order.password, players.name_key(order.name))
    with services.database.writing() as connection:
        if player is None or players.password_of(connection, player) != checked:
            raise Refused(ErrorCode.WRONG_PASSWORD)
        if before:
            if not players.find(connection, before.player).account:
                shelf.bring_along(connection, before.player, player)
                merge_guest(connection, before.player, player)
            sessions.end(connection, before.player, before.secret)
        set_session_cookie(sessions.begin(connection, player), services, request, response)
        return _session(connection, services, player)


@router.delete("/session", status_code=204)
def sign_out(session: SessionDep, services: ServicesDep, response: Response) -> None:
    """On this device. A guest who signs out has no way back."""
    if session:
        with services.database.writing() as connection:
            sessions.end(connection, session.player, session.secret)
    delete_session_cookie(services, response)


@router.put("/me/password", status_code=204)
def change_password(
    order: people.PasswordChange, player: Player, services: ServicesDep, request: Request, response: Response
) -> None:
    """Signs out every other device."""
    with services.database.reading() as connection:
        player = players.require_account(connection, player).id
    _check_password(services, request, player, order.old, player)
    hashed = _hash_new_password(services, request, order.new)
    with services.database.writing() as connection:
        players.set_password(connection, player, hashed)
        set_session_cookie(sessions.begin(connection, player), services, request, response)


@router.get("/me/coins")
def statement(player: Player, services: ServicesDep, offset: Offset = 0) -> people.Statement:
    with services.database.reading() as connection:
        rows = coins.statement(connection, player, offset, PAGE_SIZE + 1) if player else []
    transfers = [
        people.Transfer(at=moment(row.at_ms), amount=row.amount, reason=row.reason, match=row.match_id)
        for row in rows[:PAGE_SIZE]
    ]
    return people.Statement(transfers=transfers, more=len(rows) > PAGE_SIZE)


@router.get("/me/export")
def export(player: Player, services: ServicesDep) -> Response:
    """All my data as one JSON file, with each match as a native record."""
    if player is None:
        raise Refused(ErrorCode.NO_PLAYER)
    services.limits.exports.spend(player)
    with services.database.reading() as connection:
        text = json.dumps(personal.export(connection, player), ensure_ascii=False)
    headers = {"Content-Disposition": 'attachment; filename="nardi-player.json"'}
    return Response(text, media_type="application/json", headers=headers)


@router.post("/me/deletion", status_code=204)
def delete_me(
    order: people.Deletion, player: Player, services: ServicesDep, request: Request, response: Response
) -> None:
    """Cannot be undone. Matches in play are left, and so lost."""
    if player is None:
        raise Refused(ErrorCode.NO_PLAYER)
    with services.database.reading() as connection:
        account = players.find(connection, player).account
    if account:
        _check_password(services, request, player, order.password, player)
    with services.database.writing() as connection:
        personal.erase(connection, player)
    services.database.purge_log()
    delete_session_cookie(services, response)


def _hash_new_password(services: Services, request: Request, password: str) -> str:
    """Hash a new password. People reuse their own, so none is taken where it could be overheard."""
    if services.transport.can_be_overheard(request) and not is_passphrase(password):
        raise Refused(ErrorCode.PASSPHRASE_NEEDED)
    return players.hash_password(password)


def _check_password(
    services: Services, request: Request, player: str | None, password: str, key: str
) -> str | None:
    """Gives the hash that it matched. Tries count by address too, so that a stranger cannot lock one out."""
    address = address_of(request)
    services.limits.guesses.spend(f"{address} {key}")
    services.limits.passwords.spend(address)
    with services.database.reading() as connection:
        stored = players.password_of(connection, player)
    try:
        players.check_password(stored, password)
    except Refused:
        log.warning("A wrong password from %s.", address)
        raise
    return stored


def _session(
    connection: Connection, services: Services, player: str | None, at: str | None = None
) -> people.Session:
    if player is None:
        return people.Session(me=None)
    found = players.find(connection, player)
    playing = matches.played_by(player), schema.matches.c.online, ~schema.matches.c.finished
    waiting = [
        people.Turn(
            match=match.id,
            opponent=match.seats[side.other].name,
            game=match.start.rules.game.name,
            due=moment(services.time.time_of_day(match.deadline_ms)) if match.deadline_ms else None,
        )
        for match in matches.summaries(connection, *playing, limit=MOST_TURNS)
        for side in Side
        if side in match.waiting and match.seats[side].player == player and match.id != at
    ]
    mine = offers.still_open(
        connection, (schema.offers.c.host == player) | (schema.offers.c.invited == player)
    )
    return people.Session(
        me=people.Me(
            id=player,
            name=found.name,
            account=found.account,
            coins=coins.balance(connection, player),
            in_escrow=coins.in_escrow(connection, player),
            winnings=found.winnings,
            turns=sorted(waiting, key=lambda turn: (turn.due is None, turn.due or 0)),
            offers=[offer_of(offer) for offer in mine if offer.host == player],
            invitations=[offer_of(offer) for offer in mine if offer.host != player],
        )
    )
