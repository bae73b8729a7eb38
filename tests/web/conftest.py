from contextlib import ExitStack

import pytest

from tests.store.places import new_postgres
from tests.web.guest import Guest
from tests.web.server import Server


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    logged = len(shared_server.log)
    yield shared_server
    for switch in ("thinking", "broken", "raises"):
        shared_server.switch(switch, False)
    unexpected = shared_server.log[logged:].replace("The engine failed.\nTraceback", "")
    assert "Traceback" not in unexpected


@pytest.fixture
def guest(server):
    with Guest(server) as guest:
        yield guest


@pytest.fixture
def stranger(server):
    with Guest(server) as stranger:
        stranger.create()
        yield stranger


@pytest.fixture
def arrive(server):
    """Makes visitors that the site does not know yet."""
    with ExitStack() as visitors:
        yield lambda at=server: visitors.enter_context(Guest(at))


@pytest.fixture
def postgres():
    with new_postgres() as address:
        yield address
