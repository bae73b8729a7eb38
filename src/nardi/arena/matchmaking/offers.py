"""How two people come to one table: open offers, invitations, quick pairing and rematches."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from nardi.arena.accounts import players
from nardi.arena.coins import ledger as coins
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import checked, new_id
from nardi.arena.live.commits import admit
from nardi.arena.matches import service as keeping
from nardi.arena.matches.clock import DAY_MS
from nardi.arena.matches.repository import Seat
from nardi.arena.matches.terms import Terms
from nardi.arena.ratings import repository as ratings
from nardi.rules import events, referee
from nardi.rules.sides import BySide
from nardi.store import schema
from nardi.store.database import now_ms
from nardi.store.notices import notify
from nardi.store.schema import offers

MOST_OFFERS = 10
"""Open, for each player."""
LIFETIME_MS = 7 * DAY_MS
UNATTENDED_MS = 120_000
"""An offer to play now leaves the lobby this long after its host has left the site."""
FIRST_GAP, GAP_A_SECOND = 100, 10
"""Quick pairing takes this difference of ratings at once, and more as an offer waits."""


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


def matching(connection: Connection, *where: ColumnElement[bool], limit: int = 200) -> list[Offer]:
    """The newest first."""
    people = schema.players
    rows = connection.execute(
        select(offers, people.c.name, people.c.name_key)
        .join(people, people.c.id == offers.c.host)
        .where(offers.c.expires_ms > now_ms(), *where)
        .order_by(offers.c.created_ms.desc(), offers.c.id)
        .limit(limit)
    ).all()
    hosts = select(schema.ratings).where(schema.ratings.c.player.in_({row.host for row in rows}))
    rated = {(row.player, row.game): row.rating for row in connection.execute(hosts)}
    found = []
    for row in rows:
        start = cast(events.MatchStarted, events.from_record(row.start))
        rating = (
            rated.get((row.host, start.rules.game.name), ratings.Rating().rating) if row.name_key else None
        )
        terms = Terms.read(row.terms)
        found.append(
            Offer(
                row.id,
                row.host,
                row.name,
                rating,
                row.invited,
                start,
                terms,
                row.in_lobby,
                row.created_ms,
                row.match_id,
            )
        )
    return found


def still_open(connection: Connection, which: ColumnElement[bool]) -> list[Offer]:
    return matching(connection, offers.c.match_id.is_(None), which)


def find(connection: Connection, offer_id: str) -> Offer:
    for offer in matching(connection, offers.c.id == checked(offer_id, ErrorCode.OFFER_GONE)):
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
    _qualify(connection, host, start, terms)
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
    return _announced(connection, find(connection, offer_id))


def accept(connection: Connection, offer_id: str, player: str) -> str:
    """The match's id. Accepting again gives the same one."""
    offer = find(connection, offer_id)
    if offer.match_id and player in keeping.read(connection, offer.match_id).players:
        return offer.match_id
    if offer.match_id or (offer.invited and player not in (offer.invited, offer.host)):
        raise Refused(ErrorCode.OFFER_GONE)
    if player == offer.host:
        raise Refused(ErrorCode.OWN_OFFER)
    _qualify(connection, player, offer.start, offer.terms)
    if not _can_pay(connection, offer.host, offer.start, offer.terms):
        raise Refused(ErrorCode.OFFER_GONE, "the host no longer has the coins for this table")
    pair = secrets.SystemRandom().sample([offer.host, player], 2)
    return _taken(connection, offer, _seat(connection, pair, offer.start, offer.terms))


def fill_with_computer(connection: Connection, offer_id: str, host: str, level: str) -> str:
    """The same rules, as a friendly game with no clock, rating or coins."""
    offer = find(connection, offer_id)
    if offer.host != host:
        raise Refused(ErrorCode.NOT_YOUR_SEAT)
    if offer.match_id:
        return offer.match_id
    seats = BySide(players.seat_for(connection, host, offer.start.rules.game.name), Seat(level=level))
    table = keeping.open_table(connection, offer.start, seats, Terms(listed=offer.terms.listed))
    return _taken(connection, offer, table.id)


def withdraw(connection: Connection, offer_id: str, player: str | None) -> None:
    """By its host, or declined by the one whom it invites."""
    offer = find(connection, offer_id)
    if player is None or player not in (offer.host, offer.invited):
        raise Refused(ErrorCode.NOT_YOUR_SEAT)
    if offer.match_id:
        raise Refused(ErrorCode.OFFER_GONE)
    _remove(connection, offer)


def pair(connection: Connection, player: str, start: events.MatchStarted, terms: Terms) -> Offer:
    """Take the like offer whose host is nearest in rating, or else wait with one's own."""
    terms.check(start.length)
    _qualify(connection, player, start, terms)
    rating = ratings.rating_of(connection, player, start.rules.game.name).rating

    def gap(offer: Offer) -> float:
        return abs((offer.host_rating or ratings.Rating().rating) - rating)

    like = [o for o in still_open(connection, offers.c.in_lobby) if (o.start, o.terms) == (start, terms)]
    mine = next((offer for offer in like if offer.host == player), None)
    for offer in sorted(like, key=lambda offer: (gap(offer), offer.created_ms)):
        waited = (now_ms() - min(offer.created_ms, (mine or offer).created_ms)) / 1000
        near = gap(offer) <= FIRST_GAP + GAP_A_SECOND * waited
        if offer.host != player and near and _can_pay(connection, offer.host, start, terms):
            if mine:
                _remove(connection, mine)
            accept(connection, offer.id, player)
            return find(connection, offer.id)
    return mine or make(connection, player, start, terms, in_lobby=True)


def pair_again(connection: Connection, offer_id: str, host: str | None) -> Offer:
    """Look once more for one who waits with this offer, unless it has been taken meanwhile."""
    offer = find(connection, offer_id)
    if offer.host != host or not offer.in_lobby:
        raise Refused(ErrorCode.NOT_YOUR_SEAT)
    return offer if offer.match_id else pair(connection, offer.host, offer.start, offer.terms)


def rematch(connection: Connection, match_id: str, player: str) -> str | None:
    """The new match's id. Between two people there is none until both have asked; they then change sides."""
    table = keeping.read(connection, match_id)
    admit(table, player)
    if not (sides := table.sides_of(player)):
        raise Refused(ErrorCode.NOT_YOUR_SEAT)
    start = referee.start_match(table.state.rules, table.state.length)
    if not table.terms.online:
        return keeping.open_table(connection, start, table.seats, table.terms).id
    if table.terms.tournament:
        raise Refused(ErrorCode.NO_REMATCH)
    if not table.state.outcome:
        raise Refused(ErrorCode.MATCH_NOT_OVER)
    if table.live.rematch or table.live.rematch_offered_by in sides:
        return table.live.rematch
    _qualify(connection, player, start, table.terms)
    for each in table.players:
        coins.top_up(connection, each)
    coins.require_escrow(connection, table, sides[0])
    if table.live.rematch_offered_by is None:
        keeping.commit(connection, table.amended(rematch_offered_by=sides[0]))
        return None
    again = _seat(connection, table.players[::-1], start, table.terms)
    keeping.commit(connection, table.amended(rematch_offered_by=None, rematch=again))
    return again


def decline_rematch(connection: Connection, match_id: str, player: str | None) -> None:
    """Or take back one's own offer."""
    table = keeping.read(connection, match_id)
    admit(table, player)
    if not table.sides_of(player):
        raise Refused(ErrorCode.NOT_YOUR_SEAT)
    if table.live.rematch_offered_by:
        keeping.commit(connection, table.amended(rematch_offered_by=None))


def renew_and_sweep(connection: Connection, present: Sequence[str]) -> None:
    """Keep the offers of the players who are on the site, and drop those that have run out."""
    now = now_ms()
    brief = offers.c.expires_ms < now + UNATTENDED_MS, offers.c.in_lobby, offers.c.match_id.is_(None)
    if hosts := set(connection.scalars(select(offers.c.host).where(*brief))).intersection(present):
        renewal = update(offers).where(*brief, offers.c.host.in_(hosts))
        connection.execute(renewal, {"expires_ms": now + UNATTENDED_MS})
    expired = offers.c.expires_ms <= now
    for row in connection.execute(select(offers).where(expired)).all():
        notify(connection, "lobby", f"offer:{row.id}", f"player:{row.host}", f"player:{row.invited}")
    connection.execute(delete(offers).where(expired))


def _qualify(connection: Connection, player: str, start: events.MatchStarted, terms: Terms) -> None:
    if terms.rated:
        players.require_account(connection, player)
    if terms.room:
        if players.find(connection, player).winnings < coins.hall_named(terms.room).opens_at:
            raise Refused(ErrorCode.ROOM_LOCKED)
        coins.top_up(connection, player)
        if not _can_pay(connection, player, start, terms):
            raise Refused(ErrorCode.NOT_ENOUGH_COINS)


def _can_pay(connection: Connection, player: str, start: events.MatchStarted, terms: Terms) -> bool:
    return coins.balance(connection, player) >= terms.stake * (start.rules.limit or 0)


def _seat(connection: Connection, pair: Sequence[str], start: events.MatchStarted, terms: Terms) -> str:
    if terms.rated:
        for player in pair:
            players.require_account(connection, player)
    seats = BySide(*(players.seat_for(connection, player, start.rules.game.name) for player in pair))
    return keeping.open_table(connection, start, seats, terms).id


def _taken(connection: Connection, offer: Offer, match_id: str) -> str:
    # Kept for a while, so that its link still leads the two to their table.
    taken = {"match_id": match_id, "expires_ms": now_ms() + LIFETIME_MS}
    connection.execute(update(offers).filter_by(id=offer.id), taken)
    _announced(connection, offer)
    return match_id


def _remove(connection: Connection, offer: Offer) -> None:
    connection.execute(delete(offers).filter_by(id=offer.id))
    _announced(connection, offer)


def _announced(connection: Connection, offer: Offer) -> Offer:
    notify(connection, f"offer:{offer.id}", *(f"player:{who}" for who in (offer.host, offer.invited) if who))
    if offer.in_lobby:
        notify(connection, "lobby")
    return offer
