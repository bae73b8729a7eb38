import numpy as np
import pytest

from nardi import rule_set
from nardi.engine.arrays import position_of
from nardi.engine.evaluator import evaluator_for
from nardi.engine.layout import BAR, ENEMY, WIN_OIN
from nardi.rules.presets import PRESETS
from nardi.training import blind_spots
from nardi.training.odd_positions import FAR, odd_board, odd_boards

SHORT = rule_set()


def sides(rules, shape):
    rng = np.random.default_rng(0)
    return np.array([odd_board(rules, shape, rng) for _ in range(50)]).reshape(-1, 2, ENEMY)


def has_run(held, length):
    return np.lib.stride_tricks.sliding_window_view(held[..., 1:BAR], length, -1).all(-1).any((1, 2))


@pytest.mark.parametrize("game", PRESETS)
def test_odd_positions_are_possible_unfinished_and_varied(game):
    rules = rule_set(game)
    positions = [position_of(rules, board) for board in odd_boards(rules, 100, np.random.default_rng(0))]
    for position in positions:
        position.check()
        assert not position.is_finished
    assert len(set(positions)) > 50


def test_each_shape_is_what_its_name_says():
    assert ((sides(SHORT, "back game")[..., FAR:BAR] >= 2).sum(-1).max(-1) >= 2).all()
    assert sides(SHORT, "late hit")[..., BAR].any(-1).all()
    assert has_run(sides(SHORT, "far prime") >= 2, 4).all()
    assert has_run(sides(rule_set("long"), "block") >= 1, 4).mean() > 0.9


def test_targets_are_made_mostly_where_the_net_is_wrong(monkeypatch):
    """The look-ahead is made to disagree with the net in the even games only."""
    real, counts = blind_spots.paired_targets, np.zeros(2)

    def disagreeing(evaluator, ply, rolls, odds):
        boards, chances = real(evaluator, ply, rolls[:, :1], np.ones(1))
        chances[:] = evaluator.chances(boards.reshape(-1, 2 * ENEMY)).reshape(chances.shape)
        chances[..., WIN_OIN] += np.where(ply.games % 2, 0.001, 0.1)[:, None]
        counts[:] += np.bincount(ply.games % 2, minlength=2)
        return boards, chances

    monkeypatch.setattr(blind_spots, "paired_targets", disagreeing)
    blind_spots.blind_spot_batch(evaluator_for(SHORT), 120, np.random.default_rng(0))
    assert counts[0] > 2 * counts[1] > 0
