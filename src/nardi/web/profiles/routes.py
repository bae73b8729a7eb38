"""A player's profile."""

from collections.abc import Mapping

from fastapi import APIRouter

from nardi.arena.accounts import players
from nardi.arena.accounts.roles import owners
from nardi.arena.chat.messages import has_muted
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.ratings.formula import Rating
from nardi.arena.ratings.repository import private_ratings, public_ratings
from nardi.arena.tournaments.listing import tournaments_won
from nardi.store.database import to_datetime
from nardi.web.accounts.cookies import PlayerDep
from nardi.web.profiles.schemas import ProfileResponse
from nardi.web.ratings.schemas import RatingResponse
from nardi.web.services import ServicesDep
from nardi.web.tournaments.views import tournament_summary_response

MOST_TROPHIES = 1000

router = APIRouter()


@router.get("/players/{player_id}")
def profile(player_id: str, viewer: PlayerDep, services: ServicesDep) -> ProfileResponse:
    with services.database.reading() as connection:
        player = players.find(connection, player_id)
        if player.is_erased:
            raise Refused(ErrorCode.NO_PLAYER)
        public = public_ratings(connection, player.id)
        return ProfileResponse(
            id=player.id,
            name=player.name,
            account=player.account,
            since=to_datetime(player.created_ms),
            winnings=player.winnings,
            muted=has_muted(connection, viewer, player.id),
            reportable=bool(owners(connection)),
            ratings=_by_game(private_ratings(connection, player.id) if viewer == player.id else public),
            public_ratings=_by_game(public),
            trophies=[
                tournament_summary_response(won)
                for won in tournaments_won(connection, player.id, MOST_TROPHIES)
            ],
        )


def _by_game(ratings: Mapping[str, Rating]) -> list[RatingResponse]:
    return [RatingResponse(game=game, **ratings[game]._asdict()) for game in sorted(ratings)]
