import pytest
from sqlalchemy import update

from nardi.arena.errors import Refused
from nardi.arena.live.commits import commit_and_advance_tournament
from nardi.arena.matches.clock import TimeControl
from nardi.arena.matches.fair_play import GUARDED_IDLE_MS, refuse_position_in_play
from nardi.store.schema import matches
from tests.arena.seating import account, seat, step


@pytest.mark.parametrize("clock", [None, TimeControl(days=7)])
def test_an_abandoned_game_with_no_clock_stops_guarding_its_position(database, clock):
    with database.writing() as connection:
        table = seat(connection, (account(connection, "a"), account(connection, "b")), 1, clock=clock)
        while len(table.state.have_moved) < 2 or table.sequence < 14:
            table = commit_and_advance_tournament(connection, step(table))

        def guarded():
            try:
                refuse_position_in_play(connection, table.state.position())
            except Refused:
                return True
            return False

        assert guarded()
        connection.execute(update(matches).values(updated_ms=matches.c.updated_ms - GUARDED_IDLE_MS - 1))
        assert guarded() == bool(clock)
