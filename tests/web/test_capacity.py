import pytest

from nardi.arena.live import capacity
from tests.web.test_sessions import browser, site


@pytest.mark.parametrize("delay", [0.001, 0.1])
def test_a_full_site_turns_new_tables_away_and_keeps_those_in_play(tmp_path, monkeypatch, delay):
    monkeypatch.setattr(capacity, "ALWAYS_ROOM_FOR", 0)
    app = site(tmp_path)
    me, short = browser(app), {"game": "short"}
    in_play = me.post("/api/matches", json=short).json()["id"]
    for _ in range(25):
        app.state.services.capacity.note_delay(delay)

    asked = {
        "matches": short,
        "offers": short,
        "pairing": short,
        "coach/matches": {"query": {}, "level": "best"},
    }
    codes = {me.post(f"/api/{path}", json=body).json().get("code") for path, body in asked.items()}
    assert codes == {"site_full" if delay > capacity.LONGEST_DELAY_SECONDS else None}
    with me.websocket_connect(f"ws://127.0.0.1:6565/api/matches/{in_play}/socket") as table:
        assert table.receive_json()["view"]["actions"]
