"""Read-only links. A link's token is all that a stranger has, and it opens one review, star or collection."""

import re
import secrets
from typing import Literal, NamedTuple, TypeAlias, get_args

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.notebook.collections import collection_name
from nardi.arena.notebook.stars import Star, find_star
from nardi.arena.reviews.repository import ReviewEntry, find_review
from nardi.store.database import now_ms
from nardi.store.schema import shares

ShareKind: TypeAlias = Literal["review", "star", "collection"]

MOST_SHARES = 500
_TOKEN = re.compile(r"[0-9a-f]{32}")
_FINDERS = {"review": find_review, "star": find_star, "collection": collection_name}


class Share(NamedTuple):
    token: str
    player: str
    created_ms: int
    kind: ShareKind
    target: str
    """The id of the review, star or collection."""


def share(connection: Connection, player: str, kind: ShareKind, target: str) -> Share:
    """Return the link to something of the player's own, which is made if it has none."""
    if known := share_of(connection, player, kind, target):
        return known
    count = select(func.count()).select_from(shares).filter_by(player=player)
    if connection.execute(count).scalar_one() >= MOST_SHARES:
        raise Refused(ErrorCode.NOTEBOOK_FULL)
    made = Share(secrets.token_hex(16), player, now_ms(), kind, target)
    row = {"token": made.token, "player": player, "created_ms": made.created_ms, kind: target}
    connection.execute(insert(shares), row)
    return made


def share_of(connection: Connection, player: str, kind: ShareKind, target: str) -> Share | None:
    """Return the link to something of the player's own, if it has one."""
    _FINDERS[kind](connection, player, target)
    return next(iter(_load(connection, shares.c[kind] == target)), None)


def shares_of(connection: Connection, player: str) -> list[Share]:
    """Return the player's links, the newest first."""
    return _load(connection, shares.c.player == player)


def title_of(connection: Connection, link: Share) -> str:
    """Return what tells a link from its player's others: the players' names, a note or a name."""
    if link.kind == "review":
        return " – ".join(find_review(connection, link.player, link.target).heading.names)
    if link.kind == "star":
        return find_star(connection, link.player, link.target).note.partition("\n")[0]
    return collection_name(connection, link.player, link.target)


def revoke(connection: Connection, player: str, token: str) -> None:
    """End one of the player's links for good. It may be gone already."""
    connection.execute(delete(shares).filter_by(token=_checked(token), player=player))


def revoke_all(connection: Connection, player: str) -> None:
    connection.execute(delete(shares).filter_by(player=player))


def open_share(connection: Connection, token: str, *kinds: ShareKind) -> Share:
    """Return the link that has this token. Where `kinds` are named, it must be of one of them."""
    found = _load(connection, shares.c.token == _checked(token))
    if not found or (kinds and found[0].kind not in kinds):
        raise Refused(ErrorCode.NO_SHARE)
    return found[0]


def shared_review(connection: Connection, token: str) -> ReviewEntry:
    link = open_share(connection, token, "review")
    return find_review(connection, link.player, link.target)


def shared_star(connection: Connection, token: str, star: str) -> Star:
    """Return a star, if the link is to it or to a collection that holds it now."""
    link = open_share(connection, token, "star", "collection")
    found = find_star(connection, link.player, star)
    if link.target not in ([found.id] if link.kind == "star" else found.collections):
        raise Refused(ErrorCode.NO_STAR)
    return found


def _checked(token: str) -> str:
    if not _TOKEN.fullmatch(token):
        raise Refused(ErrorCode.NO_SHARE)
    return token


def _load(connection: Connection, where: ColumnElement[bool]) -> list[Share]:
    rows = connection.execute(select(shares).where(where).order_by(shares.c.created_ms.desc())).mappings()
    return [
        Share(row["token"], row["player"], row["created_ms"], kind, row[kind])
        for row in rows
        for kind in get_args(ShareKind)
        if row[kind]
    ]
