"""What happens to a member's entries when the member is renamed or merged."""

from sqlalchemy import Connection, exists, select, update

from nardi.arena.tournaments.listing import UNFINISHED
from nardi.store.notices import notify
from nardi.store.schema import entrants, tournaments


def rename_member_entries(connection: Connection, member: str, name: str | None) -> None:
    connection.execute(update(entrants).filter_by(member=member), {"name": name})
    entered = connection.scalars(select(entrants.c.tournament).filter_by(member=member))
    notify(connection, *(f"tournament:{found}" for found in entered))


def move_member_entries(connection: Connection, duplicate: str, kept: str) -> None:
    connection.execute(update(entrants).filter_by(member=duplicate), {"member": kept})


def has_entries(connection: Connection, member: str) -> bool:
    return bool(connection.scalar(select(exists().where(entrants.c.member == member))))


def share_a_tournament(connection: Connection, first: str, second: str) -> bool:
    """Return whether two members are both in an unfinished tournament, and neither has withdrawn."""
    entered = (
        tournaments.c.id.in_(select(entrants.c.tournament).filter_by(member=member, withdrawn=False))
        for member in (first, second)
    )
    return bool(connection.scalar(select(exists().where(UNFINISHED, *entered))))
