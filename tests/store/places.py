"""Empty databases of both kinds. NARDI_TEST_POSTGRES is the address of a role that may create databases."""

import os
import secrets
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import make_url

from nardi.store.database import Database
from tests.needs import missing


@contextmanager
def new_postgres():
    admin = os.environ.get("NARDI_TEST_POSTGRES")
    if not admin:
        why = "NARDI_TEST_POSTGRES names no server (such as postgresql://postgres@127.0.0.1/postgres)"
        missing(why)
    import psycopg

    name = f"nardi_test_{secrets.token_hex(6)}"
    with psycopg.connect(admin, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield make_url(admin).set(database=name).render_as_string(hide_password=False)
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    if request.param == "sqlite":
        yield tmp_path / ("100% new" if os.name == "nt" else "100% new?") / "ნარდი #1"
    else:
        with new_postgres() as address:
            yield address


@pytest.fixture
def database(place):
    with closing(Database(place)) as database:
        yield database
