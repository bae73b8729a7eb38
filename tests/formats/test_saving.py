"""`save_record` replaces a file as `open` would, but all or nothing."""

import errno
import os
import stat

import pytest

from nardi import Match, NardiError, save_record, write_record

pytestmark = pytest.mark.skipif(os.name != "posix", reason="modes and links are those of POSIX")
MATCH = Match("short", 3)
WRITTEN = write_record(MATCH, "mat")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.mat"
    path.write_bytes(b"old")
    return path


@pytest.mark.parametrize("mode", [0o600, 0o666])
def test_a_replaced_file_keeps_its_mode(old, mode):
    old.chmod(mode)
    save_record(MATCH, old)
    assert (old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (WRITTEN, mode)
    assert list(old.parent.iterdir()) == [old]


def test_a_new_file_has_the_usual_mode_whatever_the_length_of_its_name(old):
    new = old.with_name("n" * 250 + ".mat")
    save_record(MATCH, new)
    assert new.stat().st_mode == old.stat().st_mode


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
def test_a_link_is_written_through(old, link):
    other = old.with_name("link.mat")
    getattr(other, link)(old)
    save_record(MATCH, other)
    assert (old.read_bytes(), other.samefile(old)) == (WRITTEN, True)


def test_a_read_only_file_is_refused_even_through_a_link(old):
    old.chmod(0o444)
    old.with_name("link.mat").symlink_to(old)
    for name in ("old.mat", "link.mat"):
        with pytest.raises(NardiError, match=f"{name}: it is read-only"):
            save_record(MATCH, old.with_name(name))
    assert old.read_bytes() == b"old"


def test_a_full_disk_leaves_the_old_file(old, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(NardiError, match="No space left"):
        save_record(MATCH, old)
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"old", [old])
