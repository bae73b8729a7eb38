"""The pages, one module for each area. They hold words and structure; their scripts fetch the rest."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nardi.web.pages import coaching, learning, manifest, online, playing, reference
from nardi.web.pages.frame import render

router = APIRouter(include_in_schema=False)
router.include_router(playing.router)
router.include_router(online.router)
router.include_router(coaching.router)
router.include_router(learning.router)
router.include_router(reference.router)
router.include_router(manifest.router)


def not_found(request: Request) -> HTMLResponse:
    return render(request, "not_found.html", status=404)
