"""Creates matches, and commits their updates with the coins and ratings that these settle."""

from sqlalchemy import Connection

from nardi.arena.accounts import players
from nardi.arena.coins import escrow
from nardi.arena.identifiers import new_id
from nardi.arena.matches import alerts, clock, dice, dice_statistics, fair_play, site_time
from nardi.arena.matches.game_log import StoredEvent, game_logs
from nardi.arena.matches.live_match import LiveMatch, LiveState, MatchUpdate
from nardi.arena.matches.repository import insert_match, revisions, save_seed, save_updates
from nardi.arena.matches.seats import Seat
from nardi.arena.matches.terms import Terms
from nardi.arena.ratings.repository import rate_match, rating_of
from nardi.rules import events
from nardi.rules.sides import BySide, Side
from nardi.store.database import now_ms
from nardi.store.errors import RevisionConflict
from nardi.store.notices import notify


def seat_for(connection: Connection, player: str, game: str) -> Seat:
    """Return a player's seat at an online table, with their name and rating as they are now."""
    found = players.find(connection, player)
    rating = rating_of(connection, player, game).rating if found.account else None
    return Seat(player, name=found.name, rating=rating)


def create_match(
    connection: Connection,
    start: events.MatchStarted,
    seats: BySide[Seat],
    terms: Terms,
    match_id: str | None = None,
) -> LiveMatch:
    [log] = game_logs([StoredEvent(1, start)])
    live = LiveState()
    if terms.clock:
        now = now_ms() - site_time.beat(connection)
        live = LiveState(clock.started(terms.clock, log.latest.state, now))
    match = LiveMatch(match_id or new_id(), seats, terms, log, live, 1, dice.new_seed())
    insert_match(connection, match)
    _begin_game(connection, match)
    # A timed match needs no alert: every page shows it for as long as the player has not acted there.
    if terms.online and not terms.is_timed:
        alerts.add(connection, match.id, match.players, "started")
    _announce(connection, match)
    return match


def commit_and_settle(connection: Connection, update: MatchUpdate) -> LiveMatch:
    """Write an update with the coins and ratings that it settles. Raises `RevisionConflict`.

    This does not advance a tournament: `live.commits.commit_and_advance_tournament` does both.
    """
    match, outcome = update.after, update.after.state.outcome
    # Checked first, so that nothing is paid on the strength of an update that will fail.
    stored = revisions(connection, [match.id]).get(match.id)
    if stored is None or stored[0] != update.before.revision:
        raise RevisionConflict
    if match.terms.stake and (asking := update.asks_for_next_game):
        require_funds_for_next_game(connection, match, asking)
    if update.has(events.GameStarted):
        _begin_game(connection, match)
    if match.revealed_seed and not update.before.revealed_seed:
        if not match.terms.own_dice:
            dice_statistics.count_rolls(connection, match)
        if match.terms.stake:
            _pay_out(connection, match)
    # Elsewhere such a match is void; in a tournament it is lost, but says nothing of skill.
    unplayed = update.has(events.Left) and len(match.state.have_moved) < 2
    if update.has(events.MatchEnded) and outcome and outcome.winner and match.terms.rated and not unplayed:
        update = update.with_live_state(rating_changes=_rate(connection, match, outcome.winner))
    for _, event, _ in update.added:
        if isinstance(event, events.TakenBack):
            fair_play.note_help(connection, match.id, match.seats[event.side].player)
    if match.terms.online and (update.has(events.GameEnded) or update.has(events.MatchEnded)):
        alerts.add(connection, match.id, match.players, "ended")
    save_updates(connection, [update])
    _announce(connection, match)
    return update.after


def require_funds_for_next_game(connection: Connection, match: LiveMatch, asking: Side) -> None:
    amount = match.terms.escrow(match.state.rules)
    escrow.require_funds(connection, match.player_on(asking), match.player_on(asking.other), amount)


def _begin_game(connection: Connection, match: LiveMatch) -> None:
    save_seed(connection, match)
    if match.terms.stake:
        for player in match.players:
            escrow.hold(connection, match.id, player, match.terms.escrow(match.state.rules))


def _pay_out(connection: Connection, match: LiveMatch) -> None:
    result = match.state.result
    if result and result.winner:
        winner, loser = match.player_on(result.winner), match.player_on(result.winner.other)
        escrow.pay(connection, match.id, winner, loser, result.points * match.terms.stake)
    for player in match.players:
        escrow.release(connection, match.id, player)


def _rate(connection: Connection, match: LiveMatch, winner: Side) -> BySide[float]:
    game, length = match.state.rules.game.name, match.state.length or 1
    pair = match.player_on(winner), match.player_on(winner.other)
    changes = rate_match(connection, match.id, game, length, *pair, public=match.terms.listed)
    return BySide(*(changes[player] for player in match.players))


def _announce(connection: Connection, match: LiveMatch) -> None:
    if match.terms.online:
        notify(connection, *(f"player:{player}" for player in match.players))
    if match.terms.listed:
        notify(connection, "lobby")
    if match.terms.tournament:
        notify(connection, f"tournament:{match.terms.tournament}")
