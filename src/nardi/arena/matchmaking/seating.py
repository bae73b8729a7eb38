"""Seats people at new matches.

A timed match starts only while both players are present. Whoever comes to an offer first waits there, and
the other is told on every page.
"""

import secrets
from collections.abc import Sequence

from sqlalchemy import Connection, exists, select

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches.seats import Seat
from nardi.arena.matches.service import create_match, seat_for
from nardi.arena.matches.site_time import site_now
from nardi.arena.matches.terms import Terms
from nardi.arena.matchmaking import offers
from nardi.arena.matchmaking.eligibility import can_pay, require_eligible, require_opponent
from nardi.arena.matchmaking.offers import UNTAKEN, Offer
from nardi.rules import events
from nardi.rules.sides import BySide
from nardi.store import schema


def accept(connection: Connection, offer_id: str, player: str) -> str | None:
    """Seat the player opposite the host, and return the match's id. Accepting again returns the same id.

    Return None where the player must wait for the host, and must go on accepting to count as present.
    """
    offer = offers.find(connection, offer_id)
    if offer.match_id and player in (offer.host, offer.taker):
        return offer.match_id
    if offer.match_id or offer.declined or (offer.invited and player not in (offer.invited, offer.host)):
        raise Refused(ErrorCode.OFFER_GONE)
    if player == offer.host:
        raise Refused(ErrorCode.OWN_OFFER)
    require_eligible(connection, player, offer.start, offer.terms)
    if not can_pay(connection, offer.host, offer.start, offer.terms):
        raise Refused(ErrorCode.OPPONENT_LACKS_COINS)
    if offer.is_ready:
        return _take(connection, offer, player)
    if offer.taker == player or not offer.taker_present:
        now = site_now(connection)
        offers.change(connection, offer, quietly=offer.taker_present, taker=player, taker_seen_ms=now)
    return None


def attend(connection: Connection, offer_id: str, host: str | None) -> Offer:
    """Note that the host is present, start the match if someone waits for the seat, and return the offer."""
    offer = offers.find(connection, offer_id)
    if offer.host != host:
        raise Refused(ErrorCode.NOT_YOUR_SEAT)
    if offer.match_id or offer.declined:
        return offer
    if offer.taker and offer.taker_present and can_pay(connection, offer.taker, offer.start, offer.terms):
        require_eligible(connection, offer.host, offer.start, offer.terms)
        _take(connection, offer, offer.taker)
    else:
        offers.change(connection, offer, quietly=offer.host_present, host_seen_ms=site_now(connection))
    return offers.find(connection, offer.id)


def fill_with_computer(connection: Connection, offer_id: str, host: str, level: str) -> str:
    """Start a friendly match against the computer by the offer's rules, and return its id."""
    offer = offers.find(connection, offer_id)
    if offer.host != host:
        raise Refused(ErrorCode.NOT_YOUR_SEAT)
    if offer.match_id:
        return offer.match_id
    seats = BySide(seat_for(connection, host, offer.start.rules.game.name), Seat(level=level))
    match = create_match(connection, offer.start, seats, Terms(listed=offer.terms.listed))
    offers.mark_taken(connection, offer, None, match.id)
    stop_waiting(connection, match.players, match.terms)
    return match.id


def seat_pair(connection: Connection, pair: Sequence[str], start: events.MatchStarted, terms: Terms) -> str:
    """Create a match with the first of the pair as White, and return its id."""
    match_id = _create_for_pair(connection, pair, start, terms)
    stop_waiting(connection, pair, terms)
    return match_id


def seat_at_device(
    connection: Connection,
    start: events.MatchStarted,
    seats: BySide[Seat],
    terms: Terms,
    match_id: str | None,
) -> str:
    """Create a match at one device and return its id. Given the id of one that exists, create nothing."""
    if match_id and connection.scalar(select(exists().where(schema.matches.c.id == match_id))):
        return match_id
    match = create_match(connection, start, seats, terms, match_id)
    stop_waiting(connection, match.players[:1], terms)
    return match.id


def stop_waiting(connection: Connection, players: Sequence[str], terms: Terms) -> None:
    """End the waiting of players who have just sat down at a table with these terms.

    Their quick pairings to play now are withdrawn, and at a timed table so are all such lobby offers.
    """
    columns = schema.offers.c
    for offer in offers.load(connection, UNTAKEN, columns.host.in_(players) | columns.taker.in_(players)):
        if offer.taker in players:
            offers.change(connection, offer, taker_seen_ms=0)
        if offer.host in players:
            if offer.in_lobby and not offer.terms.is_correspondence and (offer.quick or terms.is_timed):
                offers.delete_where(connection, columns.id == offer.id)
            elif offer.host_present:
                offers.change(connection, offer, host_seen_ms=0)


def _take(connection: Connection, offer: Offer, taker: str) -> str:
    pair = secrets.SystemRandom().sample([offer.host, taker], 2)
    match_id = _create_for_pair(connection, pair, offer.start, offer.terms)
    offers.mark_taken(connection, offer, taker, match_id)
    # The taker's own quick pairing has found what it was for, so its page too leads to this match.
    own = schema.offers.c.host == taker, schema.offers.c.quick, offers.alike(offer.start, offer.terms)
    for each in offers.load(connection, UNTAKEN, *own):
        offers.mark_taken(connection, each, offer.host, match_id)
    stop_waiting(connection, pair, offer.terms)
    return match_id


def _create_for_pair(
    connection: Connection, pair: Sequence[str], start: events.MatchStarted, terms: Terms
) -> str:
    for player in pair:
        require_opponent(connection, player, rated=terms.rated)
    seats = BySide(*(seat_for(connection, player, start.rules.game.name) for player in pair))
    return create_match(connection, start, seats, terms).id
