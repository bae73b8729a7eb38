"""Which exercises of the lessons a player has solved. They are kept by name, so that lessons can grow."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, delete, insert, select

from nardi.store.schema import solved_exercises


def solved_by(connection: Connection, player: str) -> dict[str, list[str]]:
    """Return the names of the solved exercises, by lesson."""
    solved: dict[str, list[str]] = {}
    for row in connection.execute(select(solved_exercises).filter_by(player=player)):
        solved.setdefault(row.lesson, []).append(row.exercise)
    return solved


def add_solved(connection: Connection, player: str, solved: Mapping[str, Collection[str]]) -> None:
    before = solved_by(connection, player)
    rows = [
        {"player": player, "lesson": lesson, "exercise": exercise}
        for lesson, exercises in solved.items()
        for exercise in set(exercises).difference(before.get(lesson, ()))
    ]
    if rows:
        connection.execute(insert(solved_exercises), rows)


def merge_solved(connection: Connection, guest: str, account: str) -> None:
    add_solved(connection, account, solved_by(connection, guest))
    erase_solved(connection, guest)


def erase_solved(connection: Connection, player: str) -> None:
    connection.execute(delete(solved_exercises).filter_by(player=player))
