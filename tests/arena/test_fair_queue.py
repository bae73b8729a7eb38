"""Work is shared between visitors, and paced while others play."""

import asyncio

import pytest

from nardi.arena import pacing
from nardi.arena.errors import Refused
from nardi.arena.fair_queue import Caller, FairQueue
from nardi.arena.pacing import Pacer, TableActivity, Visitor

ANN, BOB, CAT = Visitor("club", "ann"), Visitor("club", "bob"), Visitor("home", "cat")


async def order_served(queue, visitors):
    served = []

    async def work(visitor):
        async with queue.slot(Caller(visitor)):
            served.append(visitor)
            await asyncio.sleep(0)

    outcomes = await asyncio.gather(*map(work, visitors), return_exceptions=True)
    return served + [outcome.code for outcome in outcomes if isinstance(outcome, Refused)]


def test_a_latecomer_waits_for_one_job_of_another_and_not_for_all():
    assert asyncio.run(order_served(FairQueue(1), [ANN] * 4 + [BOB])) == [ANN, BOB, ANN, ANN, ANN]


def test_many_guests_at_one_address_do_not_crowd_out_another_address():
    guests = [Visitor("club", str(number)) for number in range(9)]
    assert asyncio.run(order_served(FairQueue(1), [*guests, CAT])).index(CAT) == 1


def test_only_the_one_who_has_too_much_waiting_is_refused():
    served = asyncio.run(order_served(FairQueue(1, most_waiting=2), [ANN] * 4 + [BOB]))
    assert served == [ANN, BOB, ANN, ANN, "engine_busy"]
    guests = [Visitor("club", str(number)) for number in range(7)]
    served = asyncio.run(order_served(FairQueue(1, most_waiting=1), [*guests, CAT]))
    assert (CAT in served, served.count("engine_busy")) == (True, 2)


@pytest.mark.parametrize("granted", [False, True])
def test_a_cancelled_wait_keeps_no_slot(granted):
    async def cancel():
        queue = FairQueue(1)
        await queue.acquire(ANN)
        waiting = asyncio.create_task(queue.acquire(BOB))
        await asyncio.sleep(0)
        for step in (waiting.cancel, lambda: queue.release(ANN))[:: -1 if granted else 1]:
            step()
        return await asyncio.wait_for(order_served(queue, [CAT, BOB]), 60)

    assert set(asyncio.run(cancel())) == {BOB, CAT}


class Stopwatch:
    now = 100.0

    def __call__(self):
        return self.now


def share_taken(pacer, clock, visitors, job_seconds, playing):
    """Let the visitors work whenever they may for ten minutes, and return the share of that time they got."""
    began, jobs = clock.now, 0
    while clock.now < began + 600:
        playing()
        visitor = visitors[jobs % len(visitors)]
        clock.now += pacer.pause(visitor) + job_seconds
        pacer.charge(visitor, job_seconds)
        jobs += 1
    return jobs * job_seconds / (clock.now - began)


@pytest.mark.parametrize(
    ("visitors", "player", "share"),
    [([ANN], CAT, 0.1), ([ANN], ANN, 1), ([Visitor("club", str(n)) for n in range(50)], CAT, 0.5)],
    ids=["beside another's game", "beside their own", "with many guests"],
)
def test_a_visitor_gets_a_share_only_while_another_plays(visitors, player, share):
    clock = Stopwatch()
    activity = TableActivity(clock)
    pacer = Pacer(activity, 0.1)
    taken = share_taken(pacer, clock, visitors, 0.2, lambda: activity.note(player))
    assert taken == pytest.approx(share, abs=0.01)
    assert pacer.pause(Visitor("elsewhere")) == 0
    clock.now += pacing.PLAYING_SECONDS
    assert share_taken(pacer, clock, visitors, 0.2, lambda: None) == pytest.approx(1)


def test_a_paused_visitor_lets_others_pass_and_is_served_when_the_pause_ends(monkeypatch):
    monkeypatch.setattr(pacing, "LONGEST_PAUSE_SECONDS", 0.01)
    clock = Stopwatch()
    activity = TableActivity(clock)
    pacer = Pacer(activity, 0.1)
    activity.note(CAT)
    pacer.charge(ANN, 1)

    async def serve():
        queue = FairQueue(1, pacer=pacer)
        paused = asyncio.create_task(order_served(queue, [ANN]))
        assert await order_served(queue, [BOB] * 5) == [BOB] * 5
        assert not paused.done()
        clock.now += 1
        return await asyncio.wait_for(paused, 60)

    assert asyncio.run(serve()) == [ANN]
