"""Tournaments and club nights. An entrant is known by its `number`."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from nardi.arena.tournaments.pairings import Bracket, How, Slot
from nardi.arena.tournaments.tournament import Seeding, TournamentStatus
from nardi.web.board.schemas import RulesRequest, RulesResponse
from nardi.web.matches.schemas import ClockRequest, TimeControlResponse
from nardi.web.schemas import RequestModel, ResponseModel


class NewTournamentRequest(RulesRequest):
    title: str = Field(max_length=400)
    """1 to 80 characters."""
    system: str = "knockout"
    lengths: list[int] = Field(default=[5], min_length=1, max_length=31)
    """The match length of each round; the last holds for the rest."""
    final_length: int | None = None
    """The match length of the last round, however many there turn out to be."""
    consolation_length: int | None = None
    """Gives a knockout a consolation, for those who lose their first match."""
    seeding: Seeding = "rating"
    """`entry` is the order of entering."""
    rated: bool = False
    club_night: bool = False
    """On real boards: the director adds names and enters results, and no table opens."""
    clock: ClockRequest = ClockRequest()
    no_show_minutes: int = Field(default=5, ge=1, le=10_080)


class EntrantNamesRequest(RequestModel):
    names: list[str]
    """Up to 40 characters each. Blank ones are skipped."""


class ResultRequest(RequestModel):
    winner: int
    score: list[Annotated[int, Field(ge=0, le=10_000)]] | None = Field(
        default=None, min_length=2, max_length=2
    )
    """The points of `first`, then those of `second`."""
    discard_later: bool = False
    """Go ahead though later results would be discarded, which is otherwise refused with `later_results`."""


class TournamentSummaryResponse(ResponseModel):
    id: str
    title: str
    status: TournamentStatus
    system: str
    game: str
    club_night: bool
    entered: int
    updated: datetime


class TournamentListResponse(ResponseModel):
    tournaments: list[TournamentSummaryResponse]
    more: bool


class EntrantResponse(ResponseModel):
    number: int
    player: str | None
    """Null for one who was added by name."""
    name: str | None
    """Null for a player who has since deleted their data."""
    seed: int | None
    withdrawn: bool


class PairingResultResponse(ResponseModel):
    winner: int | None
    """Null where both have withdrawn."""
    score: tuple[int, int] | None
    how: How


class PairingResponse(ResponseModel):
    """In a knockout, the winners of places 2n-1 and 2n meet in place n of the next round."""

    key: str
    bracket: Bracket
    round: int
    place: int
    length: int
    first: Slot
    """Plays White."""
    second: Slot
    winner: Slot
    match: str | None
    live_score: tuple[int, int] | None
    """Null unless its match is being played."""
    result: PairingResultResponse | None


class StandingResponse(ResponseModel):
    rank: int
    """One more than the number of entrants who are ahead."""
    placed: bool
    """False for one who has no place, having taken no part or left a round robin early. They come last."""
    entrant: int
    wins: int
    losses: int
    points_for: int
    points_against: int


class TournamentResponse(TournamentSummaryResponse):
    """The same for everyone."""

    director: str
    director_name: str | None
    rules: RulesResponse
    lengths: list[int]
    final_length: int | None
    consolation_length: int | None
    seeding: Seeding
    rated: bool
    clock: TimeControlResponse | None
    """Its `arrival_seconds` is the wait for a no-show."""
    entrants: list[EntrantResponse]
    pairings: list[PairingResponse]
    """The whole draw, later rounds too, by bracket, round and place. Empty until the start."""
    standings: list[StandingResponse]
    champion: int | None
    """Null until the end, and where nobody has earned the title."""
    consolation_winner: int | None
