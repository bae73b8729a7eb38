"""Co-directors. They may do all that the director may, except to name others and to cancel."""

from sqlalchemy import Connection, delete, insert

from nardi.arena.accounts import players
from nardi.arena.accounts.names import clean_name
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.tournaments.tournament import Tournament
from nardi.store.notices import notify
from nardi.store.schema import co_directors

MOST_CO_DIRECTORS = 10


def require_head(tournament: Tournament, player: str | None) -> None:
    if player != tournament.director:
        raise Refused(ErrorCode.NOT_DIRECTOR)


def add_co_director(connection: Connection, tournament: Tournament, account_name: str) -> None:
    player = players.account_named(connection, clean_name(account_name))
    if player is None:
        raise Refused(ErrorCode.NO_PLAYER, "no account has that name")
    if tournament.is_directed_by(player):
        return
    if len(tournament.co_directors) >= MOST_CO_DIRECTORS:
        raise Refused(ErrorCode.TOO_MANY, f"a tournament may have {MOST_CO_DIRECTORS} co-directors")
    connection.execute(insert(co_directors), {"tournament": tournament.id, "player": player})
    notify(connection, f"tournament:{tournament.id}")


def remove_co_director(connection: Connection, tournament: Tournament, player: str) -> None:
    if player in tournament.co_directors:
        connection.execute(delete(co_directors).filter_by(tournament=tournament.id, player=player))
        notify(connection, f"tournament:{tournament.id}")
