"""Sessions that expire, private rating changes, a site id, and the seeds that a restore replaces."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_DAY_MS = 86_400_000


def upgrade() -> None:
    op.add_column("sessions", sa.Column("expires_ms", sa.BigInteger(), nullable=False, server_default="0"))
    op.create_index("ix_sessions_expires_ms", "sessions", ["expires_ms"])
    # Nothing says when an existing session was last used, so each gets its whole lifetime.
    now = time.time_ns() // 1_000_000
    for days, password in ((400, "IS NULL"), (90, "IS NOT NULL")):
        op.execute(
            f"UPDATE sessions SET expires_ms = {now + days * _DAY_MS} "
            f"WHERE player IN (SELECT id FROM players WHERE password {password})"
        )
    op.add_column("rating_changes", sa.Column("private_length", sa.Integer()))
    op.create_table(
        "site",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("storage", sa.Text(), nullable=False),
    )
    op.create_table(
        "replaced_seeds",
        sa.Column(
            "match_id", sa.String(16), sa.ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("game", sa.Integer(), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("last_roll", sa.Integer(), nullable=False),
        sa.Column("seed", sa.LargeBinary(), nullable=False),
    )
