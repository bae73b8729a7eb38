"""The notebook's routes, on the real engine. Errors are made on last rolls, which no weights can change."""

import csv
import io
import time
import zipfile
from contextlib import closing

import pytest
from sqlalchemy import func, select

from nardi import Position
from nardi.store import schema
from nardi.store.database import Database
from tests.needs import missing
from tests.web.guest import PASSWORD, PATIENCE, Guest
from tests.web.server import Server
from tests.web.test_coach import LAST_ROLL, QUERY, RIGHT, WRONG, blundered, call_me, reviewed

MARKUP = '=1+1 <img src=x> [sound:a.mp3] "ნარდი"\nЁж'
OTHER = {"position": "6:1 5:1 / 2:2", "dice": [2, 1]}
near = pytest.approx

pytestmark = pytest.mark.usefixtures("compiled_engine")


def starred(guest, query=QUERY, made=WRONG, **changes):
    star = guest.post("/notebook/stars", query=query, made=made)
    return change(guest, star, **changes) if changes else star


def change(guest, star, **changes):
    return guest.http.patch(f"/notebook/stars/{star['id']}", json=changes).raise_for_status().json()


def collection(guest, name):
    return guest.post("/notebook/collections", name=name)["id"]


def listed(guest, **wanted):
    return [star["id"] for star in guest.get("/notebook/stars", **wanted)["stars"]]


def shared(guest, kind, target):
    return guest.post("/notebook/shares", kind=kind, target=target)["token"]


def rolled_out(guest, star):
    deadline = time.monotonic() + PATIENCE
    while (rollout := guest.get(f"/notebook/stars/{star['id']}/analysis")["rollout"])["status"] == "running":
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return rollout


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.raise_for_status().content.decode("utf-8-sig"))))


@pytest.fixture(scope="module")
def student(shared_server):
    """Nino, with one review, in which she misses a raise and then blunders. She has starred the blunder."""
    with Guest(shared_server) as nino:
        nino.review = reviewed(nino, blundered())["id"]
        call_me(nino, "Nino")
        nino.collection = collection(nino, "Endings")
        nino.star = starred(nino, note=MARKUP, tags=["last roll"], collections=[nino.collection])
        yield nino


def test_a_position_is_starred_once_whichever_colour_is_on_roll(guest):
    star = starred(guest, note="  one\r\ntwo\0 ", tags=["#Race", "race", " Ёж ", ""])
    assert (star["note"], star["tags"]) == ("one\ntwo", ["race", "ёж"])
    assert guest.post("/notebook/stars", query=QUERY, turn="black") == star
    assert guest.post("/notebook/lookup", query=QUERY)["star"] == star
    assert (
        guest.post("/notebook/lookup", query=QUERY | {"cube": {"value": 2, "owner": "mover"}})["star"] is None
    )
    assert change(guest, star, tags=[]) == star | {"tags": []}


def test_stars_are_listed_by_collection_tag_and_words(guest):
    endings = collection(guest, "Endings")
    assert collection(guest, " ENDINGS ") == endings
    first = starred(guest, note="Снять ОБЕ", tags=["race"], collections=[endings, "gone"])["id"]
    second = starred(guest, OTHER, None, tags=["ბოლო", "race"])["id"]
    assert set(listed(guest)) == set(listed(guest, tag="Race")) == {first, second}
    assert listed(guest, collection=endings) == listed(guest, words="обе #race") == [first]
    assert (listed(guest, words="ბოლ"), listed(guest, words="%")) == ([second], [])
    overview = {
        "stars": 2,
        "tags": ["race", "ბოლო"],
        "collections": [{"id": endings, "name": "Endings", "stars": 1}],
    }
    assert guest.get("/notebook") == overview
    guest.http.delete(f"/notebook/collections/{endings}").raise_for_status()
    assert (len(listed(guest)), guest.get("/notebook")["collections"]) == (2, [])


@pytest.mark.parametrize(
    ("order", "code"),
    [
        ({"query": QUERY, "made": RIGHT[:1]}, "more_dice"),
        ({"query": QUERY, "made": "take"}, "invalid"),
        ({"query": QUERY, "ask": "raise"}, "already_rolled"),
        ({"query": {"position": LAST_ROLL}, "ask": "answer", "made": "beaver"}, "invalid"),
        ({"query": {"position": LAST_ROLL, "options": {"cube": "off"}}, "ask": "raise"}, "no_cube"),
        ({"query": {"position": "- / 1:1"}}, "invalid"),
    ],
)
def test_what_the_engine_could_not_judge_is_not_starred(guest, order, code):
    assert guest.refused("/notebook/stars", **order) == code


def test_nothing_in_a_notebook_is_open_to_another_player(student, stranger):
    star, own = f"/notebook/stars/{student.star['id']}", starred(stranger, collections=[student.collection])
    assert own["collections"] == []
    for method, path in (("GET", ""), ("GET", "/analysis"), ("POST", "/deeper"), ("POST", "/rollout")):
        assert stranger.refused(star + path, method) == "no_star"
    assert stranger.refused(star, "PATCH", note="mine") == "no_star"
    at = f"/notebook/collections/{student.collection}"
    assert stranger.refused(at, "PUT", name="x") == stranger.refused(at, "DELETE") == "no_collection"
    for path in ("stars", "stars.csv", "puzzles/stars"):
        assert stranger.refused(f"/notebook/{path}?collection={student.collection}", "GET") == "no_collection"
    for kind, target in (
        ("star", student.star["id"]),
        ("collection", student.collection),
        ("review", student.review),
    ):
        assert stranger.refused("/notebook/shares", kind=kind, target=target) == f"no_{kind}"
    assert stranger.refused(f"/reviews/{student.review}/report.html", "GET") == "no_review"
    assert stranger.get("/notebook/search", whose="all")["decisions"] == []
    stranger.http.delete(star)
    assert student.get(star)["note"] == MARKUP


def test_a_search_finds_my_errors_with_their_stars_and_adds_up_as_progress_does(student):
    found = student.get("/notebook/search", size="inaccuracy")
    blunder, raise_missed = found["decisions"]
    assert (blunder["made"]["notation"], blunder["size"], blunder["star"]) == (
        "5/off",
        "blunder",
        student.star,
    )
    assert (blunder["review"], blunder["game"], blunder["listed"]) == (student.review, 1, 2)
    assert (raise_missed["best"]["action"], raise_missed["star"], found["unindexed"]) == ("raise", None, 0)
    assert student.get("/notebook/search", words="ёж")["decisions"] == [blunder]
    progress = student.get("/coach/progress")
    for row in progress["kinds"]:
        tally = student.get("/notebook/search", kind=row["kind"], game=progress["game"], unaided=True)[
            "tally"
        ]
        assert tally == near(row["tally"])
    assert student.get("/notebook/opponents") == ["Lev"]
    assert student.refused("/notebook/search?since=yesterday", "GET") == "invalid"


def test_a_search_and_a_collection_become_puzzles(student):
    assert student.get("/notebook/puzzles/search", ask="cube")["puzzle"]["position"]["ask"] == "raise"
    state = student.get("/notebook/puzzles/stars", collection=student.collection)
    key = state["puzzle"]["key"]
    assert (key, state["total"]) == (student.star["key"], 1)
    assert student.refused(f"/notebook/puzzles/search/{'0' * 16}", made=RIGHT) == "no_puzzle"
    assert not student.post(f"/notebook/puzzles/search/{key}?size=blunder", made=WRONG)["solved"]
    assert student.post(f"/notebook/puzzles/stars/{key}", made=RIGHT)["solved"]
    assert student.get("/notebook/puzzles/search", size="blunder")["puzzle"] is None


@pytest.mark.parametrize(
    ("table", "rolls", "replies"), [("international", 15, 21), ("georgian", 21, 21), ("long", 15, 21)]
)
def test_the_opening_drills_have_every_roll(guest, table, rolls, replies):
    first, second = (guest.get(f"/notebook/puzzles/{name}", table=table) for name in ("openings", "replies"))
    assert first["total"] == rolls
    # The fake engine may reach one position with two rolls.
    assert second["total"] % replies == 0 < second["total"] <= rolls * replies
    opening, faced = (each["puzzle"]["position"]["checkers"] for each in (first, second))
    assert opening["white"] == opening["black"] == faced["white"] != faced["black"]


@pytest.mark.parametrize("table", ["classic", "long", "tabula"])
def test_positions_to_count_are_new_each_time(guest, table):
    one, other = (guest.get("/notebook/drills/pips", table=table)["query"] for _ in range(2))
    assert one["position"] != other["position"]
    Position.parse(one["position"], one["rules"]).check()


def test_a_csv_file_keeps_what_was_typed_as_text(student):
    raise_missed, blunder = rows_of(student.http.get("/notebook/search.csv", params={"size": "inaccuracy"}))
    assert (raise_missed["made"], raise_missed["best"], raise_missed["opponent"]) == ("roll", "raise", "Lev")
    assert (blunder["note"], blunder["tags"], blunder["dice"]) == (f"'{MARKUP}", "last roll", "52")
    assert Position.parse(blunder["xgid"]) == Position.parse(blunder["position"]) == Position.parse(LAST_ROLL)
    [star] = rows_of(student.http.get("/notebook/stars.csv"))
    assert (star["loss"], star["size"], star["reasons"]) == (blunder["loss"], "blunder", blunder["reasons"])


def test_a_deck_opens_in_anki_and_a_second_export_adds_no_card(student, tmp_path):
    try:
        from anki.collection import Collection, ImportAnkiPackageRequest
    except ImportError:
        missing("Anki's library is not installed: run `uv sync --group anki-reader`")
    anki = Collection(str(tmp_path / "collection.anki2"))
    try:
        for path, cards in (
            (f"stars.apkg?collection={student.collection}", 1),
            ("search.apkg?size=inaccuracy", 2),
        ):
            (deck := tmp_path / "deck.apkg").write_bytes(student.http.get(f"/notebook/{path}").content)
            anki.import_anki_package(ImportAnkiPackageRequest(package_path=str(deck)))
            assert anki.card_count() == cards
        [card] = map(anki.get_card, anki.find_cards('"deck:nardi::Endings" tag:last_roll'))
        [diagram] = anki.media.files_in_str(card.note().mid, card.question())
        drawing = (tmp_path / "collection.media" / diagram).read_text("utf-8")
        assert ("White to play 5-2" in drawing, "<polygon" in drawing) == (True, False)
        assert "5/off 2/off" in card.answer()
        assert ("&lt;img src=x&gt;" in card.answer(), card.answer_av_tags()) == (True, [])
        assert list(anki.media.check().missing) == []
    finally:
        anki.close()
    assert zipfile.ZipFile(deck).testzip() is None


def test_the_report_of_a_stored_review_has_its_errors_and_their_reasons(student):
    page = student.http.get(f"/reviews/{student.review}/report.html").raise_for_status()
    assert page.headers["content-disposition"].startswith("attachment")
    assert (page.text.count("<article"), "Nino 0–1 Lev" in page.text) == (2, True)
    [blunder] = rows_of(student.http.get("/notebook/search.csv?size=blunder"))
    assert blunder["reasons"].partition(".")[0] in page.text


def test_a_position_as_text_shows_both_sides_and_can_be_pasted_back(guest):
    query = {"position": "bar:1 24:1 6:7 / 6:2", "dice": [3, 1], "match": {"length": 5, "score": [1, 3]}}
    lines = guest.post("/notebook/diagram", query=query, turn="black")["text"].splitlines()
    assert lines[:3] == [
        "O White: Pips 12, off 13",
        " 13 14 15 16 17 18  19 20 21 22 23 24",
        "| .  .  .  .  .  . | O  .  .  .  .  X |",
    ]
    assert lines[8] == "|                  | 7                |"
    assert lines[14:18] == [
        "X Black: Pips 91, bar 1, off 6",
        "",
        "Black to play 3-1",
        "Match to 5: White 3, Black 1 · Dave ×1",
    ]
    assert guest.post("/coach/position", query={"position": lines[-1]})["query"]["match"]["score"] == [1, 3]
    assert guest.refused("/notebook/diagram.svg?position=[]", "GET") == "invalid"


def test_a_link_opens_one_thing_to_a_stranger_until_it_is_revoked(student, arrive):
    stranger, star = arrive(), student.star["id"]
    private = starred(student, OTHER, None, note="private")["id"]
    review, single, several = (
        shared(student, *each)
        for each in (("review", student.review), ("star", star), ("collection", student.collection))
    )
    assert shared(student, "star", star) == single
    opened = [
        stranger.http.get(f"/shared/{path}").raise_for_status().text
        for path in (
            *(f"{review}/review{part}" for part in ("", "/games/1", "/report.html")),
            *(
                f"{link}/stars{part}"
                for link in (single, several)
                for part in ("", f"/{star}", f"/{star}/analysis")
            ),
        )
    ]
    for secret in (student.me["id"], student.review, student.collection, private, "private", "last roll"):
        assert secret not in "".join(opened)
    assert not stranger.http.cookies
    for link in (single, several):
        assert stranger.refused(f"/shared/{link}/stars/{private}", "GET") == "no_star"
        assert stranger.refused(f"/shared/{link}/review", "GET") == "no_share"
    assert stranger.refused(f"/shared/{review}/stars/{star}", "GET") == "no_share"

    stranger.http.delete(f"/notebook/shares/{single}")
    student.http.delete(f"/notebook/shares/{several}").raise_for_status()
    assert {link["token"] for link in student.get("/notebook/shares")} == {review, single}
    assert stranger.refused(f"/shared/{several}/stars", "GET") == "no_share"
    assert stranger.http.get(f"{stranger.url}/shared/{several}").status_code == 404
    assert shared(student, "collection", student.collection) != several
    student.http.delete(f"/notebook/stars/{private}")


def test_a_star_from_a_match_without_help_is_not_analysed_until_the_match_ends(guest, arrive):
    pair = guest.registered().challenge(arrive().registered(), kind="rated", length=1)
    pair.until(lambda view: view["sequence"] > 12 and view["phase"] == "play")
    star = guest.post(f"/notebook/matches/{pair.id}/stars", sequence=pair.view["sequence"])
    at, link, onlooker = f"/notebook/stars/{star['id']}", shared(guest, "star", star["id"]), arrive()
    copy = starred(onlooker, star["spot"]["query"], None)
    nothing = {"withheld": True, "verdict": None, "rollout": None}
    assert onlooker.get(f"/notebook/stars/{copy['id']}/analysis") == nothing

    pair.until(lambda view: view["checkers"] != star["spot"]["checkers"])
    assert (
        guest.get(f"{at}/analysis") == onlooker.get(f"/shared/{link}/stars/{star['id']}/analysis") == nothing
    )
    assert guest.refused(f"{at}/deeper") == guest.refused(f"{at}/rollout") == "no_help"
    assert guest.get("/notebook/puzzles/stars")["total"] == 0
    assert guest.refused(f"/notebook/puzzles/stars/{star['key']}", made=[]) == "no_help"
    assert [row["best"] for row in rows_of(guest.http.get("/notebook/stars.csv"))] == [""]

    pair.resign(pair.tabs[0])
    assert guest.get(f"{at}/analysis")["verdict"]["choices"]


def test_a_replay_stars_the_decision_and_a_table_the_position_that_stands(guest, stranger):
    tab = guest.sit_at("6:2 / 6:3", dice=(2, 1))
    tab.do("play", steps=[{"source": 6, "target": 4, "die": 2}, {"source": 6, "target": 5, "die": 1}])
    at, sequence = f"/notebook/matches/{tab.id}/stars", tab.view["sequence"]
    decision, standing = (guest.post(at, sequence=sequence, before=each) for each in (True, False))
    assert (decision["spot"]["dice"], len(decision["made"])) == ([2, 1], 2)
    assert (standing["spot"]["turn"], standing["spot"]["ask"], standing["made"]) == ("black", "raise", None)
    assert (guest.refused(at, sequence=99), stranger.refused(at, sequence=1)) == ("stale", "not_found")


def test_a_notebook_follows_a_guest_and_is_exported_and_deleted(server, guest, arrive):
    account = arrive().registered()
    kept = starred(account, note="the account's")
    star = starred(
        guest, note="the guest's", tags=["a"], collections=[endings := collection(guest, "Endings")]
    )
    guest.get(f"/notebook/stars/{star['id']}/analysis")
    link, review = shared(guest, "collection", endings), reviewed(guest, blundered())["id"]
    guest.get("/notebook/search")

    guest.post("/session", name=account.me["name"], password=PASSWORD)
    assert set(listed(account)) == {kept["id"], star["id"]}
    assert [each["note"] for each in arrive().get(f"/shared/{link}/stars")["stars"]] == ["the guest's"]
    assert account.get("/notebook/search", whose="all", starred=True)["tally"]["decisions"] == 1
    export = account.get("/me/export")
    _, exported = export["stars"]
    assert (exported["tags"], exported["collections"], exported["verdict"]["size"]) == (
        ["a"],
        [endings],
        "blunder",
    )
    assert (export["collections"][0]["name"], export["shares"][0]["token"]) == ("Endings", link)

    account.post("/me/deletion", password=PASSWORD)
    assert guest.refused(f"/shared/{link}/stars", "GET") == "no_share"
    theirs = {"id": (star["id"], kept["id"], endings), "star": (star["id"], kept["id"]), "review": (review,)}
    tables = (
        "stars",
        "collections",
        "star_tags",
        "star_verdicts",
        "collected_stars",
        "decisions",
        "indexed_reviews",
    )
    with closing(Database(server.place)) as database:

        def left():
            with database.reading() as connection:
                return sum(
                    connection.scalar(select(func.count()).where(table.c[column].in_(ids)))
                    for table in map(schema.metadata.tables.get, tables)
                    for column, ids in theirs.items()
                    if column in table.c
                )

        deadline = time.monotonic() + PATIENCE
        while left():
            assert time.monotonic() < deadline
            time.sleep(0.05)


@pytest.mark.slow
def test_a_rollout_outlasts_a_restart_and_is_extended_and_a_deeper_look_is_kept(tmp_path):
    with Server(tmp_path) as server, Guest(server) as guest:
        star = starred(guest)
        at = f"/notebook/stars/{star['id']}"
        assert guest.post(f"{at}/rollout")["rollout"]["status"] == "running"
        server.kill()
        server.start()
        rollout = rolled_out(guest, star)
        means = {line["notation"]: line["equities"][0]["mean"] for line in rollout["lines"]}
        assert (rollout["trials"], means) == (1296, near({"5/off 2/off": 1, "5/off": -1}))
        guest.post(f"{at}/rollout")
        assert rolled_out(guest, star)["trials"] == 2592
        guest.post(f"{at}/deeper")
        stored = guest.post("/notebook/lookup", query=QUERY)["analysis"]
        assert (stored["verdict"]["level"], stored["rollout"]["trials"]) == ("best", 2592)
        assert [row["trials"] for row in rows_of(guest.http.get("/notebook/stars.csv"))] == ["2592"]
        assert "Traceback" not in server.log
