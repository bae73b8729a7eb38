"""What the server does for every request."""

import mimetypes
import subprocess
import sys
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from websockets import InvalidStatus

import nardi.web
from nardi.web.app import create_app
from nardi.web.limits import LARGEST_BODY, RateLimit, TokenBucket
from tests.web.fake_engine import FakeEngine
from tests.web.test_api import refusal

STATIC = Path(nardi.web.__file__).parent / "static"


@pytest.mark.parametrize("origin", ["http://other.test", "http://127.0.0.1:1", "null"])
def test_another_site_can_neither_post_nor_open_a_socket(guest, origin):
    match_id = guest.create()
    for path in ("/matches", "/query", f"/matches/{match_id}/rematch"):
        response = guest.http.post(path, json={"game": "short"}, headers={"Origin": origin})
        assert refusal(response) == (403, "wrong_origin")
    with pytest.raises(InvalidStatus, match="403"):
        guest.connect(match_id, origin)
    assert guest.http.post(f"/matches/{match_id}/rematch", headers={"Origin": guest.url}).status_code == 201


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:80", 200),
        ("nardi.localhost", 200),
        ("[::1]:80", 200),
        ("rebound.test", 403),
        ("127.0.0.1.rebound.test", 403),
        ("[", 403),
    ],
)
def test_on_loopback_only_loopback_names_are_answered(guest, host, status):
    assert guest.http.get("/tables", headers={"Host": host}).status_code == status


def test_a_body_is_limited_whether_or_not_it_states_its_length(guest):
    body = b" " * (LARGEST_BODY + 1)
    assert refusal(guest.http.post("/query", content=body)) == (413, "too_large")
    assert refusal(guest.http.post("/query", content=iter([body[:9000], body[9000:]]))) == (413, "too_large")


def test_the_cookie_is_out_of_scripts_reach_and_not_in_the_database(server, guest):
    cookie = guest.http.post("/matches", json={"game": "short"}).headers["set-cookie"].lower()
    assert "httponly" in cookie
    assert "samesite=lax" in cookie
    [secret] = guest.http.cookies.values()
    assert not any(
        secret.encode() in file.read_bytes() for file in server.data.glob("*") if "shm" not in file.name
    )


@pytest.mark.parametrize(
    ("path", "status", "kind"),
    [
        ("/", 200, "text/html"),
        ("/nowhere", 404, "text/html"),
        ("/static/nothing.js", 404, "text/html"),
        ("/api/nowhere", 404, "application/json"),
        ("/api/query", 405, "application/json"),
    ],
)
def test_every_response_has_the_security_headers(guest, path, status, kind):
    response = guest.http.get(guest.url + path)
    assert (response.status_code, response.headers["content-type"].split(";")[0]) == (status, kind)
    assert response.headers["content-security-policy"].startswith("default-src 'self';")
    assert response.headers["x-content-type-options"] == "nosniff"


def test_scripts_are_compressed_and_revalidated(guest):
    script = max(STATIC.rglob("*.js"), key=lambda file: file.stat().st_size)
    url = f"{guest.url}/static/{script.relative_to(STATIC).as_posix()}"
    response = guest.http.get(url)
    assert response.content == script.read_bytes()
    assert (response.headers["content-encoding"], response.headers["cache-control"]) == ("gzip", "no-cache")
    assert guest.http.get(url, headers={"If-None-Match": response.headers["etag"]}).status_code == 304


def test_media_types_do_not_depend_on_the_system(tmp_path):
    for suffix in (".js", ".woff2"):
        mimetypes.add_type("text/plain", suffix)
    create_app(tmp_path, FakeEngine(tmp_path))
    assert mimetypes.guess_type("a.js")[0] == "text/javascript"
    assert mimetypes.guess_type("a.woff2")[0] == "font/woff2"


def test_the_way_to_the_first_page_loads_no_numba_or_numpy(tmp_path):
    script = (
        "import pathlib, sys; from nardi.web.server import create_app; create_app(pathlib.Path(sys.argv[1]));"
        "print(*sorted({'numba', 'numpy', 'fastapi'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True).strip() == "fastapi"


def test_a_bucket_allows_a_burst_and_then_its_rate():
    now = 0.0
    bucket = TokenBucket(3, 2, lambda: now)
    assert [bucket.take() for _ in range(4)] == [0, 0, 0, 0.5]
    now = 0.5
    assert [bucket.take() for _ in range(2)] == [0, 0.5]
    now = 100
    assert [bucket.take() for _ in range(4)] == [0, 0, 0, 0.5]


@pytest.fixture
def app(tmp_path):
    return create_app(tmp_path, FakeEngine(tmp_path), loopback=False)


def test_new_matches_are_limited_for_each_address_apart(app):
    app.state.services.limits.new_matches = RateLimit("new matches", 2, 1e-6)
    eager, other = (TestClient(app, client=(address, 1)) for address in ("eager", "other"))
    order = {"game": "short"}
    rematch = f"/api/matches/{eager.post('/api/matches', json=order).json()['id']}/rematch"
    assert eager.post(rematch).status_code == 201
    assert (
        refusal(eager.post(rematch)) == refusal(eager.post("/api/matches", json=order)) == (429, "too_fast")
    )
    assert other.post("/api/matches", json=order).status_code == 201


def test_messages_beyond_a_sockets_burst_are_refused(app, monkeypatch):
    monkeypatch.setattr("nardi.web.live.socket.TokenBucket", lambda *_: TokenBucket(2, 1000, lambda: 0))
    client = TestClient(app)
    match_id = client.post("/api/matches", json={"game": "short"}).json()["id"]
    with client.websocket_connect(f"/api/matches/{match_id}/socket") as socket:
        socket.receive_json()
        for _ in range(5):
            socket.send_json({"action": "leave", "sequence": 0})
        assert [socket.receive_json()["refusal"]["code"] for _ in range(5)] == ["stale"] * 2 + [
            "too_fast"
        ] * 3


def test_a_club_behind_one_address_fits_and_endless_guests_do_not(app):
    limits = app.state.services.limits
    for rate in limits.new_guests, limits.passwords, limits.new_matches:
        for _ in range(300):
            rate.spend("the club's router")
    limits.new_guests = RateLimit("new guests", 2, 1e-6)
    known, second, third = (TestClient(app) for _ in range(3))
    for client in known, second, known:
        assert client.put("/api/me/name", json={"name": "Nino"}).is_success
    assert refusal(third.put("/api/me/name", json={"name": "Zeno"})) == (429, "too_fast")
