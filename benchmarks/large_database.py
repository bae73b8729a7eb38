"""Fills a data folder with a large site's history, for large_site.py.

One whole game and its review are made by the product's own code, and then copied with new ids and players.
"""

import random
import secrets
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, delete, insert, select, true, update

from nardi.arena.accounts import passwords, sessions
from nardi.arena.coins.ledger import MINT, escrow_purse
from nardi.arena.engine import Engine
from nardi.arena.matches.repository import load_games
from nardi.arena.matches.service import commit_and_settle, create_match, seat_for
from nardi.arena.matches.terms import Terms
from nardi.arena.personal_data.lifecycle import create_guest
from nardi.arena.reviews import jobs, queue, service
from nardi.rules.events import GameEnded, MatchEnded, Played
from nardi.rules.match import Match
from nardi.rules.presets import rule_set
from nardi.rules.sides import BySide, Side
from nardi.store import schema
from nardi.store.database import DAY_MS, Database, now_ms

PASSWORD = "a benchmark's password"
REGULAR, GUEST = "0" * 16, "1" * 16
"""The account and the guest with the longest histories."""


class Size(NamedTuple):
    matches: int = 100_000
    players: int = 20_000
    regular_matches: int = 5000
    regular_reviews: int = service.MOST_REVIEWS - 300
    guest_matches: int = 1000
    guest_reviews: int = 200


Rows = dict[Table, list[dict[str, Any]]]


def random_match(seed: int, games: int = 1) -> Match:
    match, rng = Match(rule_set("short"), length=1 if games == 1 else None, seed=seed), random.Random(seed)
    for game in range(games):
        if game:
            match.next_game()
        while not match.result:
            match.roll()
            match.play(rng.choice(match.legal_plays() or [""]))
    return match


def fill(folder: Path, size: Size) -> None:
    random.seed(1)
    with closing(Database(folder)) as database, database.writing() as connection:
        connection.exec_driver_sql("PRAGMA cache_size=-500000")
        original = _play_and_review(connection)
        people = _add_players(connection, size)
        played = _add_matches(connection, original, people, size)
        _add_reviews(connection, original, REGULAR, played[REGULAR][: size.regular_reviews])
        _add_reviews(connection, original, GUEST, played[GUEST][: size.guest_reviews])
        for player in people[2 : size.players // 10]:
            _add_reviews(connection, original, player, played[player][:2])
        abandon_some(connection)


def _play_and_review(connection: Connection) -> Rows:
    """Return the rows of one finished and reviewed match."""
    start, *history = random_match(1).history
    people = [create_guest(connection) for _ in Side]
    seats = BySide(*(seat_for(connection, player, "short") for player in people))
    match = create_match(connection, start, seats, Terms(online=True, friendly=False, listed=True))
    for event in history:
        if not isinstance(event, GameEnded | MatchEnded):
            value = None if isinstance(event, Played) else secrets.token_hex(16)
            match = commit_and_settle(connection, match.with_action(event, 0, value))
    record = service.prepare_match(load_games(connection, match.id, people[0]))
    service.add_match(connection, people[0], match, record)
    claim = queue.claim_next(connection)
    judged = jobs.judge_batch(Engine(), claim.record, 1, 0, 600)
    queue.finish_game(connection, claim, judged.moves, judged.decisions_done)
    tables = "matches", "seats", "seeds", "reviews", "reviewed_games", "mistakes"
    return {
        table: [dict(row) for row in connection.execute(select(table)).mappings()]
        for table in (schema.metadata.tables[name] for name in tables)
    }


def _add_players(connection: Connection, size: Size) -> list[str]:
    """A quarter are accounts. One guest in a hundred has been gone for two years."""
    people = [REGULAR, GUEST, *(secrets.token_hex(8) for _ in range(size.players - 2))]
    hashed, now, rows = passwords.hash_password(PASSWORD), now_ms(), _no_rows()
    for number, player in enumerate(people):
        name, account, gone = f"player {number}", number % 4 == 0, number % 100 == 99
        rows[schema.players].append(
            {
                "id": player,
                "name": name,
                "name_key": name if account else None,
                "password": hashed if account else None,
                "created_ms": now - 800 * DAY_MS,
                "winnings": random.randint(-500, 500),
                "topped_up_day": 0,
            }
        )
        if not gone:
            session = {"secret_hash": secrets.token_hex(32), "expires_ms": now + sessions.ACCOUNT_IDLE_MS}
            rows[schema.sessions].append(session | {"player": player})
        if account:
            record = {"rating": random.gauss(1500, 100), "experience": 10, "wins": 5, "losses": 5}
            rows[schema.ratings].append(record | {"player": player, "game": "short"})
        rows[schema.purses].append({"id": player, "balance": 100_000})
        rows[schema.ledger].append(_transfer(MINT, player, 100_000, "welcome"))
    _insert(connection, rows)
    return people


def _add_matches(
    connection: Connection, original: Rows, people: list[str], size: Size
) -> dict[str, list[str]]:
    """Half are against the computer. The rest are online, each with chat, coins and changes of rating."""
    hosts = [REGULAR] * size.regular_matches + [GUEST] * size.guest_matches
    hosts += random.choices(people[2:], k=size.matches - len(hosts))
    random.shuffle(hosts)
    names = {player: f"player {number}" for number, player in enumerate(people)}
    played: dict[str, list[str]] = {player: [] for player in people}
    [model], now, rows = original[schema.matches], now_ms(), _no_rows()
    for number, host in enumerate(hosts):
        match_id, online, at = secrets.token_hex(8), number % 2 == 0, now - (len(hosts) - number) * 300_000
        rival = people[random.randrange(2, len(people))]
        pair = host, (rival if rival != host else REGULAR) if online else None
        own = {"id": match_id, "updated_ms": at, "online": online, "listed": online}
        rows[schema.matches].append(model | own | ({} if online else {"terms": Terms().record()}))
        rows[schema.seeds].append(original[schema.seeds][0] | {"match_id": match_id})
        played[host].append(match_id)
        for line, (seat, player) in enumerate(zip(original[schema.seats], pair, strict=True)):
            who = {"match_id": match_id, "player": player}
            shown = {"name": names[player], "rating": 1500} if online else {}
            rows[schema.seats].append(seat | who | {"level": None if player else "strong"} | shown)
            if online:
                rows[schema.chat].append(who | {"number": line, "key": "a", "text": "good game", "at_ms": at})
                change = {"game": "short", "at_ms": at, "rating": 1500, "change": 0.5 - line}
                rows[schema.rating_changes].append(who | change)
                held = escrow_purse(match_id, player)
                rows[schema.ledger].append(_transfer(player, held, 80, "escrow", match_id))
                rows[schema.ledger].append(_transfer(held, player, 80, "released", match_id))
    _insert(connection, rows)
    events, copies = schema.events, schema.matches
    copied = select(copies.c.id, *list(events.c)[1:]).join_from(copies, events, true())
    copied = copied.where(events.c.match_id == model["id"], copies.c.id != model["id"])
    connection.execute(insert(events).from_select(events.c, copied.order_by(copies.c.id)))
    connection.execute(delete(schema.reviews))
    return played


def abandon_some(connection: Connection) -> None:
    """Leave an eighth of the matches against the computer unfinished."""
    matches, events = schema.matches, schema.events
    some = ~matches.c.online & (matches.c.id < "2")
    left = events.c.match_id.in_(select(matches.c.id).where(some)), events.c.sequence > 60
    connection.execute(delete(events).where(*left))
    progress = {"score": [0, 0], "game": 1, "to_act": "white", "waiting": ["white"], "outcome": None}
    connection.execute(update(matches).where(some), {"finished": False, "progress": progress})


def _add_reviews(connection: Connection, original: Rows, player: str, match_ids: Iterable[str]) -> None:
    """Each has its own rolls, so that none is a copy of another, and ten puzzles, one of them tried."""
    [model], rows = original[schema.reviews], _no_rows()
    outline = model["heading"]["outline"]
    for number, match_id in enumerate(match_ids):
        review = secrets.token_hex(8)
        rolls = "".join(random.sample(outline["rolls"], len(outline["rolls"])))
        heading = model["heading"] | {"outline": outline | {"rolls": rolls}}
        own = {"id": review, "player": player, "match_id": match_id, "fingerprint": secrets.token_hex(32)}
        as_file = {"match_id": None, "revision": None, "by_name": True} if number % 2 else {}
        rows[schema.reviews].append(model | own | {"heading": heading, "played_ms": number} | as_file)
        rows[schema.reviewed_games].append(original[schema.reviewed_games][0] | {"review": review})
        for mistake in original[schema.mistakes][:10]:
            key = secrets.token_hex(8)
            rows[schema.mistakes].append(mistake | {"review": review, "key": key})
        rows[schema.memories].append({"player": player, "key": key, "card": {}, "due_ms": now_ms() + DAY_MS})
    _insert(connection, rows)


def _transfer(source: str, target: str, amount: int, reason: str, match: str | None = None) -> dict[str, Any]:
    row = {"source": source, "target": target, "amount": amount, "reason": reason, "match_id": match}
    return row | {"at_ms": now_ms()}


def _no_rows() -> Rows:
    return {table: [] for table in schema.metadata.sorted_tables}


def _insert(connection: Connection, rows: Rows) -> None:
    for table, values in rows.items():
        if values:
            connection.execute(insert(table), values)
