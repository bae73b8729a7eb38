import pytest

import nardi
from nardi import InvalidInput, Phase, rule_set
from nardi.engine.levels import LEVELS
from nardi.engine.network import shipped_weights
from nardi.training import bench
from nardi.training.duel import duel

CUBELESS = rule_set(cube="off")


def first_play(match):
    if match.phase is Phase.PLAY:
        match.play(*match.legal_plays()[:1])
    elif match.phase is Phase.RAISED:
        match.take()
    else:
        match.roll()


def test_a_player_draws_exactly_with_itself():
    result = nardi.duel("instant", "short", games=5)
    assert (result.games, result.wins, result.points, result.edge) == (6, 3, 0, nardi.Estimate(0, 0))


def test_a_bot_is_beaten_by_the_same_margin_from_either_side():
    won, lost = (
        nardi.duel(*players, games=6) for players in (("instant", first_play), (first_play, "instant"))
    )
    assert won.edge.mean == pytest.approx(-lost.edge.mean)
    assert won.edge.mean > 1


def test_taking_out_luck_shows_in_a_few_games_what_the_dice_would_hide():
    edge = nardi.duel("instant", "casual", CUBELESS, games=30).edge
    # Thirty games as the dice fall would give about ± 0.45.
    assert 0 < edge.interval < min(edge.mean, 0.15)


def test_a_seed_gives_the_same_result_on_any_number_of_threads(tmp_path):
    shipped_weights("short").save(tmp_path / "copy.npz")
    players = f"casual:{tmp_path / 'copy.npz'}", "instant"
    one, three, other = (list(duel(*players, CUBELESS, 4, *each)) for each in ((1, 1), (1, 3), (2, 1)))
    assert one == three != other


def runs_on(match):
    while match.result is None:
        first_play(match)


def gives_up(match):
    match.refuse_resignation() if match.phase is Phase.RESIGNING else match.resign()


@pytest.mark.parametrize(
    ("bot", "complaint"),
    [(lambda match: None, "took no action"), (runs_on, "for its opponent"), (gives_up, "had been refused")],
)
def test_a_bot_that_misbehaves(bot, complaint):
    with pytest.raises(InvalidInput, match=complaint):
        nardi.duel(bot, bot)


def test_bots_that_always_raise_finish_their_duel():
    def raiser(match):
        match.double() if match.may_raise else first_play(match)

    assert nardi.duel(raiser, raiser, games=4).games == 4


def test_the_signature_follows_the_choices_and_not_the_time(monkeypatch):
    monkeypatch.setattr(bench, "GAMES", 1)
    monkeypatch.setattr(bench, "PRESETS", {"short": rule_set()})
    monkeypatch.setattr(bench, "ADVISING_LEVELS", ("instant", "strong"))
    first, again = (bench.signature(list(bench.run_bench())) for _ in range(2))
    monkeypatch.setitem(LEVELS, "instant", LEVELS["beginner"])
    assert first == again != bench.signature(list(bench.run_bench()))
