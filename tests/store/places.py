"""Empty databases of both kinds. NARDI_TEST_POSTGRES is the address of a role that may create databases."""

import atexit
import os
import secrets
import tempfile
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path

import pytest
from sqlalchemy import make_url

from nardi.store.database import Database
from nardi.store.sqlite import FILE_NAME
from tests.needs import missing


@contextmanager
def new_postgres(options=""):
    admin = os.environ.get("NARDI_TEST_POSTGRES")
    if not admin:
        why = "NARDI_TEST_POSTGRES names no server (such as postgresql://postgres@127.0.0.1/postgres)"
        missing(why)
    import psycopg

    name = f"nardi_test_{secrets.token_hex(6)}"
    with psycopg.connect(admin, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} {options}")
        try:
            yield make_url(admin).set(database=name).render_as_string(hide_password=False)
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    if request.param == "sqlite":
        yield tmp_path / ("100% new" if os.name == "nt" else "100% new?") / "ნარდი #1"
    else:
        template = migrated_postgres() if "database" in request.fixturenames else "template1"
        with new_postgres(f"TEMPLATE {template}") as address:
            yield address


@cache
def migrated_postgres():
    """Return the name of a database to copy, which is dropped when the tests end."""
    stack = ExitStack()
    address = stack.enter_context(new_postgres())
    atexit.register(stack.close)
    Database(address).close()
    return make_url(address).database


@cache
def migrated_sqlite():
    """Return the bytes of a new database: migrating one takes longer than most tests do."""
    with tempfile.TemporaryDirectory() as folder:
        Database(Path(folder)).close()
        return (Path(folder) / FILE_NAME).read_bytes()


def prepare_sqlite(folder):
    """Put a migrated database into a data folder that has none."""
    if not (folder / FILE_NAME).exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / FILE_NAME).touch(mode=0o600)
        (folder / FILE_NAME).write_bytes(migrated_sqlite())


@pytest.fixture
def database(place):
    if isinstance(place, Path):
        prepare_sqlite(place)
    with closing(Database(place)) as database:
        yield database
