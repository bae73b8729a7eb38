import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy.dialects import postgresql
from sqlalchemy.schema import CreateTable

from nardi.store.database import FILE_NAME, MIGRATIONS, Database, StoreError
from nardi.store.schema import REVISIONS, metadata


def alter(folder, script):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.executescript(script)


def assert_refused_untouched(folder, complaint):
    before = (folder / FILE_NAME).read_bytes()
    with pytest.raises(StoreError, match=complaint):
        Database(folder)
    assert (folder / FILE_NAME).read_bytes() == before


def test_the_migrations_make_the_schema(tmp_path):
    with closing(Database(tmp_path / "100% new?" / "ნარდი #1")) as database, database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    scripts = ScriptDirectory(str(MIGRATIONS)).walk_revisions()
    assert [script.revision for script in scripts] == list(reversed(REVISIONS))


def test_the_schema_can_be_written_for_postgresql():
    tables = "".join(
        str(CreateTable(t).compile(dialect=postgresql.dialect())) for t in metadata.sorted_tables
    )
    assert "seed BYTEA" in tables
    assert "PRIMARY KEY (match_id, sequence)" in tables


def test_a_commit_is_made_to_survive_a_power_cut(tmp_path):
    with closing(Database(tmp_path)) as database, database.writing() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2


def test_a_failed_transaction_leaves_nothing_even_of_a_change_of_schema(tmp_path):
    def fail_half_way():
        with database.writing() as connection:
            connection.exec_driver_sql("CREATE TABLE half (done)")
            connection.exec_driver_sql("INSERT INTO seeds VALUES ('no such match', 1, ?)", ("secret",))

    with closing(Database(tmp_path)) as database:
        with pytest.raises(StoreError, match="FOREIGN KEY") as failure:
            fail_half_way()
        assert "secret" not in str(failure.value.__cause__)
        with pytest.raises(StoreError, match="no such table"), database.reading() as connection:
            connection.exec_driver_sql("SELECT * FROM half")


def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    Database(tmp_path).close()
    alter(tmp_path, "UPDATE alembic_version SET version_num = '9999'; PRAGMA journal_mode=DELETE")
    assert_refused_untouched(tmp_path, "newer release")


def test_another_programs_database_is_refused_untouched(tmp_path):
    alter(tmp_path, "CREATE TABLE recipes (name)")
    assert_refused_untouched(tmp_path, "another program")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 100,
        lambda data: data[:10_000],
        lambda data: data[:-4096] + b"\7" * 4096,
    ],
    ids=["other bytes", "cut short", "last page overwritten"],
)
def test_a_damaged_database_is_refused_untouched(tmp_path, damage):
    Database(tmp_path).close()
    file = tmp_path / FILE_NAME
    file.write_bytes(damage(file.read_bytes()))
    assert_refused_untouched(tmp_path, "not a database|malformed|damaged")
