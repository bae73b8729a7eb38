"""What SQLite and PostgreSQL must do alike."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import insert, select, update

from nardi.store.database import MIGRATIONS, Database
from nardi.store.errors import StoreError
from nardi.store.notices import notify
from nardi.store.schema import REVISIONS, heartbeat, metadata, purses, seeds


def test_the_migrations_make_the_schema(database):
    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    scripts = ScriptDirectory(str(MIGRATIONS)).walk_revisions()
    assert [script.revision for script in scripts] == list(reversed(REVISIONS))


def test_a_failed_transaction_leaves_nothing_even_of_a_change_of_schema(database):
    def fail_half_way():
        with database.writing() as connection:
            connection.exec_driver_sql("CREATE TABLE half (done INTEGER)")
            connection.execute(insert(seeds), {"match_id": "no such match", "game": 1, "seed": b"secret"})

    with pytest.raises(StoreError, match=r"(?i)foreign key") as failure:
        fail_half_way()
    assert "secret" not in str(failure.value.__cause__)
    with pytest.raises(StoreError, match="half"), database.reading() as connection:
        connection.exec_driver_sql("SELECT * FROM half")


def test_a_newer_releases_database_is_refused_and_keeps_its_version(database, place):
    with database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="newer release"):
        Database(place)
    with database.reading() as connection:
        assert connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() == "9999"


def test_the_database_itself_refuses_a_debt(database):
    with pytest.raises(StoreError, match="no_debt"), database.writing() as connection:
        connection.execute(insert(purses), {"id": "somebody", "balance": -1})


def test_writers_of_two_processes_take_turns(database, place):
    def add_one(through):
        with through.writing() as connection:
            lost = connection.scalar(select(heartbeat.c.lost_ms))
            connection.execute(update(heartbeat).values(lost_ms=lost + 1))

    with closing(Database(place)) as other, ThreadPoolExecutor(4) as threads:
        list(threads.map(add_one, [database, other] * 15))
    with database.reading() as connection:
        assert connection.scalar(select(heartbeat.c.lost_ms)) == 30


def test_a_reader_sees_one_instant(database):
    with database.reading() as reader:
        before = reader.scalar(select(heartbeat.c.lost_ms))
        with database.writing() as writer:
            writer.execute(update(heartbeat).values(lost_ms=7))
        assert reader.scalar(select(heartbeat.c.lost_ms)) == before


def test_only_what_commits_is_announced_and_postgres_wakes_other_processes(database, place):
    async def first_heard(listener):
        heard = asyncio.Queue()
        with listener.notices.listening("match:1", heard.put_nowait):
            # The other process starts to listen in its own time.
            while heard.empty():
                with suppress(ZeroDivisionError), database.writing() as connection:
                    notify(connection, "match:1/undone")
                    raise ZeroDivisionError
                with database.writing() as connection:
                    notify(connection, *(f"player:{n:016}/{n:016}" for n in range(500)), "match:1/done")
                await asyncio.sleep(0.02)
        return heard.get_nowait()

    assert asyncio.run(asyncio.wait_for(first_heard(database), 60)) == "done"
    if database.is_shared:
        with closing(Database(place)) as other:
            other.listen_to_other_processes()
            assert asyncio.run(asyncio.wait_for(first_heard(other), 60)) == "done"
