"""The first page, the table, my games and their replays."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nardi.web.rendering import render

router = APIRouter()


@router.get("/")
def new_game(request: Request) -> HTMLResponse:
    return render(request, "matches/new.html")


@router.get("/games")
def my_games(request: Request) -> HTMLResponse:
    return render(request, "matches/my-games.html")


@router.get("/play/{match_id}")
def play(request: Request, match_id: str) -> HTMLResponse:
    return render(request, "live/play.html", match_id=match_id)


@router.get("/replay/{match_id}")
def replay(request: Request, match_id: str) -> HTMLResponse:
    return render(request, "matches/replay.html", match_id=match_id)
