"""Offers to play: in the lobby, by a link, or to one invited player."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, select, update

from nardi.arena.accounts import players
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import checked_id, new_id
from nardi.arena.matches.repository import load_match
from nardi.arena.matches.seats import Seat
from nardi.arena.matches.service import create_match, seat_for
from nardi.arena.matches.terms import Terms
from nardi.arena.matchmaking.eligibility import can_pay, require_eligible, seat_pair
from nardi.arena.ratings.formula import Rating
from nardi.rules import events
from nardi.rules.sides import BySide
from nardi.store import schema
from nardi.store.database import DAY_MS, now_ms
from nardi.store.notices import notify
from nardi.store.schema import offers

MOST_OFFERS = 10
"""How many one player may have open."""
LIFETIME_MS = 7 * DAY_MS
UNATTENDED_MS = 120_000
"""An offer to play now leaves the lobby this long after its host has left the site."""
_MOST_LISTED = 200


@dataclass(frozen=True)
class Offer:
    id: str
    host: str
    host_name: str | None
    host_rating: float | None
    """None for a guest."""
    invited: str | None
    start: events.MatchStarted
    terms: Terms
    in_lobby: bool
    created_ms: int
    match_id: str | None


def in_the_lobby(connection: Connection) -> list[Offer]:
    return _load(connection, offers.c.match_id.is_(None), offers.c.in_lobby)


def open_for(connection: Connection, player: str) -> list[Offer]:
    """Return the open offers that the player has made or is invited to."""
    return _load(connection, offers.c.match_id.is_(None), _involving(player))


def find(connection: Connection, offer_id: str) -> Offer:
    for offer in _load(connection, offers.c.id == checked_id(offer_id, ErrorCode.OFFER_GONE)):
        return offer
    raise Refused(ErrorCode.OFFER_GONE)


def make(
    connection: Connection,
    host: str,
    start: events.MatchStarted,
    terms: Terms,
    *,
    in_lobby: bool,
    invited: str | None = None,
) -> Offer:
    terms.check(start.length)
    require_eligible(connection, host, start, terms)
    if invited:
        players.find(connection, invited)
    mine = offers.c.host == host, offers.c.match_id.is_(None), offers.c.expires_ms > now_ms()
    if connection.execute(select(func.count()).where(*mine)).scalar_one() >= MOST_OFFERS:
        raise Refused(ErrorCode.TOO_MANY, f"a player may have {MOST_OFFERS} offers open")
    in_lobby = in_lobby and not invited
    attended = in_lobby and not (terms.clock and terms.clock.days)
    offer_id, now = new_id(), now_ms()
    connection.execute(
        insert(offers).values(id=offer_id, host=host, invited=invited, in_lobby=in_lobby, created_ms=now),
        {
            "start": events.to_record(start),
            "terms": terms.record(),
            "expires_ms": now + (UNATTENDED_MS if attended else LIFETIME_MS),
        },
    )
    offer = find(connection, offer_id)
    _announce(connection, offer)
    return offer


def accept(connection: Connection, offer_id: str, player: str) -> str:
    """Seat the player opposite the host, and return the match's id. Accepting again returns the same id."""
    offer = find(connection, offer_id)
    if offer.match_id and player in load_match(connection, offer.match_id).players:
        return offer.match_id
    if offer.match_id or (offer.invited and player not in (offer.invited, offer.host)):
        raise Refused(ErrorCode.OFFER_GONE)
    if player == offer.host:
        raise Refused(ErrorCode.OWN_OFFER)
    require_eligible(connection, player, offer.start, offer.terms)
    if not can_pay(connection, offer.host, offer.start, offer.terms):
        raise Refused(ErrorCode.OFFER_GONE, "the host no longer has the coins for this table")
    pair = secrets.SystemRandom().sample([offer.host, player], 2)
    return _mark_taken(connection, offer, seat_pair(connection, pair, offer.start, offer.terms))


def fill_with_computer(connection: Connection, offer_id: str, host: str, level: str) -> str:
    """Start a friendly match against the computer by the offer's rules, and return its id."""
    offer = find(connection, offer_id)
    if offer.host != host:
        raise Refused(ErrorCode.NOT_YOUR_SEAT)
    if offer.match_id:
        return offer.match_id
    seats = BySide(seat_for(connection, host, offer.start.rules.game.name), Seat(level=level))
    match = create_match(connection, offer.start, seats, Terms(listed=offer.terms.listed))
    return _mark_taken(connection, offer, match.id)


def withdraw(connection: Connection, offer_id: str, player: str | None) -> None:
    """Withdraw the player's own offer, or decline one that invites them."""
    offer = find(connection, offer_id)
    if player is None or player not in (offer.host, offer.invited):
        raise Refused(ErrorCode.NOT_YOUR_SEAT)
    if offer.match_id:
        raise Refused(ErrorCode.OFFER_GONE)
    connection.execute(delete(offers).filter_by(id=offer.id))
    _announce(connection, offer)


def renew_and_expire(connection: Connection, present: Sequence[str]) -> None:
    """Extend the lobby offers of the players who are on the site, and delete the offers that have expired."""
    now = now_ms()
    brief = offers.c.expires_ms < now + UNATTENDED_MS, offers.c.in_lobby, offers.c.match_id.is_(None)
    if hosts := set(connection.scalars(select(offers.c.host).where(*brief))).intersection(present):
        renewal = update(offers).where(*brief, offers.c.host.in_(hosts))
        connection.execute(renewal, {"expires_ms": now + UNATTENDED_MS})
    _announce_all(connection, offers.c.expires_ms <= now)
    connection.execute(delete(offers).where(offers.c.expires_ms <= now))


def merge_offers(connection: Connection, guest: str, account: str) -> None:
    """Give the account the guest's offers and invitations, except those between the two."""
    _announce_all(connection, _involving(guest))
    for column in ("host", "invited"):
        connection.execute(update(offers).where(offers.c[column] == guest), {column: account})
    connection.execute(delete(offers).filter_by(host=account, invited=account))


def erase_offers(connection: Connection, player: str) -> None:
    _announce_all(connection, _involving(player))
    connection.execute(delete(offers).where(_involving(player)))


def _involving(player: str) -> ColumnElement[bool]:
    return (offers.c.host == player) | (offers.c.invited == player)


def _load(connection: Connection, *where: ColumnElement[bool]) -> list[Offer]:
    """Return the unexpired offers that meet the conditions, the newest first."""
    people = schema.players
    rows = connection.execute(
        select(offers, people.c.name, people.c.name_key)
        .join(people, people.c.id == offers.c.host)
        .where(offers.c.expires_ms > now_ms(), *where)
        .order_by(offers.c.created_ms.desc(), offers.c.id)
        .limit(_MOST_LISTED)
    ).all()
    hosts = select(schema.ratings).where(schema.ratings.c.player.in_({row.host for row in rows}))
    ratings = {(row.player, row.game): row.rating for row in connection.execute(hosts)}
    found = []
    for row in rows:
        start = cast(events.MatchStarted, events.from_record(row.start))
        rating = ratings.get((row.host, start.rules.game.name), Rating().rating) if row.name_key else None
        host = row.host, row.name, rating
        terms = Terms.read(row.terms)
        found.append(
            Offer(row.id, *host, row.invited, start, terms, row.in_lobby, row.created_ms, row.match_id)
        )
    return found


def _mark_taken(connection: Connection, offer: Offer, match_id: str) -> str:
    # Kept for a while, so that its link still leads the two to their table.
    taken = {"match_id": match_id, "expires_ms": now_ms() + LIFETIME_MS}
    connection.execute(update(offers).filter_by(id=offer.id), taken)
    _announce(connection, offer)
    return match_id


def _announce(connection: Connection, offer: Offer | Row[Any]) -> None:
    notify(connection, f"offer:{offer.id}", *(f"player:{who}" for who in (offer.host, offer.invited) if who))
    if offer.in_lobby:
        notify(connection, "lobby")


def _announce_all(connection: Connection, which: ColumnElement[bool]) -> None:
    for row in connection.execute(select(offers).where(which)).all():
        _announce(connection, row)
