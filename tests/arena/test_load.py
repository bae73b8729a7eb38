import asyncio
import time

import pytest

from nardi.arena.errors import Refused
from nardi.arena.live import capacity
from nardi.arena.live.capacity import ALWAYS_ROOM_FOR, Capacity
from tests.arena.test_background_tasks import running


def is_full(measured):
    try:
        measured.require_room()
    except Refused:
        return True
    return False


@pytest.mark.parametrize(
    ("tables", "delays", "full"),
    [
        (ALWAYS_ROOM_FOR, [0.05] * 25, True),
        (ALWAYS_ROOM_FOR - 1, [0.05] * 25, False),
        (5000, [0.001] * 24 + [3], False),
        (5000, [0.05] * 25 + [0.001] * 20, False),
    ],
    ids=["slow", "slow with few tables", "one stall", "recovered"],
)
def test_a_site_is_full_while_many_tables_are_slow(tables, delays, full):
    measured = Capacity(range(tables))
    for delay in delays:
        measured.note_delay(delay)
    assert is_full(measured) == full


def test_a_busy_event_loop_is_noticed(monkeypatch):
    monkeypatch.setattr(capacity, "_SAMPLE_SECONDS", 0)
    measured = Capacity(range(ALWAYS_ROOM_FOR))

    async def keep_busy():
        async with running(measured):
            for _ in range(12):
                time.sleep(0.025)
                await asyncio.sleep(0)

    asyncio.run(keep_busy())
    assert is_full(measured)
