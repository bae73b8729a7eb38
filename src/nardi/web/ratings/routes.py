"""Rating histories and leaderboards."""

from fastapi import APIRouter

from nardi.arena.accounts import players
from nardi.arena.ratings.repository import leaderboard, private_history, public_history
from nardi.rules.presets import rule_set
from nardi.store.database import to_datetime
from nardi.web.accounts.cookies import PlayerDep
from nardi.web.limits import PAGE_SIZE, Offset
from nardi.web.ratings.schemas import LeaderboardResponse, RankedPlayerResponse, RatingPointResponse
from nardi.web.services import ServicesDep

GRAPH_POINTS = 1000

router = APIRouter()


@router.get("/players/{player_id}/ratings/{game}")
def rating_graph(
    player_id: str, game: str, viewer: PlayerDep, services: ServicesDep
) -> list[RatingPointResponse]:
    """List a player's last 1,000 rated matches, oldest first. Private ones count only in my own."""
    with services.database.reading() as connection:
        player = players.find(connection, player_id).id
        history = private_history if viewer == player else public_history
        points = history(connection, player, rule_set(game).game.name)[-GRAPH_POINTS:]
    return [
        RatingPointResponse(at=to_datetime(at), rating=rating, change=change) for at, rating, change in points
    ]


@router.get("/leaderboards/{game}")
def game_leaderboard(game: str, services: ServicesDep, offset: Offset = 0) -> LeaderboardResponse:
    with services.database.reading() as connection:
        rows = leaderboard(connection, rule_set(game).game.name, offset, PAGE_SIZE + 1)
    ranked = [RankedPlayerResponse(rank=rank, **row._mapping) for rank, row in enumerate(rows, offset + 1)]
    return LeaderboardResponse(players=ranked[:PAGE_SIZE], more=len(rows) > PAGE_SIZE)
