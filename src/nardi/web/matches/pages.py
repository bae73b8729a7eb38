"""The first page, my games, replays, and the pages about the dice."""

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


@router.get("/replay/{match_id}")
def replay(request: Request, match_id: str) -> HTMLResponse:
    return render(request, "matches/replay.html", match_id=match_id)


@router.get("/dice/{match_id}")
def dice_check(request: Request, match_id: str) -> HTMLResponse:
    return render(request, "matches/dice-check.html", subject=match_id)


@router.get("/online/dice")
def my_dice(request: Request) -> HTMLResponse:
    return render(request, "matches/luck.html")
