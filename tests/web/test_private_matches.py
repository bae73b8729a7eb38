"""A rating history does not tell others of a private match."""


def beat(winner, loser, *, private):
    pair = winner.challenge(loser, game="caucasian", in_lobby=not private, kind="rated", length=1)
    pair.resign(next(tab for tab in pair if tab.guest is loser))


def test_a_private_match_is_only_in_the_histories_that_its_players_see(arrive):
    winner, loser, stranger = (arrive().registered() for _ in range(3))

    def changes(viewer, player):
        return [
            round(point["change"]) for point in viewer.get(f"/players/{player.me['id']}/ratings/caucasian")
        ]

    beat(winner, loser, private=True)
    for viewer in stranger, arrive():
        assert changes(viewer, winner) == changes(viewer, loser) == []
        assert viewer.get(f"/players/{winner.me['id']}/matches")["matches"] == []
    beat(loser, winner, private=False)
    assert changes(stranger, winner) == [-10]
    assert changes(winner, winner) == changes(loser, winner) == [10, -10]
    assert stranger.get(f"/players/{winner.me['id']}")["ratings"][0]["experience"] == 2
