"""How fast a table answers with and without a review running: python -m benchmarks.review_beside_table

One server, one game against the `instant` computer, in rounds that alternate between idle and reviewing. A
turn is timed from sending a play until the computer has answered it and wants the dice.
"""

import statistics
import tempfile
import time

from nardi import Record, write_record
from tests.formats.matches import random_match
from tests.web.guest import Guest, Tab
from tests.web.server import Server

ROUNDS = 5
TURNS = 100
PAUSE = 0.02


def turn_times(tab: Tab) -> list[float]:
    times = []
    for _ in range(TURNS):
        steps = tab.until_open("play").any_play()
        time.sleep(PAUSE)
        began = time.perf_counter()
        tab.do("play", steps=steps)
        times.append(1000 * (time.perf_counter() - began))
    return times


def main() -> None:
    long_file = write_record(Record.of(random_match("short", None, games=60)))
    times: dict[str, list[float]] = {"idle": [], "reviewing": []}
    with tempfile.TemporaryDirectory() as folder, Server(folder, "real") as server, Guest(server) as guest:
        tab = guest.sit(level="instant", options={"cube": "off"})
        turn_times(tab)
        for _ in range(ROUNDS):
            times["idle"] += turn_times(tab)
            review = f"/reviews/{guest.http.post('/reviews', content=long_file).json()['id']}"
            while not (before := guest.get(review)["decisions_done"]):
                time.sleep(0.1)
            times["reviewing"] += turn_times(tab)
            after = guest.get(review)
            if after["status"] != "running" or after["decisions_done"] == before:
                raise SystemExit("the review was not running throughout the round")
            guest.http.delete(review)
            # The game that is being judged is finished first.
            time.sleep(5)
    for state, taken in times.items():
        cuts = statistics.quantiles(taken, n=100)
        print(f"{state:10} median {cuts[49]:.1f} ms, p95 {cuts[94]:.1f} ms, over {len(taken)} turns")


if __name__ == "__main__":
    main()
