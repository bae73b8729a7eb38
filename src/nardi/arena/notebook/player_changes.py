"""What happens to a player's notebook when the player is merged, exported or erased."""

import json
from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, delete, select, update

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.notebook.analysis import stored_analysis
from nardi.arena.notebook.index import delete_some_of_index
from nardi.arena.notebook.shares import revoke_all
from nardi.arena.notebook.stars import load_stars
from nardi.store.batches import delete_some, update_some
from nardi.store.schema import collected_stars, collections, shares, stars

# Fewer than other rows, for a note may fill a page, and tags and analyses are deleted with their star.
_STARS_A_BATCH = 25


def merge_some_of_notebook(connection: Connection, guest: str, account: str) -> bool:
    """Give the account a batch of the guest's notebook, and return whether there was any.

    A position that both have starred keeps both stars. Joining them would show one's note to whoever has the
    other's link.
    """
    if connection.execute(update(stars).where(_some_stars(guest)), {"player": account}).rowcount:
        return True
    tables = collections, shares
    return any(update_some(connection, table, table.c.player == guest, player=account) for table in tables)


def star_ids(connection: Connection, player: str) -> Sequence[str]:
    return connection.scalars(select(stars.c.id).filter_by(player=player).order_by(stars.c.created_ms)).all()


def export_star(connection: Connection, star_id: str) -> str:
    """Return a star as JSON, with all that is stored with it and that the no-help policy lets out."""
    if not (found := load_stars(connection, [star_id])):
        raise Refused(ErrorCode.NO_STAR)
    star = found[0]
    _, verdict, rollout = stored_analysis(connection, star)
    models = {"position": star.position, "verdict": verdict, "rollout": rollout and rollout.results}
    plain = {name: model and model.model_dump(mode="json") for name, model in models.items()}
    return json.dumps(vars(star) | plain, ensure_ascii=False)


def delete_some_of_notebook(connection: Connection, player: str) -> bool:
    """Delete a batch of the player's notebook, and return whether there was any."""
    revoke_all(connection, player)
    own_collections = select(collections.c.id).filter_by(player=player)
    return (
        delete_some(connection, collected_stars, collected_stars.c.collection.in_(own_collections))
        or bool(connection.execute(delete(stars).where(_some_stars(player))).rowcount)
        or delete_some(connection, collections, collections.c.player == player)
        or delete_some_of_index(connection, player)
    )


def _some_stars(player: str) -> ColumnElement[bool]:
    return stars.c.id.in_(select(stars.c.id).filter_by(player=player).limit(_STARS_A_BATCH).correlate(None))
