"""Reviews, puzzles, and the names that a player has in files."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _link(name: str, table: str, *, primary_key: bool = True) -> sa.Column[str]:
    target = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.String(16), target, primary_key=primary_key, nullable=False)


def upgrade() -> None:
    op.create_table(
        "reviews",
        sa.Column("id", sa.String(16), primary_key=True),
        _link("player", "players", primary_key=False),
        sa.Column("match_id", sa.String(16)),
        sa.Column("revision", sa.Integer()),
        sa.Column("fingerprint", sa.String(64), nullable=False),
        sa.Column("record", sa.LargeBinary(), nullable=False),
        sa.Column("heading", sa.JSON(), nullable=False),
        sa.Column("played_ms", sa.BigInteger(), nullable=False),
        sa.Column("asked_ms", sa.BigInteger(), nullable=False),
        sa.Column("mine", sa.String(5)),
        sa.Column("by_name", sa.Boolean(), nullable=False),
        sa.Column("unaided", sa.Boolean(), nullable=False),
        sa.Column("games_done", sa.Integer(), nullable=False),
        sa.Column("decisions_done", sa.Integer(), nullable=False),
        sa.Column("performances", sa.JSON(), nullable=False),
        sa.Column("turn", sa.BigInteger()),
        sa.Column("claimed_until_ms", sa.BigInteger(), nullable=False),
    )
    op.create_index("ix_reviews_player", "reviews", ["player"])
    op.create_index("ix_reviews_turn", "reviews", ["turn"])
    op.create_table(
        "reviewed_games",
        _link("review", "reviews"),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("moves", sa.LargeBinary(), nullable=False),
    )
    op.create_table(
        "mistakes",
        _link("review", "reviews"),
        sa.Column("side", sa.String(5), primary_key=True),
        sa.Column("key", sa.String(16), primary_key=True),
        sa.Column("puzzle", sa.JSON(), nullable=False),
        sa.Column("loss", sa.Double(), nullable=False),
    )
    op.create_table(
        "memories",
        _link("player", "players"),
        sa.Column("key", sa.String(16), primary_key=True),
        sa.Column("card", sa.JSON(), nullable=False),
        sa.Column("due_ms", sa.BigInteger(), nullable=False),
    )
    op.create_table("own_names", _link("player", "players"), sa.Column("names", sa.JSON(), nullable=False))
