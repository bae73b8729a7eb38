"""Offers, chat and the lobby on a crowded site, on both databases."""

from sqlalchemy import event, insert, select, update

from nardi.arena.chat import messages
from nardi.arena.identifiers import new_id
from nardi.arena.matches.clock import TimeControl
from nardi.arena.matches.summaries import ABANDONED_MS, listed_matches_in_play
from nardi.arena.matches.terms import Terms
from nardi.arena.matchmaking import offers, quick_pairing
from nardi.arena.personal_data.overview import overview_of
from nardi.rules import referee
from nardi.rules.presets import rule_set
from nardi.store import schema
from tests.arena.seating import account, begun, seat

START = referee.start_match(rule_set(), 3)
TERMS = Terms(online=True, friendly=False, listed=True, clock=TimeControl())


def rated(connection, name, rating):
    player = account(connection, name)
    row = {"player": player, "game": "short", "rating": rating, "experience": 0, "wins": 0, "losses": 0}
    connection.execute(insert(schema.ratings), row)
    return player


def test_quick_pairing_finds_the_nearest_behind_any_number_of_newer_offers(database):
    with database.writing() as connection:
        far, near, nearest = (rated(connection, f"p{rating}", rating) for rating in (1900, 1560, 1480))
        made = [offers.make(connection, host, START, TERMS, in_lobby=True) for host in (near, nearest, far)]
        row = connection.execute(select(schema.offers).filter_by(id=made[-1].id)).one()._asdict()
        newer = [row | {"id": new_id(), "created_ms": row["created_ms"] + 1} for _ in range(300)]
        connection.execute(insert(schema.offers), newer)
        paired = [quick_pairing.pair(connection, account(connection, name), START, TERMS) for name in "ab"]
        assert [offer.host for offer in paired] == [nearest, near]
        assert all(offer.match_id for offer in paired)

        waiting = quick_pairing.pair(connection, account(connection, "c"), START, TERMS)
        assert waiting.match_id is None
        connection.execute(
            update(schema.offers).filter_by(id=waiting.id), {"created_ms": waiting.created_ms - 31_000}
        )
        assert quick_pairing.pair_again(connection, waiting.id, waiting.host).host == far


def test_an_offer_from_an_earlier_release_is_found_by_quick_pairing(database):
    with database.writing() as connection:
        old = offers.make(connection, account(connection, "a"), START, TERMS, in_lobby=True)
        connection.execute(update(schema.offers), {"pairing_key": None})
        offers.renew_and_expire(connection, [])
        assert quick_pairing.pair(connection, account(connection, "b"), START, TERMS).id == old.id


def test_a_line_of_chat_reads_no_event(database):
    with database.writing() as connection:
        people = [account(connection, name) for name in "ab"]
        match, statements = begun(connection, seat(connection, people)), []
        event.listen(connection, "before_cursor_execute", lambda *call: statements.append(call[2]))
        messages.say(connection, match.id, people[0], "key", "hello")
        assert [text for text in statements if "events" in text] == []
        assert any("INSERT INTO chat" in text for text in statements)
        assert [kinds for _, _, kinds in overview_of(connection, people[1]).alerts] == [["chat"]]


def test_an_abandoned_match_with_no_clock_is_not_being_played_until_somebody_acts(database):
    with database.writing() as connection:
        people = [account(connection, name) for name in "ab"]
        abandoned, slow = (seat(connection, people, clock=clock) for clock in (None, TimeControl(days=3)))
        connection.execute(
            update(schema.matches).values(updated_ms=schema.matches.c.updated_ms - ABANDONED_MS)
        )
        assert [match.id for match in listed_matches_in_play(connection, 50)] == [slow.id]
        begun(connection, abandoned)
        assert [match.id for match in listed_matches_in_play(connection, 50)] == [abandoned.id, slow.id]
