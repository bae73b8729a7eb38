"""Updates are spliced from parts that are encoded apart, so these tests read them back as a whole."""

import asyncio
import json
import random

import pytest
from pydantic import TypeAdapter

from nardi.arena.matches.game_log import StoredEvent, game_logs
from nardi.arena.matches.live_match import LiveMatch, LiveState
from nardi.arena.matches.seat_actions import SeatActions
from nardi.arena.matches.seats import Seat
from nardi.arena.matches.terms import Terms
from nardi.rules.match import Match
from nardi.rules.sides import BySide
from nardi.web.live.schemas import TableUpdate
from nardi.web.live.updates import UpdateEncoder
from nardi.web.live.views import log_entry_response, table_view

UPDATE = TypeAdapter(TableUpdate)
OWN = {"refusal": None, "clock": None, "company": None, "chat": None}
SEATS = BySide(Seat("ann", name='"},{%b'), Seat("bo", name="ნინო"))


def revisions(game):
    """Yield a random game as it stands after each of its events."""
    match, rng = Match(game, seed=1), random.Random(1)
    while not match.result:
        match.roll()
        match.play(rng.choice(match.legal_plays() or [""]))
    history = [StoredEvent(*each) for each in enumerate(match.history, 1)]
    for end in [*range(1, 12), *range(len(history) - 4, len(history) + 1)]:
        [log] = game_logs(history[:end])
        yield LiveMatch("id", SEATS, Terms(online=True, listed=True), log, LiveState(), end, bytes(32))


@pytest.mark.parametrize("game", ["short", "tabula"])
def test_each_watcher_is_sent_its_own_valid_view_and_the_entries_that_it_lacks(game):
    encoder, seen = UpdateEncoder(), {"ann": 0, "bo": 0, None: 0}
    for match in revisions(game):
        for player in seen if match.sequence % 3 == 0 else ("ann", "bo"):
            seat = SeatActions(match, player, roll_wanted=False)
            sent = asyncio.run(encoder.encode(seat, seen[player], OWN))
            entries = [log_entry_response(entry) for entry in match.log.entries[seen[player] :]]
            whole = OWN | {"entries": entries, "view": table_view(seat)}
            assert json.loads(sent) == UPDATE.dump_python(whole, mode="json")
            assert UPDATE.dump_python(UPDATE.validate_json(sent), mode="json") == json.loads(sent)
            seen[player] = match.sequence
