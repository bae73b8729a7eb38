"""Nobody can imitate an account's name."""

import pytest
from sqlalchemy import update

from nardi.arena.accounts import players
from nardi.arena.accounts.names import account_key
from nardi.arena.accounts.skeletons import skeleton
from nardi.arena.errors import Refused
from nardi.store import schema
from tests.arena.seating import account

CYRILLIC_ANNA = "\u0410nna"


@pytest.mark.parametrize(
    ("name", "imitation"),
    [
        ("Anna", CYRILLIC_ANNA),
        ("Anna", "An\u034fna"),
        ("Anna", "Anna\U000e0100"),
        ("Anna", "\u0391NN\u0391"),
        ("Anna", "\U0001d5a0nna"),
        ("Beka", "\u0412\u0435ka"),
        ("Ilia", "l1ia"),
        ("Mari", "rnari"),
        ("Zo\xeb", "Zo\u0451"),
        ("Zo\xeb", "Zoe\u034f\u0308"),
        ("Вера", "Bepa"),
        ("ნინო", "ნი\u180bნო"),
    ],
)
def test_an_imitation_has_the_same_skeleton(name, imitation):
    assert skeleton(imitation) == skeleton(name)


def test_different_names_have_different_skeletons():
    names = [
        "Anna",
        "Ana",
        "Анна",
        "ანა",
        "Lia",
        "Ila",
        "Nino",
        "Nina",
        "ნინო",
        "ნინა",
        "Нино",
        "Zoe",
        "Zoë",
        "Оля",
        "Юля",
        "Арам",
        "Արամ",
        "李",
        "季",
    ]
    assert len(set(map(skeleton, names))) == len(names)


def test_accounts_that_already_look_alike_keep_their_names_and_nobody_joins_them(database):
    old = {}
    with database.writing() as connection:
        for name in "Anna", CYRILLIC_ANNA:
            old[name] = account(connection, "newcomer")
            stored = {"name": name, "name_key": account_key(name), "name_skeleton": None}
            connection.execute(update(schema.players).filter_by(id=old[name]), stored)
    players.refresh_skeletons(database)
    with database.writing() as connection:
        for name, player in old.items():
            assert players.account_named(connection, name) == player
            assert players.set_name(connection, player, name) == name
        guest = players.add(connection)
        for player, name in (guest, "Ann\u0430"), (old[CYRILLIC_ANNA], "Anna"):
            with pytest.raises(Refused, match="looks the same"):
                players.set_name(connection, player, name)
        for player in old.values():
            players.erase(connection, player)
        assert players.set_name(connection, guest, "Anna") == "Anna"
