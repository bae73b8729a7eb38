"""Offers that wait for both players, alerts, lesson progress, gradual erasure, and missing indexes."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_INDEXED = (
    ("players", "name_skeleton"),
    ("mutes", "muted"),
    ("offers", "invited"),
    ("offers", "match_id"),
    ("offers", "taker"),
    ("alerts", "match_id"),
    ("rating_changes", "match_id"),
    ("pairings", "match_id"),
    ("presence", "process"),
)


def upgrade() -> None:
    # The server fills it when it starts, because the skeletons come from a library that may change.
    op.add_column("players", sa.Column("name_skeleton", sa.Text()))
    op.add_column("reviews", sa.Column("failures", sa.Integer(), nullable=False, server_default="0"))
    _extend_offers()
    op.create_table("erasures", _key("player", "players"))
    op.create_table(
        "alerts",
        _key("player", "players"),
        _key("match_id", "matches"),
        sa.Column("kind", sa.String(16), primary_key=True),
        sa.Column("at_ms", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "solved_exercises",
        _key("player", "players"),
        sa.Column("lesson", sa.String(64), primary_key=True),
        sa.Column("exercise", sa.String(64), primary_key=True),
    )
    for table, column in _INDEXED:
        op.create_index(f"ix_{table}_{column}", table, [column])
    op.create_index("ix_offers_pairing", "offers", ["pairing_key", "match_id"])
    op.create_index("ix_reviews_match", "reviews", ["match_id", "player"])
    op.drop_index("ix_matches_showing", "matches")
    op.create_index("ix_matches_showing", "matches", ["finished", "listed", "updated_ms"])
    op.execute("DELETE FROM purses WHERE balance = 0 AND id LIKE 'escrow:%'")


def _key(name: str, table: str) -> sa.Column[str]:
    return sa.Column(name, sa.String(16), sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), primary_key=True)


def _extend_offers() -> None:
    op.add_column("offers", sa.Column("pairing_key", sa.String(16)))
    for name in ("quick", "declined"):
        op.add_column("offers", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
    for name in ("host_seen_ms", "taker_seen_ms"):
        op.add_column("offers", sa.Column(name, sa.BigInteger(), nullable=False, server_default="0"))
    # SQLite cannot add a constraint to a table that exists, so for it Alembic copies the table.
    with op.batch_alter_table("offers") as offers:
        offers.add_column(sa.Column("taker", sa.String(16)))
        offers.create_foreign_key("offers_taker_fkey", "players", ["taker"], ["id"], ondelete="CASCADE")
    op.execute(
        "UPDATE offers SET taker = (SELECT min(player) FROM seats "
        "WHERE seats.match_id = offers.match_id AND seats.player <> offers.host) WHERE match_id IS NOT NULL"
    )
