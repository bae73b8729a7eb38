import numpy as np
import pytest

from nardi import InvalidInput, NardiError
from nardi.training.replay import ReplayBuffer
from nardi.training.targets import Batch


def batch(mark, rolls=4, checkers=15):
    boards = np.zeros((rolls, 2, 64), np.uint8)
    boards[..., [8, 40]] = checkers
    return Batch(boards, np.full((rolls, 2, 6), mark, np.float32))


def marks(buffer):
    return set(buffer.draw(400, np.random.default_rng(0)).targets.ravel().tolist())


def test_a_later_buffer_starts_from_the_latest_saved_targets_and_overwrites_none(tmp_path):
    first = ReplayBuffer(8, tmp_path)
    for mark in (1, 2, 3):
        first.add(batch(mark))
    second = ReplayBuffer(8, tmp_path)
    assert marks(first) == marks(second) == {2, 3}
    second.add(batch(4))
    assert marks(second) == {3, 4}
    assert marks(ReplayBuffer(100, tmp_path)) == {1, 2, 3, 4}


@pytest.mark.parametrize(
    "arrays",
    [{}, batch(np.nan)._asdict(), batch(1, checkers=200)._asdict(), batch(1)._asdict() | {"targets": [1]}],
)
def test_a_file_that_holds_no_targets_is_refused(tmp_path, arrays):
    np.savez(tmp_path / "000000.npz", **arrays)
    with pytest.raises(InvalidInput, match="does not hold training targets"):
        ReplayBuffer(8, tmp_path)


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(NardiError, match=r"cannot write .*labels"):
        ReplayBuffer(8, tmp_path / "file" / "labels")
