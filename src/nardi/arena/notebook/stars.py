"""Starred positions, with their notes, tags and stored verdicts."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pydantic import BaseModel, Field
from sqlalchemy import Column, ColumnElement, Connection, delete, exists, func, insert, select, update

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import checked_id, new_id
from nardi.arena.notebook.collections import collection_name
from nardi.arena.notebook.stored import StarredPosition
from nardi.arena.notebook.texts import clean_note, clean_tags, has_words
from nardi.arena.reviews.stored import StoredVerdict
from nardi.store.database import now_ms
from nardi.store.schema import collected_stars, star_tags, star_verdicts, stars

MOST_STARS = 5000
_NEWEST_FIRST = stars.c.created_ms.desc(), stars.c.id


@dataclass(frozen=True)
class Star:
    id: str
    player: str
    key: str
    """The same for every star, puzzle and reviewed decision of this position."""
    created_ms: int
    match_id: str | None
    position: StarredPosition
    note: str
    tags: list[str]
    collections: list[str]


class StarFilter(BaseModel):
    """Which of a player's stars. A field that is left out excludes none."""

    collection: str | None = None
    tag: str | None = Field(default=None, max_length=200)
    words: str | None = Field(default=None, max_length=200)
    """All of them must be in the note or the tags."""


def add_star(connection: Connection, player: str, position: StarredPosition, match_id: str | None) -> str:
    """Star a position unless it is starred already, and return the star's id."""
    key = position.key
    if known := stars_by_key(connection, player, [key]).get(key):
        return known.id
    if count_stars(connection, player) >= MOST_STARS:
        raise Refused(ErrorCode.NOTEBOOK_FULL)
    star = new_id()
    row = {"id": star, "player": player, "key": key, "created_ms": now_ms(), "match_id": match_id, "note": ""}
    connection.execute(insert(stars), row | {"position": position.model_dump(mode="json")})
    return star


def annotate(connection: Connection, star: str, note: str | None, tags: Iterable[str] | None) -> None:
    """Replace a star's note, its tags, or both."""
    if note is not None:
        connection.execute(update(stars).filter_by(id=star), {"note": clean_note(note)})
    if tags is not None:
        connection.execute(delete(star_tags).filter_by(star=star))
        if rows := [{"star": star, "tag": tag} for tag in clean_tags(tags)]:
            connection.execute(insert(star_tags), rows)


def delete_star(connection: Connection, player: str, star: str) -> None:
    """Delete a star, with its analyses and its link. It may be gone already."""
    connection.execute(delete(stars).filter_by(id=checked_id(star, ErrorCode.NO_STAR), player=player))


def find_star(connection: Connection, player: str, star: str) -> Star:
    """Return one of the player's own stars."""
    mine = stars.c.id == checked_id(star, ErrorCode.NO_STAR), stars.c.player == player
    if not (found := _load(connection, *mine)):
        raise Refused(ErrorCode.NO_STAR)
    return found[0]


def load_stars(connection: Connection, ids: Sequence[str]) -> list[Star]:
    """Return those of the stars that still exist, the newest first."""
    return _load(connection, stars.c.id.in_(ids))


def stars_by_key(connection: Connection, player: str, keys: Iterable[str]) -> dict[str, Star]:
    """Return the player's star of each of these positions; the oldest, if a guest has brought a second."""
    return {star.key: star for star in _load(connection, stars.c.player == player, stars.c.key.in_(keys))}


def count_stars(connection: Connection, player: str) -> int:
    return connection.execute(select(func.count()).select_from(stars).filter_by(player=player)).scalar_one()


def select_stars(
    connection: Connection, player: str, wanted: StarFilter, asks: Sequence[str] | None = None
) -> dict[str, str]:
    """Return the key of each star that passes a filter by its id, the newest first.

    With `asks`, only stars of those kinds of decision pass.
    """
    rows = select(stars.c.id, stars.c.key, stars.c.note).filter_by(player=player).order_by(*_NEWEST_FIRST)
    if wanted.collection is not None:
        collection_name(connection, player, wanted.collection)
        rows = rows.join(collected_stars).where(collected_stars.c.collection == wanted.collection)
    if wanted.tag:
        rows = rows.where(
            exists().where(star_tags.c.star == stars.c.id, star_tags.c.tag.in_(clean_tags([wanted.tag])))
        )
    if asks:
        rows = rows.where(stars.c.position["spot"]["ask"].as_string().in_(asks))
    if not wanted.words:
        return {row.id: row.key for row in connection.execute(rows)}
    # Matched here, because SQLite knows the cases of no letters but ASCII's.
    tags = _linked(connection, star_tags.c.tag, stars.c.player == player)
    return {
        row.id: row.key
        for row in connection.execute(rows)
        if has_words(" ".join([row.note, *tags[row.id]]), wanted.words)
    }


def tags_of(connection: Connection, player: str) -> list[str]:
    """Return the player's tags, the most used first."""
    used = select(star_tags.c.tag).join(stars).where(stars.c.player == player).group_by(star_tags.c.tag)
    return list(connection.scalars(used.order_by(func.count().desc(), star_tags.c.tag)))


def stored_verdict(connection: Connection, star: str) -> StoredVerdict | None:
    packed = connection.scalar(select(star_verdicts.c.verdict).filter_by(star=star))
    return None if packed is None else StoredVerdict.model_validate_json(zlib.decompress(packed))


def store_verdict(connection: Connection, star: str, verdict: StoredVerdict, *, replace: bool) -> None:
    """Store a star's verdict, unless the star has been deleted while the engine thought."""
    if replace:
        connection.execute(delete(star_verdicts).filter_by(star=star))
    lacks_one = exists().where(stars.c.id == star) & ~exists().where(star_verdicts.c.star == star)
    if connection.scalar(select(lacks_one)):
        packed = zlib.compress(verdict.model_dump_json().encode())
        connection.execute(insert(star_verdicts), {"star": star, "verdict": packed})


def _load(connection: Connection, *where: ColumnElement[bool]) -> list[Star]:
    if not (rows := connection.execute(select(stars).where(*where).order_by(*_NEWEST_FIRST)).all()):
        return []
    tags, collections = (
        _linked(connection, column, *where) for column in (star_tags.c.tag, collected_stars.c.collection)
    )
    return [
        Star(
            **{**row._mapping, "position": StarredPosition.model_validate(row.position)},
            tags=tags[row.id],
            collections=collections[row.id],
        )
        for row in rows
    ]


def _linked(connection: Connection, column: Column[str], *where: ColumnElement[bool]) -> dict[str, list[str]]:
    """Return a column's values for each star."""
    values = defaultdict[str, list[str]](list)
    for star, value in connection.execute(select(stars.c.id, column).join(column.table).where(*where)):
        values[star].append(value)
    for each in values.values():
        each.sort()
    return values
