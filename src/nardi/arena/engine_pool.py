"""Runs the engine off the event loop. Games have threads of their own, so analysis never holds one up."""

import asyncio
import logging
import os
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Literal, TypeAlias, TypeVar

from nardi.arena.engine import Engine
from nardi.arena.errors import ErrorCode, Refused
from nardi.rules.errors import NardiError

T = TypeVar("T")
Status: TypeAlias = Literal["loading", "compiling", "ready", "failed"]

ANALYSIS_WAITING = 64
_CORES = os.cpu_count() or 1
_GAME_THREADS = min(max(_CORES, 2), 8)
_ANALYSIS_THREADS = min(max(_CORES // 2, 1), 4)

log = logging.getLogger(__name__)


class EnginePool:
    """Work given before the engine is warm waits for it."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.status: Status = "loading" if engine.is_compiled() else "compiling"
        self._warmed = threading.Event()
        # A table has at most one job of the computer's waiting, and one for each of its sockets.
        self._games = _Lane(_GAME_THREADS, most_waiting=0)
        self._analysis = _Lane(_ANALYSIS_THREADS, ANALYSIS_WAITING)

    def start(self) -> None:
        _in_background(self._warm_up)

    def close(self) -> None:
        self._games.close()
        self._analysis.close()

    def refuse_while_compiling(self) -> None:
        """For a person, who would rather hear why than wait."""
        if self.status == "compiling":
            raise Refused(ErrorCode.ENGINE_COMPILING)

    async def for_game(self, work: Callable[[Engine], T]) -> T:
        return await self._games.run(lambda: self._do(work))

    async def for_analysis(self, work: Callable[[Engine], T]) -> T:
        return await self._analysis.run(lambda: self._do(work))

    def _do(self, work: Callable[[Engine], T]) -> T:
        self._warmed.wait()
        if self.status == "failed":
            raise Refused(ErrorCode.ENGINE_FAILED)
        try:
            return work(self.engine)
        except NardiError:
            raise
        except Exception as error:
            log.exception("The engine failed.")
            raise Refused(ErrorCode.ENGINE_FAILED) from error

    def _warm_up(self) -> None:
        compiling = self.status == "compiling"
        if compiling:
            log.info("Compiling the engine in the background. This happens once; you can start playing.")
        try:
            self.engine.warm_up()
        except Exception:
            log.exception("The engine could not start. Games with a friend still work.")
            self.status = "failed"
        else:
            if compiling:
                log.info("The engine is ready.")
            self.status = "ready"
        self._warmed.set()


class _Lane:
    """Unlike the standard executor's, its threads do not make Ctrl-C wait for a compiler or a search."""

    def __init__(self, threads: int, most_waiting: int) -> None:
        self._threads = threads
        self._most_waiting = most_waiting
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = queue.SimpleQueue()
        for _ in range(threads):
            _in_background(self._work)

    async def run(self, job: Callable[[], T]) -> T:
        if 0 < self._most_waiting <= self._jobs.qsize():
            raise Refused(ErrorCode.ENGINE_BUSY)
        future: Future[T] = Future()
        self._jobs.put((job, future))
        return await asyncio.wrap_future(future)

    def close(self) -> None:
        for _ in range(self._threads):
            self._jobs.put(None)

    def _work(self) -> None:
        for job, future in iter(self._jobs.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except Exception as error:
                    future.set_exception(error)


def _in_background(target: Callable[[], None]) -> None:
    threading.Thread(target=target, name="nardi-engine", daemon=True).start()
