"""Opens, reads and changes one table inside a caller's transaction, with all that a result settles."""

from collections import deque
from functools import reduce

from sqlalchemy import Connection, select

from nardi.arena.coins import ledger as coins
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import checked, new_id
from nardi.arena.matches import clock, dice
from nardi.arena.matches import dice_statistics as luck
from nardi.arena.matches import fair_play as aid
from nardi.arena.matches import repository as matches
from nardi.arena.matches import site_time as heartbeat
from nardi.arena.matches.game_log import GameLog, games
from nardi.arena.matches.live_match import Live, Move, Table
from nardi.arena.matches.repository import Change, Seat, Stored
from nardi.arena.matches.terms import Terms
from nardi.arena.ratings import repository as ratings
from nardi.rules import events
from nardi.rules.sides import BySide
from nardi.store import schema
from nardi.store.database import now_ms
from nardi.store.errors import RevisionConflict
from nardi.store.notices import notify


def open_table(
    connection: Connection, start: events.MatchStarted, seats: BySide[Seat], terms: Terms
) -> Table:
    added = [Stored(1, start)]
    [log] = games(added)
    live = Live()
    if terms.clock:
        live = Live(clock.started(terms.clock, log.latest.state, now_ms() - heartbeat.beat(connection)))
    table = Table(new_id(), seats, terms, log, live, 1, dice.new_seed())
    fixed = {"terms": terms.record(), "online": terms.online, "listed": terms.listed}
    matches.create(connection, Change(table.id, 1, added, table.columns() | fixed), seats)
    _begin_game(connection, table)
    _announce(connection, table)
    return table


def read(connection: Connection, match_id: str, known: Table | None = None) -> Table:
    """The table as it stands. Given an earlier one, only the events since then are read."""
    query = select(schema.matches).where(schema.matches.c.id == checked(match_id, ErrorCode.NOT_FOUND))
    row = connection.execute(query).first()
    if row is None:
        raise Refused(ErrorCode.NOT_FOUND)
    seats = matches.seats_of(connection, [match_id])[match_id]
    if known is None:
        [log] = deque(games(matches.events_of(connection, match_id)), maxlen=1)
    elif (row.revision, seats) == (known.revision, known.seats):
        return known
    else:
        log = reduce(GameLog.after, matches.events_of(connection, match_id, known.sequence), known.log)
    game = log.latest.state.game_number
    same_game = known and known.state.game_number == game
    seed = known.secret_seed if known and same_game else matches.seed_of(connection, match_id, game)
    return Table(match_id, seats, Terms.read(row.terms), log, Live.read(row.live), row.revision, seed)


def commit(connection: Connection, move: Move) -> Table:
    """Write a move with the coins and ratings that it settles. Raises `RevisionConflict`."""
    table, outcome = move.after, move.after.state.outcome
    stored = select(schema.matches.c.revision).where(schema.matches.c.id == table.id)
    if connection.scalar(stored) != move.before.revision:
        raise RevisionConflict
    if table.terms.stake and (asking := move.asks_for_next_game):
        coins.require_escrow(connection, table, asking)
    if move.has(events.GameStarted):
        _begin_game(connection, table)
    if table.revealed_seed and not move.before.revealed_seed:
        luck.tally(connection, table)
        if table.terms.stake:
            coins.pay_out(connection, table)
    # Elsewhere such a match is void; in a tournament it is lost, but says nothing of skill.
    unplayed = move.has(events.Left) and len(table.state.have_moved) < 2
    if move.has(events.MatchEnded) and outcome and outcome.winner and table.terms.rated and not unplayed:
        move = move.noting(rating_changes=ratings.settle(connection, table, outcome.winner))
    for _, event, _ in move.added:
        if isinstance(event, events.TakenBack):
            aid.note(connection, table.id, table.seats[event.side].player)
    matches.write(connection, [move.change()])
    notify(connection, *move.topics())
    _announce(connection, table)
    return move.after


def _begin_game(connection: Connection, table: Table) -> None:
    matches.add_seed(connection, table.id, table.state.game_number, table.secret_seed)
    if table.terms.stake:
        coins.hold(connection, table)


def _announce(connection: Connection, table: Table) -> None:
    if table.terms.online:
        notify(connection, *(f"player:{player}" for player in table.players))
    if table.terms.listed:
        notify(connection, "lobby")
    if table.terms.tournament:
        notify(connection, f"tournament:{table.terms.tournament}")
