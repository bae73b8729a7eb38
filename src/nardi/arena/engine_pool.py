"""Runs the engine off the event loop. Games have threads of their own, so analysis never holds one up."""

import logging
import os
import threading
from collections.abc import Callable
from functools import partial
from typing import Literal, TypeAlias, TypeVar

from nardi.arena.background import FairThreads, Subprocess, Threads
from nardi.arena.engine import Engine
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.pacing import Pacer, TableActivity
from nardi.rules.errors import NardiError

T = TypeVar("T")
EngineStatus: TypeAlias = Literal["loading", "compiling", "ready", "failed"]

ANALYSIS_WAITING = 48
"""How many jobs one visitor may have waiting."""
ANALYSIS_SHARE = 0.1
"""The share of one core that a visitor's analysis gets while others play."""
_CORES = os.cpu_count() or 1
_GAME_THREADS = min(max(_CORES, 2), 8)
_ANALYSIS_THREADS = min(max(_CORES // 2, 1), 4) + 1

log = logging.getLogger(__name__)


class EnginePool:
    """The server's only way to the engine. Work that comes before the engine is ready waits for it."""

    def __init__(self, engine: Engine, activity: TableActivity | None = None) -> None:
        self.engine = engine
        self.status: EngineStatus = "loading" if engine.is_compiled() else "compiling"
        self._warmed = threading.Event()
        # Unbounded, since a match has at most one job of the computer's waiting, and one for each socket.
        self._games = FairThreads(_GAME_THREADS)
        pacer = Pacer(activity, ANALYSIS_SHARE) if activity else None
        self._analysis = FairThreads(_ANALYSIS_THREADS, ANALYSIS_WAITING, pacer)
        self.subprocess = Subprocess()
        """For slow work that somebody waits for: deep analysis, and reading or writing files."""
        self.rules_subprocess = Subprocess(ANALYSIS_WAITING)
        """For listing legal plays: mostly quick, but in pure Python, and at worst a matter of seconds."""

    async def warm_up(self) -> None:
        """Compile or load the engine."""
        compiling = self.status == "compiling"
        if compiling:
            log.info("Compiling the engine in the background. This happens once; you can start playing.")
        try:
            await Threads(1).run(self.engine.warm_up)
        except Exception:
            log.exception("The engine could not start. Games with a friend still work.")
            self.status = "failed"
        else:
            if compiling:
                log.info("The engine is ready.")
            self.status = "ready"
        self._warmed.set()

    def refuse_while_compiling(self) -> None:
        """Raise `engine_compiling`, for a person who would rather hear why than wait."""
        if self.status == "compiling":
            raise Refused(ErrorCode.ENGINE_COMPILING)

    async def for_game(self, work: Callable[[Engine], T]) -> T:
        return await self._games.run(partial(self._do, work))

    async def for_analysis(self, work: Callable[[Engine], T]) -> T:
        return await self._analysis.run(partial(self._do, work))

    async def for_slow_analysis(self, work: Callable[[Engine], T]) -> T:
        """Run picklable work in the subprocess."""
        return await self.subprocess.run(work, self.engine)

    async def stop_idle_subprocesses(self) -> None:
        await self.subprocess.stop_if_idle()
        await self.rules_subprocess.stop_if_idle()

    async def stop(self) -> None:
        await self.subprocess.stop()
        await self.rules_subprocess.stop()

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
