"""The routes of transcriptions."""

import time
from contextlib import closing

import pytest
from sqlalchemy import select

from nardi import read_record
from nardi.store import schema
from nardi.store.database import Database
from tests.arena.test_transcriptions import games_in
from tests.formats.matches import boards
from tests.formats.samples import PLAIN
from tests.web.guest import PASSWORD, PATIENCE
from tests.web.test_coach import done


class Transcriber:
    """One tab with a transcription open."""

    def __init__(self, guest, path=None, **heading):
        self.guest, self.heading = guest, {"game": "short", "length": 3} | heading
        self.path = path or f"/transcriptions/{guest.post('/transcriptions', **self.heading)['id']}"
        self.sheet = guest.get(self.path)

    def place(self, game=None, index=None):
        game = game or len(self.sheet["games"])
        index = self.sheet["games"][game - 1]["entries"] if index is None else index
        return {"revision": self.sheet["revision"], "game": game, "index": index}

    def edit(self, entries, game=None, index=None, **more):
        self.sheet = self.guest.post(
            f"{self.path}/entries", **self.place(game, index), entries=entries, **more
        )
        return self

    def enter(self, *games):
        for entries in games:
            self.edit([entry.model_dump(mode="json") for entry in entries])
        return self

    def plays(self, side, *dice, **place):
        return self.guest.post(f"{self.path}/plays", **self.place(**place), side=side, dice=dice)


def roll(side, *dice):
    return [{"kind": "roll", "side": side, "dice": dice}]


def test_a_match_is_saved_as_it_goes_and_ends_in_a_file(guest):
    tab = Transcriber(guest, names={"white": "Léa\u202e", "black": "ნინო"}, event="Cup", played="2025-03-09")
    tab.enter(*games_in(PLAIN))
    [listed] = guest.get("/transcriptions")["transcriptions"]
    assert listed["progress"] == {
        "score": {"white": 5, "black": 2},
        "entries": 19,
        "misfits": 0,
        "finished": True,
    }
    for format in "nardi", "mat", "sgf":
        record = read_record(guest.http.get(f"{tab.path}/record.{format}").content)
        assert boards(record) == boards(read_record(PLAIN.encode()))
        assert (tuple(record.names), record.tags) == (("Léa", "ნინო"), {"event": "Cup", "date": "2025-03-09"})


def test_a_typed_play_is_read_and_an_illegal_one_is_kept_as_a_misfit(guest):
    tab = Transcriber(guest).edit(roll("black", 5, 6), notation="24-13")
    tab.edit(roll("white", 3, 1), notation="8/4 6/5")
    assert [(each["notation"], each["fault"]) for each in tab.sheet["entries"]] == [
        ("24/13", None),
        ("8/4 6/5", "wrong_distance"),
    ]
    assert guest.refused(f"{tab.path}/review") == "moves_do_not_fit"
    assert guest.refused(f"{tab.path}/record.mat", "GET") == "moves_do_not_fit"
    assert tab.plays("black", 6, 5, index=0)["recorded"] is not None


@pytest.mark.parametrize(
    "wrong",
    [
        {"entries": roll("white", 3)},
        {"entries": roll("white", 3, 7)},
        {"entries": roll("white", 3, 1), "notation": "eight to five"},
        {"entries": roll("white", 3, 1), "notation": "24/23(4) 13/12(4) 8/7"},
        {"entries": [roll("white", 3, 1)[0] | {"legs": [[27, 1]]}]},
        {"remove": 1},
        {"index": 1},
        {"game": 3},
    ],
)
def test_a_bad_edit_is_refused_and_changes_nothing(guest, wrong):
    tab = Transcriber(guest)
    assert guest.refused(f"{tab.path}/entries", **tab.place() | wrong) == "invalid"
    assert guest.get(tab.path) == tab.sheet


def test_checkers_moved_anywhere_leave_a_file_that_can_be_read(guest):
    legs = [[6, 0], [0, 6], [8, 25], [13, 26], [24, 24], [6, 12], [25, 3], [26, 3]]
    tab = Transcriber(guest)
    for leg in legs:
        tab.edit(
            [roll("white", 3, 1)[0] | {"legs": [leg], "illegal": True}],
            1,
            0,
            remove=len(tab.sheet["entries"]),
        )
        tab.plays("black", 2, 1)
        file = guest.http.get(f"{tab.path}/record.nardi")
        if tab.sheet["entries"][0]["misfit"]:
            assert file.json()["code"] == "moves_do_not_fit"
        else:
            assert len(read_record(file.content).illegal_plays) == 1, leg


def test_a_second_tab_cannot_overwrite_the_first(guest):
    first = Transcriber(guest)
    second = Transcriber(guest, first.path)
    first.edit(roll("white", 3, 1), notation="8/5 6/5")
    assert guest.refused(f"{first.path}/entries", **second.place(), entries=roll("black", 6, 5)) == "stale"
    assert guest.refused(f"{first.path}/heading", "PUT", revision=1, game="long") == "stale"
    assert guest.get(first.path) == first.sheet


def test_a_wrong_length_is_corrected_and_the_moves_are_kept(guest):
    tab = Transcriber(guest, length=7).enter(*games_in(PLAIN))
    heading = tab.heading | {"length": 3, "revision": tab.sheet["revision"]}
    assert guest.refused(f"{tab.path}/heading", "PUT", **heading | {"game": "tabula"}) == "invalid"
    progress = guest.http.put(f"{tab.path}/heading", json=heading).json()["progress"]
    assert (progress["finished"], progress["entries"]) == (True, 19)


def test_nobody_else_reaches_a_transcription(guest, stranger, arrive):
    tab = Transcriber(guest).enter(games_in(PLAIN)[0])
    for other in stranger, arrive():
        for method, ending, body in (
            ("GET", "", {}),
            ("GET", "/record.mat", {}),
            ("PUT", "/heading", {"game": "short", "revision": 2}),
            ("POST", "/entries", tab.place()),
            ("POST", "/plays", tab.place() | {"side": "white", "dice": [3, 1]}),
            ("POST", "/review", {}),
            ("DELETE", "", {}),
        ):
            assert other.refused(tab.path + ending, method, **body) == "no_transcription"
        assert other.get("/transcriptions")["transcriptions"] == []
    guest.http.delete(tab.path).raise_for_status()
    assert guest.refused(tab.path, "GET") == "no_transcription"


def test_plays_are_ranked_unless_the_position_is_in_play(arrive, guest):
    pair = arrive().named().challenge(arrive().named(), length=5, kind="casual")
    pair.until(lambda view: view["sequence"] > 22 and view["graph"] and not view["graph"]["forced"])
    view = pair.view
    history = pair.white.guest.get(f"/matches/{pair.id}")["entries"]
    tab = Transcriber(guest, length=5).edit(
        [
            {
                "kind": "roll",
                "side": each["side"],
                "dice": each["dice"],
                "legs": [[step["source"], step["target"]] for step in each["steps"]],
            }
            for each in history
            if each["kind"] == "played"
        ]
    )
    listed = tab.plays(view["turn"], *view["dice"])
    assert listed["unranked"]["code"] == "no_help"
    assert {play["loss"] for play in listed["plays"]} == {None}
    assert [play["notation"] for play in listed["plays"]] == sorted(
        play["notation"] for play in listed["plays"]
    )
    assert guest.refused(f"{tab.path}/review") == "no_help"
    pair.white.do("leave")
    listed = tab.plays(view["turn"], *view["dice"])
    assert (listed["unranked"], [play["loss"] for play in listed["plays"][:2]]) == (None, [0, 0.1])


def test_a_corrected_transcription_replaces_its_review(guest, compiled_engine):
    first, *_ = games_in(PLAIN)
    tab = Transcriber(guest, mine="black").enter(first)
    review = done(guest, guest.post(f"{tab.path}/review"))
    assert (review["status"], review["mine"]) == ("done", "black")
    assert guest.post(f"{tab.path}/review")["id"] == review["id"]
    for dice, play in ((3, 1), "24/21 24/23"), ((2, 1), "8/5"):
        tab.edit(roll("black", *dice), 1, 0, remove=1, notation=play).edit(
            [], 1, 7, remove=len(tab.sheet["entries"]) - 7
        )
        again = guest.post(f"{tab.path}/review")["id"]
        assert again != review["id"]
        assert [each["id"] for each in guest.get("/reviews")["reviews"]] == [again]
        review = {"id": again}


def test_transcriptions_follow_a_guest_and_are_exported_and_deleted_with_the_account(arrive, server):
    account, visitor = arrive().registered(), arrive()
    tab = Transcriber(visitor, event="Mine alone").enter(games_in(PLAIN)[0])
    visitor.post("/session", name=account.me["name"], password=PASSWORD)
    assert account.get(tab.path, game=1) == tab.sheet
    [exported] = account.get("/me/export")["transcriptions"]
    assert (exported["heading"]["tags"], len(exported["games"][0])) == ({"event": "Mine alone"}, 10)
    account.post("/me/deletion", password=PASSWORD)
    deadline = time.monotonic() + PATIENCE
    with closing(Database(server.place)) as database:
        while stored(database, exported["id"]):
            assert time.monotonic() < deadline
            time.sleep(0.05)


def stored(database, wanted):
    with database.reading() as connection:
        return connection.scalar(select(schema.transcriptions.c.id).filter_by(id=wanted))
