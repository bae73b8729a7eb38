"""A club: its organisers, its roster, and the results and ratings of matches on real boards."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("players", sa.Column("role", sa.String(16)))
    op.create_index("ix_players_role", "players", ["role"])
    _create_roster()
    _create_results()


def _create_roster() -> None:
    op.create_table(
        "members",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("name", sa.String(40)),
        sa.Column("name_key", sa.Text(), unique=True),
        _link("player", "players", "SET NULL", index=True, unique=True),
        _needed("active", sa.Boolean()),
        _needed("created_ms", sa.BigInteger()),
    )
    op.create_table(
        "member_links",
        _link("member", "members", primary_key=True),
        _needed("secret_hash", sa.String(64), unique=True),
        _needed("expires_ms", sa.BigInteger()),
    )
    # SQLite cannot add a constraint to a table that exists, so for it Alembic copies the table.
    with op.batch_alter_table("entrants") as entrants:
        entrants.add_column(sa.Column("member", sa.String(16)))
        entrants.create_foreign_key(
            "entrants_member_fkey", "members", ["member"], ["id"], ondelete="SET NULL"
        )
    op.create_index("ix_entrants_member", "entrants", ["member"])


def _create_results() -> None:
    serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.create_table(
        "board_results",
        sa.Column("id", serial, primary_key=True),
        _needed("source", sa.String(80), unique=True),
        _link("tournament", "tournaments", "SET NULL", index=True),
        *_match_columns(),
        sa.Index("ix_board_results_order", "game", "played_ms", "id"),
    )
    op.create_table(
        "board_reports",
        sa.Column("id", sa.String(16), primary_key=True),
        _needed("by_winner", sa.Boolean()),
        _needed("status", sa.String(16)),
        *_match_columns(),
    )
    op.create_table(
        "board_ratings",
        sa.Column("result", serial, sa.ForeignKey("board_results.id", ondelete="CASCADE"), primary_key=True),
        _link("member", "members", primary_key=True),
        _needed("game", sa.String(16)),
        _needed("played_ms", sa.BigInteger()),
        _needed("change", sa.Double()),
        _needed("rating", sa.Double()),
        *(_needed(name, sa.Integer()) for name in ("experience", "wins", "losses")),
        sa.Index("ix_board_ratings_history", "member", "game", "played_ms", "result"),
    )
    op.create_table(
        "board_rating_backlog",
        sa.Column("game", sa.String(16), primary_key=True),
        _needed("played_ms", sa.BigInteger()),
        _needed("result", sa.BigInteger()),
    )


def _match_columns() -> list[sa.Column[Any]]:
    return [
        _needed("game", sa.String(16)),
        _needed("length", sa.Integer()),
        _link("winner", "members", nullable=False, index=True),
        _link("loser", "members", nullable=False, index=True),
        _needed("played_ms", sa.BigInteger()),
    ]


def _link(name: str, table: str, ondelete: str = "CASCADE", **how: Any) -> sa.Column[str]:
    return sa.Column(name, sa.String(16), sa.ForeignKey(f"{table}.id", ondelete=ondelete), **how)


def _needed(name: str, kind: Any, **how: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **how)
