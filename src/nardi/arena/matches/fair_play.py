"""Who may have the engine's help with a match, and who has had it."""

from dataclasses import dataclass

from sqlalchemy import Connection, exists, select, update

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import checked
from nardi.arena.matches.live_match import fingerprint
from nardi.rules.position import Position
from nardi.store.schema import matches, seats


@dataclass(frozen=True)
class Allowance:
    may_review: bool
    """For anyone who can see the match, once it has ended; while it goes on, only if it is friendly."""
    unaided: bool
    """The player sat in it and had no hint, tutor, take-back or play made for them."""


def allowance(connection: Connection, match_id: str, player: str | None) -> Allowance:
    """Raises `not_found` for a match that the player may not see."""
    rows = connection.execute(
        select(matches.c.terms, matches.c.finished, matches.c.listed, seats.c.player, seats.c.aided)
        .join(seats)
        .where(matches.c.id == checked(match_id, ErrorCode.NOT_FOUND))
    ).all()
    mine = [row for row in rows if player and row.player == player]
    if not rows or not (mine or rows[0].listed):
        raise Refused(ErrorCode.NOT_FOUND)
    return Allowance(
        may_review=rows[0].finished or rows[0].terms["friendly"],
        unaided=bool(mine) and not any(row.aided for row in mine),
    )


def note(connection: Connection, match_id: str, player: str | None) -> None:
    """Call it before showing a player any advice on a match that goes on."""
    connection.execute(update(seats).filter_by(match_id=match_id, player=player), {"aided": True})


def refuse_position_in_play(connection: Connection, position: Position) -> None:
    """Raises `no_help` for a board, past the opening, that now stands at a table without help."""
    if connection.scalar(select(exists().where(matches.c.guarded_position == fingerprint(position)))):
        raise Refused(ErrorCode.NO_HELP, "this position is being played here, in a match without help")
