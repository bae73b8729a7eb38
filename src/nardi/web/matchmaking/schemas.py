"""The lobby, and offers to play."""

from typing import Literal

from pydantic import Field

from nardi.web.matches.schemas import RulesOrder, Summary
from nardi.web.schemas import Order, Reply, Rules, Terms
from nardi.web.tournaments.schemas import ClockOrder, Heading


class NewOffer(RulesOrder):
    length: int | None = None
    """The points to play to; null for money play."""
    kind: Literal["friendly", "casual", "rated"] = "casual"
    """`friendly` allows hints and take-backs. `rated` needs a length, a clock and two accounts."""
    room: str | None = None
    """Play for this room's stake: `casual` money play with a clock. The option `limit` is 8 unless given."""
    clock: ClockOrder | None = ClockOrder()


class NewInvitation(NewOffer):
    in_lobby: bool = True
    """False for an invitation, which only its link leads to."""
    listed: bool | None = None
    """Whether anyone may watch; by default, as `in_lobby`."""
    invited: str | None = None
    """The one player who may accept. They see it among their `invitations`; it is not in the lobby."""


class Computer(Order):
    level: str = Field(max_length=40)


class Offer(Reply):
    """All that one should know before sitting down."""

    id: str
    host: str
    host_name: str | None
    host_rating: float | None
    """Null for a guest."""
    invited: str | None
    rules: Rules
    length: int | None
    terms: Terms
    escrow: int
    """The coins that each puts up for a game."""
    in_lobby: bool
    match: str | None
    """Once it has been taken: where the two play."""


class Invitation(Offer):
    url: str | None
    """`/join/{id}` by an address that another device can use; null where the server lets none in."""
    qr: str | None
    """The path of that address as a QR code, in SVG."""


class Room(Reply):
    name: str
    stake: int
    opens_at: int
    """The `winnings` that it takes."""


class Lobby(Reply):
    """The same for everyone. Each list has the newest first."""

    offers: list[Offer]
    """Up to 200."""
    tables: list[Summary]
    """Up to 50 matches that can be watched now. A move alone does not make the socket send."""
    tournaments: list[Heading]
    """Up to 50 that are registering or running."""
    rooms: list[Room]
