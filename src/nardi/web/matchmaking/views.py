"""Builds the responses about offers."""

from nardi.arena.matchmaking.offers import Offer
from nardi.web.board.views import rules_response
from nardi.web.matches.views import terms_response
from nardi.web.matchmaking.schemas import InvitationResponse, OfferResponse


def offer_response(offer: Offer) -> OfferResponse:
    return OfferResponse(
        id=offer.id,
        host=offer.host,
        host_name=offer.host_name,
        host_rating=offer.host_rating,
        host_present=offer.host_present,
        invited=offer.invited,
        invited_name=offer.invited_name,
        taker=offer.taker,
        taker_name=offer.taker_name,
        taker_present=offer.taker_present,
        rules=rules_response(offer.start.rules),
        length=offer.start.length,
        terms=terms_response(offer.terms),
        escrow=offer.terms.escrow(offer.start.rules),
        in_lobby=offer.in_lobby,
        quick=offer.quick,
        declined=offer.declined,
        match=offer.match_id,
    )


def invitation_response(offer: Offer, site_url: str | None) -> InvitationResponse:
    return InvitationResponse(
        **dict(offer_response(offer)),
        url=site_url and f"{site_url}/join/{offer.id}",
        qr=site_url and f"/api/offers/{offer.id}/qr.svg",
    )
