"""Makes a restored copy of a site safe to play on."""

from sqlalchemy import Connection, delete, func, insert, select, update

from nardi.arena.identifiers import new_id
from nardi.arena.matches import dice
from nardi.arena.matches.repository import load_match
from nardi.store.schema import matches, replaced_seeds, seeds, site


def open_site(connection: Connection, storage: str) -> str:
    """Return the site's id. A restored copy first gets a new id, and new seeds for its games in play.

    The original may have finished those games since, and so revealed their seeds.
    """
    known = connection.execute(select(site)).first()
    if known and known.storage == storage:
        return str(known.id)
    if known:
        for match_id in connection.scalars(select(matches.c.id).where(~matches.c.finished)).all():
            _replace_seed(connection, match_id)
    site_id = new_id()
    connection.execute(delete(site))
    connection.execute(insert(site), {"id": site_id, "storage": storage})
    return site_id


def _replace_seed(connection: Connection, match_id: str) -> None:
    match = load_match(connection, match_id)
    if match.revealed_seed:
        return
    game = {"match_id": match_id, "game": match.state.game_number}
    earlier = connection.execute(
        select(func.count()).select_from(replaced_seeds).filter_by(**game)
    ).scalar_one()
    old = {"number": earlier + 1, "last_roll": match.log.chain.rolls, "seed": match.secret_seed}
    connection.execute(insert(replaced_seeds), game | old)
    connection.execute(update(seeds).filter_by(**game), {"seed": dice.new_seed()})
