"""Matches, their seats, their events and their dice seeds."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    def match_id() -> sa.Column[str]:
        return sa.Column("match_id", sa.String(16), sa.ForeignKey("matches.id"), primary_key=True)

    op.create_table(
        "matches",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("updated_ms", sa.BigInteger, nullable=False),
        sa.Column("progress", sa.JSON, nullable=False),
    )
    op.create_table(
        "seats",
        match_id(),
        sa.Column("side", sa.String(5), primary_key=True),
        sa.Column("player", sa.String(64), index=True),
        sa.Column("level", sa.String(16)),
        sa.Column("name", sa.String(40)),
    )
    op.create_table(
        "events",
        match_id(),
        sa.Column("sequence", sa.Integer, primary_key=True),
        sa.Column("at_ms", sa.BigInteger, nullable=False),
        sa.Column("record", sa.JSON, nullable=False),
        sa.Column("dice_value", sa.String(64)),
    )
    op.create_table(
        "seeds",
        match_id(),
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("seed", sa.LargeBinary, nullable=False),
    )
