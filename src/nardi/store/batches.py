"""Large changes made a batch at a time, so that no transaction holds the write lock for long."""

from collections.abc import Callable, Iterator
from typing import Any, Concatenate, ParamSpec

from sqlalchemy import ColumnElement, Connection, Table, delete, select, tuple_, update

from nardi.store.database import Database

P = ParamSpec("P")
BATCH_ROWS = 200
"""Rows that lie scattered over the file each cost a page."""


def in_batches(
    database: Database,
    step: Callable[Concatenate[Connection, P], bool | None],
    *arguments: P.args,
    **named: P.kwargs,
) -> Iterator[None]:
    """Call a step in a transaction of its own for as long as it returns True, and yield after each."""
    again: bool | None = True
    while again:
        with database.writing() as connection:
            again = step(connection, *arguments, **named)
        yield


def delete_some(connection: Connection, table: Table, which: ColumnElement[bool]) -> bool:
    """Delete a batch of the rows that meet a condition, and return whether there were any."""
    return bool(connection.execute(delete(table).where(_some(table, which))).rowcount)


def update_some(connection: Connection, table: Table, which: ColumnElement[bool], **values: Any) -> bool:
    """Change a batch of the rows that meet a condition, and return whether there were any.

    A changed row must no longer meet the condition.
    """
    return bool(connection.execute(update(table).where(_some(table, which)).values(values)).rowcount)


def _some(table: Table, which: ColumnElement[bool]) -> ColumnElement[bool]:
    key = table.primary_key.columns
    return tuple_(*key).in_(select(*key).where(which).limit(BATCH_ROWS).correlate(None))
