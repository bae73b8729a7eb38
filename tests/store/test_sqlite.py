import os
import sqlite3
from contextlib import ExitStack, closing

import pytest

from nardi.store.database import Database
from nardi.store.errors import StoreError
from nardi.store.sqlite import FILE_NAME


def alter(folder, script):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.executescript(script)


def assert_refused_untouched(folder, complaint):
    before = (folder / FILE_NAME).read_bytes()
    with pytest.raises(StoreError, match=complaint):
        Database(folder)
    assert (folder / FILE_NAME).read_bytes() == before


def test_a_commit_is_made_to_survive_a_power_cut(tmp_path):
    with closing(Database(tmp_path)) as database, database.writing() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2


@pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes")
@pytest.mark.parametrize("existed", [False, True])
def test_the_database_and_its_log_are_the_owners_alone(tmp_path, existed):
    tmp_path.chmod(0o755)
    with ExitStack() as stack:
        if existed:
            stack.enter_context(closing(Database(tmp_path)))
            for file in tmp_path.iterdir():
                file.chmod(0o644)
        stack.enter_context(closing(Database(tmp_path)))
        modes = {
            file.name.removeprefix(FILE_NAME): file.stat().st_mode & 0o777 for file in tmp_path.iterdir()
        }
    assert modes == {"": 0o600, "-wal": 0o600, "-shm": 0o600}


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
