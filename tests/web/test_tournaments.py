"""Tournaments and club nights, through the server."""

import csv
import io
from contextlib import closing

import pytest
from sqlalchemy import update

from nardi.arena.tournaments import service
from nardi.store.database import Database
from nardi.store.schema import tournaments
from tests.arena.event import Event
from tests.web.guest import Pair
from tests.web.server import Server


@pytest.fixture
def director(arrive):
    return arrive().registered()


def create(director, **plan):
    plan = {"title": "Golden dice", "game": "short", "lengths": [1], "seeding": "entry"} | plan
    return f"/tournaments/{director.post('/tournaments', **plan)['id']}"


def test_eight_players_and_a_no_show_come_to_a_champion(server, director, arrive):
    path = create(director, final_length=2, consolation_length=1, clock={"seconds_per_point": 3600})
    people = {number: arrive().named() for number in range(1, 9)}
    for person in people.values():
        person.post(f"{path}/entry")
    bracket, absent = arrive().follow(path), 2
    now = director.post(f"{path}/start")
    assert [(each["first"], each["second"]) for each in now["pairings"][:4]] == [
        (1, 8),
        (4, 5),
        (2, 7),
        (3, 6),
    ]

    def playable():
        pairings = director.get(path)["pairings"]
        return [p for p in pairings if p["live_score"] and absent not in (p["first"], p["second"])]

    def better_seeds_win():
        while pairings := playable():
            numbers = pairings[0]["first"], pairings[0]["second"]
            tabs = {number: people[number].open(pairings[0]["match"]) for number in numbers}
            Pair(*tabs.values()).resign(tabs[max(numbers)], "mars")

    better_seeds_win()
    server.skip(5 * 60)
    bracket.until(lambda now: now["pairings"] and now["pairings"][2]["result"])
    better_seeds_win()

    end = bracket.until(lambda now: now["status"] == "finished")
    assert end["pairings"][2]["result"] == {"winner": 7, "score": None, "how": "no_show"}
    assert end["pairings"][6]["result"] == {"winner": 1, "score": [2, 0], "how": "played"}
    ranks = {each["entrant"]: each["rank"] for each in end["standings"]}
    assert ranks == {1: 1, 3: 2, 4: 3, 7: 3, 5: 5, 6: 5, 8: 5, 2: 8}
    assert (end["consolation_winner"], end["standings"][-1]["placed"]) == (5, False)
    assert [cup["title"] for cup in director.get(f"/players/{people[1].me['id']}")["trophies"]] == [
        "Golden dice"
    ]


def test_a_club_night_opens_no_table_forfeits_nobody_and_exports_text(server, director):
    names = ['=HYPERLINK("x")', "ნინო, +1", "@Оля;-2", "＝1"]
    path = create(director, club_night=True, system="round_robin", lengths=[5])
    assert director.refused(f"{path}/entrants", names=["Zeno", "ZENO"]) == "name_entered"
    director.post(f"{path}/entrants", names=names)
    pairings = director.post(f"{path}/start")["pairings"]
    server.skip(24 * 3600)
    for pairing in pairings:
        assert director.get(path)["status"] == "running"
        winner = min(pairing["first"], pairing["second"])
        result = {"winner": winner, "score": [5, 2] if winner == pairing["first"] else [2, 5]}
        now = director.http.put(f"{path}/results/{pairing['key']}", json=result).raise_for_status().json()
    assert (now["status"], {pairing["match"] for pairing in now["pairings"]}) == ("finished", {None})

    sheet = director.http.get(f"{path}/standings.csv").content.decode("utf-8-sig")
    assert [row[1:2] + row[3:7] for row in csv.reader(io.StringIO(sheet))][1:] == [
        ['\'=HYPERLINK("x")', "3", "0", "15", "6"],
        ["ნინო, +1", "2", "1", "12", "9"],
        ["'@Оля;'-2", "1", "2", "9", "12"],
        ["'＝1", "0", "3", "6", "15"],
    ]


def test_only_an_account_creates_and_only_the_director_directs(director, arrive):
    entrant = arrive().named()
    assert entrant.refused("/tournaments", title="Mine", game="short") == "account_needed"
    assert entrant.refused(f"{create(director, rated=True)}/entry") == "account_needed"
    assert director.refused("/tournaments", title="Mine", game="short", system="lottery") == "invalid"
    path = create(director)
    entrant.post(f"{path}/entry")
    assert director.refused(f"{path}/start") == "too_few_players"
    director.post(f"{path}/entry")
    for outsider in (entrant, arrive()):
        assert outsider.refused(f"{path}/start") == outsider.refused(f"{path}/cancel") == "not_director"
        assert outsider.refused(f"{path}/entrants/2", "DELETE") == "not_director"
        assert outsider.refused(f"{path}/results/main-1-1", "PUT", winner=1) == "not_director"
        for undone in "results/main-1-1", "entrants/1/withdrawal":
            assert outsider.refused(f"{path}/{undone}", "DELETE") == "not_director"
    assert director.post(f"{path}/start")["status"] == "running"
    assert arrive().named().refused(f"{path}/entry") == "registration_closed"
    assert director.refused(f"{path}/results/main-1-1", "PUT", winner=1, score=[0, 1]) == "invalid"
    assert director.post(f"{path}/cancel")["status"] == "cancelled"


def test_a_tournament_that_nobody_attends_gives_no_place_and_no_trophy(server, director, arrive):
    path, people = create(director), [arrive().named() for _ in range(2)]
    for person in people:
        person.post(f"{path}/entry")
    director.post(f"{path}/start")
    bracket = director.follow(path)
    server.skip(5 * 60)
    end = bracket.until(lambda now: now["status"] == "finished")
    assert (end["champion"], [each["placed"] for each in end["standings"]]) == (None, [False, False])
    assert [director.get(f"/players/{person.me['id']}")["trophies"] for person in people] == [[], []]
    sheet = director.http.get(f"{path}/standings.csv").content.decode("utf-8-sig")
    assert [row["rank"] for row in csv.DictReader(io.StringIO(sheet))] == ["", ""]


def test_one_who_opens_the_table_and_waits_in_vain_gets_the_trophy(server, director, arrive):
    path, black = create(director), arrive().named()
    for person in (director, black):
        person.post(f"{path}/entry")
    [final] = director.post(f"{path}/start")["pairings"]
    black.open(final["match"])
    bracket = director.follow(path)
    server.skip(5 * 60)
    assert bracket.until(lambda now: now["status"] == "finished")["champion"] == 2
    assert len(director.get(f"/players/{black.me['id']}")["trophies"]) == 1


def test_a_server_starts_by_giving_each_old_trophy_to_the_champion(tmp_path, arrive):
    site = Server(tmp_path)
    with closing(Database(site.data)) as database, database.writing() as connection:
        cup = Event(connection, 2, clock=None).do(service.start).beats(1, 2)
        connection.execute(update(tournaments), {"plan": cup.now.plan.record(), "champion": cup.people[2]})
    with site:
        visitor = arrive(site)
        assert [len(visitor.get(f"/players/{each}")["trophies"]) for each in cup.people.values()] == [1, 0]


def test_a_list_of_names_is_added_whole_and_a_refusal_names_the_wrong_one(director):
    path = create(director, club_night=True)

    def refusal(*names):
        problem = director.http.post(f"{path}/entrants", json={"names": names}).json()
        return problem["code"], problem["values"]

    names = [f"Player {number}" for number in range(256)]
    assert refusal("Nino", "Zeno", "NINO") == ("name_entered", {"name": "NINO"})
    assert refusal("Nino", "z" * 999) == ("name_too_long", {"name": "z" * 40 + "…", "longest": 40})
    assert refusal(*names, "One more") == ("tournament_full", {"most": 256})
    added = director.post(f"{path}/entrants", names=["", *names, " \t"])["entrants"]
    assert [each["name"] for each in added] == names


def test_a_request_sent_twice_does_what_it_does_once(director):
    path = create(director, club_night=True)
    assert create(director, club_night=True) == path
    director.post(f"{path}/entrants", names=["Nino", "Zeno", "Slip"])
    director.http.delete(f"{path}/entrants/3").raise_for_status()
    director.post(f"{path}/entrants", names=["Tamar"])
    now = director.http.delete(f"{path}/entrants/3").raise_for_status().json()
    assert [each["name"] for each in now["entrants"]] == ["Nino", "Zeno", "Tamar"]
    assert director.post(f"{path}/start")["pairings"] == director.post(f"{path}/start")["pairings"]
    assert [director.post(f"{path}/cancel")["status"] for _ in range(2)] == ["cancelled"] * 2
    assert director.get("/tournaments/directed")["tournaments"] == []
