"""Tells when a process carries as many tables as it can keep quick."""

import asyncio
import statistics
import time
from collections import deque
from collections.abc import Sized

from nardi.arena.errors import ErrorCode, Refused

ALWAYS_ROOM_FOR = 100
"""With fewer tables open, slowness has some other cause, and turning people away would not help."""
LONGEST_DELAY_SECONDS = 0.02
"""How long work may typically wait for the event loop before new tables are turned away."""
_SAMPLE_SECONDS = 0.2
_SAMPLES = 25


class Capacity:
    """Measures the delay and does not count tables: machines differ, and idle tables cost next to nothing."""

    def __init__(self, open_tables: Sized) -> None:
        self._open_tables = open_tables
        self._delays = deque([0.0] * _SAMPLES, _SAMPLES)

    async def run(self) -> None:
        """Measure until cancelled."""
        while True:
            began = time.monotonic()
            await asyncio.sleep(_SAMPLE_SECONDS)
            self.note_delay(time.monotonic() - began - _SAMPLE_SECONDS)

    def note_delay(self, seconds: float) -> None:
        self._delays.append(seconds)

    def require_room(self) -> None:
        """Raise `site_full` if another table would slow those in play."""
        # The upper quartile, so that one stall turns nobody away.
        delay = statistics.quantiles(self._delays)[-1]
        if len(self._open_tables) >= ALWAYS_ROOM_FOR and delay > LONGEST_DELAY_SECONDS:
            raise Refused(ErrorCode.SITE_FULL)
