"""Applies the no-help policy to what the notebook has stored, which may be older than a game in play."""

from sqlalchemy import Connection, select

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches import fair_play
from nardi.arena.notebook.stars import Star
from nardi.arena.reviews.restore import decision_at
from nardi.arena.reviews.stored import StoredPosition
from nardi.store.schema import stars


def is_in_play(connection: Connection, spot: StoredPosition) -> bool:
    """Return whether a position now stands in a match without help."""
    try:
        fair_play.refuse_position_in_play(connection, decision_at(spot).situation.position)
    except Refused:
        return True
    return False


def is_withheld(connection: Connection, star: Star) -> bool:
    """Return whether a star may not be analysed now: it is in play, or comes from a match that still is."""
    if star.match_id and star.match_id in fair_play.matches_without_help(connection, star.player):
        return True
    return is_in_play(connection, star.position.spot)


def refuse_if_withheld(connection: Connection, star: Star) -> None:
    if is_withheld(connection, star):
        raise Refused(ErrorCode.NO_HELP)


def keys_from_matches_in_play(connection: Connection, player: str) -> set[str]:
    """Return the keys of the stars that the player made in matches that still go on without help."""
    playing = stars.c.match_id.in_(fair_play.matches_without_help(connection, player))
    return set(connection.scalars(select(stars.c.key).filter_by(player=player).where(playing)))
