"""Time-outs, the heartbeat and the queue of reviews go on, whatever else fails or waits."""

import asyncio
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import event, select, update

from nardi.arena.engine_pool import EnginePool
from nardi.arena.live.background_tasks import BackgroundTasks
from nardi.arena.live.runner import MatchRunners
from nardi.arena.matches.repository import load_games, load_match
from nardi.arena.matches.site_time import SiteTime
from nardi.arena.reviews import queue, service
from nardi.arena.reviews.repository import find_review
from nardi.arena.reviews.worker import ReviewWorker
from nardi.coach.review import ReviewedMove
from nardi.rules.sides import Side
from nardi.store import schema
from tests.arena.seating import account, resigned, seat
from tests.web.fake_engine import FakeEngine

sqlite_only = pytest.mark.parametrize("place", ["sqlite"], indirect=True)


@asynccontextmanager
async def running(work):
    task = asyncio.create_task(work.run())
    try:
        async with asyncio.timeout(200):
            yield
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


async def until(database, holds):
    while True:
        with database.reading() as connection:
            if holds(connection):
                return
        await asyncio.sleep(0.02)


def background_tasks(database, tmp_path):
    return BackgroundTasks(MatchRunners(database, EnginePool(FakeEngine(tmp_path))))


@sqlite_only
def test_a_match_that_cannot_be_loaded_holds_up_no_other_time_out(database, tmp_path, caplog):
    with database.writing() as connection:
        people = account(connection, "a"), account(connection, "b")
        bad, good = seat(connection, people, 1), seat(connection, people, 1)
        connection.execute(update(schema.matches).filter_by(id=bad.id), {"live": {}, "deadline_ms": 1})
        connection.execute(update(schema.heartbeat).values(lost_ms=-3_600_000))

    async def wait():
        async with running(background_tasks(database, tmp_path)):
            await until(database, lambda connection: load_match(connection, good.id).state.outcome)

    asyncio.run(wait())
    assert [bad.id in record.message for record in caplog.records] == [True]


@sqlite_only
def test_the_heartbeat_waits_behind_no_other_thread_s_work(database, tmp_path):
    with database.writing() as connection:
        seat(connection, (account(connection, "a"), account(connection, "b")), 1)
    tasks, release = background_tasks(database, tmp_path), threading.Event()
    beat = select(schema.heartbeat.c.beat_ms)
    with database.reading() as connection:
        first = connection.scalar(beat)

    async def wait():
        loop = asyncio.get_running_loop()
        loop.set_default_executor(ThreadPoolExecutor(1))
        loop.run_in_executor(None, release.wait)
        try:
            async with running(tasks):
                await until(database, lambda connection: connection.scalar(beat) > first)
        finally:
            release.set()

    asyncio.run(wait())


@sqlite_only
def test_the_heartbeat_and_the_queue_of_reviews_scan_no_table(database):
    asked = []
    with database.reading() as connection:
        event.listen(connection.engine, "before_cursor_execute", lambda *call: asked.append(call[2:4]))
    SiteTime(database)
    with database.reading() as connection:
        queue.any_waiting(connection)
        plans = [
            row.detail
            for statement, values in list(asked)
            if statement.startswith("SELECT")
            for row in connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", values)
        ]
    assert [plan.split()[:2] for plan in plans if "matches" in plan or "reviews" in plan] == [
        ["SEARCH", "matches"],
        ["SEARCH", "reviews"],
    ]


class TerminatedEngine(FakeEngine):
    """Its process gets SIGTERM at the first attempt. Later attempts fail by an exception."""

    def review_decision(self, recorded, level) -> ReviewedMove:
        attempts = self._switches / "attempts"
        with attempts.open("a") as file:
            file.write(".")
        if attempts.read_text() == ".":
            os.kill(os.getpid(), signal.SIGTERM)
        raise RuntimeError("the fake engine is broken")


@sqlite_only
def test_a_review_whose_process_is_killed_is_tried_again_but_not_for_ever(database, tmp_path):
    with database.writing() as connection:
        people = account(connection, "a"), account(connection, "b")
        match = resigned(connection, seat(connection, people, 1), Side.WHITE)
        record = service.prepare_match(load_games(connection, match.id, people[0]))
        review = service.add_match(connection, people[0], match, record).id

    async def wait():
        async with running(ReviewWorker(database, EnginePool(TerminatedEngine(tmp_path)))):
            await until(database, lambda at: find_review(at, people[0], review).status == "failed")

    asyncio.run(wait())
    assert (tmp_path / "attempts").read_text() == "." * queue.MOST_ATTEMPTS

    # Asked for again, it has all its attempts again.
    with database.writing() as connection:
        service.add_match(connection, people[0], match, record)
        queue.fail(connection, queue.claim_next(connection))
        assert find_review(connection, people[0], review).status == "waiting"
