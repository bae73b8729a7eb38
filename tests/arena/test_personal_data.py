"""A long history is deleted, renamed, merged and exported in short transactions; idle guests are removed."""

import asyncio
import json
import random
import zlib
from collections import deque
from contextlib import contextmanager
from itertools import islice

import pytest
from sqlalchemy import event, func, insert, select, update

from nardi.arena.accounts import sessions
from nardi.arena.chat import messages
from nardi.arena.coins.ledger import discrepancies
from nardi.arena.errors import Refused
from nardi.arena.matches import removal
from nardi.arena.matches.repository import load_games, load_match
from nardi.arena.personal_data import export, lifecycle
from nardi.arena.personal_data.cleaner import Cleaner
from nardi.arena.personal_data.erasure import erase_player, finish_erasure, unfinished_erasures
from nardi.arena.personal_data.idle_guests import idle_guests
from nardi.arena.personal_data.lifecycle import create_guest
from nardi.arena.personal_data.merge import merge_guest, merge_history
from nardi.arena.reviews import service
from nardi.coach.copies import may_be_copies
from nardi.formats.files import read_record
from nardi.rules.errors import InvalidInput
from nardi.rules.sides import Side
from nardi.store import batches, schema
from nardi.store.database import now_ms
from tests.arena.seating import account, resigned, seat
from tests.arena.test_background_tasks import running, sqlite_only, until

MATCHES = 7
AT_ONE_DEVICE = {"online": False, "listed": False, "friendly": True, "clock": None}


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_ROWS", 4)
    monkeypatch.setattr(removal, "BATCH_EVENTS", 4)
    monkeypatch.setattr(export, "ROWS_A_PART", 2)


def review(connection, player, match):
    record = service.prepare_match(load_games(connection, match.id, player))
    return service.add_match(connection, player, match, record).id


def history(connection, player, rival):
    """Give the player finished online matches with chat, cards, and a reviewed match at one device."""
    played = [resigned(connection, seat(connection, (player, rival), 1), Side.WHITE) for _ in range(MATCHES)]
    for number, match in enumerate(played):
        messages.say(connection, match.id, player, "key", "a word")
        card = {"player": player, "key": str(number), "card": {}, "due_ms": 0}
        connection.execute(insert(schema.memories), card)
    alone = resigned(connection, seat(connection, (player, player), 1, **AT_ONE_DEVICE), Side.WHITE)
    review(connection, player, alone)
    return played


@pytest.fixture
def people(database):
    """Nino has a history with Olya, who has reviewed one of their matches."""
    with database.writing() as connection:
        nino, olya = account(connection, "Nino"), account(connection, "Olya")
        review(connection, olya, history(connection, nino, olya)[0])
    return nino, olya


def rows_of(database, player):
    """Return how many rows name the player, in each table that has any."""
    with database.reading() as connection:
        return {
            table.name: count
            for table in schema.metadata.sorted_tables
            for key in table.foreign_keys
            if key.references(schema.players)
            and (count := connection.scalar(select(func.count()).where(key.parent == player)))
        }


def names_on_seats(connection, player):
    return set(connection.scalars(select(schema.seats.c.name).filter_by(player=player)))


def exported(database, player):
    return json.loads("".join(export.export_player(database, player)))


@contextmanager
def most_rows_changed(database):
    """Yield a list whose maximum is the most rows that one statement has changed."""
    counts = []

    def count(_connection, cursor, statement, *_):
        # Alerts are few and short-lived.
        if statement.startswith(("UPDATE", "DELETE")) and "alerts" not in statement:
            counts.append(cursor.rowcount)

    with database.reading() as connection:
        event.listen(connection.engine, "after_cursor_execute", count)
    yield counts
    event.remove(connection.engine, "after_cursor_execute", count)


def test_an_erasure_that_is_cut_short_is_finished_later_in_batches(database, people):
    nino, olya = people
    with database.writing() as connection:
        in_play = [seat(connection, people, room="courtyard", stake=10, options={"limit": 8}) for _ in "ab"]
    with most_rows_changed(database) as counts:
        with database.writing() as connection:
            erase_player(connection, nino)
        deque(islice(finish_erasure(database, nino), 6))
        assert "memories" in rows_of(database, nino)
        asyncio.run(Cleaner(database).resume_erasures())
    assert max(counts) <= batches.BATCH_ROWS
    assert rows_of(database, nino) == {"seats": MATCHES + 2}
    with database.reading() as connection:
        assert (unfinished_erasures(connection), discrepancies(connection)) == ([], {})
        assert all(load_match(connection, match.id).state.outcome for match in in_play)
        assert set(connection.scalars(select(schema.purses.c.id))) == {"mint", olya}
    assert "Nino" not in json.dumps(exported(database, olya))


@sqlite_only
def test_a_review_that_is_too_long_to_read_does_not_block_a_deletion(database, people, monkeypatch):
    nino, olya = people
    stored = select(schema.reviews.c.record).filter_by(player=olya)
    with database.writing() as connection:
        erase_player(connection, nino)
        before = read_record(zlib.decompress(connection.scalar(stored)))
    with monkeypatch.context() as patch:
        patch.setattr("nardi.formats.limits.MOST_GAMES", 0)
        with database.reading() as connection, pytest.raises(InvalidInput):
            read_record(zlib.decompress(connection.scalar(stored)))
        deque(finish_erasure(database, nino))
    with database.reading() as connection:
        after = read_record(zlib.decompress(connection.scalar(stored)))
    assert (before.names.white, after.names.white, after.names.black) == ("Nino", "White", "Olya")
    assert after.events == before.events


def test_an_export_comes_in_parts_and_holds_every_row_once(database, people):
    parts = list(export.export_player(database, people[0]))
    whole = json.loads("".join(parts))
    assert max(part.count('"nardi-record"') for part in parts) == 1
    assert (len(whole["matches"]), len(whole["reviews"])) == (MATCHES + 1, 1)
    assert sorted(line["match_id"] for line in whole["chat"]) == sorted(
        exported(database, people[1])["matches"]
    )
    assert [card["key"] for card in whole["memories"]] == [str(number) for number in range(MATCHES)]


@sqlite_only
def test_a_match_that_is_deleted_during_an_export_is_left_out(database, people):
    parts = export.export_player(database, people[0])
    begun = ""
    while not begun.endswith('"matches": {'):
        begun += next(parts)
    with database.writing() as connection:
        connection.execute(schema.matches.delete().filter_by(online=False))
    assert len(json.loads(begun + "".join(parts))["matches"]) == MATCHES


@pytest.mark.parametrize("crash", [False, True])
def test_a_new_name_reaches_tables_in_play_at_once_and_old_ones_soon(database, people, crash):
    nino, cleaner = people[0], Cleaner(database)
    with database.writing() as connection:
        connection.execute(schema.matches.delete().filter_by(online=False))
        in_play = seat(connection, people, 1)
        connection.execute(update(schema.matches).filter_by(id=in_play.id), {"updated_ms": 0})

    def rename():
        with database.writing() as connection:
            lifecycle.rename(connection, nino, "Nina")
            assert load_match(connection, in_play.id).seats.white.name == "Nina"
            assert names_on_seats(connection, nino) == {"Nino", "Nina"}

    async def wait():
        if crash:
            rename()
            await cleaner.sweep()
        async with running(cleaner):
            await asyncio.sleep(0)
            if not crash:
                rename()
            await until(database, lambda connection: names_on_seats(connection, nino) == {"Nina"})

    asyncio.run(wait())


def test_a_guest_s_history_moves_in_batches_and_not_at_all_when_the_merge_is_refused(database):
    with database.writing() as connection:
        guest, mine, rival = (
            create_guest(connection),
            account(connection, "Nino"),
            account(connection, "Olya"),
        )
        shared = history(connection, guest, rival)[0]
        kept = review(connection, mine, shared)
        review(connection, guest, shared)
        meeting = seat(connection, (guest, mine), 1)
    before = rows_of(database, guest)
    with pytest.raises(Refused):
        merge_history(database, guest, mine)
    assert rows_of(database, guest) == before

    with database.writing() as connection:
        resigned(connection, meeting, Side.WHITE)
    with most_rows_changed(database) as counts:
        merge_history(database, guest, mine)
        with database.writing() as connection:
            merge_guest(connection, guest, mine)
    assert max(counts) <= batches.BATCH_ROWS
    assert rows_of(database, guest) == {"seats": 1}
    now = exported(database, mine)
    assert [len(now[part]) for part in ("matches", "chat", "memories")] == [MATCHES + 2, MATCHES, MATCHES]
    assert kept in [each["id"] for each in now["reviews"]]


def test_only_what_nobody_can_come_back_to_is_removed(database):
    with database.writing() as connection:
        alone, known, returning = (create_guest(connection) for _ in range(3))
        idle_account = account(connection, "Olya")
        history(connection, known, idle_account)
        for player in (alone, returning, idle_account):
            resigned(connection, seat(connection, (player, player), 1, **AT_ONE_DEVICE), Side.WHITE)
            sessions.begin(connection, player)
        connection.execute(update(schema.players).values(created_ms=now_ms() - sessions.GUEST_IDLE_MS - 1))
        expired = update(schema.sessions).where(schema.sessions.c.player != returning)
        connection.execute(expired.values(expires_ms=now_ms()))
        newcomer = create_guest(connection)
        connection.execute(insert(schema.purses), {"id": "escrow:of:0.1.0", "balance": 0})
    untouched = {player: exported(database, player) for player in (returning, idle_account, newcomer)}

    asyncio.run(Cleaner(database).sweep())
    assert {player: exported(database, player) for player in untouched} == untouched
    left = rows_of(database, known)
    assert (left["seats"], left["chat"], "reviews" in left, "memories" in left) == (
        MATCHES,
        MATCHES,
        False,
        False,
    )
    with database.reading() as connection:
        assert set(connection.scalars(select(schema.players.c.id))) == {known, *untouched}
        assert set(connection.scalars(select(schema.purses.c.id))) == {"mint", known, *untouched}
        assert (idle_guests(connection), discrepancies(connection)) == ([], {})


def test_the_index_of_rolls_finds_the_pairs_that_comparing_each_would():
    rng = random.Random(1)
    some, others = (
        {f"{name}{n}": "".join(rng.choices("abc", k=rng.randrange(30))) for n in range(60)} for name in "so"
    )
    compared = {
        review: alike
        for review, rolls in some.items()
        if (alike := sorted(other for other in others if may_be_copies(rolls, others[other])))
    }
    assert service.possible_copies(some | {"old": None}, others | {"older": None}) == compared
