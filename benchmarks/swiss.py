"""Times the pairing of a 256-player Swiss: `python -m benchmarks.swiss`.

For each round it gives the time from the commit of the last result to the commit of the next round, the part
of that for which the write lock was held, and the matching alone. `--peer` also times networkx on the same
graph, which must be installed.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from importlib import import_module
from pathlib import Path
from unittest import mock

from sqlalchemy import Connection

from nardi.arena.personal_data import lifecycle
from nardi.arena.tournaments import entries, progression, service, swiss_matching
from nardi.arena.tournaments.pairings import Result, StoredPairing
from nardi.arena.tournaments.swiss_matching import Pair
from nardi.arena.tournaments.tournament import TournamentPlan, load_tournament
from nardi.arena.tournaments.worker import do_what_is_due
from nardi.rules.presets import rule_set
from nardi.store.database import Database

PLAYERS = 256


class TimedDatabase(Database):
    locked = 0.0

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with super().writing() as connection:
            began = time.perf_counter()
            yield connection
        self.locked += time.perf_counter() - began


def start_swiss(connection: Connection, rounds: int) -> str:
    director = lifecycle.create_guest(connection)
    lifecycle.register(connection, director, "Director", "no password matches this")
    plan = TournamentPlan(rule_set(), "swiss", rounds=rounds, auto_rounds=True)
    swiss = service.create(connection, director, "Swiss", plan)
    entries.add_to_club_night(connection, load_tournament(connection, swiss), list(map(str, range(PLAYERS))))
    service.start(connection, load_tournament(connection, swiss))
    return swiss


def finish_round(connection: Connection, swiss: str, luck: random.Random) -> None:
    for each in load_tournament(connection, swiss).pairings:
        if each.entrants and not each.result:
            stored = StoredPairing(*each.entrants, result=Result(luck.choice(each.entrants), None, "entered"))
            progression.store_pairing(connection, swiss, each.key, stored)
    progression.advance(connection, swiss)


def peer_seconds(costs: Mapping[Pair, int]) -> float:
    networkx = import_module("networkx")
    began, graph = time.perf_counter(), networkx.Graph()
    graph.add_weighted_edges_from((*pair, cost) for pair, cost in costs.items())
    networkx.min_weight_matching(graph)
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=12)
    parser.add_argument("--peer", action="store_true", help="time networkx on the last round")
    options, luck = parser.parse_args(), random.Random(1)
    with tempfile.TemporaryDirectory() as folder, closing(TimedDatabase(Path(folder))) as database:
        with database.writing() as connection:
            swiss = start_swiss(connection, options.rounds)
        print("round  commit to commit  write lock  matching")
        for number in range(1, options.rounds + 1):
            with mock.patch.object(swiss_matching, "_cheapest", wraps=swiss_matching._cheapest) as matching:
                database.locked, began = 0.0, time.perf_counter()
                do_what_is_due(database)
                whole, locked = time.perf_counter() - began, database.locked
            [costs], began = matching.call_args.args, time.perf_counter()
            swiss_matching._cheapest(costs)
            print(f"{number:5}  {whole:14.3f} s  {locked:8.3f} s  {time.perf_counter() - began:6.3f} s")
            with database.writing() as connection:
                finish_round(connection, swiss, luck)
        if options.peer:
            print(f"networkx, on the last round: {peer_seconds(costs):.3f} s")


if __name__ == "__main__":
    main()
