"""Offers to play: in the lobby, by a link, or to one invited player. `seating` turns one into a match."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from sqlalchemy import ColumnElement, Connection, Row, delete, exists, insert, select, update

from nardi.arena.chat.messages import has_muted
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import checked_id, new_id
from nardi.arena.matches.site_time import site_now
from nardi.arena.matches.terms import Terms
from nardi.arena.matchmaking.eligibility import require_eligible, require_opponent
from nardi.arena.ratings.formula import Rating
from nardi.rules import events
from nardi.store import schema
from nardi.store.database import DAY_MS, now_ms
from nardi.store.notices import notify
from nardi.store.schema import mutes, offers

MOST_OFFERS = 10
"""How many one player may have open."""
LIFETIME_MS = 7 * DAY_MS
UNATTENDED_MS = 120_000
"""An offer to play now leaves the lobby this long after its host has left the site."""
PRESENT_MS = 15_000
"""How long someone counts as present at an offer after their page has said so."""
_MOST_LISTED = 200

UNTAKEN = offers.c.match_id.is_(None)

_host, _invited, _taker = (schema.players.alias(name) for name in ("hosts", "invitees", "takers"))
_OFFERS_WITH_NAMES = select(
    offers,
    _host.c.name.label("host_name"),
    _host.c.password.is_not(None).label("host_has_account"),
    _invited.c.name.label("invited_name"),
    _taker.c.name.label("taker_name"),
    exists().where(mutes.c.player == offers.c.invited, mutes.c.muted == offers.c.host).label("muted"),
).select_from(
    offers.join(_host, _host.c.id == offers.c.host)
    .outerjoin(_invited, _invited.c.id == offers.c.invited)
    .outerjoin(_taker, _taker.c.id == offers.c.taker)
)


@dataclass(frozen=True)
class Offer:
    id: str
    host: str
    host_name: str | None
    host_rating: float | None
    """None for a guest."""
    host_present: bool
    invited: str | None
    invited_name: str | None
    taker: str | None
    """Who has asked for the seat while the host was away, or has got it."""
    taker_name: str | None
    taker_present: bool
    start: events.MatchStarted
    terms: Terms
    in_lobby: bool
    quick: bool
    """Its host waits for quick pairing."""
    declined: bool
    """The invited player has declined it, or has muted its host."""
    created_ms: int
    match_id: str | None

    @property
    def is_ready(self) -> bool:
        """Whether a match could start now without running the clock of a host who is elsewhere."""
        return self.host_present or not self.terms.is_timed


def in_the_lobby(connection: Connection) -> list[Offer]:
    return load(connection, UNTAKEN, offers.c.in_lobby)


def untaken_for(connection: Connection, player: str) -> list[Offer]:
    """Return the player's own offers, and the open ones that invite them or whose link they have used."""
    return [
        offer
        for offer in load(connection, UNTAKEN, _involving(player) | (offers.c.taker == player))
        if offer.host == player or not (offer.declined or offer.in_lobby)
    ]


def find(connection: Connection, offer_id: str) -> Offer:
    for offer in load(connection, offers.c.id == checked_id(offer_id, ErrorCode.OFFER_GONE)):
        return offer
    raise Refused(ErrorCode.OFFER_GONE)


def alike(start: events.MatchStarted, terms: Terms) -> ColumnElement[bool]:
    """Return the condition that an offer is of this game on these terms."""
    return offers.c.pairing_key == _pairing_key(start, terms)


def make(
    connection: Connection,
    host: str,
    start: events.MatchStarted,
    terms: Terms,
    *,
    in_lobby: bool,
    invited: str | None = None,
    offer_id: str | None = None,
) -> Offer:
    """Return a new offer, or the open one that it would repeat.

    Two links on the same terms may be meant for two friends, so only its `offer_id` makes a link a repeat.
    """
    terms.check(start.length)
    require_eligible(connection, host, start, terms)
    if invited == host:
        raise Refused(ErrorCode.OWN_OFFER)
    if invited:
        require_opponent(connection, invited)
        if has_muted(connection, invited, host):
            raise Refused(ErrorCode.CHALLENGES_MUTED)
        delete_where(connection, offers.c.host == host, offers.c.invited == invited, offers.c.declined)
    if offer_id and connection.scalar(select(exists().where(offers.c.id == offer_id))):
        return find(connection, offer_id)
    in_lobby = in_lobby and not invited
    mine = [offer for offer in load(connection, UNTAKEN, offers.c.host == host) if not offer.declined]
    for offer in mine if in_lobby or invited else ():
        if (offer.start, offer.terms, offer.in_lobby, offer.invited) == (start, terms, in_lobby, invited):
            return offer
    if len(mine) >= MOST_OFFERS:
        raise Refused(ErrorCode.TOO_MANY, f"a player may have {MOST_OFFERS} offers open")
    offer_id, now = offer_id or new_id(), site_now(connection)
    connection.execute(
        insert(offers).values(id=offer_id, host=host, invited=invited, in_lobby=in_lobby),
        {
            "start": events.to_record(start),
            "terms": terms.record(),
            "pairing_key": _pairing_key(start, terms),
            "created_ms": now_ms(),
            "host_seen_ms": now,
            "expires_ms": now + (UNATTENDED_MS if in_lobby and not terms.is_correspondence else LIFETIME_MS),
        },
    )
    offer = find(connection, offer_id)
    _announce(connection, offer)
    return offer


def withdraw(connection: Connection, offer_id: str, player: str | None) -> None:
    """Withdraw the player's own offer, decline one that invites them, or stop waiting for its seat."""
    offer = find(connection, offer_id)
    if player is None or player not in (offer.host, offer.invited, offer.taker):
        raise Refused(ErrorCode.NOT_YOUR_SEAT)
    if offer.match_id:
        raise Refused(ErrorCode.OFFER_GONE)
    if player == offer.host:
        note_absence(connection, offer, player)
        delete_where(connection, offers.c.id == offer.id)
    else:
        change(connection, offer, taker=None, declined=player == offer.invited)


def note_absence(connection: Connection, offer: Offer, player: str) -> None:
    """Note that the player no longer has this offer's page in view."""
    if player == offer.host:
        change(connection, offer, host_seen_ms=0)
    # Quick pairing asks for seats at other offers than the one whose page is open.
    asked = offers.c.in_lobby if offer.quick and player == offer.host else offers.c.id == offer.id
    for each in load(connection, UNTAKEN, offers.c.taker == player, asked):
        change(connection, each, taker_seen_ms=0)


def mark_taken(connection: Connection, offer: Offer, taker: str | None, match_id: str) -> None:
    # Kept for a while, so that its link still leads the two to their table.
    change(connection, offer, taker=taker, match_id=match_id, expires_ms=site_now(connection) + LIFETIME_MS)
    _announce(connection, offer)


def change(connection: Connection, offer: Offer, *, quietly: bool = False, **values: object) -> None:
    """Update an offer's columns. Unless `quietly`, tell those whom it concerns, but not the lobby."""
    connection.execute(update(offers).filter_by(id=offer.id), values)
    if not quietly:
        _announce(connection, offer, in_lobby_too=False)
        if taker := values.get("taker"):
            notify(connection, f"player:{taker}")


def delete_where(connection: Connection, *where: ColumnElement[bool]) -> None:
    _announce_all(connection, *where)
    connection.execute(delete(offers).where(*where))


def renew_and_expire(connection: Connection, present: Sequence[str]) -> None:
    """Extend the lobby offers of the players who are on the site, and delete the offers that have expired."""
    now = site_now(connection)
    brief = offers.c.expires_ms < now + UNATTENDED_MS, offers.c.in_lobby, UNTAKEN
    if hosts := set(connection.scalars(select(offers.c.host).where(*brief))).intersection(present):
        renewal = update(offers).where(*brief, offers.c.host.in_(hosts))
        connection.execute(renewal, {"expires_ms": now + UNATTENDED_MS})
    delete_where(connection, offers.c.expires_ms <= now)
    for row in connection.execute(select(offers).where(UNTAKEN, offers.c.pairing_key.is_(None))).all():
        key = _pairing_key(cast(events.MatchStarted, events.from_record(row.start)), Terms.read(row.terms))
        connection.execute(update(offers).filter_by(id=row.id), {"pairing_key": key})


def merge_offers(connection: Connection, guest: str, account: str) -> None:
    """Give the account the guest's offers and invitations, except those between the two."""
    _announce_all(connection, _involving(guest) | (offers.c.taker == guest))
    for column in ("host", "invited", "taker"):
        connection.execute(update(offers).where(offers.c[column] == guest), {column: account})
    connection.execute(delete(offers).filter_by(host=account, invited=account))
    connection.execute(update(offers).filter_by(host=account, taker=account), {"taker": None})


def erase_offers(connection: Connection, player: str) -> None:
    delete_where(connection, _involving(player))
    _announce_all(connection, offers.c.taker == player)
    connection.execute(update(offers).filter_by(taker=player), {"taker": None})


def load(connection: Connection, *where: ColumnElement[bool]) -> list[Offer]:
    """Return the unexpired offers that meet the conditions, the newest first."""
    now = site_now(connection)
    rows = connection.execute(
        _OFFERS_WITH_NAMES.where(offers.c.expires_ms > now, *where)
        .order_by(offers.c.created_ms.desc(), offers.c.id)
        .limit(_MOST_LISTED)
    ).all()
    if not rows:
        return []
    hosts = select(schema.ratings).where(schema.ratings.c.player.in_({row.host for row in rows}))
    ratings = {(row.player, row.game): row.rating for row in connection.execute(hosts)}
    return [_offer(row, ratings, now) for row in rows]


def _offer(row: Row[Any], ratings: dict[tuple[str, str], float], now: int) -> Offer:
    start = cast(events.MatchStarted, events.from_record(row.start))
    rating = ratings.get((row.host, start.rules.game.name), Rating().rating)
    taker_present = row.taker is not None and now - row.taker_seen_ms < PRESENT_MS
    # A friend who has used a link is worth waiting for; a stranger who has left the lobby is not.
    has_taker = taker_present or row.match_id or not row.in_lobby
    return Offer(
        id=row.id,
        host=row.host,
        host_name=row.host_name,
        host_rating=rating if row.host_has_account else None,
        host_present=now - row.host_seen_ms < PRESENT_MS,
        invited=row.invited,
        invited_name=row.invited_name,
        taker=row.taker if has_taker else None,
        taker_name=row.taker_name if has_taker else None,
        taker_present=taker_present,
        start=start,
        terms=Terms.read(row.terms),
        in_lobby=row.in_lobby,
        quick=row.quick,
        declined=row.match_id is None and bool(row.declined or row.muted),
        created_ms=row.created_ms,
        match_id=row.match_id,
    )


def _pairing_key(start: events.MatchStarted, terms: Terms) -> str:
    text = json.dumps([events.to_record(start), terms.record()], sort_keys=True)
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def _involving(player: str) -> ColumnElement[bool]:
    return (offers.c.host == player) | (offers.c.invited == player)


def _announce(connection: Connection, offer: Offer | Row[Any], *, in_lobby_too: bool = True) -> None:
    people = (offer.host, offer.invited, offer.taker)
    notify(connection, f"offer:{offer.id}", *(f"player:{who}" for who in people if who))
    if offer.in_lobby and in_lobby_too:
        notify(connection, "lobby")


def _announce_all(connection: Connection, *where: ColumnElement[bool]) -> None:
    for row in connection.execute(select(offers).where(*where)).all():
        _announce(connection, row)
