"""Limits the processor time that one visitor takes while others are at play.

All the Python code of a process shares the interpreter's lock, so any long request slows every table.
Nobody is paced while nobody else plays.
"""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import NamedTuple

PLAYING_SECONDS = 10
"""A visitor counts as playing for this long after each message to a table."""
LONGEST_PAUSE_SECONDS = 5
BURST_SECONDS = 4
"""A visitor who has been idle may spend their share of this much time at once."""
_ADDRESS_SHARES = 5
# Work this short delays no move noticeably, and a page needs fifty such requests.
_SHORT_SECONDS = 0.002

Clock = Callable[[], float]


class Visitor(NamedTuple):
    """Whom work is done for. All who have no session at one address count as one visitor."""

    address: str
    player: str | None = None


class TableActivity:
    """Knows whether anyone but a given visitor is playing."""

    def __init__(self, clock: Clock = time.monotonic) -> None:
        self.clock = clock
        # The last two visitors are enough to tell.
        self._latest: dict[Visitor, float] = {}

    def note(self, visitor: Visitor) -> None:
        if self._latest.pop(visitor, None) is None and len(self._latest) > 1:
            del self._latest[next(iter(self._latest))]
        self._latest[visitor] = self.clock()

    def others_play(self, visitor: Visitor) -> bool:
        since = self.clock() - PLAYING_SECONDS
        return any(other != visitor and at > since for other, at in self._latest.items())


class TimeBudget:
    """Gives each key a share of all time, and says how long one that has overspent must wait."""

    def __init__(self, share: float, clock: Clock, longest_pause: float = float("inf")) -> None:
        self._share, self._clock, self._longest_pause = share, clock, longest_pause
        self._paid_at: OrderedDict[Hashable, float] = OrderedDict()

    def charge(self, key: Hashable, seconds: float) -> None:
        now = self._clock()
        rested = now - BURST_SECONDS
        while self._paid_at and next(iter(self._paid_at.values())) <= rested:
            self._paid_at.popitem(last=False)
        paid_at = max(self._paid_at.pop(key, rested), rested) + seconds / self._share
        self._paid_at[key] = min(paid_at, now + self._longest_pause)

    def pause(self, key: Hashable) -> float:
        return max(self._paid_at[key] - self._clock(), 0) if key in self._paid_at else 0


class Pacer:
    """Holds each visitor to a share of one core while others play, and each address to five such shares."""

    def __init__(self, activity: TableActivity, share: float) -> None:
        self._activity = activity
        self._visitors = TimeBudget(share, activity.clock, LONGEST_PAUSE_SECONDS)
        self._addresses = TimeBudget(share * _ADDRESS_SHARES, activity.clock, LONGEST_PAUSE_SECONDS)

    def charge(self, visitor: Visitor, seconds: float) -> None:
        if self._activity.others_play(visitor):
            self._visitors.charge(visitor, max(seconds - _SHORT_SECONDS, 0))
            self._addresses.charge(visitor.address, seconds)

    def pause(self, visitor: Visitor) -> float:
        """Return how many seconds the visitor's next piece of work must wait."""
        return max(self._visitors.pause(visitor), self._addresses.pause(visitor.address))
