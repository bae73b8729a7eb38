"""The pages, one module for each area. They hold words and structure; their scripts fetch the rest."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nardi.web.learn import pages as learning
from nardi.web.learn import reference_pages as reference
from nardi.web.matches import pages as playing
from nardi.web.matchmaking import pages as online
from nardi.web.rendering import render
from nardi.web.reviews import pages as coaching
from nardi.web.site import manifest

router = APIRouter(include_in_schema=False)
router.include_router(playing.router)
router.include_router(online.router)
router.include_router(coaching.router)
router.include_router(learning.router)
router.include_router(reference.router)
router.include_router(manifest.router)


def not_found(request: Request) -> HTMLResponse:
    return render(request, "not_found.html", status=404)
