"""The notebook: the index of decisions, stars with their analyses, collections, and read-only links."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    # A player's first search fills these two from the reviews that are stored.
    op.create_table(
        "decisions",
        _link("review", "reviews", primary_key=True),
        sa.Column("side", sa.String(5), primary_key=True),
        sa.Column("game", sa.Integer(), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        _needed("key", sa.String(16)),
        _needed("kind", sa.String(16)),
        _needed("loss", sa.Double()),
        _needed("own_away", sa.Integer()),
        _needed("other_away", sa.Integer()),
        _needed("crawford", sa.Boolean()),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "indexed_reviews",
        _link("review", "reviews", primary_key=True),
        _needed("rules", sa.String(16)),
        _needed("games", sa.Integer()),
    )
    _create_stars()
    op.create_table(
        "collections",
        sa.Column("id", sa.String(16), primary_key=True),
        _link("player", "players", nullable=False, index=True),
        _needed("name", sa.Text()),
    )
    op.create_table(
        "collected_stars",
        _link("collection", "collections", primary_key=True),
        _link("star", "stars", primary_key=True, index=True),
    )
    op.create_table(
        "shares",
        sa.Column("token", sa.String(32), primary_key=True),
        _link("player", "players", nullable=False, index=True),
        _needed("created_ms", sa.BigInteger()),
        _link("review", "reviews", index=True),
        _link("star", "stars", index=True),
        _link("collection", "collections", index=True),
    )


def _create_stars() -> None:
    op.create_table(
        "stars",
        sa.Column("id", sa.String(16), primary_key=True),
        _link("player", "players", nullable=False),
        _needed("key", sa.String(16)),
        _needed("created_ms", sa.BigInteger()),
        sa.Column("match_id", sa.String(16)),
        _needed("position", sa.JSON()),
        _needed("note", sa.Text()),
        sa.Index("ix_stars_player", "player", "key"),
    )
    op.create_table(
        "star_tags", _link("star", "stars", primary_key=True), sa.Column("tag", sa.Text(), primary_key=True)
    )
    op.create_table(
        "star_verdicts", _link("star", "stars", primary_key=True), _needed("verdict", sa.LargeBinary())
    )
    op.create_table(
        "rollouts",
        _link("star", "stars", primary_key=True),
        _needed("results", sa.JSON()),
        sa.Column("turn", sa.BigInteger(), index=True),
        _needed("claimed_until_ms", sa.BigInteger()),
        _needed("failures", sa.Integer()),
    )


def _link(name: str, table: str, **how: Any) -> sa.Column[str]:
    return sa.Column(name, sa.String(16), sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), **how)


def _needed(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)
