"""How fast one player's decisions are searched: python -m benchmarks.search [--database URL]

A real server reviews a few matches of the engine's against itself. Those reviews are then copied, under other
opponents and dates, until one player has 200,000 decisions; the opponents have about as many again. Each
search is timed over HTTP, from asking to having the first page. Beside that stands the time to unpack the
stored reviews, which is the least that a search without the index would take.
"""

import argparse
import random
import statistics
import tempfile
import time
from contextlib import closing

from sqlalchemy import Connection, func, insert, literal, select

from nardi import Match, Record, write_record
from nardi.arena.identifiers import new_id
from nardi.arena.notebook.index import update_index
from nardi.arena.reviews.stored import StoredGame
from nardi.engine.opponent import choose_action
from nardi.store.database import DAY_MS, Database
from nardi.store.schema import decisions, indexed_reviews, reviewed_games, reviews
from tests.web.guest import Guest
from tests.web.server import Server
from tests.web.test_coach import call_me, reviewed

DECISIONS = 200_000
MATCHES, LENGTH = 3, 5
REPEATS = 7
SEARCHES = {
    "everything, the costliest first": {},
    "everything, the latest first": {"order": "date"},
    "both players' decisions": {"whose": "all"},
    "every error": {"size": "inaccuracy"},
    "cube blunders": {"size": "blunder", "ask": "cube"},
    "a row of Progress": {"game": "short", "kind": "opening", "unaided": True},
    "a score": {"own_away": 5, "other_away": 5},
    "an opponent": {"opponent": "player 7"},
    "a year": {"since": "2024-01-01", "until": "2024-12-31"},
    "starred": {"starred": True},
    "the hundredth page": {"offset": 1188},
}


def played(seed: int) -> bytes:
    match, chance = Match("short", LENGTH, seed=seed), random.Random(seed)
    while not match.state.outcome:
        if match.state.result:
            match.next_game()
        elif match.state.to_act and (action := choose_action(match.state, "casual", chance)):
            match.act(action)
        else:
            match.roll()
    return write_record(Record.of(match, "Nino", f"Player {seed}"))


def copy_reviews(connection: Connection) -> int:
    """Copy the reviews until their player has enough decisions, and return how many copies that took."""
    originals = connection.execute(select(reviews)).mappings().all()
    own = select(func.count()).select_from(decisions).filter_by(side="white")
    rounds = DECISIONS // connection.execute(own).scalar_one()
    for number in range(rounds):
        for original in originals:
            review, names = new_id(), {"white": "Nino", "black": f"Player {number % 300}"}
            changed = {"id": review, "heading": original["heading"] | {"names": names}}
            day = random.randrange(19_000, 20_500)
            connection.execute(insert(reviews), {**original, **changed, "played_ms": day * DAY_MS})
            for table in (reviewed_games, indexed_reviews, decisions):
                columns = [literal(review) if each.name == "review" else each for each in table.c]
                rows = select(*columns).where(table.c.review == original["id"])
                connection.execute(insert(table).from_select(table.c.keys(), rows))
    return rounds + 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", help="an empty PostgreSQL database, instead of SQLite")
    address = parser.parse_args().database
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, "real", address) as server,
        Guest(server) as guest,
        closing(Database(server.place)) as database,
    ):
        for seed in range(MATCHES):
            reviewed(guest, played(seed))
        call_me(guest, "Nino")
        began = time.perf_counter()
        update_index(database, guest.me["id"], 600)
        indexing = time.perf_counter() - began
        with database.writing() as connection:
            began = time.perf_counter()
            games = [StoredGame.unpack(each) for each in connection.scalars(select(reviewed_games.c.moves))]
            unpacking = time.perf_counter() - began
            times = copy_reviews(connection)
            if address:
                connection.exec_driver_sql("ANALYZE")
        for found in guest.get("/notebook/search")["decisions"]:
            guest.post("/notebook/stars", query=found["spot"]["query"], ask=found["spot"]["ask"])

        print(f"{times * MATCHES} reviews of {times * len(games)} games")
        for name, wanted in SEARCHES.items():
            seconds = []
            for _ in range(REPEATS):
                began = time.perf_counter()
                count = guest.get("/notebook/search", **wanted)["tally"]["decisions"]
                seconds.append(time.perf_counter() - began)
            median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
            print(f"{name:32} {count:7} found, median {median:4.0f} ms, worst {worst:4.0f} ms")
        print(f"Scaled up from {len(games)} games: unpacking them all {times * unpacking:.0f} s")
        print(f"Scaled up likewise: indexing them all, once, {times * indexing:.0f} s")


if __name__ == "__main__":
    main()
