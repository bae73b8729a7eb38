"""Pairs a player with the nearest in rating who offers the same game on the same terms."""

from sqlalchemy import Connection, func, select

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches.site_time import site_now
from nardi.arena.matches.terms import Terms
from nardi.arena.matchmaking import offers, seating
from nardi.arena.matchmaking.eligibility import can_pay, require_eligible
from nardi.arena.matchmaking.offers import UNTAKEN, Offer
from nardi.arena.ratings.formula import Rating
from nardi.arena.ratings.repository import rating_of
from nardi.rules import events
from nardi.store import schema
from nardi.store.database import now_ms

FIRST_GAP, GAP_A_SECOND = 100, 10
"""The difference of ratings that is accepted at once, and how fast that grows while an offer waits."""
REPEAT_MS = 15_000
"""Where the match is not timed, asking again within this time is the same request."""
MOST_ASKED = 3
"""How many absent hosts are told that someone waits for them."""
_MOST_CANDIDATES = 20

_OFFER = schema.offers.c


def pair(connection: Connection, player: str, start: events.MatchStarted, terms: Terms) -> Offer:
    """Accept the best fitting offer and return it, or else return the player's own, to wait with.

    A player who has just been paired on these terms is given that offer again.
    """
    terms.check(start.length)
    return _just_taken(connection, player, start, terms) or _search(connection, player, start, terms)


def pair_again(connection: Connection, offer_id: str, host: str | None) -> Offer:
    """Search once more for a host who waits with this offer, unless it has been accepted meanwhile."""
    offer = seating.attend(connection, offer_id, host)
    if not offer.in_lobby:
        raise Refused(ErrorCode.NOT_YOUR_SEAT)
    return offer if offer.match_id else _search(connection, offer.host, offer.start, offer.terms)


def _search(connection: Connection, player: str, start: events.MatchStarted, terms: Terms) -> Offer:
    require_eligible(connection, player, start, terms)
    own = offers.load(connection, UNTAKEN, _OFFER.host == player, _OFFER.in_lobby, offers.alike(start, terms))
    if own and not own[0].quick:
        offers.change(connection, own[0], quick=True)
    absent: list[Offer] = []
    for offer in _candidates(connection, player, start, terms, own[0].created_ms if own else now_ms()):
        if can_pay(connection, offer.host, start, terms):
            if offer.is_ready:
                seating.accept(connection, offer.id, player)
                return offers.find(connection, offer.id)
            if offer.taker in (None, player):
                absent.append(offer)
    mine = own[0] if own else offers.make(connection, player, start, terms, in_lobby=True)
    if not own:
        offers.change(connection, mine, quick=True)
    for offer in absent[:MOST_ASKED]:
        seating.accept(connection, offer.id, player)
    return offers.find(connection, mine.id)


def _candidates(
    connection: Connection, player: str, start: events.MatchStarted, terms: Terms, since_ms: int
) -> list[Offer]:
    """Return others' offers that are near enough in rating: those that can start now first, then by gap."""
    game, ratings, now = start.rules.game.name, schema.ratings, site_now(connection)
    rating = rating_of(connection, player, game).rating
    gap = func.abs(func.coalesce(ratings.c.rating, Rating().rating) - rating)
    # The allowed gap grows with whichever of the two has waited longer.
    wait_ms = (gap - FIRST_GAP) * (1000 / GAP_A_SECOND)
    near = (wait_ms <= max(now_ms() - since_ms, 0)) | (wait_ms <= now_ms() - _OFFER.created_ms)
    absent_last = [_OFFER.host_seen_ms <= now - offers.PRESENT_MS] if terms.is_timed else []
    best = connection.scalars(
        select(_OFFER.id)
        .outerjoin(ratings, (ratings.c.player == _OFFER.host) & (ratings.c.game == game))
        .where(offers.alike(start, terms), UNTAKEN, _OFFER.in_lobby, _OFFER.expires_ms > now)
        .where(_OFFER.host != player, near)
        .order_by(*absent_last, gap, _OFFER.created_ms)
        .limit(_MOST_CANDIDATES)
    ).all()
    return sorted(offers.load(connection, _OFFER.id.in_(best)), key=lambda offer: best.index(offer.id))


def _just_taken(
    connection: Connection, player: str, start: events.MatchStarted, terms: Terms
) -> Offer | None:
    """Return the lobby offer on these terms that has seated the player, if its match is timed or new."""
    finished = select(schema.matches.c.finished).where(schema.matches.c.id == _OFFER.match_id)
    seated = [(_OFFER.host == player) | (_OFFER.taker == player), ~finished.scalar_subquery()]
    if not terms.is_timed:
        seated.append(_OFFER.expires_ms > site_now(connection) + offers.LIFETIME_MS - REPEAT_MS)
    return next(iter(offers.load(connection, offers.alike(start, terms), _OFFER.in_lobby, *seated)), None)
