"""Several server processes on one port."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from nardi.rules.errors import NardiError

log = logging.getLogger(__name__)


def supervise(serve: Callable[[], None], count: int) -> None:
    """Keep so many workers running until interrupted or terminated. `serve` must be picklable."""

    def spawn() -> BaseProcess:
        worker = multiprocessing.get_context("spawn").Process(target=_work, args=(serve,), daemon=True)
        worker.start()
        log.info("Worker %s has started.", worker.pid)
        return worker

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    workers: list[BaseProcess] = []
    try:
        workers.extend(spawn() for _ in range(count))
        while wait([worker.sentinel for worker in workers]):
            # Else one that fails at once would be started again without pause.
            time.sleep(1)
            for place, worker in enumerate(workers):
                if not worker.is_alive():
                    log.error("Worker %s ended with status %s.", worker.pid, worker.exitcode)
                    workers[place] = spawn()
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


def _work(serve: Callable[[], None]) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(KeyboardInterrupt):
        try:
            serve()
        except NardiError as error:
            raise SystemExit(f"nardi: {error}") from None


def _end_with_parent() -> None:
    """An orphan would keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
