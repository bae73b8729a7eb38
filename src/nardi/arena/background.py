"""A process of low priority for slow work, which so takes neither a core nor Python's lock from a table.

It is not made by `multiprocessing`, which lets a server's workers have no children. It ends with its pipes.
"""

import asyncio
import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from nardi.arena.errors import ErrorCode, Refused
from nardi.rules.errors import InvalidInput, NardiError

T = TypeVar("T")

MOST_WAITING = 16
IDLE_SECONDS = 120
_NICENESS = 10

log = logging.getLogger(__name__)


class Backroom:
    """Does one job at a time, starting when it is needed and ending when it has been idle for a while."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._busy = threading.Lock()
        self._idle: threading.Timer | None = None
        self._queue = ThreadPoolExecutor(1)
        self._waiting = 0
        self.closed = False

    async def run(self, job: Callable[..., T], *arguments: object) -> T:
        if self._waiting >= MOST_WAITING:
            raise Refused(ErrorCode.ENGINE_BUSY)
        self._waiting += 1
        try:
            replies: list[T] = await asyncio.wrap_future(
                self._queue.submit(lambda: [*self.follow(job, *arguments)])
            )
            return replies[0]
        finally:
            self._waiting -= 1

    def follow(self, job: Callable[..., object], *arguments: object) -> Iterator[Any]:
        """What a module's function yields, or the one thing that it returns. Blocks."""
        with self._busy:
            kind = "started"
            try:
                process = self._started()
                assert process.stdin
                assert process.stdout
                pickle.dump((job, arguments), process.stdin)
                process.stdin.flush()
                while (reply := pickle.load(process.stdout))[0] == "yielded":
                    yield reply[1]
                kind, cause = reply
            except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
                cause = repr(error)
            finally:
                if kind == "started":
                    self._stop()
                self._idle = threading.Timer(IDLE_SECONDS, self._rest)
                self._idle.daemon = True
                self._idle.start()
        if kind == "refused":
            raise cause
        if kind != "done":
            if not self.closed:
                log.error("The coach's process failed: %s", cause)
            raise Refused(ErrorCode.ENGINE_FAILED)

    def close(self) -> None:
        self.closed = True
        self._queue.shutdown(wait=False, cancel_futures=True)
        if process := self._process:
            process.kill()
            process.wait()

    def _started(self) -> "subprocess.Popen[bytes]":
        if self._idle:
            self._idle.cancel()
        if self.closed:
            raise OSError("the server is stopping")
        if self._process is None or self._process.poll() is not None:
            self._stop()
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
            )
        return self._process

    def _rest(self) -> None:
        with self._busy:
            self._stop()

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _replies(job: Callable[..., object], arguments: tuple[object, ...]) -> Iterator[tuple[str, object]]:
    try:
        result = job(*arguments)
        for item in result if isinstance(result, Iterator) else (result,):
            yield "yielded", item
    except NardiError as error:
        yield "refused", error if isinstance(error, InvalidInput) else InvalidInput(str(error))
    except Exception:
        yield "failed", traceback.format_exc()
    else:
        yield "done", ""


def _serve() -> None:
    # Ctrl-C reaches this process too, but it is for the server to end it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    orders, replies, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    with suppress(EOFError, OSError):
        while True:
            for reply in _replies(*pickle.load(orders)):
                pickle.dump(reply, replies)
                replies.flush()
    # Without a last flush, which would only complain of the broken pipe.
    os._exit(0)


if __name__ == "__main__":
    _serve()
