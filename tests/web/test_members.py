"""The roster, claiming a member, and casual results."""

import re
import secrets
from contextlib import closing

import pytest
from sqlalchemy import select, update

from nardi.store import schema
from nardi.store.database import Database
from nardi.web.members import claim_routes, result_routes, routes
from tests.web.club import claimed, new_members, organiser, result
from tests.web.guest import PASSWORD


@pytest.fixture
def boss(arrive):
    return organiser(arrive())


@pytest.fixture
def rivals(boss, arrive):
    """Two players, and the members whom they have claimed."""
    members = new_members(boss, 2)
    return *(claimed(boss, arrive(), member) for member in members), *members


def execute(server, statement):
    with closing(Database(server.place)) as database, database.writing() as connection:
        done = connection.execute(statement)
        return done.all() if statement.is_select else None


def rating(viewer, member):
    return next((each["rating"] for each in viewer.get(f"/members/{member}")["ratings"]), None)


def reports(player):
    return player.me["club"]["reports"]


def answer(player, report, confirmed=True):
    return player.http.put(f"/club/reports/{report['id']}/answer", json={"confirmed": confirmed})


def on_roster(viewer, member):
    return next((each for each in viewer.get("/members")["members"] if each["id"] == member), None)


def test_one_who_only_plays_meets_no_club(stranger):
    assert stranger.me["club"] is None
    assert stranger.refused("/members", "GET") == "not_a_member"


def test_only_organisers_change_the_roster_and_the_results(rivals, stranger, arrive):
    nino, _, _, zura = rivals
    for_members = ("/claims/{secret}", "/club/reports", "/club/reports/{report_id}")
    changes = [
        (method, re.sub(r"\{\w+\}", zura, route.path))
        for module in (routes, claim_routes, result_routes)
        for route in module.router.routes
        for method in getattr(route, "methods", ())
        if method != "GET" and route.path.removesuffix("/answer") not in for_members
    ]
    assert len(changes) > 10
    for visitor in nino, stranger, arrive():
        for method, path in (*changes, ("GET", "/club/reports")):
            assert visitor.refused(path, method) == "not_organiser", path
        assert visitor.get(f"/members/{zura}")["claim"] is None


def test_a_list_sent_twice_adds_its_names_once_and_a_bad_name_adds_none(boss):
    name, other = f"ნინო {secrets.token_hex(4)}", secrets.token_hex(6)
    assert boss.refused("/members", names=[name, "n@x.ge"]) == "address_in_name"
    assert name not in [each["name"] for each in boss.get("/members")["members"]]
    first, again, second = boss.post("/members", names=[name, f" {name} ", other])
    assert first == again != second
    assert boss.post("/members", names=[other.upper()]) == [second]
    assert boss.refused(f"/members/{second}/name", "PUT", name=name) == "member_name_taken"
    assert boss.refused("/members", names=[f"Extra {n}" for n in range(1000)]) == "roster_full"


def test_a_link_works_once_and_keeps_the_members_history(boss, arrive):
    member, other = new_members(boss, 2)
    boss.post("/club/results", **result(member, other))
    replaced, path = (f"/claims/{boss.post(f'/members/{member}/link')['secret']}" for _ in range(2))
    nino = arrive()
    assert nino.refused(replaced) == "link_expired"
    name = nino.get(path)["name"]
    nino.post(path)
    assert (nino.me["name"], nino.me["club"]["member"]["id"], rating(nino, member)) == (name, member, 1530)
    assert arrive().refused(path) == "link_expired"
    theirs = boss.post(f"/members/{other}/link")["secret"]
    assert nino.refused(f"/claims/{theirs}") == "already_a_member"
    assert claimed(boss, arrive(), member).me["club"]["member"]["id"] == member
    assert nino.me["club"] is None


def test_a_link_expires(boss, guest, server):
    [member] = new_members(boss, 1)
    secret = boss.post(f"/members/{member}/link")["secret"]
    links = schema.member_links
    assert secret not in str(execute(server, select(links)))
    execute(server, update(links).filter_by(member=member).values(expires_ms=links.c.expires_ms - 14 * 864e5))
    assert guest.refused(f"/claims/{secret}") == "link_expired"


def test_a_report_counts_once_and_only_when_the_opponent_confirms_it(rivals, boss, arrive):
    nino, zura, first, second = rivals
    sent = result(first, second)
    for _ in range(2):
        nino.post("/club/reports", **sent)
    [report] = reports(zura)
    bystander = claimed(boss, arrive(), *new_members(boss, 1))
    assert [answer(player, report).status_code for player in (nino, bystander)] == [404, 404]
    assert bystander.refused("/club/reports", **result(first, second)) == "not_organiser"
    assert rating(nino, first) is None
    assert [answer(zura, report, agreed).status_code for agreed in (True, True, False)] == [204, 204, 404]
    nino.post("/club/reports", **sent)
    assert nino.refused(f"/club/reports/{report['id']}", "DELETE") == "no_result"
    assert (rating(nino, first), rating(nino, second), reports(nino)) == (1530, 1470, [])


def test_a_match_that_both_players_report_is_one_result(rivals):
    nino, zura, first, second = rivals
    for player in nino, zura:
        player.post("/club/reports", **result(first, second))
    assert (rating(nino, first), reports(nino), reports(zura)) == (1530, [], [])


def test_a_declined_or_withdrawn_report_never_counts(rivals):
    nino, zura, first, second = rivals
    for length in 3, 5:
        nino.post("/club/reports", **result(first, second, length=length))
    declined, withdrawn = reports(zura)
    answer(zura, declined, False)
    assert zura.refused(f"/club/reports/{withdrawn['id']}", "DELETE") == "no_result"
    nino.http.delete(f"/club/reports/{withdrawn['id']}").raise_for_status()
    assert [answer(zura, report).status_code for report in (declined, withdrawn)] == [404, 404]
    assert [report["status"] for report in reports(nino)] == ["declined"]
    assert (reports(zura), rating(nino, first)) == ([], None)


def test_an_organiser_confirms_for_a_member_without_an_account(boss, guest):
    mine, theirs = new_members(boss, 2)
    claimed(boss, guest, mine).post("/club/reports", **result(theirs, mine))
    [report] = [each for each in boss.get("/club/reports") if each["reporter"] == mine]
    answer(boss, report)
    assert rating(guest, mine) == 1470


def test_a_result_needs_two_members_a_game_and_a_length(boss):
    first, second = new_members(boss, 2)
    wrong = {"loser": first}, {"loser": "0" * 16}, {"game": "chess"}, {"length": 0}
    refusals = [boss.refused("/club/results", **result(first, second) | each) for each in wrong]
    assert refusals == ["same_member", "no_member", "invalid", "invalid"]


def test_correcting_an_old_result_moves_the_ratings_after_it(boss):
    first, second, third = new_members(boss, 3)
    boss.post("/club/results", **result(third, first))
    boss.post("/club/results", **result(first, second, played_ms=1_700_000_000_000))
    path = f"/club/results/{boss.get(f'/members/{first}/results')['results'][1]['casual_id']}"
    # The third member beat one rated 1530, or after the correction 1470: 60 times the chance of losing.
    assert rating(boss, third) == pytest.approx(1500 + 60 / (1 + 10**-0.045))
    boss.http.put(path, json={"game": "short", "length": 9, "winner": second, "loser": first})
    assert rating(boss, third) == pytest.approx(1500 + 60 / (1 + 10**0.045))
    boss.http.delete(path)
    assert (rating(boss, third), rating(boss, second)) == (1530, None)


def test_merging_moves_results_reports_and_the_player(rivals, boss):
    nino, _, duplicate, second = rivals
    [kept] = new_members(boss, 1)
    assert boss.refused(f"/members/{second}/merge", duplicate=duplicate) == "both_claimed"
    boss.post("/club/results", **result(duplicate, second))
    nino.post("/club/reports", **result(duplicate, second))
    boss.post(f"/members/{kept}/merge", duplicate=duplicate)
    assert (nino.me["club"]["member"]["id"], rating(nino, kept), reports(nino)[0]["winner"]) == (
        kept,
        1530,
        kept,
    )
    assert boss.refused(f"/members/{kept}/merge", duplicate=duplicate) == "no_member"
    nino.http.delete(f"/members/{kept}/player").raise_for_status()
    assert boss.refused(f"/members/{kept}/merge", duplicate=second) == "members_have_met"


def test_a_tournaments_entries_follow_a_rename_a_merge_and_an_erasure(boss, server):
    kept, duplicate = new_members(boss, 2)
    made = boss.post("/tournaments", title="Friday", game="short", club_night=True)["id"]
    boss.post(f"/tournaments/{made}/entrants", names=["One", "Two"])
    entries = update(schema.entrants).filter_by(tournament=made)
    for number, member in (1, kept), (2, duplicate):
        execute(server, entries.filter_by(number=number).values(member=member))
    assert boss.refused(f"/members/{kept}/merge", duplicate=duplicate) == "members_have_met"
    boss.post(f"/tournaments/{made}/cancel")
    boss.post(f"/members/{kept}/merge", duplicate=duplicate)
    boss.http.put(f"/members/{kept}/name", json={"name": (name := secrets.token_hex(6))})
    stored = select(schema.entrants.c.member, schema.entrants.c.name).filter_by(tournament=made)
    assert execute(server, stored) == [(kept, name)] * 2
    boss.http.delete(f"/members/{kept}/name")
    assert execute(server, stored) == [(kept, None)] * 2


def test_one_who_has_played_is_kept_when_removed_and_can_come_back(rivals, boss):
    nino, zura, first, second = rivals
    [never_played] = new_members(boss, 1)
    boss.post("/club/results", **result(first, second))
    for member in first, never_played:
        boss.http.delete(f"/members/{member}").raise_for_status()
    assert (on_roster(boss, first)["active"], on_roster(boss, never_played)) == (False, None)
    assert on_roster(zura, first) is None
    assert {first, second} & {each["member"] for each in zura.get("/club")["ratings"]} == {second}
    assert nino.refused("/club/reports", **result(first, second)) == "not_a_member"
    boss.post(f"/members/{first}/return")
    assert (nino.me["club"]["member"]["id"], rating(nino, first)) == (first, 1530)


def test_a_member_follows_a_guest_who_signs_in_unless_the_account_has_one(rivals, boss, arrive):
    nino, zura, first, second = rivals
    name = arrive().registered().me["name"]
    for guest in nino, zura:
        guest.post("/session", name=name, password=PASSWORD)
        assert guest.me["club"]["member"]["id"] == first
    assert on_roster(boss, second)["claimed"] is False


def test_a_member_is_exported_and_then_anonymised_without_moving_a_rating(rivals, boss):
    nino, zura, first, second = rivals
    boss.post("/club/results", **result(first, second))
    nino.post("/club/reports", **result(first, second))
    exported = nino.get("/me/export")
    assert [len(exported[part]) for part in ("members", "board_results", "board_reports")] == [1, 1, 1]
    assert [each["rating"] for each in exported["board_ratings"]] == [1530]
    nino.post("/me/deletion")
    [played] = zura.get(f"/members/{second}/results")["results"]
    assert (played["winner"]["name"], rating(zura, second), reports(zura)) == (None, 1470, [])
    assert on_roster(boss, first) is None
    assert boss.refused(f"/members/{first}/return") == "no_member"
