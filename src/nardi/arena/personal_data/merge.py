"""Moves what a guest has to the account that they sign in to."""

from sqlalchemy import Connection, delete, insert, select, update

from nardi.arena.accounts import players, sessions
from nardi.arena.coins import ledger as coins
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches import service as keeping
from nardi.arena.matches.repository import played_by
from nardi.arena.personal_data import erasure as farewell
from nardi.store.notices import notify
from nardi.store.schema import chat, entrants, matches, mutes, offers, seats, tournaments


def merge_guest(connection: Connection, guest: str, account: str) -> None:
    """Give the account the guest's matches, coins, offers, entries and mutes, and end the guest.

    One player cannot hold both seats of a match or two entries of a tournament. Where the guest and the
    account have met, the guest's side is left without a name; where they are meeting now, this is refused.
    """
    _merge_entries(connection, guest, account)
    _merge_matches(connection, guest, account)
    _merge_offers(connection, guest, account)
    _merge_mutes(connection, guest, account)
    coins.merge_guest(connection, guest, account)
    players.show_as(connection, account, players.find(connection, account).name)
    sessions.end(connection, guest)
    farewell.forget(connection, guest)


def _merge_matches(connection: Connection, guest: str, account: str) -> None:
    in_play = connection.scalars(select(matches.c.id).where(played_by(guest), ~matches.c.finished)).all()
    if any(account in keeping.read(connection, match_id).players for match_id in in_play):
        raise Refused(ErrorCode.PLAYING_THE_ACCOUNT)
    against_account = select(seats.c.match_id).filter_by(player=account)
    for table in (chat, seats):
        rows = update(table).filter_by(player=guest).where(table.c.match_id.not_in(against_account))
        connection.execute(rows, {"player": account})
    for match_id in in_play:
        coins.move_escrow(connection, match_id, guest, account)
        # A new revision, so that a move made with the old seats cannot commit and pay the guest.
        keeping.commit(connection, keeping.read(connection, match_id).amended())


def _merge_entries(connection: Connection, guest: str, account: str) -> None:
    shared = entrants.c.tournament.in_(select(entrants.c.tournament).filter_by(player=account))
    mine = entrants.c.player == guest
    both_entered = select(entrants, tournaments.c.status).join(tournaments).where(mine, shared)
    for entry in connection.execute(both_entered).all():
        if entry.status == "running" and not entry.withdrawn:
            raise Refused(ErrorCode.PLAYING_THE_ACCOUNT)
        if entry.status == "registering":
            connection.execute(delete(entrants).filter_by(tournament=entry.tournament, number=entry.number))
    moved = connection.scalars(select(entrants.c.tournament).where(mine, ~shared)).all()
    connection.execute(update(entrants).where(mine, entrants.c.tournament.in_(moved)), {"player": account})
    won = update(tournaments).filter_by(champion=guest).where(tournaments.c.id.in_(moved))
    connection.execute(won, {"champion": account})


def _merge_offers(connection: Connection, guest: str, account: str) -> None:
    changed = connection.execute(select(offers).where((offers.c.host == guest) | (offers.c.invited == guest)))
    for offer in changed.all():
        notify(connection, f"offer:{offer.id}", f"player:{offer.host}", f"player:{offer.invited}")
    for column in ("host", "invited"):
        connection.execute(update(offers).where(offers.c[column] == guest), {column: account})
    connection.execute(delete(offers).filter_by(host=account, invited=account))


def _merge_mutes(connection: Connection, guest: str, account: str) -> None:
    either = mutes.c.player.in_((guest, account)) | mutes.c.muted.in_((guest, account))
    pairs = {
        tuple(account if player == guest else player for player in row)
        for row in connection.execute(select(mutes.c.player, mutes.c.muted).where(either))
    }
    connection.execute(delete(mutes).where(either))
    for player, muted in pairs - {(account, account)}:
        connection.execute(insert(mutes), {"player": player, "muted": muted})
