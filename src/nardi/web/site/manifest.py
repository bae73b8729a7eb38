"""What a phone needs to add the site to its home screen."""

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse

from nardi.language import translate
from nardi.web.rendering import PAPERS, language_of
from nardi.web.services import services_of

router = APIRouter()

# Each is favicon.svg, drawn at that size; the last with a margin, for systems that cut a shape of their own.
_ICONS = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-full", 512, "maskable"))


@router.get("/manifest.webmanifest")
def manifest(request: Request) -> JSONResponse:
    language = language_of(request)
    content = {
        "id": "/",
        "start_url": "/",
        "display": "standalone",
        "lang": language,
        "name": services_of(request).settings.get().name or translate(language, "app.name"),
        "description": translate(language, "lobby.lead"),
        "theme_color": PAPERS["light"],
        "background_color": PAPERS["light"],
        "icons": [
            {"src": f"/static/art/{name}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
            for name, size, use in _ICONS
        ],
    }
    return JSONResponse(
        content, headers={"Vary": "Accept-Language, Cookie"}, media_type="application/manifest+json"
    )
