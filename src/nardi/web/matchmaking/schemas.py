"""Offers to play."""

from typing import Literal

from pydantic import Field

from nardi.arena.coins.rooms import DEFAULT_LIMIT, room_named
from nardi.arena.matches.terms import Terms
from nardi.rules import events, referee
from nardi.rules.presets import rule_set
from nardi.web.board.schemas import RulesRequest, RulesResponse
from nardi.web.matches.schemas import ClockRequest, TermsResponse
from nardi.web.schemas import RequestModel, ResponseModel


class PairingRequest(RulesRequest):
    length: int | None = None
    """The points to play to; null for money play."""
    kind: Literal["friendly", "casual", "rated"] = "casual"
    """`friendly` allows hints and take-backs. `rated` needs a length, a clock and two accounts."""
    room: str | None = None
    """Play for this room's stake: `casual` money play with a clock. The option `limit` is 8 unless given."""
    clock: ClockRequest | None = ClockRequest()

    def start_and_terms(self) -> tuple[events.MatchStarted, Terms]:
        rules = self.rule_set()
        terms = Terms(
            online=True,
            friendly=self.kind == "friendly",
            rated=self.kind == "rated",
            listed=True,
            clock=self.clock.time_control() if self.clock else None,
            room=self.room,
            stake=0 if self.room is None else room_named(self.room).stake,
        )
        terms.check(self.length)
        if terms.stake and rules.limit is None:
            rules = rule_set(rules, limit=DEFAULT_LIMIT)
        return referee.start_match(rules, self.length), terms


class NewOfferRequest(PairingRequest):
    in_lobby: bool = True
    """False for an invitation, which only its link leads to."""
    listed: bool | None = None
    """Whether anyone may watch; by default, as `in_lobby`."""
    invited: str | None = None
    """The one player who may accept. They see it among their `invitations`; it is not in the lobby."""


class ComputerRequest(RequestModel):
    level: str = Field(max_length=40)


class OfferResponse(ResponseModel):
    """All that one should know before sitting down."""

    id: str
    host: str
    host_name: str | None
    host_rating: float | None
    """Null for a guest."""
    host_present: bool
    """Whether the host has the offer's page in view. A timed match starts only while both have."""
    invited: str | None
    invited_name: str | None
    taker: str | None
    """Who has asked for the seat while the host was away, or has got it."""
    taker_name: str | None
    taker_present: bool
    rules: RulesResponse
    length: int | None
    terms: TermsResponse
    escrow: int
    """The coins that each puts up for a game."""
    in_lobby: bool
    quick: bool
    """Its host waits for quick pairing."""
    declined: bool
    match: str | None
    """The id of the match, once the offer has been accepted."""


class InvitationResponse(OfferResponse):
    url: str | None
    """`/join/{id}` by an address that another device can use; null where the server lets none in."""
    qr: str | None
    """The path of that address as a QR code, in SVG."""


class AgreementResponse(ResponseModel):
    id: str | None
    """The match's id; null while the opponent has yet to agree, or to come."""
