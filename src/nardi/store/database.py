"""Opens and migrates the database, and lends transactions. All that is special to SQLite is here."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event, inspect
from sqlalchemy.exc import DBAPIError

from nardi.rules.errors import NardiError
from nardi.store.schema import REVISIONS

FILE_NAME = "nardi.sqlite3"
MIGRATIONS = Path(__file__).parent / "migrations"
BUSY_SECONDS = 5


class StoreError(NardiError):
    """The database cannot be opened, read or written."""


class Database:
    """The database in a data folder, made or migrated as needed. Safe to use from any thread."""

    def __init__(self, folder: Path) -> None:
        _make_folder(folder)
        self._path = folder.resolve() / FILE_NAME
        self._engine = create_engine(
            URL.create("sqlite", database=str(self._path)),
            # The driver's own transactions leave out schema changes, so they are begun by hand.
            connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
            # An error must not copy a dice seed into the log.
            hide_parameters=True,
        )
        event.listen(self._engine, "connect", _configure)
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._engine.dispose()

    def reading(self) -> AbstractContextManager[Connection]:
        return self._connection("BEGIN")

    def writing(self) -> AbstractContextManager[Connection]:
        """A transaction that is on the disk when the block ends."""
        return self._connection("BEGIN IMMEDIATE")

    @contextmanager
    def _connection(self, first_statement: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(first_statement)
                yield connection
        except DBAPIError as error:
            raise self._unusable(str(error.orig)) from error
        except json.JSONDecodeError as error:
            raise self._unusable("a record is damaged") from error

    def _prepare(self) -> None:
        with self.reading() as connection:
            revision = self._revision(connection)
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise self._unusable("the file is damaged")
        with self._connection("PRAGMA journal_mode=WAL"):
            pass
        with self.writing() as connection:
            if revision != REVISIONS[-1]:
                _migrate(connection)
            # A read-only file should fail now, not at the first move.
            connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")

    def _revision(self, connection: Connection) -> str | None:
        tables = inspect(connection).get_table_names()
        if not tables:
            return None
        if "alembic_version" not in tables or "matches" not in tables:
            raise self._unusable("it belongs to another program")
        revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if revision not in REVISIONS:
            raise self._unusable("it is from a newer release of nardi, and was left as it is")
        return str(revision)

    def _unusable(self, why: str) -> StoreError:
        return StoreError(f"cannot use the database {self._path}: {why}")


def _make_folder(folder: Path) -> None:
    try:
        # Private, for it holds the seeds of games in play.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except FileExistsError as error:
        raise StoreError(f"cannot keep games in {folder}: it is a file, not a folder") from error
    except OSError as error:
        raise StoreError(f"cannot make the folder {folder}: {error.strerror}") from error
    if not os.access(folder, os.W_OK):
        raise StoreError(f"cannot keep games in {folder}: it is not writable")


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA foreign_keys=ON")


def _migrate(connection: Connection) -> None:
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, "head")
