"""The tables as the newest migration leaves them. Every type here is one that PostgreSQL has too."""

from sqlalchemy import JSON, BigInteger, Column, ForeignKey, Integer, LargeBinary, MetaData, String, Table

REVISIONS = ("0001",)
"""Every migration, oldest first, so that a start with nothing to migrate need not load Alembic."""

metadata = MetaData()

matches = Table(
    "matches",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("updated_ms", BigInteger, nullable=False),
    # Derived from the events, so that a list of matches need not replay them.
    Column("progress", JSON, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    Column("match_id", String(16), ForeignKey("matches.id"), primary_key=True),
    Column("side", String(5), primary_key=True),
    Column("player", String(64), index=True),
    Column("level", String(16)),
    Column("name", String(40)),
)

events = Table(
    "events",
    metadata,
    Column("match_id", String(16), ForeignKey("matches.id"), primary_key=True),
    Column("sequence", Integer, primary_key=True),
    Column("at_ms", BigInteger, nullable=False),
    Column("record", JSON, nullable=False),
    Column("dice_value", String(64)),
)

seeds = Table(
    "seeds",
    metadata,
    Column("match_id", String(16), ForeignKey("matches.id"), primary_key=True),
    Column("game", Integer, primary_key=True),
    Column("seed", LargeBinary, nullable=False),
)
