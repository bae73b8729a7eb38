"""A restored database never rolls with a seed that the original may have revealed."""

import secrets
import shutil
import subprocess
from contextlib import closing
from dataclasses import replace

import pytest

from nardi.arena.matches import dice, restores
from nardi.arena.matches.records import proofs_of
from nardi.arena.matches.repository import load_games, load_match
from nardi.arena.matches.service import commit_and_settle
from nardi.arena.personal_data.lifecycle import create_guest
from nardi.rules.sides import Side
from nardi.store.backup import back_up, restore
from nardi.store.database import Database
from nardi.store.sqlite import FILE_NAME
from tests.arena.seating import seat
from tests.store.places import new_postgres


def start_server(place, match_id=None):
    """Return the site's id, and the match as it then stands."""
    with closing(Database(place)) as database, database.writing() as connection:
        site_id = restores.open_site(connection, database.storage(connection))
        if match_id:
            return site_id, load_match(connection, match_id)
        return site_id, seat(connection, [create_guest(connection) for _ in Side])


def roll(place, match_id):
    """Make an opening roll that is tied, so that another can follow."""
    with closing(Database(place)) as database, database.writing() as connection:
        table = load_match(connection, match_id)
        while (thrown := table.roll(value := secrets.token_hex(16))).white != thrown.black:
            pass
        commit_and_settle(connection, table.with_action(thrown, 0, value))


def test_a_restart_keeps_the_sites_id_and_its_seeds(place):
    site_id, table = start_server(place)
    again, same = start_server(place, table.id)
    assert (again, same.secret_seed) == (site_id, table.secret_seed)


def test_a_plain_copy_of_the_data_folder_gets_new_seeds(tmp_path):
    _, table = start_server(tmp_path / "original")
    shutil.copytree(tmp_path / "original", tmp_path / "copy")
    assert start_server(tmp_path / "copy", table.id)[1].secret_seed != table.secret_seed
    assert start_server(tmp_path / "original", table.id)[1].secret_seed == table.secret_seed


def test_each_restore_replaces_the_seed_and_the_proof_accounts_for_every_roll(tmp_path):
    first, second, third = (tmp_path / name for name in "abc")
    _, table = start_server(first)
    roll(first, table.id)
    back_up(first, tmp_path / "one")
    restore(tmp_path / "one", second)
    seeds = [table.secret_seed, start_server(second, table.id)[1].secret_seed]
    roll(second, table.id)
    third.mkdir()
    back_up(second, third / FILE_NAME)
    table = start_server(third, table.id)[1]
    assert len({*seeds, table.secret_seed}) == 3
    roll(third, table.id)

    with closing(Database(third)) as database, database.writing() as connection:
        table = load_match(connection, table.id)
        commit_and_settle(connection, table.with_action(table.leaving(Side.WHITE)))
        [proof] = proofs_of(load_games(connection, table.id, table.players[0]))
    assert [(each.seed, each.last_roll) for each in proof.replaced] == [
        (seeds[0].hex(), 1),
        (seeds[1].hex(), 2),
    ]
    notes = dice.PlayerNotes(table.id, 1, dice.commitment(seeds[0]), proof.rolls)
    dice.verify(proof, notes)
    with pytest.raises(dice.DiceMismatch, match="not the one whose hash was published"):
        dice.verify(replace(proof, replaced=proof.replaced[1:]), notes)


def test_a_restored_postgres_database_gets_new_seeds():
    with new_postgres() as original, new_postgres() as restored:
        site_id, table = start_server(original)
        dump = subprocess.check_output([shutil.which("pg_dump") or pytest.skip("no pg_dump"), original])
        subprocess.run(["psql", "--quiet", restored], input=dump, capture_output=True, check=True)
        new_id, again = start_server(restored, table.id)
    assert (new_id == site_id, again.secret_seed == table.secret_seed) == (False, False)
