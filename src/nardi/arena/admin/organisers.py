"""How players become organisers, and whom an organiser may act on."""

from sqlalchemy import Connection

from nardi.arena.accounts import access_links, players
from nardi.arena.accounts.roles import Role, owners, require_organiser, require_owner, role_of, set_role
from nardi.arena.accounts.sanctions import Sanction, has_sanction
from nardi.arena.admin.log import AdminAct, record
from nardi.arena.errors import ErrorCode, Refused


def new_owner_path(connection: Connection) -> str:
    """Return the path of a one-time link that makes its opener the owner. The last one stops working."""
    return f"/owner/{access_links.issue(connection, None)}"


def become_owner(connection: Connection, secret: str, player: str | None) -> None:
    """Use the owner's link. A former owner loses the role, and the password links that they made expire."""
    access_links.check_owner_link(connection, secret)
    player = players.require_account(connection, player).id
    access_links.revoke_all(connection)
    for former in owners(connection):
        set_role(connection, former, None)
    set_role(connection, player, Role.OWNER)
    record(connection, player, AdminAct.BECOME_OWNER)


def set_moderator(connection: Connection, owner: str, player: str, *, on: bool) -> None:
    found = subordinate(connection, require_owner(connection, owner), player)
    if on and (not found.account or has_sanction(connection, player, Sanction.BAN)):
        raise Refused(ErrorCode.UNFIT_MODERATOR)
    if (role_of(connection, player) is Role.MODERATOR) != on:
        set_role(connection, player, Role.MODERATOR if on else None)
        record(connection, owner, AdminAct.APPOINT if on else AdminAct.DISMISS, player)


def outranks(mine: Role | None, theirs: Role | None) -> bool:
    return mine is not None and (theirs is None or (mine, theirs) == (Role.OWNER, Role.MODERATOR))


def subordinate(connection: Connection, organiser: str, player: str) -> players.Player:
    """Return the player, or refuse one whom the organiser does not outrank."""
    require_organiser(connection, organiser)
    found = players.find(connection, player)
    if found.is_erased:
        raise Refused(ErrorCode.NO_PLAYER)
    if not outranks(role_of(connection, organiser), role_of(connection, player)):
        raise Refused(ErrorCode.PLAYER_PROTECTED)
    return found
