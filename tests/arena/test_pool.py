import asyncio
import threading

import pytest

from nardi.arena.engine_pool import ANALYSIS_WAITING, EnginePool
from nardi.arena.errors import Refused
from tests.web.fake_engine import FakeEngine


@pytest.fixture
def pool(tmp_path):
    return EnginePool(FakeEngine(tmp_path))


def test_a_flood_of_analysis_is_refused_and_holds_up_no_game(pool):
    asyncio.run(pool.warm_up())
    release = threading.Event()

    async def flood():
        jobs = [
            asyncio.create_task(pool.for_analysis(lambda _: release.wait()))
            for _ in range(2 * ANALYSIS_WAITING)
        ]
        await asyncio.sleep(0)
        assert await asyncio.wait_for(pool.for_game(lambda _: "played"), 60) == "played"
        release.set()
        return await asyncio.gather(*jobs, return_exceptions=True)

    answers = asyncio.run(flood())
    assert answers[:ANALYSIS_WAITING] == [True] * ANALYSIS_WAITING
    assert answers[-1].code == "engine_busy"


def test_an_engine_that_cannot_start_says_so(pool, tmp_path):
    (tmp_path / "cannot_start").touch()
    assert pool.status == "loading"
    asyncio.run(pool.warm_up())
    with pytest.raises(Refused, match="engine failed"):
        asyncio.run(pool.for_game(lambda _: "played"))
    assert pool.status == "failed"
