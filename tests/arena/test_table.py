import asyncio
import pickle
from contextlib import closing

import pytest
from sqlalchemy import Engine, event

from nardi.arena.live.commits import GroupCommitter, commit_and_advance_tournament
from nardi.arena.matches import site_time
from nardi.arena.matches.repository import events_of, load_match, save_updates
from nardi.arena.personal_data.lifecycle import create_guest
from nardi.rules import events
from nardi.rules.sides import Side
from nardi.rules.state import replay
from nardi.store.database import Database
from nardi.store.errors import RevisionConflict
from tests.arena.seating import act, resigned, seat, step


def new_table(database, **terms):
    with database.writing() as connection:
        return seat(connection, [create_guest(connection) for _ in Side], **terms)


def after_quick_games(database, table, games):
    with database.writing() as connection:
        for _ in range(games):
            table = act(
                connection, resigned(connection, table, Side.WHITE), events.GameStarted(crawford=False)
            )
    return table


def test_kept_loaded_and_caught_up_tables_are_the_same(database):
    table = new_table(database)
    later = after_quick_games(database, table, 2)
    with database.reading() as connection:
        assert later == load_match(connection, table.id) == load_match(connection, table.id, table)
        assert later.state == replay(stored.event for stored in events_of(connection, table.id))
    assert later.commitment != table.commitment


def test_a_move_that_was_overtaken_leaves_no_trace_and_spoils_no_other(database):
    late, *others = (new_table(database) for _ in range(3))
    with database.writing() as connection:
        first = commit_and_advance_tournament(connection, step(late))

    async def commit_together():
        committer = GroupCommitter(database)
        moves = [step(others[0]), step(late), step(others[1]), late.with_action(events.Left(Side.WHITE))]
        return await asyncio.gather(*map(committer.commit, moves), return_exceptions=True)

    one, refused, two, refused_too = asyncio.run(commit_together())
    assert type(refused) is type(refused_too) is RevisionConflict
    with database.reading() as connection:
        assert [load_match(connection, table.id) for table in (late, *others)] == [first, one, two]


def test_what_the_engine_is_shown_holds_no_seed(database):
    table = step(new_table(database)).after
    assert table.secret_seed in pickle.dumps(table)
    assert table.secret_seed not in pickle.dumps(table.state)
    assert repr(table.secret_seed) not in repr(table)


@pytest.mark.parametrize(("gap", "cost"), [(1000, 1000), (3_600_000, -10_050), (-60_000, -10_050)])
def test_time_in_which_no_server_ran_is_on_no_clock(database, monkeypatch, gap, cost):
    monkeypatch.setattr(site_time, "now_ms", lambda: now)
    now = 10**12
    new_table(database)
    running = site_time.SiteTime(database)
    before = running.now()
    now += gap
    assert running.now() <= before + site_time.LONGEST_GAP_MS
    restarted = site_time.SiteTime(database)
    running.beat()
    assert restarted.now() == running.now() == before + cost


def test_an_action_late_in_a_match_makes_the_database_work_no_harder(tmp_path):
    def work_for_an_action(table):
        """In instructions of SQLite's own machine, which a clock could not give as steadily."""
        steps, move = [], step(table)

        def count(connection, *_):
            connection.set_progress_handler(lambda: steps.append(1), 1)

        event.listen(Engine, "checkout", count)
        try:
            with database.appending() as connection:
                save_updates(connection, [move])
        finally:
            event.remove(Engine, "checkout", count)
        return move.after, len(steps)

    with closing(Database(tmp_path)) as database:
        table, early = work_for_an_action(new_table(database))
        table, late = work_for_an_action(after_quick_games(database, table, 30))
    assert 0 < late <= early * 1.1
    assert len(table.log.entries) == 2
