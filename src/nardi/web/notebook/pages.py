"""The notebook's pages, and those that a shared link opens."""

from typing import get_args

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nardi.arena.errors import Refused
from nardi.arena.notebook.shares import open_share
from nardi.coach.kinds import Kind
from nardi.coach.verdicts import SIZES
from nardi.engine.levels import DEFAULT_LEVEL, LEVELS
from nardi.rules.presets import PRESETS, TABLES
from nardi.web.rendering import render
from nardi.web.services import ServicesDep

router = APIRouter()


@router.get("/coach/notebook")
def stars(request: Request) -> HTMLResponse:
    return render(request, "notebook/stars.html")


@router.get("/coach/notebook/stars/{star}")
def star(request: Request, star: str) -> HTMLResponse:
    return _star_page(request, star)


@router.get("/coach/notebook/search")
def search(request: Request) -> HTMLResponse:
    return render(request, "notebook/search.html", games=PRESETS, kinds=get_args(Kind), sizes=SIZES)


@router.get("/coach/notebook/drills")
def drills(request: Request) -> HTMLResponse:
    return render(request, "notebook/drills.html", tables=TABLES)


@router.get("/coach/notebook/drills/pips")
def pip_counting(request: Request) -> HTMLResponse:
    return render(request, "notebook/pips.html")


@router.get("/coach/notebook/links")
def links(request: Request) -> HTMLResponse:
    return render(request, "notebook/links.html")


@router.get("/shared/{token}")
def shared(request: Request, token: str, services: ServicesDep, star: str = "") -> HTMLResponse:
    """Render what a link shows. For a collection, `star` picks one of its positions."""
    try:
        with services.database.reading() as connection:
            link = open_share(connection, token)
    except Refused:
        return render(request, "notebook/revoked.html", status=404)
    if link.kind == "review":
        page = render(request, "reviews/review.html", review="", match_id="", token=token)
    elif link.kind == "star" or star:
        page = _star_page(request, star or link.target, token, in_collection=link.kind == "collection")
    else:
        page = render(request, "notebook/shared-collection.html", token=token)
    page.headers["X-Robots-Tag"] = "noindex"
    return page


def _star_page(request: Request, star: str, token: str = "", *, in_collection: bool = False) -> HTMLResponse:
    values = {"star": star, "token": token, "in_collection": in_collection}
    return render(
        request, "notebook/star.html", status=200, levels=LEVELS, usual_level=DEFAULT_LEVEL, **values
    )
