"""The leaderboards' page."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nardi.arena.ratings.repository import most_rated_game
from nardi.rules.presets import PRESETS
from nardi.web.rendering import render
from nardi.web.services import ServicesDep

router = APIRouter()


@router.get("/online/leaders")
def leaderboards(request: Request, services: ServicesDep) -> HTMLResponse:
    with services.database.reading() as connection:
        busiest = most_rated_game(connection)
    return render(request, "ratings/leaderboard.html", games=PRESETS, busiest=busiest)
