"""Limits on size and rate. docs/server.md lists them."""

import time
from collections.abc import Callable
from functools import lru_cache

from nardi.arena.errors import Refused, Trouble
from nardi.query import LONGEST_LINE

LARGEST_BODY = LONGEST_LINE
LARGEST_SOCKET_MESSAGE = 4 * 1024
SOCKET_MESSAGES_A_SECOND = 200
SOCKET_BURST = 1000
NEW_MATCHES_A_SECOND = 5
NEW_MATCH_BURST = 300
MATCHES_A_PAGE = 50


class Bucket:
    """Allows a burst, then a steady rate."""

    def __init__(self, burst: int, rate: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._burst, self._rate, self._clock = burst, rate, clock
        self._tokens = float(burst)
        self._filled = clock()

    def take(self) -> float:
        """Take a token and give 0, or give the seconds until there is one."""
        now = self._clock()
        self._tokens = min(self._tokens + (now - self._filled) * self._rate, self._burst)
        self._filled = now
        if self._tokens < 1:
            return (1 - self._tokens) / self._rate
        self._tokens -= 1
        return 0


class NewMatchLimit:
    """By address, for a guest's cookie costs nothing."""

    def __init__(self) -> None:
        self._bucket = lru_cache(maxsize=10_000)(lambda _: Bucket(NEW_MATCH_BURST, NEW_MATCHES_A_SECOND))

    def spend(self, address: str) -> None:
        if self._bucket(address).take():
            raise Refused(Trouble.TOO_FAST, "too many new matches from this address; wait a moment")
