"""What happens to a player's matches when the player is renamed, signed out, merged or erased."""

from sqlalchemy import Connection, delete, select, update

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches.alerts import erase_alerts, merge_alerts
from nardi.arena.matches.live_match import LiveMatch
from nardi.arena.matches.repository import bump_side_revision, load_match, played_by
from nardi.arena.matches.service import commit_and_settle
from nardi.store.schema import matches, seats


def unfinished_matches(connection: Connection, player: str) -> list[LiveMatch]:
    playing = connection.scalars(select(matches.c.id).where(played_by(player), ~matches.c.finished))
    return [load_match(connection, match_id) for match_id in playing.all()]


def rename_in_matches(connection: Connection, player: str, name: str | None) -> None:
    """Change the name on the seats that others see. A match at one device keeps the names typed for it."""
    public = select(matches.c.id).where(played_by(player), matches.c.online | matches.c.listed)
    connection.execute(
        update(seats).filter_by(player=player).where(seats.c.match_id.in_(public)), {"name": name}
    )
    bump_side_revision(connection, matches.c.id.in_(public))


def recheck_sessions(connection: Connection, player: str) -> None:
    """Make the player's open tables check that they are still signed in."""
    bump_side_revision(connection, played_by(player) & ~matches.c.finished)


def merge_seats(connection: Connection, guest: str, account: str) -> list[str]:
    """Give the account the guest's seats, and return the ids of those matches that are in play.

    A match between the two keeps its seats, and if one is in play, the merge is refused.
    """
    in_play = unfinished_matches(connection, guest)
    if any(account in match.players for match in in_play):
        raise Refused(ErrorCode.PLAYING_THE_ACCOUNT)
    against_account = select(seats.c.match_id).filter_by(player=account)
    moved = update(seats).filter_by(player=guest).where(seats.c.match_id.not_in(against_account))
    connection.execute(moved, {"player": account})
    merge_alerts(connection, guest, account)
    for match in in_play:
        # A new revision, so that an update made with the old seats cannot commit and pay the guest.
        commit_and_settle(connection, load_match(connection, match.id, match).with_live_state())
    return [match.id for match in in_play]


def erase_matches(connection: Connection, player: str) -> None:
    """Delete the player's matches at one device. Online ones stay in the opponent's history."""
    erase_alerts(connection, player)
    connection.execute(delete(matches).where(played_by(player), ~matches.c.online))
    connection.execute(update(seats).filter_by(player=player), {"rating": None})
