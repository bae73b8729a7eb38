"""The lobby."""

from nardi.web.coins.schemas import CoinRoomResponse
from nardi.web.matches.schemas import MatchSummaryResponse
from nardi.web.matchmaking.schemas import OfferResponse
from nardi.web.schemas import ResponseModel
from nardi.web.tournaments.schemas import TournamentSummaryResponse


class LobbyResponse(ResponseModel):
    """The same for everyone. Each list has the newest first."""

    offers: list[OfferResponse]
    """Up to 200."""
    tables: list[MatchSummaryResponse]
    """Up to 50 matches that can be watched now. A move alone does not make the socket send."""
    tournaments: list[TournamentSummaryResponse]
    """Up to 50 that are registering or running."""
    rooms: list[CoinRoomResponse]
