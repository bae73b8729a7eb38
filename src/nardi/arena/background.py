"""The ways to run work off the event loop: on threads, in a subprocess, and at intervals."""

import asyncio
import logging
import multiprocessing
import os
import queue
import signal
import sys
import threading
import time
import weakref
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.fair_queue import Caller, FairQueue, current_caller
from nardi.arena.pacing import Pacer
from nardi.rules.errors import NardiError

T = TypeVar("T")
_JobQueue = queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None]

MOST_WAITING_FOR_SUBPROCESS = 16
IDLE_SECONDS = 120
_NICENESS = 10
_BELOW_NORMAL_PRIORITY = 0x4000

log = logging.getLogger(__name__)


class Threads:
    """Runs up to `count` jobs at once.

    The standard thread pool would make Ctrl-C wait for a compiler or a search, so these threads are daemons.
    """

    def __init__(self, count: int) -> None:
        self._jobs: _JobQueue = queue.SimpleQueue()
        for _ in range(count):
            threading.Thread(target=_do_jobs, args=(self._jobs,), name="nardi-worker", daemon=True).start()
            weakref.finalize(self, self._jobs.put, None)

    async def run(self, job: Callable[..., T], *arguments: object) -> T:
        future: Future[T] = Future()
        self._jobs.put((partial(job, *arguments), future))
        return await asyncio.wrap_future(future)


class FairThreads:
    """Runs visitors' jobs in rotation. One visitor never has all the threads, so another's starts at once."""

    def __init__(self, count: int, most_waiting: int | None = None, pacer: Pacer | None = None) -> None:
        self._threads, self._pacer = Threads(count), pacer
        self._queue = FairQueue(count, a_visitor=count - 1, most_waiting=most_waiting, pacer=pacer)

    async def run(self, job: Callable[[], T], caller: Caller | None = None) -> T:
        """Run a job for the caller, who is by default the current one."""
        caller, seconds = caller or current_caller.get(), 0.0

        def timed() -> T:
            nonlocal seconds
            began = time.thread_time()
            try:
                return job()
            finally:
                seconds = time.thread_time() - began

        async with self._queue.slot(caller):
            try:
                return await self._threads.run(timed)
            finally:
                if self._pacer:
                    self._pacer.charge(caller.visitor, seconds)


class Subprocess:
    """Runs jobs one at a time in a process of low priority, so that they take no time from the tables.

    Visitors are served in rotation. The process starts with the first job.
    A job, its arguments and its result must be picklable.
    """

    def __init__(self, most_waiting: int = MOST_WAITING_FOR_SUBPROCESS) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._queue = FairQueue(1, most_waiting=most_waiting)
        self._jobs = 0
        self._last_used = 0.0

    async def run(self, job: Callable[..., T], *arguments: object) -> T:
        async with self._queue.slot(current_caller.get()):
            return await self._run(job, arguments)

    async def _run(self, job: Callable[..., T], arguments: Sequence[object]) -> T:
        self._jobs += 1
        try:
            return await asyncio.wrap_future(self._submit(job, arguments))
        except NardiError:
            raise
        except Exception as error:
            log.error(
                "A job failed in its process: %r", error, exc_info=not isinstance(error, BrokenProcessPool)
            )
            raise Refused(ErrorCode.ENGINE_FAILED) from error
        finally:
            self._jobs, self._last_used = self._jobs - 1, time.monotonic()

    async def stop_if_idle(self) -> None:
        """Give back the memory of a process that has had no job for a while."""
        if not self._jobs and time.monotonic() > self._last_used + IDLE_SECONDS:
            await self.stop()

    async def stop(self) -> None:
        """End the process, even in the middle of a job."""
        if pool := self._pool:
            self._pool = None
            self._keep_alive.close()
            await asyncio.to_thread(pool.shutdown, cancel_futures=True)

    def _submit(self, job: Callable[..., T], arguments: Sequence[object]) -> Future[T]:
        if self._pool:
            with suppress(BrokenProcessPool):
                return self._pool.submit(job, *arguments)
        spawn = multiprocessing.get_context("spawn")
        watched, self._keep_alive = spawn.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(1, spawn, _prepare_process, (watched.recv,))
        return self._pool.submit(job, *arguments)


async def repeat(
    seconds: float, task: Callable[[], Awaitable[object]], wake: asyncio.Event | None = None
) -> None:
    """Run a task after every pause of so many seconds, or sooner when `wake` is set, until cancelled."""
    wake = wake or asyncio.Event()
    failure: type[Exception] | None = None
    while True:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await wake.wait()
        wake.clear()
        try:
            await task()
        except Exception as error:
            # Logged once for each run of like failures, not at every attempt.
            if type(error) is not failure:
                log.error("A background task failed: %s", error, exc_info=not isinstance(error, NardiError))
            failure = type(error)
        else:
            failure = None


def exit_after(wait: Callable[[], object]) -> None:
    """End this process as soon as `wait` returns or meets the end of its pipe."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            wait()
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def _do_jobs(jobs: _JobQueue) -> None:
    while item := jobs.get():
        job, future = item
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)
        # A finished job would otherwise keep its owner, and so these threads, alive.
        del item, job, future


def _prepare_process(wait_for_server: Callable[[], object]) -> None:
    # Ctrl-C reaches this process too, but it is for the server to end it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        windll.kernel32.SetPriorityClass(c_void_p(-1), _BELOW_NORMAL_PRIORITY)
    else:
        os.nice(_NICENESS)
    # The pipe closes when the server stops this process, and also when the server is killed.
    exit_after(wait_for_server)
