"""Playing one position again and again."""

from nardi import read_record

LAST_ROLL = "1:1 / 6:2"


def won(tab):
    return tab.until(lambda view: view["result"])


def test_the_next_game_returns_to_the_position_with_its_cube_and_keeps_the_score(guest):
    tab = guest.sit_at(LAST_ROLL, level="instant", stake=2, owner="opponent")
    first = tab.view
    won(tab).do("next_game")
    assert (tab.view["game"], tab.view["score"]["white"]) == (2, 2)
    kept = ("checkers", "phase", "to_act", "cube")
    assert [tab.view[name] for name in kept] == [first[name] for name in kept]

    won(tab)
    whole = read_record(guest.http.get(f"/matches/{tab.id}/record.nardi").content)
    second = read_record(guest.http.get(f"/matches/{tab.id}/record.sgf?game=2").content)
    assert (whole.points.white, whole.illegal_plays, whole.notes) == (4, (), ())
    starts = [game.start.situation() for game in (*whole.games, *second.games)]
    assert {(str(each.position), each.stake, each.owner) for each in starts} == {(LAST_ROLL, 2, "opponent")}
    assert guest.refused(f"/matches/{tab.id}/record.sgf", "GET") == "wrong_format"


def test_the_crawford_game_has_the_position_but_no_cube(guest):
    tab = guest.sit_at(LAST_ROLL, level="instant", stake=2, owner="opponent", length=3)
    checkers = tab.view["checkers"]
    won(tab).do("next_game")
    assert (tab.view["checkers"], tab.view["crawford"]) == (checkers, True)
    assert (tab.view["cube"]["stake"], tab.view["cube"]["owner"]) == (1, None)


def test_a_game_from_the_opening_is_followed_by_another(guest):
    tab = guest.sit().until_open("resign")
    tab.do("resign", win="oin")
    tab.do("accept")
    tab.do("next_game")
    assert tab.view["phase"] == "opening"
    assert b"again" not in guest.http.get(f"/matches/{tab.id}/record.nardi").content


def test_a_rematch_starts_from_the_position_and_its_score(guest):
    tab = guest.sit_at(LAST_ROLL, level="instant", length=5, score=(4, 2))
    first = tab.view
    again = guest.open(guest.post(f"/matches/{tab.finish().id}/rematch")["id"]).view
    kept = ("checkers", "phase", "to_act", "score")
    assert [again[name] for name in kept] == [first[name] for name in kept]
