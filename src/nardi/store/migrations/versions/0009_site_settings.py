"""The site's name, notice, language, logo and kind of sign-up."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "site_settings",
        sa.Column("id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("name", sa.String(40)),
        sa.Column("notice", sa.Text()),
        sa.Column("language", sa.String(8)),
        sa.Column("sign_up", sa.String(16), nullable=False),
        sa.Column("logo_id", sa.String(16)),
        sa.Column("logo", sa.LargeBinary()),
    )
