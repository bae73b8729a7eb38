"""Pairs a player with the nearest in rating who offers the same game on the same terms."""

from sqlalchemy import Connection

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches.terms import Terms
from nardi.arena.matchmaking import offers
from nardi.arena.matchmaking.eligibility import can_pay, require_eligible
from nardi.arena.matchmaking.offers import Offer
from nardi.arena.ratings.formula import Rating
from nardi.arena.ratings.repository import rating_of
from nardi.rules import events
from nardi.store.database import now_ms

FIRST_GAP, GAP_A_SECOND = 100, 10
"""The difference of ratings that is accepted at once, and how fast that grows while an offer waits."""


def pair(connection: Connection, player: str, start: events.MatchStarted, terms: Terms) -> Offer:
    """Accept the best fitting offer and return it, or else return the player's own, to wait with."""
    terms.check(start.length)
    require_eligible(connection, player, start, terms)
    rating = rating_of(connection, player, start.rules.game.name).rating

    def gap(offer: Offer) -> float:
        return abs((offer.host_rating or Rating().rating) - rating)

    alike = [
        offer for offer in offers.in_the_lobby(connection) if (offer.start, offer.terms) == (start, terms)
    ]
    mine = next((offer for offer in alike if offer.host == player), None)
    for offer in sorted(alike, key=lambda offer: (gap(offer), offer.created_ms)):
        waited = (now_ms() - min(offer.created_ms, (mine or offer).created_ms)) / 1000
        near = gap(offer) <= FIRST_GAP + GAP_A_SECOND * waited
        if offer.host != player and near and can_pay(connection, offer.host, start, terms):
            if mine:
                offers.withdraw(connection, mine.id, player)
            offers.accept(connection, offer.id, player)
            return offers.find(connection, offer.id)
    return mine or offers.make(connection, player, start, terms, in_lobby=True)


def pair_again(connection: Connection, offer_id: str, host: str | None) -> Offer:
    """Search once more for a host who waits with this offer, unless it has been accepted meanwhile."""
    offer = offers.find(connection, offer_id)
    if offer.host != host or not offer.in_lobby:
        raise Refused(ErrorCode.NOT_YOUR_SEAT)
    return offer if offer.match_id else pair(connection, offer.host, offer.start, offer.terms)
