import copy
import json
import pickle
import random

import pytest

from nardi import TABLES, IllegalAction, InvalidInput, Match, Phase, Position, Reason, Side, Step, rule_set
from nardi.rules import events
from nardi.rules.state import replay

EVERY_MONEY_OPTION = rule_set(jacoby=True, beaver=True, automatic_doubles=2, last_roll_draw=True, limit=16)


def act_at_random(match, rng):
    if match.phase is Phase.PLAY:
        match.play(rng.choice(match.legal_plays() or [""]))
    elif match.phase in (Phase.RAISED, Phase.BEAVERED):
        beavers = [match.beaver] * (
            match.phase is Phase.RAISED and match.rules.beaver and match.situation.stake < 8
        )
        rng.choice([match.take, match.take, match.drop, *beavers])()
    elif match.phase is Phase.GAME_OVER:
        (match.next_game if match.state.length or match.state.game_number < 2 else match.stop)()
    elif match.may_raise and rng.random() < 0.03:
        match.double()
    else:
        match.roll()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("rules", "length"),
    [*((table.rules, 2) for table in TABLES.values()), (EVERY_MONEY_OPTION, None)],
    ids=[*TABLES, "money"],
)
def test_games_end_checkers_are_conserved_and_replaying_the_events_gives_the_state(rules, length, seed):
    match, rng, states = Match(rules, length, seed=seed), random.Random(seed), {}
    for _ in range(5000):
        if match.is_over:
            break
        act_at_random(match, rng)
        match.position.check()
        states[len(match.history)] = match.state
    assert match.is_over
    stored = [events.from_record(record) for record in json.loads(json.dumps(match.records()))]
    assert stored == match.history
    for count in [*rng.sample(list(states), 5), len(stored)]:
        assert replay(stored[:count]) == states[count]
    points = sum(event.points for event in stored if isinstance(event, events.GameEnded))
    assert points == match.score.white + match.score.black


def test_a_seed_repeats_the_dice():
    assert [Match(seed=seed).roll() for seed in range(9)] == [Match(seed=seed).roll() for seed in range(9)]
    assert len({Match(seed=seed).roll() for seed in range(9)}) > 3


def test_play_goes_on_when_neither_side_can_move_this_turn():
    match = Match.from_situation(Position.parse("bar:1 6:2 5:2 / bar:1 6:2 5:2"))
    for side in (Side.WHITE, Side.BLACK, Side.WHITE):
        match.roll((6, 5))
        assert (match.turn, match.legal_plays()) == (side, [])
        match.play()
    match.roll((6, 4))
    assert str(match.play("bar/15")) == "bar/15"


def test_a_refused_action_changes_nothing():
    match = Match()
    match.roll((6, 5))
    before = match.records()
    for action in (
        lambda: match.play("24/19 24/18"),
        match.roll,
        match.take,
        match.next_game,
        match.accept_resignation,
    ):
        with pytest.raises(IllegalAction):
            action()
    with pytest.raises(IllegalAction, match="other side's turn"):
        match.act(events.Played(Side.BLACK, match.legal_plays()[0].steps))
    with pytest.raises(InvalidInput):
        match.act(events.MatchEnded(Side.WHITE, "won"))
    assert match.records() == before


@pytest.mark.parametrize(
    "steps", [[Step(24, 1, 6), Step(13, 8, 5)], [Step(24, 18, 6, True), Step(13, 8, 5)], [Step(99, 93, 6)]]
)
def test_steps_must_say_what_really_happens(steps):
    match = Match()
    match.roll((6, 5))
    with pytest.raises(IllegalAction):
        match.act(events.Played(Side.WHITE, tuple(steps)))


def test_a_take_back_returns_to_the_same_dice():
    match = Match(seed=1)
    match.roll((3, 1))
    with pytest.raises(IllegalAction) as raised:
        match.act(events.TakenBack(Side.WHITE))
    assert raised.value.reason is Reason.NOTHING_TO_TAKE_BACK
    before = match.state
    match.play("24/20")
    match.double()
    match.take()
    match.roll()
    match.play(match.legal_plays()[0])
    match.act(events.TakenBack(Side.WHITE))
    assert match.state == replay(match.history) == before


def test_replay_does_not_judge():
    records = [*Match().records(), {"kind": "opening_rolled", "white": 2, "black": 1}]
    records.append({"kind": "played", "side": "white", "steps": [[24, 4, 2, False]]})
    assert Match.from_records(records).position.opponent[4] == 1


def test_the_stored_form_of_version_1():
    match = Match("long", 3)
    match.roll((6, 5))
    match.play("24/13")
    start, *rest = match.records()
    assert (start["version"], start["rules"]["game"], start["length"], start["score"]) == (
        1,
        "long",
        3,
        [0, 0],
    )
    assert start["rules"]["options"] == rule_set("long").options()
    assert rest == [
        {"kind": "opening_rolled", "white": 6, "black": 5},
        {"kind": "played", "side": "white", "steps": [[24, 18, 6, False], [18, 13, 5, False]]},
    ]


@pytest.mark.parametrize(
    ("records", "cause"),
    [
        ([], "begin with its start"),
        ([Match().records()[0] | {"version": 2}], "newer release"),
        ([*Match().records(), {"kind": "danced"}], "cannot read the event"),
        ([*Match().records(), {"kind": "rolled", "side": "red", "dice": [1, 2]}], "cannot read the event"),
        ([*Match().records(), {"kind": "played", "side": "white", "steps": [[99, 1, 2, False]]}], "cannot"),
        (["text"], "cannot read the event"),
    ],
)
def test_records_that_cannot_be_read(records, cause):
    with pytest.raises(InvalidInput, match=cause):
        Match.from_records(records)


@pytest.mark.parametrize("seed", [None, 1])
@pytest.mark.parametrize(
    "clone", [Match.copy, copy.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))]
)
def test_a_copy_plays_on_separately(seed, clone):
    match = Match("long", seed=seed)
    for _ in range(60):
        match.roll()
        match.play(*match.legal_plays()[:1])
    records, twin = match.records(), clone(match)
    assert twin.records() == records
    twin.roll()
    assert (match.records(), match.dice) == (records, ())


@pytest.mark.parametrize(("game", "offered"), [("short", "koks"), ("long", "mars"), ("tabula", "oin")])
def test_a_resignation_offers_no_more_than_the_game_pays(game, offered):
    match = Match(game, seed=1)
    match.roll()
    match.resign("koks")
    assert match.state.resignation.offer.win == offered
