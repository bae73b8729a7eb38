"""The pages under /learn, and the one question that their scripts ask."""

import re
from html import unescape

import httpx2
import pytest

from nardi.language import LANGUAGES, catalogue
from nardi.learn.lessons import courses
from nardi.rules.presets import PRESETS, rule_set

LESSONS = [f"/learn/lessons/{lesson.name}" for course in courses() for lesson in course.lessons]
READING = ["/learn", *(f"/learn/{page}" for page in ("rules", "setup", "glossary", "history"))]
READING += [f"/learn/rules/{game}" for game in PRESETS]
PAGES = [*READING, "/learn/watch", *LESSONS]


@pytest.fixture
def http(server):
    with httpx2.Client(base_url=server.url, trust_env=False) as client:
        yield client


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_is_served_in_every_language_with_no_account(http, language):
    for path in PAGES:
        page = http.get(path, headers={"Accept-Language": language})
        assert page.status_code == 200, path
        assert f'<html lang="{language}"' in page.text
        assert "set-cookie" not in page.headers


def test_every_page_can_be_reached_and_no_link_is_dead(http):
    linked = set()
    for path in PAGES:
        page = http.get(path).text
        assert not re.search(r"<style| style=| on\w+=|<script(?![^>]*(src=|application/json))", page)
        linked |= set(re.findall(r'(?:src|href)="([^"#]+)', page))
    assert set(PAGES) <= linked
    assert [address for address in linked if http.get(address).status_code != 200] == []


@pytest.mark.parametrize("language", ["ka", "ru"])
def test_no_english_is_left_on_a_page_of_the_reference(http, language):
    for path in READING:
        page = http.get(path, headers={"Accept-Language": language}).text
        main = re.search(r"<main.*</main>", page, re.S)[0]
        shown = unescape(re.sub(r'<title>.*?</title>|<span lang="\w+">.*?</span>|<[^>]*>', " ", main))
        assert re.findall("[A-Za-z]+", shown) == [], path


def test_the_glossary_names_all_21_rolls(http):
    page = http.get("/learn/glossary", headers={"Accept-Language": "ka"}).text
    names = [text for key, text in catalogue("ka").items() if key.startswith("roll.")]
    assert sorted(re.findall(r'class="digits">\d-\d</span> ([^<]+)', page)) == sorted(names)
    assert len(names) == 21


def test_legends_are_marked(http):
    page = http.get("/learn/history").text
    marked = re.findall(r'<h2>([^<]+) <span class="tag">Legend', unescape(page))
    assert marked == ["Tutankhamun's board", "The board as a year", "A game for rulers"]


@pytest.mark.parametrize(
    ("asked", "location"),
    [
        ("long?refused=lock", "/learn/rules/long#lock"),
        ("short?refused=hit_and_hide", "/learn/rules/caucasian#hiding"),
        ("short?refused=not_your_turn", None),
        ("short?refused=<b>", None),
    ],
)
def test_a_refusal_leads_to_its_rule_or_else_to_the_games_page(http, asked, location):
    page = http.get(f"/learn/rules/{asked}")
    assert (page.status_code, page.headers.get("location")) == (307 if location else 200, location)


@pytest.mark.parametrize("path", ["/learn/lessons/chess", "/learn/rules/chess", "/learn/lessons/"])
def test_what_is_not_there_gets_the_usual_page(http, path):
    page = http.get(path)
    assert page.status_code == 404
    assert "No such page" in page.text


@pytest.mark.parametrize(
    ("exercise", "steps", "source", "target", "code"),
    [
        ("blocked/closed", [], 24, 19, "blocked"),
        ("blocked/closed", [], 24, 20, None),
        ("hitting/enter", [], 13, None, "enter_first"),
        ("hiding/ban", [{"source": 6, "target": 4, "die": 2, "hit": True}], 4, 3, "hit_and_hide"),
    ],
)
def test_why_a_step_is_refused(http, exercise, steps, source, target, code):
    reply = http.post(
        f"/api/lessons/{exercise}/why", json={"steps": steps, "source": source, "target": target}
    )
    refusal = reply.json()["refusal"]
    assert (refusal and refusal["code"]) == code


@pytest.mark.parametrize(
    ("exercise", "changes", "status", "code"),
    [
        ("chess/first", {}, 404, "not_found"),
        ("board/home", {}, 404, "not_found"),
        ("blocked/closed", {"source": 99}, 400, "invalid"),
        ("blocked/closed", {"steps": [{"source": 24, "target": 19, "die": 5}]}, 409, "blocked"),
    ],
)
def test_a_senseless_question_is_refused(http, exercise, changes, status, code):
    reply = http.post(
        f"/api/lessons/{exercise}/why", json={"steps": [], "source": 24, "target": None} | changes
    )
    assert (reply.status_code, reply.json()["code"]) == (status, code)


@pytest.mark.parametrize("course", courses(), ids=lambda course: course.name)
def test_each_course_ends_in_a_game_by_its_own_rules(http, course):
    finale = course.finale
    made = http.post("/api/matches", json=finale.model_dump()).json()
    view = http.get(f"/api/matches/{made['id']}").json()["view"]
    assert view["rules"]["options"] == rule_set(finale.game, **finale.options).options()
    assert (view["rules"]["game"], view["seats"]["black"]["level"]) == (finale.game, finale.level)
