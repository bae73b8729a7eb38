import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import nardi.engine
from nardi import InvalidInput, rule_set
from nardi.engine.network import FORMAT_VERSION, Weights, shipped_weights, weights_named
from nardi.rules.presets import PRESETS

FOLDER = Path(nardi.engine.__file__).parent / "weights"


@pytest.mark.parametrize("game", PRESETS)
def test_each_game_ships_weights_that_were_trained_on_its_board_and_credit_their_teachers(game):
    weights = shipped_weights(game)
    assert weights.game == weights.recipe[-1]["game"]
    assert PRESETS[weights.game].game.layout == PRESETS[game].game.layout
    methods = {stage["method"] for stage in weights.recipe}
    assert ("Open Sage" in weights.credit) == ("teacher" in methods)
    assert ("PureTD" in weights.credit) == ("mixture" in methods)


def test_the_weights_stay_under_25_megabytes():
    assert 0 < sum(path.stat().st_size for path in FOLDER.iterdir()) < 25e6


def test_saving_loses_nothing(tmp_path):
    weights = shipped_weights("long")
    weights.save(tmp_path / "copy.npz")
    copy = Weights.load(tmp_path / "copy.npz")
    assert (copy.game, copy.recipe, copy.credit) == (weights.game, weights.recipe, weights.credit)
    assert np.array_equal(copy.large.weights, weights.large.weights)


def newer(arrays):
    arrays["record"] = np.array(json.dumps({"version": FORMAT_VERSION + 1}))


def not_a_number(arrays):
    arrays["large1"][3, 3] = np.nan


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (newer, "newer release"),
        (not_a_number, "not finite"),
        (lambda arrays: arrays.pop("record"), "not a weights file"),
        (lambda arrays: arrays.pop("large1"), "not a weights file"),
        (lambda arrays: arrays.update(small1=arrays["small1"][:-1]), "does not fit"),
        (lambda arrays: arrays.update(record=np.array([print], object)), "damaged"),
    ],
)
def test_a_file_with_the_wrong_contents(tmp_path, damage, cause):
    arrays = dict(np.load(FOLDER / "short.npz"))
    damage(arrays)
    np.savez(tmp_path / "bad.npz", **arrays)
    with pytest.raises(InvalidInput, match=cause):
        Weights.load(tmp_path / "bad.npz")


@pytest.mark.parametrize(
    "content", [b"", pickle.dumps({}), (FOLDER / "short.npz").read_bytes()[:50_000]], ids=len
)
def test_a_damaged_file(tmp_path, content):
    (tmp_path / "bad.npz").write_bytes(content)
    with pytest.raises(InvalidInput, match="damaged"):
        Weights.load(tmp_path / "bad.npz")


def test_weights_serve_only_games_on_the_same_board():
    assert weights_named("short", rule_set("caucasian")).game == "short"
    with pytest.raises(InvalidInput, match="cannot play long"):
        weights_named("short", rule_set("long"))
