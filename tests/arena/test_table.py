import pickle
from contextlib import closing

import pytest
from sqlalchemy import Engine, event

from nardi.arena.table import Tables
from nardi.rules import events, referee
from nardi.rules.presets import rule_set
from nardi.rules.sides import BySide, Side
from nardi.rules.stakes import Win
from nardi.rules.state import Phase, replay
from nardi.store.database import Database
from nardi.store.matches import MatchStore, Overtaken, Seat

SEATS = BySide(Seat("me"), Seat("me"))
VALUE = "0" * 32


@pytest.fixture
def store(tmp_path):
    with closing(Database(tmp_path)) as database:
        yield MatchStore(database)


@pytest.fixture
def tables(store):
    return Tables(store)


@pytest.fixture
def table(tables):
    return tables.load(tables.create(referee.start_match(rule_set(), None), SEATS), SEATS)


def after_a_quick_game(tables, table):
    while table.state.phase is Phase.OPENING:
        table = tables.append(table, table.roll(VALUE), VALUE)
    for action in (
        events.ResignationOffered(Side.WHITE, Win.OIN),
        events.ResignationAccepted(Side.BLACK),
        events.GameStarted(crawford=False),
    ):
        table = tables.append(table, action)
    return table


def test_kept_loaded_and_caught_up_tables_are_the_same(store, tables, table):
    later = after_a_quick_game(tables, after_a_quick_game(tables, table))
    assert later == tables.load(table.id, SEATS) == tables.caught_up(table)
    assert later.state == replay(stored.event for stored in store.events(table.id))
    assert later.commitment != table.commitment


def test_the_second_answer_to_a_sequence_number_leaves_no_trace(tables, table):
    first = tables.append(table, table.roll(VALUE), VALUE)
    with pytest.raises(Overtaken):
        tables.append(table, events.Left(Side.WHITE))
    assert tables.load(table.id, SEATS) == first


def test_what_the_engine_is_shown_holds_no_seed(store, tables, table):
    table = tables.append(table, table.roll(VALUE), VALUE)
    seed = store.seed(table.id, 1)
    assert seed in pickle.dumps(table)
    assert seed not in pickle.dumps(table.state)
    assert repr(seed) not in repr(table)


def test_an_action_late_in_a_match_makes_the_database_work_no_harder(table, tables):
    def work_for_an_action(table):
        """In instructions of SQLite's own machine, which a clock could not give as steadily."""
        steps = []

        def count(connection, *_):
            connection.set_progress_handler(lambda: steps.append(1), 1)

        event.listen(Engine, "checkout", count)
        try:
            table = tables.append(tables.caught_up(table), table.roll(VALUE), VALUE)
        finally:
            event.remove(Engine, "checkout", count)
        return table, len(steps)

    table, early = work_for_an_action(table)
    for _ in range(40):
        table = after_a_quick_game(tables, table)
    table, late = work_for_an_action(table)
    assert 0 < late <= early * 1.1
    assert len(table.log.moments) == 2
