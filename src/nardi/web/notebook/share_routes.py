"""My read-only links, and what a link shows to anyone who has it."""

from functools import partial

from fastapi import APIRouter, Request, Response

from nardi.arena.notebook import analysis, shares, stars
from nardi.arena.notebook.collections import collection_name
from nardi.arena.reviews.repository import reviewed_game
from nardi.store.database import to_datetime
from nardi.web.accounts.cookies import RATE_LIMITED, PlayerDep
from nardi.web.limits import Offset
from nardi.web.notebook.export_routes import report_response
from nardi.web.notebook.schemas import (
    SharedStarResponse,
    SharedStarsResponse,
    ShareRequest,
    ShareResponse,
    StarAnalysisResponse,
)
from nardi.web.notebook.views import BOARDS_A_PAGE, analysis_response, shared_star_response
from nardi.web.rendering import language_of
from nardi.web.reviews.schemas import ReviewedGameResponse, ReviewResponse
from nardi.web.reviews.views import review_response, reviewed_game_response
from nardi.web.services import Services, ServicesDep

router = APIRouter()


@router.get("/notebook/shares")
def my_shares(player: PlayerDep, services: ServicesDep, request: Request) -> list[ShareResponse]:
    """List my links, the newest first."""
    with services.database.reading() as connection:
        titled = [
            (each, shares.title_of(connection, each)) for each in shares.shares_of(connection, player or "")
        ]
    return [_share_response(*each, services, request) for each in titled]


@router.get("/notebook/shares/{kind}/{target}")
def my_share(
    kind: shares.ShareKind, target: str, player: PlayerDep, services: ServicesDep, request: Request
) -> ShareResponse | None:
    """Return the link to my review, star or collection, or null if it has none."""
    with services.database.reading() as connection:
        link = shares.share_of(connection, player or "", kind, target)
        return _share_response(link, shares.title_of(connection, link), services, request) if link else None


@router.post("/notebook/shares", dependencies=RATE_LIMITED)
def share(body: ShareRequest, player: PlayerDep, services: ServicesDep, request: Request) -> ShareResponse:
    """Make a link to my review, star or collection. If it has one already, return that."""
    with services.database.writing() as connection:
        link = shares.share(connection, player or "", body.kind, body.target)
        return _share_response(link, shares.title_of(connection, link), services, request)


@router.delete("/notebook/shares/{token}", status_code=204, dependencies=RATE_LIMITED)
def revoke(token: str, player: PlayerDep, services: ServicesDep) -> None:
    with services.database.writing() as connection:
        shares.revoke(connection, player or "", token)


@router.get("/shared/{token}/review")
def shared_review(token: str, services: ServicesDep) -> ReviewResponse:
    """Return a shared review. The token stands for its id and its match's, which stay private."""
    with services.database.reading() as connection:
        review = review_response(shares.shared_review(connection, token))
    return review.model_copy(update={"id": token, "match_id": review.match_id and token, "mine": None})


@router.get("/shared/{token}/review/games/{number}", response_model=ReviewedGameResponse)
def shared_game(token: str, number: int, services: ServicesDep) -> Response:
    with services.database.reading() as connection:
        game = reviewed_game(connection, shares.shared_review(connection, token), number)
    return Response(reviewed_game_response(game).model_dump_json(), media_type="application/json")


@router.get("/shared/{token}/review/report.html", response_class=Response, dependencies=RATE_LIMITED)
async def shared_report(token: str, services: ServicesDep, request: Request) -> Response:
    review = await services.database.read(partial(shares.shared_review, token=token))
    return await report_response(services, review, language_of(request))


@router.get("/shared/{token}/stars")
def shared_stars(token: str, services: ServicesDep, offset: Offset = 0) -> SharedStarsResponse:
    """List the stars that a link shows: one, or those that its collection holds now."""
    with services.database.reading() as connection:
        link, name = shares.open_share(connection, token, "star", "collection"), None
        ids = [link.target]
        if link.kind == "collection":
            name = collection_name(connection, link.player, link.target)
            ids = list(stars.select_stars(connection, link.player, stars.StarFilter(collection=link.target)))
        page = stars.load_stars(connection, ids[offset : offset + BOARDS_A_PAGE])
    return SharedStarsResponse(name=name, stars=[shared_star_response(star) for star in page], total=len(ids))


@router.get("/shared/{token}/stars/{star_id}")
def shared_star(token: str, star_id: str, services: ServicesDep) -> SharedStarResponse:
    with services.database.reading() as connection:
        return shared_star_response(shares.shared_star(connection, token, star_id))


@router.get("/shared/{token}/stars/{star_id}/analysis")
async def shared_analysis(token: str, star_id: str, services: ServicesDep) -> StarAnalysisResponse:
    star = await services.database.read(partial(shares.shared_star, token=token, star=star_id))
    return analysis_response(await analysis.analyse(services.database, services.pool, star))


def _share_response(link: shares.Share, title: str, services: Services, request: Request) -> ShareResponse:
    site = services.shared_url(request) or str(request.base_url)
    return ShareResponse(
        token=link.token,
        url=f"{site.rstrip('/')}/shared/{link.token}",
        kind=link.kind,
        target=link.target,
        title=title,
        created=to_datetime(link.created_ms),
    )
