"""One-time links, mutes and bans, players' reports, and the log of organisers' acts."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "access_links",
        sa.Column("secret_hash", sa.String(64), primary_key=True),
        _player("player", index=True),
        sa.Column("expires_ms", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "sanctions", _player("player", primary_key=True), sa.Column("kind", sa.String(16), primary_key=True)
    )
    op.create_table(
        "complaints",
        _player("reporter", primary_key=True),
        _player("player", primary_key=True, index=True),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("at_ms", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "admin_log",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("at_ms", sa.BigInteger(), nullable=False),
        _player("actor", nullable=False, index=True),
        sa.Column("act", sa.String(24), nullable=False),
        _player("player", index=True),
        sa.Column("detail", sa.Text()),
    )


def _player(name: str, **how: Any) -> sa.Column[str]:
    return sa.Column(name, sa.String(16), sa.ForeignKey("players.id", ondelete="CASCADE"), **how)
