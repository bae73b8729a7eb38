"""One visitor's requests hold up nobody else's, and health tells whether a move can be saved."""

import json
import select
import socket
from contextlib import ExitStack, closing

import pytest

from nardi.arena.engine_pool import ANALYSIS_WAITING
from nardi.store.database import Database
from tests.web.guest import PATIENCE
from tests.web.test_play import OPENING


def send_query(server, question):
    """Send a query without a cookie, and return its socket without waiting for the answer."""
    body = json.dumps(question)
    connection = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
    head = f"POST /api/query HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}\r\n\r\n"
    connection.sendall((head + body).encode())
    return connection


def test_a_hint_and_a_table_wait_behind_none_of_another_visitor_s_queries(server, guest):
    tab = guest.sit_at(OPENING, dice=(3, 1))
    server.switch("querying")
    with ExitStack() as stack:
        stack.callback(server.switch, "querying", False)
        question = {"ask": "hint", "dice": [6, 5], "level": "best"}
        queries = [stack.enter_context(send_query(server, question)) for _ in range(ANALYSIS_WAITING + 6)]
        # No query can finish, so the first answer is a refusal, and the queue is then full.
        refused, *_ = select.select(queries, [], [], PATIENCE)[0]
        assert refused.recv(12) == b"HTTP/1.1 503"

        assert guest.get(f"/matches/{tab.id}/hint", sequence=tab.view["sequence"])["plays"]
        assert guest.open(tab.id).attempt("play", steps=tab.any_play()) is None


@pytest.mark.slow
def test_health_fails_while_the_lock_is_held_and_other_requests_go_on(server, guest):
    assert guest.http.head("/health").status_code == 200
    with closing(Database(server.data)) as database, database.writing():
        assert guest.http.head("/health").status_code == 503
        assert guest.get("/lobby")["rooms"]
    assert guest.get("/health")["status"] == "ok"
