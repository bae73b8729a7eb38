"""A site with 100,000 matches and 20,000 players: python benchmarks/large_site.py

First it times routes, one at a time, for the players with the longest histories, and notes the longest hold
of the write lock during each. Then it times the actions at some tables, in rounds with and without one
visitor who keeps every kind of costly request waiting, and sends on a socket as fast as it is answered.

The server is `nardi serve` on loopback, in a temporary folder of about 4 GB.
"""

import argparse
import asyncio
import gc
import json
import multiprocessing
import os
import secrets
import shutil
import sqlite3
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

import httpx2
import tables
from large_database import GUEST, PASSWORD, REGULAR, Size, fill, random_match
from websockets.asyncio.client import connect

from nardi.arena.accounts import sessions
from nardi.cli import main as nardi_main
from nardi.formats.files import write_record
from nardi.formats.record import Record
from nardi.store.sqlite import FILE_NAME, Sqlite
from nardi.web.accounts.cookies import COOKIE

HOLDS = "holds.txt"
WIDE_TABULA = {
    "rules": "tabula",
    "position": " ".join(f"{point}:1" for point in range(24, 9, -1)) + " / start:15",
    "dice": [1, 2, 4],
}
FLOOD = {
    "plays": ("POST", "/query", WIDE_TABULA | {"ask": "plays"}),
    "hint": ("POST", "/query", {"ask": "hint", "dice": [2, 1], "level": "best"}),
    "position": ("POST", "/coach/position", {"query": WIDE_TABULA}),
    "rollout": ("POST", "/coach/rollout", {"query": {}, "block": 0}),
    "progress": ("GET", "/coach/progress", None),
    "export": ("GET", "/me/export", None),
    "match": ("POST", "/matches", {"game": "short"}),
    "lobby": ("GET", "/lobby", None),
}
ROUNDS = {
    "the engine's queues": (["plays", "hint", "rollout"], 2),
    "wide positions": (["position"], 2),
    "more than may wait": (list(FLOOD), 48),
}
"""Kinds of request, and connections for each. A visitor's requests are taken one at a time, so the first
rounds keep their kinds as busy as more connections would, and leave little waiting for the next round."""


def serve(folder: Path) -> None:
    """Run `nardi serve`, and write down how long each turn to write lasts."""
    holds, turn_to_write = (folder / HOLDS).open("a", buffering=1), Sqlite.turn_to_write

    @contextmanager
    def timed(self: Sqlite) -> Iterator[None]:
        with turn_to_write(self):
            began = time.perf_counter()
            try:
                yield
            finally:
                print(time.perf_counter() - began, file=holds)

    Sqlite.turn_to_write = timed
    sys.argv[1:] = "serve", "--no-browser", "--port", "0", "--data", str(folder)
    nardi_main()


class Stopwatch:
    """Makes requests as one player, and prints a line for each."""

    def __init__(self, address: str, folder: Path, player: str) -> None:
        self._folder, self._holds = folder, (folder / HOLDS).open()
        self.http = httpx2.Client(base_url=f"http://{address}/api", timeout=600, trust_env=False)
        self.http.cookies.set(COOKIE, sign_in(folder, player))

    def __call__(self, method: str, path: str, until: str = "SELECT 1", **how: Any) -> Any:
        """`until` is a query that finds a row once the work that the request leaves behind is done."""
        self._holds.read()
        began = time.perf_counter()
        response = self.http.request(method, path, **how)
        taken = time.perf_counter() - began
        assert response.is_success, response.text
        with closing(sqlite3.connect(self._folder / FILE_NAME)) as database:
            while not database.execute(until).fetchall():
                time.sleep(0.5)
        after = time.perf_counter() - began - taken
        note = f"  and {after:.0f} s in the background" if after > 0.5 else ""
        self.report(f"{method} {path}", taken, note)
        return response.json() if response.content else None

    def export(self) -> None:
        """The download is as long as the history, so its time is the longest wait for a part."""
        self._holds.read()
        times, size = [time.perf_counter()], 0
        with self.http.stream("GET", "/me/export") as response:
            for part in response.raise_for_status().iter_bytes():
                times.append(time.perf_counter())
                size += len(part)
        longest = max(later - earlier for earlier, later in pairwise(times))
        self.report("GET /me/export", longest, f"  {size / 1e6:.0f} MB in {times[-1] - times[0]:.0f} s")

    def report(self, name: str, seconds: float, note: str) -> None:
        hold = max(map(float, self._holds.read().split()), default=0)
        print(f"{name:52} {seconds * 1000:6.0f} {hold * 1000:8.0f}{note}", flush=True)


def sign_in(folder: Path, player: str) -> str:
    with closing(sqlite3.connect(folder / FILE_NAME)) as database, database:
        secret = secrets.token_hex(32)
        database.execute("INSERT INTO sessions VALUES (?, ?, ?)", (sessions._hashed(secret), player, 2**50))
    return secret


def time_routes(address: str, folder: Path) -> None:
    print(f"{'route':52} {'ms':>6} {'lock, ms':>8}")
    ask = Stopwatch(address, folder, REGULAR)
    match_id = next(match["id"] for match in ask("GET", "/matches")["matches"] if match["outcome"])
    review = ask("GET", "/reviews")["reviews"][0]["id"]
    for path in (
        *("/health", "/lobby", "/winners", "/leaderboards/short", "/leaderboards/short?offset=4900"),
        *("/tournaments", "/me", "/me/coins", "/me/dice", "/matches?offset=4900", "/reviews?offset=4600"),
        *(f"/players/{REGULAR}{rest}" for rest in ("", "/matches", "/ratings/short")),
        *(f"/matches/{match_id}{rest}" for rest in ("", "/dice", "/record.nardi", "/position?sequence=9")),
        *(f"/reviews/{review}{rest}" for rest in ("", "/games/1")),
        *("/coach/names", "/coach/progress", "/coach/puzzles/mine"),
    ):
        ask("GET", path)
    ask("POST", "/matches", json={"game": "short", "level": "strong"})
    ask("POST", "/offers", json={"game": "short"})
    ask("POST", f"/matches/{match_id}/review")
    # The first starts the subprocess that reads files.
    for seed in (2, 3):
        ask("POST", "/reviews", content=write_record(Record(tuple(random_match(seed).history))))
    ask("PUT", "/coach/names", json={"names": ["Black"]})
    cup = ask("POST", "/tournaments", json={"game": "short", "title": "Cup", "club_night": True})["id"]
    ask("POST", f"/tournaments/{cup}/entrants", json={"names": [f"entrant {n}" for n in range(256)]})
    ask("POST", f"/tournaments/{cup}/start")
    ask("GET", f"/tournaments/{cup}")
    old_name = f"SELECT 1 FROM seats WHERE player = '{REGULAR}' AND name = 'player 0'"
    ask("PUT", "/me/name", f"SELECT 1 WHERE NOT EXISTS ({old_name})", json={"name": "Nino"})
    guest = Stopwatch(address, folder, GUEST)
    guest.export()
    guest("POST", "/session", json={"name": "Nino", "password": PASSWORD})
    # Again, now with no guest to merge.
    guest("POST", "/session", json={"name": "Nino", "password": PASSWORD})
    erased = "SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM erasures)"
    ask("POST", "/me/deletion", erased, json={"password": PASSWORD})


async def flood(address: str, cookie: str, kinds: list[str], each: int, seconds: float) -> Counter[str]:
    """Keep requests of these kinds waiting, and return how many of each were answered."""
    answered, header = Counter[str](), {"Cookie": f"{COOKIE}={cookie}"}

    async def repeat(kind: str) -> None:
        method, path, body = FLOOD[kind]
        how = {"headers": header, "timeout": None, "trust_env": False, "verify": False}
        async with httpx2.AsyncClient(**how) as http:
            while True:
                response = await http.request(method, f"http://{address}/api{path}", json=body)
                assert response.status_code in (200, 201, 429, 503), response.text
                answered[kind if response.is_success else "refused"] += 1

    async def look() -> None:
        async with httpx2.AsyncClient(headers=header, timeout=None, trust_env=False) as http:
            made = await http.post(f"http://{address}/api/matches", json={"game": "short"})
        url = f"ws://{address}/api/matches/{made.json()['id']}/socket"
        async with connect(url, additional_headers=header, proxy=None) as socket:
            opened.set()
            while await socket.recv():
                await socket.send(json.dumps({"action": "look"}))
                answered["socket"] += 1

    opened = asyncio.Event()
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds), asyncio.TaskGroup() as tasks:
            tasks.create_task(look())
            await opened.wait()
            for kind in kinds * each:
                tasks.create_task(repeat(kind))
    return answered


def flood_and_print(*arguments: Any) -> None:
    # A real visitor has a computer of their own.
    os.nice(19)
    print("the visitor's answers:", dict(asyncio.run(flood(*arguments))), flush=True)


async def time_tables(address: str, folder: Path, seated: list[tables.Seating], seconds: int) -> None:
    how = {"proxy": None, "compression": None, "ping_interval": None}
    pairs, views = [], []
    for match_id, cookies in seated:
        url = f"ws://{address}/api/matches/{match_id}/socket"
        pairs.append(
            [await connect(url, additional_headers={"Cookie": f"{COOKIE}={c}"}, **how) for c in cookies]
        )
        views.append([await tables.view_after(socket, {}) for socket in pairs[-1]])

    async def one_round(name: str, seconds: int = seconds) -> None:
        holds.read()
        gc.disable()
        actions = seconds // tables.PERIOD_SECONDS
        runs = await asyncio.gather(
            *(tables.play(*table, actions) for table in zip(pairs, views, strict=True))
        )
        gc.enable()
        taken = [each * 1000 for run in runs for each in run]
        centiles, hold = statistics.quantiles(taken, n=100), max(map(float, holds.read().split())) * 1000
        print(
            f"{name:24} {len(taken):7} {centiles[49]:7.1f} {centiles[98]:7.1f} {max(taken):7.0f} {hold:9.0f}"
        )
        for pair, seen in zip(pairs, views, strict=True):
            for side, socket in enumerate(pair):
                await socket.send(json.dumps({"action": "look"}))
                seen[side] = await tables.view_after(socket, {})

    print(f"{f'{len(seated)} tables':24} actions  p50 ms  p99 ms  max ms  lock, ms")
    with (folder / HOLDS).open() as holds:
        await one_round("warming up", 6)
        await one_round("alone")
        for name, (kinds, each) in ROUNDS.items():
            arguments = address, sign_in(folder, REGULAR), kinds, each, seconds + 3
            visitor = multiprocessing.get_context("spawn").Process(target=flood_and_print, args=arguments)
            visitor.start()
            await asyncio.sleep(3)
            await one_round(name)
            await asyncio.to_thread(visitor.join)
    await asyncio.gather(*(socket.close() for pair in pairs for socket in pair))


@contextmanager
def copy_served(original: Path, open_tables: int) -> Iterator[tuple[str, Path, list[tables.Seating]]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(original / FILE_NAME, folder)
        os.sync()
        seated = tables.seat_players(folder, open_tables, 1) if open_tables else []
        with tables.started(__file__, "--serve", name) as (_, address):
            health = f"http://{address}/api/health"
            while httpx2.get(health, trust_env=False, timeout=60).json()["engine"] != "ready":
                time.sleep(0.5)
            yield address, folder, seated


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the database for the next run")
    parser.add_argument("--only", choices=["routes", "tables"])
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--serve", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.serve:
        serve(options.serve)
    with tempfile.TemporaryDirectory() as scratch:
        original = options.keep or Path(scratch)
        if not (original / FILE_NAME).exists():
            fill(original, Size())
        if options.only != "tables":
            with copy_served(original, 0) as (address, folder, _):
                time_routes(address, folder)
        if options.only != "routes":
            with copy_served(original, options.tables) as site:
                asyncio.run(time_tables(*site, options.seconds))


if __name__ == "__main__":
    main()
