"""A player's profile."""

from fastapi import APIRouter

from nardi.arena.accounts import players
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.ratings.repository import ratings_of
from nardi.arena.tournaments.listing import tournaments_won
from nardi.store.database import to_datetime
from nardi.web.profiles.schemas import ProfileResponse
from nardi.web.ratings.schemas import RatingResponse
from nardi.web.services import ServicesDep
from nardi.web.tournaments.views import tournament_summary_response

MOST_TROPHIES = 1000

router = APIRouter()


@router.get("/players/{player_id}")
def profile(player_id: str, services: ServicesDep) -> ProfileResponse:
    with services.database.reading() as connection:
        player = players.find(connection, player_id)
        if player.is_erased:
            raise Refused(ErrorCode.NO_PLAYER)
        return ProfileResponse(
            id=player.id,
            name=player.name,
            account=player.account,
            since=to_datetime(player.created_ms),
            winnings=player.winnings,
            ratings=[RatingResponse.model_validate(row) for row in ratings_of(connection, player.id)],
            trophies=[
                tournament_summary_response(won)
                for won in tournaments_won(connection, player.id, MOST_TROPHIES)
            ],
        )
