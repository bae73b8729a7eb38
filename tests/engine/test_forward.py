import platform
import re

import numba
import numpy as np
import pytest

from nardi import Position, rule_set
from nardi.engine.arrays import all_rolls, board_of, spec_of
from nardi.engine.evaluator import Evaluator, Pruning
from nardi.engine.kernels.forward import KernelNet, forward
from nardi.engine.ladder import cubeless_stakes
from nardi.engine.layout import BOARD, BOARD_ROWS, COUNTS, DRAW
from nardi.engine.network import Weights
from nardi.training.kernels import features_of
from nardi.training.optimizer import random_network

SHORT = rule_set()


def plain_chances(network, boards):
    first, *later = (layer.astype(float) for layer in network.layers)
    sums = first[np.arange(BOARD) * COUNTS + boards].sum(1)
    sums += features_of(spec_of(SHORT), boards) @ first[BOARD_ROWS:]
    for layer in later:
        sums = np.maximum(sums, 0) @ layer[:-1] + layer[-1]
    odds = np.exp(sums[:, :DRAW])
    return odds / odds.sum(1, keepdims=True)


@pytest.mark.parametrize("hidden", [(32,), (128, 32), (160, 96, 32, 64), (512, 256, 64), (2048,)], ids=str)
def test_the_kernels_agree_with_plain_arithmetic(hidden):
    network = random_network(hidden, np.random.default_rng(0))
    network.layers[-1] *= 20
    evaluator = Evaluator(SHORT, Weights("short", network, network))
    opening, rolls = board_of(Position.opening())[None], all_rolls(2)[0][None]
    plays = evaluator.best_plays(opening, rolls, cubeless_stakes(SHORT), Pruning(0))
    assert plays.chances[:, 0, :DRAW] == pytest.approx(plain_chances(network, plays.boards[:, 0]), abs=2e-5)


@pytest.mark.skipif(platform.machine().lower() not in ("x86_64", "amd64"), reason="it reads x86 code")
def test_the_layers_are_summed_in_vector_registers():
    integers, floats, board = np.zeros(1, np.int64), np.zeros(1, np.float32), np.zeros(1, np.uint8)
    arguments = integers, KernelNet(floats, integers, floats, integers, floats, board), board, 1
    signature = tuple(map(numba.typeof, arguments))
    forward.compile(signature)
    sums = re.findall(r"^\s+v?(?:fmadd\d+|add)([ps])s\s", forward.inspect_asm(signature), re.MULTILINE)
    assert sums.count("p") > 50
    assert sums.count("s") == 0
