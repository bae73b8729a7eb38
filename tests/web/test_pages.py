import json
import re

import pytest
from fastapi.testclient import TestClient

from nardi.language import LANGUAGES, catalogue
from nardi.web.app import create_app
from tests.web.fake_engine import FakeEngine

ARENA = ["lobby", "online", "arena"]
COACH = ["table", "lobby", "files", "coach", "reasons", "study", "stars"]
# Each page, with the areas of text that it carries beyond those that all do.
PATHS = {
    "/": ["lobby"],
    "/games": ["lobby", "online"],
    "/play/0123456789abcdef": ["table", "online", "coach", "reasons", "stars"],
    "/replay/0123456789abcdef": ["table", "online", "coach", "reasons", "stars"],
    "/online": [*ARENA, "tournaments"],
    "/online/leaders": ARENA,
    "/online/dice": ["dice"],
    "/join/0123456789abcdef": ARENA,
    "/account": ARENA,
    "/players/0123456789abcdef": [*ARENA, "tournaments"],
    "/dice/0123456789abcdef": ["dice"],
    "/tournaments": ["online", "tournaments"],
    "/tournaments/new": [*ARENA, "tournaments"],
    "/tournaments/0123456789abcdef": [*ARENA, "tournaments", "members"],
    "/coach/puzzles": [*COACH, "notebook"],
    "/nowhere": [],
} | {f"/coach{page}": COACH for page in ("", "/review/0123456789abcdef", "/progress", "/board")}


@pytest.fixture
def client(tmp_path):
    with TestClient(create_app(tmp_path, FakeEngine(tmp_path), loopback=False)) as browser:
        yield browser


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_speaks_the_browsers_language_and_carries_its_catalogue(client, language):
    for path, areas in PATHS.items():
        page = client.get(path, headers={"Accept-Language": language})
        assert page.status_code == (404 if path == "/nowhere" else 200)
        assert f'<html lang="{language}"' in page.text
        words = json.loads(re.search(r'id="words">(.*?)</script>', page.text)[1])
        assert words == catalogue(language, "common", "errors", "alerts", *areas)


def test_pages_hold_no_inline_code_and_name_only_files_that_exist(client):
    named = set()
    for path in PATHS:
        page = client.get(path).text
        assert not re.search(r"<style| style=| on\w+=|<script(?![^>]*(src=|application/json))", page)
        named.update(re.findall(r'(?:src|href)="([^"#]+)', page))
    for address in named:
        assert address.startswith("/")
        assert client.get(address).status_code == 200 or address == "/api/me/export", address


@pytest.mark.parametrize(
    ("cookies", "opening"),
    [
        ("nardi_language=ka; nardi_theme=dark", '<html lang="ka" data-theme="dark"'),
        ("nardi_language=../en; nardi_theme=<b>", '<html lang="ru" data-theme="system"'),
    ],
)
def test_a_remembered_choice_wins_unless_it_is_nonsense(client, cookies, opening):
    assert opening in client.get("/", headers={"Accept-Language": "ru", "Cookie": cookies}).text


def test_markup_in_an_address_stays_text(client):
    for page in ("play", "join", "players", "dice", "tournaments"):
        assert "<b>" not in client.get(f'/{page}/"><b>').text
