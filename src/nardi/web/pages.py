"""The pages. They hold words and structure; their scripts fetch everything else from the API."""

from functools import partial
from pathlib import Path

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from nardi.language import LANGUAGES, catalogue, negotiate, translate

# The scripts set these two; the server reads them so that the first paint is already right.
LANGUAGE_COOKIE = "nardi_language"
THEME_COOKIE = "nardi_theme"
THEMES = ("system", "light", "dark")

router = APIRouter(include_in_schema=False)

_templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


def _page(request: Request, template: str, status: int = 200, **values: str) -> HTMLResponse:
    language = request.cookies.get(LANGUAGE_COOKIE, "")
    if language not in LANGUAGES:
        language = negotiate(request.headers.get("accept-language", ""))
    theme = request.cookies.get(THEME_COOKIE)
    html = _templates.get_template(template).render(
        t=partial(translate, language),
        language=language,
        languages=LANGUAGES,
        words=catalogue(language),
        theme=theme if theme in THEMES else THEMES[0],
        themes=THEMES,
        path=request.url.path,
        **values,
    )
    headers = {"Content-Language": language, "Vary": "Accept-Language, Cookie", "Cache-Control": "no-cache"}
    return HTMLResponse(html, status, headers)


@router.get("/")
def new_game(request: Request) -> HTMLResponse:
    return _page(request, "lobby.html")


@router.get("/games")
def my_games(request: Request) -> HTMLResponse:
    return _page(request, "games.html")


@router.get("/play/{match_id}")
def play(request: Request, match_id: str) -> HTMLResponse:
    return _page(request, "play.html", match_id=match_id)


@router.get("/replay/{match_id}")
def replay(request: Request, match_id: str) -> HTMLResponse:
    return _page(request, "replay.html", match_id=match_id)


def not_found(request: Request) -> HTMLResponse:
    return _page(request, "not_found.html", 404)
