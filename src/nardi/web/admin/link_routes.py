"""The one-time links that make an owner or set a password. Their secret is all that they ask for."""

from fastapi import APIRouter, Request, Response

from nardi.arena.accounts import access_links, players, sessions
from nardi.arena.admin.organisers import become_owner
from nardi.arena.personal_data.lifecycle import register, sign_out
from nardi.arena.personal_data.merge import merge_guest, merge_history
from nardi.arena.personal_data.moderation import use_password_link
from nardi.web.accounts.cookies import (
    RATE_LIMITED,
    PlayerDep,
    PlayerOrNewGuestDep,
    SessionDep,
    set_session_cookie,
)
from nardi.web.accounts.passwords import hash_new_password
from nardi.web.accounts.schemas import CredentialsRequest, PersonResponse
from nardi.web.limits import address_of
from nardi.web.qr_codes import QR_ROUTE, qr_response
from nardi.web.services import Services, ServicesDep

router = APIRouter()


@router.get("/owner-links/{secret}", status_code=204)
def check_owner_link(secret: str, services: ServicesDep) -> None:
    with services.database.reading() as connection:
        access_links.check_owner_link(connection, secret)


@router.post("/owner-links/{secret}", dependencies=RATE_LIMITED, status_code=204)
def use_owner_link(secret: str, player: PlayerDep, services: ServicesDep) -> None:
    """Make my account the site's owner, in place of any other."""
    with services.database.writing() as connection:
        become_owner(connection, secret, player)


@router.post("/owner-links/{secret}/account", status_code=204)
def register_as_owner(
    secret: str,
    body: CredentialsRequest,
    player: PlayerOrNewGuestDep,
    services: ServicesDep,
    request: Request,
    response: Response,
) -> None:
    """Make me an account and the site's owner, even where sign-up is closed."""
    services.limits.passwords.spend(address_of(request))
    check_owner_link(secret, services)
    hashed = hash_new_password(services, request, body.password)
    with services.database.writing() as connection:
        register(connection, player, body.name, hashed)
        become_owner(connection, secret, player)
        set_session_cookie(sessions.begin(connection, player), services, request, response)


@router.get("/password-links/{secret}")
def get_password_link(secret: str, services: ServicesDep) -> PersonResponse:
    with services.database.reading() as connection:
        player = players.find(connection, access_links.linked_player(connection, secret))
    return PersonResponse.model_validate(player)


@router.get("/password-links/{secret}/qr.svg", **QR_ROUTE)
def password_qr_code(secret: str, services: ServicesDep, request: Request) -> Response:
    get_password_link(secret, services)
    return qr_response(password_url(secret, services, request))


@router.post("/password-links/{secret}", status_code=204)
def set_password_by_link(
    secret: str,
    body: CredentialsRequest,
    before: SessionDep,
    services: ServicesDep,
    request: Request,
    response: Response,
) -> None:
    """Set the player's password, and sign in as them here alone. Only a guest takes the `name`.

    If this browser is another guest, all that they have goes to the account, as when they sign in.
    """
    services.limits.passwords.spend(address_of(request))
    player = get_password_link(secret, services).id
    hashed = hash_new_password(services, request, body.password)
    other = before if before and before.player != player else None
    with services.database.reading() as connection:
        guest = other.player if other and not players.find(connection, other.player).account else None
    if guest:
        merge_history(services.database, guest, player)
    with services.database.writing() as connection:
        use_password_link(connection, secret, body.name, hashed)
        if other and players.find(connection, other.player).account:
            sign_out(connection, other.player, other.secret)
        elif other:
            merge_guest(connection, other.player, player)
        set_session_cookie(sessions.begin(connection, player), services, request, response)


def password_url(secret: str, services: Services, request: Request) -> str | None:
    site = services.shared_url(request)
    return site and f"{site}/password/{secret}"
