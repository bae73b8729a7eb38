"""Swiss rounds, playoffs, leagues, co-directors, reported results and seasons."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("tournaments", sa.Column("due_ms", sa.BigInteger()))
    op.create_index("ix_tournaments_due_ms", "tournaments", ["due_ms"])
    op.add_column("entrants", sa.Column("late_by", sa.Integer()))
    for name in "board", "reporter", "ready":
        op.add_column("pairings", sa.Column(name, sa.Integer()))
    op.create_table(
        "draws",
        _key("tournament", "tournaments"),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("bracket", sa.String(16), nullable=False),
        sa.Column("entrants", sa.JSON(), nullable=False),
    )
    op.create_table("co_directors", _key("tournament", "tournaments"), _key("player", "players", index=True))
    op.create_table(
        "seasons",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("title", sa.String(80), nullable=False),
        *(sa.Column(name, sa.Double(), nullable=False) for name in ("win", "bye", "loss")),
        sa.Column("created_ms", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "season_events",
        _key("season", "seasons"),
        _key("tournament", "tournaments", index=True),
        sa.Column("added_ms", sa.BigInteger(), nullable=False),
    )


def _key(name: str, table: str, **how: Any) -> sa.Column[str]:
    link = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.String(16), link, primary_key=True, **how)
