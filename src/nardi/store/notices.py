"""Notifications that something has changed. A notice carries no data: its listener reads the database.

A topic is `subject` or `subject/detail`, without spaces. Listeners name a subject and are given the detail.
"""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from sqlalchemy import Connection

Listener = Callable[[str], None]


def notify(connection: Connection, *topics: str) -> None:
    """Tell every process, if and when this transaction commits."""
    connection.info["topics"].extend(topics)


class Notices:
    """This process's listeners. They are called on the event loop."""

    def __init__(self) -> None:
        self._listeners: dict[str, set[Listener]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None

    @contextmanager
    def listening(self, subject: str, listener: Listener) -> Iterator[None]:
        self._loop = asyncio.get_running_loop()
        self._listeners.setdefault(subject, set()).add(listener)
        try:
            yield
        finally:
            self._listeners[subject].remove(listener)
            if not self._listeners[subject]:
                del self._listeners[subject]

    def subjects(self, prefix: str) -> list[str]:
        """Return what follows the prefix, in each subject that is listened to."""
        return [subject.removeprefix(prefix) for subject in self._listeners if subject.startswith(prefix)]

    def deliver(self, topics: Sequence[str]) -> None:
        """Call the listeners of these topics on the event loop. Any thread may call this."""
        if topics and self._loop:
            # The loop is closed where the server is stopping.
            with suppress(RuntimeError):
                self._loop.call_soon_threadsafe(self._tell, topics)

    def _tell(self, topics: Iterable[str]) -> None:
        for topic in topics:
            subject, _, detail = topic.partition("/")
            for listener in tuple(self._listeners.get(subject, ())):
                listener(detail)
