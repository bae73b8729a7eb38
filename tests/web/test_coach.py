"""The coach's routes, on the real engine. Errors are made on last rolls, which no weights can change."""

import json
import os
import random
import signal
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from sqlalchemy import select

from nardi import Match, Position, Record, Situation, read_record, write_record
from nardi.arena.reviews.queue import release_all
from nardi.arena.reviews.repository import update_review
from nardi.rules.sides import BySide
from nardi.store import schema
from nardi.store.database import Database
from tests.formats.matches import random_match
from tests.formats.samples import ILLEGAL, PLAIN
from tests.web.guest import PASSWORD, PATIENCE, Guest
from tests.web.server import Server

LAST_ROLL = "5:1 2:1 / 1:1"
WRONG = [{"source": 5, "target": 3, "die": 2}, {"source": 3, "target": 0, "die": 5}]
RIGHT = [{"source": 5, "target": 0, "die": 5}, {"source": 2, "target": 0, "die": 2}]
QUERY = {"position": LAST_ROLL, "dice": [5, 2]}
near = pytest.approx

# Otherwise the reviews' process compiles it, and at its low priority other tests would starve it.
pytestmark = pytest.mark.usefixtures("compiled_engine")


def blundered(white="Nino", black="Lev", last=(2, 1)):
    """A file in which White misses a raise and then throws the game away."""
    match = Match.from_situation(Situation(Position.parse(LAST_ROLL)))
    for dice, play in (((5, 2), "5/3 3/off"), (last, "1/off")):
        match.roll(dice)
        match.play(play)
    return write_record(Record.of(match, white, black))


def upload(guest, data, **params):
    return guest.http.post("/reviews", content=data, params=params)


def done(guest, admitted, reached=lambda review: review["status"] in ("done", "failed")):
    deadline = time.monotonic() + PATIENCE
    while not reached(review := guest.get(f"/reviews/{admitted['id']}")):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return review


def reviewed(guest, data, **params):
    return done(guest, upload(guest, data, **params).raise_for_status().json())


def call_me(guest, *names):
    return guest.http.put("/coach/names", json={"names": names}).raise_for_status().json()


def test_a_file_is_reviewed_for_its_owner_alone(guest, stranger):
    review = reviewed(guest, blundered())
    assert review["figures"]["white"]["errors"] == {"inaccuracy": 0, "mistake": 1, "blunder": 1}
    cube, play, *_ = guest.get(f"/reviews/{review['id']}/games/1")["moves"]
    assert [line["equity"] for line in cube["verdict"]["cube"]] == near([2 / 36, 4 / 36, 1], abs=1e-4)
    assert play["verdict"]["reasons"][0]["values"] == {"count": 14, "best": 15}
    assert read_record(guest.http.get(f"/reviews/{review['id']}/record.sgf").content).names.white == "Nino"
    assert guest.refused(f"/reviews/{review['id']}/record.mat", "GET") == "wrong_format"
    assert guest.refused(f"/reviews/{review['id']}/games/{10**30}", "GET") == "no_finished_game"
    for method, path in (("GET", ""), ("GET", "/games/1"), ("GET", "/record.nardi"), ("DELETE", "")):
        assert stranger.refused(f"/reviews/{review['id']}{path}", method) == "no_review"


def test_a_match_counts_once_in_any_format_unless_its_rules_are_chosen_anew(guest):
    first = upload(guest, PLAIN.encode()).json()
    again = upload(guest, write_record(read_record(PLAIN.encode()), "sgf")).json()
    assert again == {"id": first["id"], "known": True, "replaced": False}
    other = reviewed(guest, PLAIN.encode("utf-16"), table="georgian", options='{"cube": "geometric"}')
    assert (other["heading"]["rules"]["game"], other["heading"]["rules_named"]) == ("caucasian", False)
    assert [review["id"] for review in guest.get("/reviews")["reviews"]] == [other["id"]]
    assert other["played"].startswith("2025-03-09")


def test_a_copy_that_corrects_the_names_and_the_date_relabels_the_review(guest):
    record = read_record(PLAIN.encode())
    white, black = record.names.white, record.names.black
    call_me(guest, white)
    first = reviewed(guest, write_record(replace(record, names=BySide(black, white)), "mat"))
    assert first["mine"] == "black"
    dated = replace(record, tags={"date": "2024-05-06"})
    assert upload(guest, write_record(dated, "mat")).json()["id"] == first["id"]
    again = guest.get(f"/reviews/{first['id']}")
    assert (again["heading"]["names"], again["mine"]) == ({"white": white, "black": black}, "white")
    assert (again["played"][:10], again["figures"]) == ("2024-05-06", first["figures"])


def test_a_whole_match_replaces_a_part_of_it_and_is_not_replaced_by_one(guest):
    whole = Record.of(random_match("short", 7, seed=2, games=2))
    part = write_record(Record(whole.events[:30]))
    upload(guest, part).raise_for_status()
    kept = upload(guest, write_record(whole)).json()
    assert (kept["replaced"], upload(guest, part).json()["id"]) == (True, kept["id"])
    assert [review["id"] for review in guest.get("/reviews")["reviews"]] == [kept["id"]]
    guest.http.delete(f"/reviews/{kept['id']}").raise_for_status()


def test_a_corrected_file_replaces_its_review_with_its_puzzles_and_progress(guest):
    call_me(guest, "Nino")
    mistyped = reviewed(guest, blundered())
    assert guest.get("/coach/puzzles/mine")["total"] == 2
    match = Match.from_situation(Situation(Position.parse(LAST_ROLL)))
    match.roll((5, 2))
    match.play("5/off 2/off")
    admitted = upload(guest, write_record(Record.of(match, "Nino", "Lev"))).json()
    assert (admitted["known"], admitted["replaced"]) == (False, True)
    assert done(guest, admitted)["figures"]["white"]["checkers"]["loss"] == 0
    assert guest.refused(f"/reviews/{mistyped['id']}", "GET") == "no_review"
    assert guest.get("/coach/puzzles/mine")["total"] == 1
    assert [match["id"] for match in guest.get("/coach/progress")["matches"]] == [admitted["id"]]


@pytest.mark.parametrize("stored_by_first_release", [False, True])
@pytest.mark.parametrize("typo", [("8/5 6/5", "24/20"), ("24/20 13/10", "13/9 13/10")], ids=["first", "last"])
def test_a_mistyped_play_is_corrected_wherever_it_is(guest, typo, stored_by_first_release):
    first = reviewed(guest, PLAIN.replace(*typo).encode())["id"]
    if stored_by_first_release:
        with closing(Database(guest._place)) as database, database.writing() as connection:
            heading = connection.scalar(select(schema.reviews.c.heading).filter_by(id=first))
            del heading["outline"], heading["rules_assumed"], heading["first_to_play"]
            update_review(connection, first, heading=heading)
    corrected = upload(guest, PLAIN.encode()).json()
    assert [review["id"] for review in guest.get("/reviews")["reviews"]] == [corrected["id"]] != [first]


def test_a_guests_longer_copy_replaces_the_accounts_shorter_one(arrive):
    account, guest = arrive().registered(name := os.urandom(6).hex()), arrive()
    upload(account, PLAIN.partition(" Game 3")[0].encode()).raise_for_status()
    whole = upload(guest, PLAIN.encode()).json()
    guest.post("/session", name=name, password=PASSWORD)
    assert [review["id"] for review in account.get("/reviews")["reviews"]] == [whole["id"]]


def test_a_file_is_reviewed_as_its_own_game_or_not_at_all(guest):
    refused = upload(guest, PLAIN.encode(), table="long")
    assert (refused.status_code, guest.get("/reviews")["reviews"]) == (400, [])
    heading = done(guest, upload(guest, PLAIN.encode()).json())["heading"]
    assert (heading["rules"]["game"], heading["rules_assumed"]) == ("short", True)
    long = Record(Record.of(random_match("long", 1)).events[:12])
    heading = done(guest, upload(guest, write_record(long, "mat")).json())["heading"]
    assert (heading["rules"]["game"], heading["rules_assumed"]) == ("long", False)


def test_a_session_of_over_500_games_is_let_in(guest):
    match = Match(seed=1)
    for number in range(501):
        if number:
            match.next_game()
        while not match.dice:
            match.roll()
        match.play(match.legal_plays()[0])
        match.double()
        match.drop()
    admitted = upload(guest, write_record(match)).raise_for_status().json()
    assert done(guest, admitted, lambda review: review["games_done"])["heading"]["games"] == 501
    guest.http.delete(f"/reviews/{admitted['id']}").raise_for_status()


def test_an_undated_file_is_shown_without_a_date(guest):
    call_me(guest, "Nino")
    assert reviewed(guest, blundered())["played"] is None
    assert [match["played"] for match in guest.get("/coach/progress")["matches"]] == [None]


def test_an_illegal_play_is_noted_and_a_large_file_is_let_in(guest):
    review = reviewed(guest, ("\n" * 100_000 + ILLEGAL).encode())
    assert review["heading"]["notes"] == [
        {"code": "illegal", "game": 1, "move": 2, "line": 0, "side": "white"}
    ]
    assert review["status"] == "done"


@pytest.mark.parametrize(
    ("data", "params", "words"),
    [
        (b"", {}, "the file is empty"),
        (b"\x89PNG", {}, "not a match file"),
        (bytes(16 * 2**20 + 1), {}, "at most 16777216 bytes"),
        (PLAIN.encode(), {"table": "chess"}, "unknown table"),
        (PLAIN.encode(), {"options": '{"jacoby": true}'}, "belongs to money play"),
        (PLAIN.encode(), {"options": "[1]"}, "options"),
    ],
    ids=range(6),
)
def test_a_bad_upload_is_told_why(guest, data, params, words):
    response = upload(guest, data, **params)
    assert (response.is_client_error, words in response.json()["error"]) == (True, True)
    assert guest.get("/reviews")["reviews"] == []


def test_my_names_give_me_progress_and_puzzles_that_return_until_solved(guest):
    review = reviewed(guest, blundered("Nino_K"))
    assert (guest.get("/coach/puzzles/mine")["total"], guest.get("/coach/progress")["matches"]) == (0, [])
    assert call_me(guest, "nino k") == {"mine": ["nino k"], "others": ["Lev"]}
    reviewed(guest, blundered("NINO K", last=(6, 6)))
    progress = guest.get("/coach/progress")
    assert [match["trend"] for match in progress["matches"]] == near([250 * (2 + 2 / 36)] * 2, abs=0.1)
    assert [each["kind"] for each in progress["kinds"]] == ["bear_off", "raise"]

    def attempt(made):
        key = guest.get("/coach/puzzles/mine", review=review["id"])["puzzle"]["key"]
        return guest.post(f"/coach/puzzles/mine/{key}", made=made)["solved"]

    assert [attempt(made) for made in (WRONG, "raise", WRONG, RIGHT)] == [False, True, False, True]
    rest = guest.get("/coach/puzzles/mine")
    assert (rest["puzzle"], rest["total"], bool(rest["next_due"])) == (None, 2, True)
    for each in guest.get("/reviews")["reviews"]:
        guest.http.delete(f"/reviews/{each['id']}").raise_for_status()
    assert guest.get("/coach/puzzles/mine")["total"] == 0


def test_a_starter_puzzle_needs_no_game_and_takes_only_a_legal_answer(guest):
    first = guest.get("/coach/puzzles/long")
    path = f"/coach/puzzles/long/{first['puzzle']['key']}"
    assert first["due"] == first["total"] > 0
    assert guest.refused(path, made=WRONG) in ("no_checker", "wrong_distance", "roll_first", "blocked")
    assert (
        guest.refused("/coach/puzzles/chess", "GET")
        == guest.refused(path.replace("long", "mine"), made="take")
        == "no_puzzle"
    )


def test_a_match_here_is_reviewed_game_by_game_and_counts_only_without_help(guest):
    tab = guest.sit(level="instant")
    assert guest.refused(f"/matches/{tab.id}/review") == "no_finished_game"
    tab.until_open("play").until(lambda view: view["sequence"] > 8 and "play" in view["actions"]).do(
        "resign", win="mars"
    )
    assert guest.get("/coach/progress")["unreviewed"] == [tab.id]
    first = done(guest, guest.post(f"/matches/{tab.id}/review"))
    progress = guest.get("/coach/progress")
    assert (first["mine"], progress["unreviewed"], len(progress["matches"])) == ("white", [], 1)
    assert upload(guest, guest.http.get(f"/matches/{tab.id}/record.mat").content).json()["id"] == first["id"]

    tab.until_open("play")
    guest.post(f"/matches/{tab.id}/tutor", sequence=tab.view["sequence"], made=tab.any_play())
    tab.do("resign", win="mars")
    second = done(guest, guest.post(f"/matches/{tab.id}/review"))
    assert (second["id"], second["games_done"]) == (first["id"], 2)
    assert guest.get("/coach/progress")["matches"] == []
    assert guest.refused(f"/reviews/{first['id']}", "DELETE") == "invalid"


def test_the_tutor_warns_of_a_blunder_only(guest, stranger):
    tab = guest.sit_at(LAST_ROLL, level="instant", dice=(5, 2))
    path, at = f"/matches/{tab.id}/tutor", tab.view["sequence"]
    assert guest.post(path, sequence=at, made=RIGHT) == {"warning": None}
    assert guest.post(path, sequence=at, made=WRONG)["warning"]["loss"] == near(2, abs=1e-3)
    assert guest.refused(path, sequence=at, made="raise") == "already_rolled"
    assert guest.refused(path, sequence=at - 1, made=RIGHT) == "stale"
    assert stranger.refused(path, sequence=at, made=RIGHT) == "not_found"


def test_a_rated_match_gets_no_help_from_anyone_until_it_ends(arrive):
    white, black, watcher = arrive().registered(), arrive().registered(), arrive()
    pair = white.challenge(black, length=5, kind="rated")
    match_id = pair.white.id
    pair.until(lambda view: view["sequence"] > 22 and view["phase"] == "play")
    pair.resign(pair.white)
    first_game = white.http.get(f"/matches/{match_id}/record.mat").raise_for_status().content
    pair.until(lambda view: view["game"] == 2 and view["phase"] == "play")
    start = pair.white.view["sequence"]
    pair.until(lambda view: view["sequence"] > start + 14 and view["phase"] == "play")
    at = pair.white.view["sequence"]
    query = watcher.get(f"/matches/{match_id}/position", sequence=at)["query"]
    for person in (white, watcher):
        assert person.refused(f"/matches/{match_id}/review") == "no_help"
        assert person.refused(f"/matches/{match_id}/tutor", sequence=at, made="roll") == "no_help"
    for route, more in {
        "verdict": {"ask": "play"},
        "rolls": {},
        "score-row": {"length": 3, "row": 0},
        "match-tables": {"length": 3},
        "race": {},
        "rollout": {"block": 0},
        "matches": {"level": "best"},
    }.items():
        assert watcher.refused(f"/coach/{route}", query=query, **more) == "no_help"
    assert upload(white, first_game).json()["code"] == "no_help"
    pair.white.do("leave")
    assert done(watcher, watcher.post(f"/matches/{match_id}/review"))["mine"] is None


def test_the_analysis_board(guest):
    xgid = "XGID=a--aB-BBA--acDa-Ab-db---BA:1:-1:1:64:2:5:0:13:10"
    position = guest.post("/coach/position", query={"position": xgid})
    assert (position["xgid"], position["owner"], position["score"]) == (
        xgid,
        "black",
        {"white": 2, "black": 5},
    )
    assert guest.post("/coach/position", query={"position": position["gnu_id"]}) == position
    assert guest.post("/coach/position", query=position["query"]) == position
    assert guest.post("/coach/position", query={"rules": "long"})["xgid"] is None

    at_the_end = {"position": LAST_ROLL, "match": {"length": 2, "score": [0, 0]}}
    take = guest.post("/coach/verdict", query=at_the_end, ask="answer", made="take", level="best")
    assert take["cube"][1]["match_chance"] == near(19 / 36, abs=1e-4)
    assert take["choices"][take["made"]]["match_chance"] == near(17 / 36, abs=1e-4)
    rolls = guest.post("/coach/rolls", query=QUERY)
    assert sum(roll["chance"] for roll in rolls if roll["probabilities"]["win"] > 0.5) == near(19 / 36)
    rolled = guest.post("/coach/rollout", query={"position": LAST_ROLL}, block=0)
    assert rolled["trials"] == 216
    assert [each["mean"] for each in rolled["equities"]] == near([2 / 36, 4 / 36], abs=1e-3)
    assert guest.post("/coach/rollout", query=QUERY, steps=WRONG, block=1)["equities"][0]["mean"] == near(
        -1, abs=1e-3
    )
    assert (
        guest.post("/coach/why", query=QUERY, steps=[], source=6, target=None)["refusal"]["code"]
        == "no_checker"
    )
    tab = guest.open(guest.post("/coach/matches", query=position["query"], level="casual")["id"])
    assert (tab.view["checkers"], tab.view["cube"]["owner"]) == (position["checkers"], "black")


@pytest.mark.parametrize("route", ["position", "diagram", "why", "verdict", "rolls", "rollout", "matches"])
def test_nonsense_is_refused_and_breaks_nothing(guest, route):
    rng = random.Random(route)
    values = [
        None,
        0,
        -1,
        10**30,
        1.5,
        "",
        "x",
        "long",
        "mover",
        True,
        [],
        [6],
        [5, 2],
        [[]],
        {},
        {"value": []},
        {"length": 3, "score": 1},
    ]
    more = {
        "why": {"steps": RIGHT[:1], "source": 2, "target": 0},
        "verdict": {"ask": "play", "made": RIGHT},
        "rollout": {"block": 0, "steps": RIGHT},
        "matches": {"level": "best"},
    }
    for _ in range(25):
        query = QUERY | {
            rng.choice(["rules", "options", "position", "dice", "cube", "match", "started"]): rng.choice(
                values
            )
        }
        assert (
            guest.http.post(f"/coach/{route}", json={"query": query} | more.get(route, {})).status_code < 500
        )


def test_reviews_follow_a_guest_into_an_account_and_are_exported_and_deleted(arrive):
    account, guest = arrive().registered(name := os.urandom(6).hex()), arrive()
    reviewed(guest, blundered())
    call_me(guest, "Nino")
    guest.post(f"/coach/puzzles/mine/{guest.get('/coach/puzzles/mine')['puzzle']['key']}", made=RIGHT)
    guest.post("/session", name=name, password=PASSWORD)
    assert account.get("/coach/puzzles/mine")["due"] == 1
    held = account.get("/me/export")
    assert read_record(json.dumps(held["reviews"][0]["record"]).encode()) == read_record(blundered())
    assert (len(held["memories"]), held["own_names"][0]["names"]) == (1, ["Nino"])
    player = account.me["id"]
    account.post("/me/deletion", password=PASSWORD)
    with closing(Database(account._place)) as database, database.reading() as connection:
        for table in (schema.reviews, schema.memories, schema.own_names):
            assert connection.execute(select(table).filter_by(player=player)).all() == []


def test_a_deleted_players_name_leaves_the_reviews_that_others_have(arrive):
    stays, goes = arrive().registered(), arrive().registered(name := os.urandom(6).hex())
    pair = stays.challenge(goes, length=1)
    pair.until(lambda view: view["sequence"] > 8 and view["phase"] == "play")
    pair.resign(pair.white)
    done(stays, stays.post(f"/matches/{pair.white.id}/review"))

    def kept():
        return [name in json.dumps(stays.get(path)) for path in ("/reviews", "/me/export")]

    assert kept() == [True, True]
    goes.post("/me/deletion", password=PASSWORD)
    assert kept() == [False, False]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_a_review_runs_aside_from_the_tables_and_survives_a_restart(tmp_path, request, kind):
    record = Record.of(random_match("short", None, seed=12, games=3))
    database = request.getfixturevalue("postgres") if kind == "postgres" else None
    with Server(tmp_path, database=database) as server, Guest(server) as guest:
        admitted = upload(guest, write_record(record)).json()
        begun = done(guest, admitted, lambda review: review["games_done"] >= 1)
        first = guest.get(f"/reviews/{admitted['id']}/games/1")
        children = children_of(server.process.pid)
        for child in children:
            assert os.getpriority(os.PRIO_PROCESS, child) > os.getpriority(
                os.PRIO_PROCESS, server.process.pid
            )
            os.kill(child, signal.SIGSTOP)
        # Even a review that is stuck holds up no table.
        guest.sit(level="instant").until(lambda view: view["sequence"] > 10)
        server.kill()
        for child in children:
            os.kill(child, signal.SIGCONT)
        with closing(Database(server.place)) as opened, opened.writing() as connection:
            # Else it would wait out the lease, for the process that holds it might be alive.
            if opened.is_shared:
                release_all(connection)
        server.start()
        review = done(guest, admitted)
        assert (begun["status"], review["status"], review["games_done"]) == ("running", "done", 3)
        assert review["decisions_done"] == review["heading"]["decisions"]
        assert guest.get(f"/reviews/{admitted['id']}/games/1") == first
        call_me(guest, "White")
        assert guest.get("/coach/puzzles/mine")["total"] > 0
        assert len(guest.get("/coach/progress")["matches"]) == 1
        assert "Traceback" not in server.log


def children_of(pid):
    """Return the processes that run a server's jobs, if the system lists them as Linux does."""
    return [
        int(child)
        for task in Path(f"/proc/{pid}/task").glob("*/children")
        for child in task.read_text().split()
        if b"resource_tracker" not in Path(f"/proc/{child}/cmdline").read_bytes()
    ]
