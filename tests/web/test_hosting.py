"""Several processes on PostgreSQL, a proxy in front, and downtime."""

import os
import re
import signal
import time
from contextlib import closing

import pytest
from sqlalchemy import text, update

from nardi.arena.matches.repository import load_match
from nardi.arena.matches.service import commit_and_settle
from nardi.store.database import Database
from nardi.store.schema import heartbeat
from nardi.web import addresses
from tests.arena.seating import step
from tests.store.places import new_postgres
from tests.web.guest import Guest, Pair
from tests.web.server import Server


@pytest.fixture(scope="module")
def two_servers(tmp_path_factory):
    with new_postgres() as address:
        first, second = (Server(tmp_path_factory.mktemp("shared"), database=address) for _ in range(2))
        with first, second:
            yield first, second
    assert "Traceback" not in first.log + second.log


@pytest.fixture
def apart(two_servers):
    """Two people, each on another process."""
    with Guest(two_servers[0]) as here, Guest(two_servers[1]) as there:
        yield here.registered(), there.registered()


def test_two_processes_share_a_table_its_chat_and_its_company(apart):
    here, there = apart
    lobby = there.follow("/lobby")
    pair = here.challenge(there, kind="rated", length=1, game="long")
    lobby.until(lambda now: pair.id in [table["id"] for table in now["tables"]])
    pair.white.wait(lambda tab: all(tab.company["connected"].values()))
    pair.white.guest.post(f"/matches/{pair.id}/chat", text="Привет", key="a")
    assert pair.black.wait(lambda tab: tab.chat).chat == ["Привет"]

    pair.until(lambda view: view["sequence"] > 40).resign(pair.black)
    assert pair.white.entries == pair.black.entries == here.get(f"/matches/{pair.id}")["entries"]
    assert [row["rating"] for row in there.get("/leaderboards/long")["players"]] == [1510, 1490]
    assert 'data-busiest="long"' in there.http.get(there.http.base_url.join("/online/leaders")).text
    pair.black.socket.close()
    pair.white.wait(lambda tab: not tab.company["connected"]["black"])


def test_one_action_sent_through_both_processes_counts_once(apart, two_servers):
    here, there = apart
    pair = here.challenge(there, room="courtyard").begun()
    pair.tabs[1].do("resign", win="mars")
    winner = pair.tabs[0]
    with Guest(two_servers[winner.guest is here]) as twin:
        twin.http.cookies = winner.guest.http.cookies
        tabs = winner, twin.open(pair.id)
        for tab in tabs:
            tab.send("accept")
        for tab in tabs:
            tab.wait(lambda tab: tab.view["result"])
    assert sorted(player.me["coins"] for player in apart) == [980, 1020]


def test_a_missed_notice_is_healed_and_lost_connections_are_made_again(apart, two_servers, monkeypatch):
    here, there = apart
    pair = here.challenge(there, clock=None)
    monkeypatch.setattr("nardi.store.postgres.Postgres.announce", lambda *_: None)
    others = "datname = current_database() AND pid <> pg_backend_pid()"
    with closing(Database(two_servers[0].place)) as database:
        with database.reading() as connection:
            connection.execute(text(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}"))
        with database.writing() as connection:
            moved = commit_and_settle(connection, step(load_match(connection, pair.id)))
    for tab in pair:
        tab.reach(moved.sequence)
    assert pair.begun().white.entries == pair.black.entries


@pytest.mark.skipif(os.name != "posix", reason="it needs SIGKILL")
def test_a_worker_that_dies_is_replaced(postgres, tmp_path):
    def workers(count):
        while len(found := re.findall(r"Worker (\d+) has started", server.log)) < count:
            assert server.process.poll() is None, server.log
            time.sleep(0.05)
        return [int(pid) for pid in found]

    server = Server(tmp_path, database=postgres, flags=["--workers", "2"])
    with server, Guest(server) as one, Guest(server) as other:
        match_id = one.challenge(other).begun().id
        os.kill(workers(2)[0], signal.SIGKILL)
        workers(3)
        assert Pair(one.open(match_id), other.open(match_id)).until(lambda view: view["sequence"] > 20)
        server.process.terminate()
        assert server.process.wait(60) == 0
    for pid in workers(3):
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


@pytest.mark.slow
def test_an_hour_of_downtime_costs_nobody_the_game(tmp_path):
    with Server(tmp_path) as server, Guest(server) as one, Guest(server) as other:
        pair = one.challenge(other, length=1).begun()
        server.kill()
        server.skip(3600)
        with closing(Database(server.data)) as database, database.writing() as connection:
            connection.execute(update(heartbeat).values(beat_ms=heartbeat.c.beat_ms - 3_600_000))
        server.start()
        again = one.open(pair.id)
    assert again.view["outcome"] is None
    assert min(again.clock["reserve_ms"].values()) > 100_000


def test_a_proxy_is_believed_only_when_told(guest, tmp_path):
    def through_proxy(visitor):
        headers = {"X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": "https"}
        visitor.http.post("/session", json={"name": "nobody", "password": "a guess"}, headers=headers)
        return visitor.http.post("/offers", json={"game": "short"}, headers=headers)

    direct = through_proxy(guest)
    assert "Secure" not in direct.headers["set-cookie"]
    assert direct.json()["url"] is None

    flags = ["--trust-proxy", "127.0.0.1", "--public-url", "https://Nardi.test/"]
    with Server(tmp_path, flags=flags) as server, Guest(server) as visitor:
        proxied = through_proxy(visitor)
        offer = proxied.json()
        assert visitor.http.get(server.url + offer["qr"]).text.startswith("<svg")
    assert "Secure" in proxied.headers["set-cookie"]
    assert offer["url"] == f"https://nardi.test/join/{offer['id']}"
    assert "A wrong password from 192.0.2.7" in server.log


def test_the_address_for_other_devices_is_the_one_that_a_phone_can_reach(monkeypatch):
    found = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth0", "10.0.0.5"), ("wlan0", "192.168.1.9")]
    monkeypatch.setattr(addresses, "_interfaces", lambda: found)
    bound = addresses.ipaddress.ip_address
    assert addresses.on_the_network(bound("0.0.0.0")) == ["192.168.1.9", "10.0.0.5", "172.17.0.1"]
    assert addresses.on_the_network(bound("10.0.0.5")) == ["10.0.0.5"]
    assert addresses.on_the_network(bound("127.0.0.1")) == []


def test_health_and_the_description_of_the_api(guest):
    assert guest.get("/health")["status"] == "ok"
    document = guest.http.get("/openapi.json")
    schemas = document.json()["components"]["schemas"]
    assert {"SocketAction", "TableUpdate"} | set(
        re.findall(r'"#/components/schemas/([^"]+)"', document.text)
    ) <= set(schemas)
    assert "/api/tournaments/{tournament_id}/standings.csv" in document.json()["paths"]
