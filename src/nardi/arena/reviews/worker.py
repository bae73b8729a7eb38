"""Works through the queue of reviews, a game at a time, so that a restart loses one game's work at most."""

import logging
import threading
import time
from typing import Annotated

from fastapi import Depends, Request

from nardi.arena.background import Backroom
from nardi.arena.engine_pool import EnginePool
from nardi.arena.reviews import jobs
from nardi.arena.reviews import repository as reviews
from nardi.rules.errors import NardiError
from nardi.store.database import Database
from nardi.store.errors import StoreError
from nardi.web.analysis.views import PERFORMANCES

_LOOK_SECONDS = 2
_REPORT_SECONDS = 0.5

log = logging.getLogger(__name__)


class Reviewer:
    """`bench` is a second process, for slow work that somebody is waiting for."""

    def __init__(self, database: Database, pool: EnginePool) -> None:
        self._database, self._pool = database, pool
        self._backroom, self.bench = Backroom(), Backroom()
        self._wanted = threading.Event()

    def start(self) -> None:
        if not self._database.is_shared:
            with self._database.writing() as connection:
                reviews.release_all(connection)
        threading.Thread(target=self._work, name="nardi-reviews", daemon=True).start()

    def wake(self) -> None:
        self._wanted.set()

    def close(self) -> None:
        self._backroom.close()
        self.bench.close()
        self.wake()

    def _work(self) -> None:
        while not self._backroom.closed:
            self._wanted.clear()
            try:
                # While the server compiles the engine, a second compiler would only slow it.
                if self._pool.status != "compiling" and (claimed := self._claim()):
                    self._review(claimed)
                    continue
            except StoreError as error:
                log.error("%s", error)
            self._wanted.wait(_LOOK_SECONDS)

    def _claim(self) -> reviews.Claim | None:
        with self._database.reading() as connection:
            if reviews.next_waiting(connection) is None:
                return None
        with self._database.writing() as connection:
            return reviews.claim(connection)

    def _review(self, claimed: reviews.Claim) -> None:
        before, reported = PERFORMANCES.validate_python(claimed.performances), time.monotonic()
        try:
            for news in self._backroom.follow(jobs.review_game, claimed.record, claimed.game, before):
                if isinstance(news, jobs.Judged):
                    self._keep(claimed, news)
                elif time.monotonic() > reported + _REPORT_SECONDS:
                    with self._database.appending() as connection:
                        reviews.report(connection, claimed, news)
                    reported = time.monotonic()
        except StoreError:
            raise
        except NardiError as error:
            if not self._backroom.closed:
                log.error("Review %s failed in game %s: %s", claimed.review, claimed.game, error)
                with self._database.writing() as connection:
                    reviews.change(connection, claimed.review, turn=None, claimed_until_ms=0)

    def _keep(self, claimed: reviews.Claim, game: jobs.Judged) -> None:
        so_far = PERFORMANCES.dump_python(game.performances, mode="json")
        with self._database.writing() as connection:
            reviews.finish(
                connection,
                claimed,
                game.moves,
                game.mistakes,
                performances=so_far,
                decisions_done=game.decisions_done,
            )


async def _reviewer(request: Request) -> Reviewer:
    reviewer: Reviewer = request.app.state.reviewer
    return reviewer


Reviewing = Annotated[Reviewer, Depends(_reviewer)]
