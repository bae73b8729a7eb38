"""The health of the site and of its engine."""

from fastapi import APIRouter

from nardi import __version__
from nardi.web.services import ServicesDep
from nardi.web.site.schemas import EngineStatusResponse, HealthResponse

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
