"""The routes of the cube and race tools refuse what they cannot answer."""

import pytest

pytestmark = pytest.mark.usefixtures("compiled_engine")
QUERY = {"position": "5:1 2:1 / 1:1", "dice": [5, 2]}


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("score-row", {"length": 26, "row": 0}, "invalid"),
        ("score-row", {"length": 3, "row": 4}, "invalid"),
        ("match-tables", {"length": 0}, "invalid"),
        ("play-by-roll", {"steps": [{"source": 6, "target": 1, "die": 5}]}, "no_checker"),
    ],
)
def test_a_bad_request_is_refused(guest, path, body, code):
    assert guest.refused(f"/coach/{path}", query=QUERY, **body) == code
