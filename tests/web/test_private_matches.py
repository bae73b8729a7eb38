"""A private rated match changes nothing that anyone but its players can see."""

import pytest


@pytest.fixture
def people(arrive):
    return arrive().registered(), arrive().registered()


def beat(winner, loser, *, private):
    """Return the winner's view at the end of a rated match."""
    pair = winner.challenge(loser, game="caucasian", in_lobby=not private, kind="rated", length=1)
    winning, losing = sorted(pair, key=lambda tab: tab.guest is loser)
    pair.resign(losing)
    return winning.view


def seen_by(stranger, people):
    paths = ["/leaderboards/caucasian"]
    for player in people:
        paths += [f"/players/{player.me['id']}{tail}" for tail in ("", "/matches", "/ratings/caucasian")]
    return {path: stranger.get(path) for path in paths}


def figures(ratings):
    return [(round(each["rating"], 1), each["experience"], each["wins"], each["losses"]) for each in ratings]


@pytest.mark.parametrize("met_in_public", [False, True])
def test_profiles_and_leaderboards_are_the_same_after_private_matches(people, arrive, met_in_public):
    stranger = arrive().registered()
    if met_in_public:
        beat(*people, private=False)
    before = seen_by(stranger, people)
    beat(*people, private=True)
    assert seen_by(stranger, people) == seen_by(arrive(), people) == before


def test_a_later_offer_and_public_match_tell_nothing_of_a_private_one(people, arrive):
    beat(*people, private=True)
    offer = people[0].post("/offers", game="caucasian")
    assert arrive().get(f"/offers/{offer['id']}")["host_rating"] == 1500
    view = arrive().open(beat(*people, private=False)["id"]).view
    assert [seat["rating"] for seat in view["seats"].values()] == [1500, 1500]
    assert sorted(view["rating_changes"].values()) == [-10, 10]


def test_each_player_sees_their_own_private_matches_counted(people, arrive):
    winner, loser = people
    path = f"/players/{winner.me['id']}"
    view = beat(winner, loser, private=True)
    assert view["rating_changes"][view["mine"][0]] == 10
    assert (figures(winner.get(path)["ratings"]), winner.get(path)["public_ratings"]) == (
        [(1510, 1, 1, 0)],
        [],
    )

    beat(winner, loser, private=False)
    # From a private 1520 with 2 points of experience, against a public 1490: 4 * 4.98 * 0.5086 is lost.
    beat(loser, winner, private=True)
    mine = winner.get(path)
    assert figures(mine["ratings"]) == [(1509.9, 3, 2, 1)]
    assert figures(mine["public_ratings"]) == figures(loser.get(path)["ratings"]) == [(1510, 1, 1, 0)]

    def graph(viewer):
        return [round(point["rating"], 1) for point in viewer.get(f"{path}/ratings/caucasian")]

    assert (graph(winner), graph(arrive())) == ([1510, 1520, 1509.9], [1510])
