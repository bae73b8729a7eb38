"""Solved exercises follow a guest into an account, and are deleted with it."""

from contextlib import closing

from nardi.arena.lessons import solved_by
from nardi.store.database import Database
from tests.web.guest import PASSWORD
from tests.web.test_lesson_progress import FIRST, LESSON, SECOND, shown_to


def test_progress_follows_a_guest_into_an_account_and_goes_with_it(server, arrive):
    account, guest = arrive().registered(), arrive()
    account.post("/me/lessons", solved={LESSON.name: [FIRST]})
    guest.post("/me/lessons", solved={LESSON.name: [FIRST, SECOND]})
    both = account.me["id"], guest.me["id"]
    guest.post("/session", name=account.me["name"], password=PASSWORD)
    assert shown_to(account) == {LESSON.name: {FIRST, SECOND}}
    account.post("/me/deletion", password=PASSWORD)
    with closing(Database(server.place)) as database, database.reading() as connection:
        assert [solved_by(connection, player) for player in both] == [{}, {}]
