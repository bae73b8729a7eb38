"""The health of the site and of its engine, and the reader's language and theme."""

from fastapi import APIRouter, Request, Response

from nardi import __version__
from nardi.language import LANGUAGES
from nardi.rules.errors import InvalidInput, quoted
from nardi.web.rendering import LANGUAGE_COOKIE, THEME_COOKIE, THEMES, set_preference_cookies
from nardi.web.services import ServicesDep
from nardi.web.site.schemas import EngineStatusResponse, HealthResponse, PreferencesRequest

router = APIRouter()


@router.get("/health")
@router.head("/health", include_in_schema=False)
async def health(services: ServicesDep) -> HealthResponse:
    """Answer 200 while a move can be saved, and 503 otherwise."""
    await services.health.require()
    return HealthResponse(status="ok", version=__version__, engine=services.pool.status)


@router.get("/engine")
async def engine_status(services: ServicesDep) -> EngineStatusResponse:
    return EngineStatusResponse(status=services.pool.status)


@router.put("/preferences", status_code=204)
async def set_preferences(body: PreferencesRequest, request: Request, response: Response) -> None:
    """Choose this browser's language, its theme, or both. They are kept in cookies, and make no guest."""
    choices = {LANGUAGE_COOKIE: (body.language, LANGUAGES), THEME_COOKIE: (body.theme, THEMES)}
    for value, allowed in choices.values():
        if value is not None and value not in allowed:
            raise InvalidInput(f"{quoted(value)} is not one of {', '.join(allowed)}")
    set_preference_cookies(request, response, {name: value for name, (value, _) in choices.items() if value})
