import asyncio
import os
import signal
import time

import pytest

from nardi.arena import background
from nardi.arena.errors import Refused
from nardi.formats.files import read_record
from nardi.rules.errors import FlawedInput


def test_a_subprocess_passes_on_refusals_survives_a_crash_and_stops_when_idle(monkeypatch):
    async def use(subprocess):
        first = await subprocess.run(os.getpid)
        with pytest.raises(FlawedInput, match="empty"):
            await subprocess.run(read_record, b" ")
        with pytest.raises(Refused, match="engine failed"):
            await subprocess.run(int, "not a number")
        await subprocess.stop_if_idle()
        assert await subprocess.run(os.getpid) == first != os.getpid()

        with pytest.raises(Refused, match="engine failed"):
            await subprocess.run(os.kill, first, signal.SIGTERM)
        second = await subprocess.run(os.getpid)
        monkeypatch.setattr(background, "IDLE_SECONDS", -1)
        await subprocess.stop_if_idle()
        assert len({first, second, await subprocess.run(os.getpid)}) == 3

        endless = asyncio.create_task(subprocess.run(time.sleep, 3600))
        await asyncio.sleep(0.05)
        await subprocess.stop()
        await asyncio.gather(endless, return_exceptions=True)

    asyncio.run(use(background.Subprocess()))


def test_a_repeated_task_goes_on_after_failing_and_logs_each_run_of_failures_once(caplog):
    async def follow():
        outcomes, done = [False, False, True, False], asyncio.Event()

        async def task():
            if not outcomes:
                done.set()
            elif not outcomes.pop(0):
                raise ValueError("broken")

        repeating = asyncio.create_task(background.repeat(0, task))
        await done.wait()
        repeating.cancel()

    asyncio.run(follow())
    assert [record.message for record in caplog.records] == ["A background task failed: broken"] * 2
