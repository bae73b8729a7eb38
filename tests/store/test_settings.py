"""The indexes and connection settings that keep writes short and right."""

from contextlib import closing

import pytest
from sqlalchemy import inspect, make_url

from nardi.store import postgres
from nardi.store.database import Database
from nardi.store.errors import StoreError
from tests.store.places import new_postgres


def foreign_keys_without_index(connection):
    found, missing = inspect(connection), []
    for table in found.get_table_names():
        indexes = [index["column_names"] for index in found.get_indexes(table)]
        indexes.append(found.get_pk_constraint(table)["constrained_columns"])
        for key in found.get_foreign_keys(table):
            columns = key["constrained_columns"]
            if not any(index[: len(columns)] == columns for index in indexes):
                missing.append((table, *columns))
    return missing


def test_every_foreign_key_has_an_index(database):
    """Without one, deleting a row reads the whole of each table that may refer to it."""
    with database.writing() as connection:
        assert foreign_keys_without_index(connection) == []
        connection.exec_driver_sql("DROP INDEX ix_mutes_muted")
        assert foreign_keys_without_index(connection) == [("mutes", "muted")]


def test_health_leaves_nothing_behind(database):
    database.check_health()
    with database.reading() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM site").scalar() == 0


def test_health_fails_on_a_full_disk_although_reading_works(tmp_path):
    with closing(Database(tmp_path)) as database:
        with database.reading() as connection:
            # SQLite then fails just as on a full disk. The pool has only this connection.
            connection.exec_driver_sql("PRAGMA max_page_count = 1").close()
        with pytest.raises(StoreError, match="disk is full"):
            database.check_health()


@pytest.fixture
def address():
    with new_postgres() as address:
        yield address


def run(address, statement):
    import psycopg

    with psycopg.connect(address, autocommit=True) as connection:
        connection.execute(statement.format(name=make_url(address).database))


def test_postgres_writes_are_read_committed_whatever_the_default(address):
    run(address, "ALTER DATABASE {name} SET default_transaction_isolation = 'repeatable read'")
    with closing(Database(address)) as database:
        for begin in (database.writing, database.appending):
            with begin() as connection:
                assert connection.exec_driver_sql("SHOW transaction_isolation").scalar() == "read committed"


def test_postgres_gives_up_on_a_held_lock_and_health_says_so(address, monkeypatch):
    monkeypatch.setattr(postgres, "LOCK_SECONDS", 0.05)
    with closing(Database(address)) as database:
        with database.writing(), pytest.raises(StoreError, match="lock timeout"):
            database.check_health()
        database.check_health()


def test_postgres_takes_the_lock_from_a_frozen_process(address, monkeypatch):
    with closing(Database(address)) as database, closing(Database(address)) as frozen:
        monkeypatch.setattr(postgres, "IDLE_SECONDS", 0.3)
        frozen.close()

        def freeze():
            with frozen.writing():
                database.check_health()

        with pytest.raises(StoreError, match=r"idle-in-transaction|closed the connection"):
            freeze()


def test_a_connection_that_postgres_has_closed_fails_no_move(address):
    with closing(Database(address)) as database:
        others = "datname = '{name}' AND pid <> pg_backend_pid()"
        run(address, f"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE {others}")
        database.check_health()


def test_a_database_that_is_not_utf8_is_refused():
    with (
        new_postgres("ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0") as address,
        pytest.raises(StoreError, match="encoding is LATIN1"),
    ):
        Database(address)
