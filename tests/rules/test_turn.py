"""Legal plays: the examples of the rules, and mistakes that other programs have shipped."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nardi import IllegalAction, Position, Reason, Step, rule_set
from nardi.rules.notation import read_play, why_refused
from nardi.rules.ruleset import BAR, CHECKERS, OFF, START
from nardi.rules.steps import StepFinder, board_refusal, step_from
from nardi.rules.turn import Turn, check_play
from tests.strategies import VARIANTS, examples, turns

OPENING = "24:2 13:5 8:3 6:5 / 24:2 13:5 8:3 6:5"
ZENO = "19:7 16:1 15:2 6:2 5:2 2:1 / 17:2 14:2 13:2 12:1 11:2 10:2 7:2 4:2"


def turn(text, dice, game="short", **options):
    return Turn(Position.parse(text, rule_set(game, **options)), dice)


def plays(*args, **options):
    return sorted(map(str, turn(*args, **options).plays()))


def refusal(a_turn, play):
    with pytest.raises(IllegalAction) as raised:
        read_play(a_turn, play)
    return raised.value.reason


@pytest.mark.parametrize(
    ("dice", "count"), [((2, 1), 15), ((6, 5), 7), ((5, 5), 4), ((6, 6), 11), ((2, 2), 75)]
)
def test_opening_rolls_have_their_known_number_of_plays(dice, count):
    assert len(plays(OPENING, dice)) == count


def test_both_dice_must_be_played_when_one_order_allows_it():
    both = turn("24:1 13:1 / 7:2 16:2 22:2", (6, 4))
    assert sorted(map(str, both.plays())) == ["24/14", "24/20 13/7"]
    assert refusal(both, "13/7") is Reason.MORE_DICE
    assert plays("24:1 / 7:2", (6, 4)) == ["24/14"]


def test_a_step_that_would_strand_the_other_die_is_refused():
    stranding = turn("24:1 8:1 / 5:2 21:2", (6, 4))
    assert sorted(map(str, stranding.plays())) == ["24/14"]
    assert why_refused(stranding, [], 8, 2) is Reason.MORE_DICE
    assert refusal(stranding, "24/18") is Reason.MORE_DICE


def test_the_larger_die_when_either_but_not_both_can_be_played():
    one = turn("24:1 / 12:2", (5, 6))
    assert [str(play) for play in one.plays()] == ["24/18"]
    assert refusal(one, "24/19") is Reason.LARGER_DIE


def test_the_smaller_die_when_the_larger_cannot_be_played():
    assert plays("24:1 / 7:2 12:2", (6, 5)) == ["24/19"]


def test_passing_by_choice_is_refused():
    assert refusal(turn(OPENING, (3, 1)), "") is Reason.MORE_DICE


def test_the_last_checker_must_play_both_dice():
    last = turn("6:1 / 20:1", (6, 1))
    assert [str(play) for play in last.plays()] == ["6/5*/off"]
    assert why_refused(last, [], 6, OFF) is None
    with pytest.raises(IllegalAction):
        last.finish([Step(6, OFF, 6)])


def test_a_game_can_end_in_mid_roll():
    assert [play.steps for play in turn("2:2 / 6:1", (5, 5)).plays()] == [(Step(2, OFF, 5),) * 2]
    assert turn("6:1 / 6:1", (6, 1)).finish([Step(6, OFF, 6)]).position.is_finished


def test_the_bar_comes_first():
    barred = turn("bar:2 13:5 / 6:2 5:1", (6, 5))
    assert [str(play) for play in barred.plays()] == ["bar/20*"]
    assert why_refused(barred, [], 13) is Reason.ENTER_FIRST
    assert why_refused(barred, [], BAR, 19) is Reason.BLOCKED


def test_no_bearing_off_with_a_checker_outside_home_or_on_the_bar():
    assert refusal(turn("13:1 2:2 1:2 / 6:1", (2, 1)), "2/off 1/off") is Reason.NOT_ALL_HOME
    assert plays("bar:1 2:2 1:2 / 2:2 1:2", (2, 1)) == []
    assert all(play.position.mover[OFF] == 10 for play in turn("bar:1 2:2 1:2 / 6:2", (2, 1)).plays())
    assert "7/6 2/off" in plays("7:1 2:2 / 6:1", (2, 1))


def test_a_large_die_bears_off_only_from_the_highest_point():
    assert plays("4:1 2:2 / 6:1", (6, 5)) == ["4/off 2/off"]
    assert refusal(turn("6:2 2:2 / 6:1", (4, 3)), "2/off(2)") is Reason.HIGHER_CHECKER


def test_bearing_off_is_never_compulsory():
    assert "6/3 6/2" in plays("6:2 4:1 3:1 / 6:1", (4, 3))


class TestCaucasian:
    def test_a_hitter_may_not_hide_but_may_be_covered(self):
        banned = turn("6:3 3:2 / 21:1", (2, 1), "caucasian")
        assert refusal(banned, "6/4*/3") is Reason.HIT_AND_HIDE
        assert Reason.HIT_AND_HIDE.text == "a checker that has hit may not hide"
        assert read_play(banned, "6/3").position.opponent[BAR] == 0
        assert read_play(banned, "6/4* 6/5").position.opponent[BAR] == 1
        assert "6/4*/3" in plays("6:3 3:2 / 21:1", (2, 1))

    def test_a_ban_can_cost_a_die(self):
        assert plays("8:1 1:14 / 21:1 20:2", (4, 3), "caucasian") == ["8/4*"]

    def test_a_hitter_may_not_be_borne_off(self):
        assert plays("5:1 / 23:2 22:1", (3, 2), "caucasian") == ["5/3*"]
        assert refusal(turn("5:1 / 23:2 22:1", (3, 2), "caucasian"), "5/3*/off") is Reason.HIT_AND_BEAR_OFF
        assert plays("5:1 / 23:2 22:1", (3, 2), "caucasian", hit_and_bear_off_ban=False) == ["5/3*/off"]

    @pytest.mark.parametrize(("reach", "legal"), [("off", True), ("home", True), ("board", False)])
    def test_the_reach_of_the_ban(self, reach, legal):
        assert ("13/10*/8" in plays("13:2 8:2 / 15:1", (3, 2), "caucasian", hide_ban=reach)) is legal

    def test_the_ban_travels_with_the_hitter(self):
        travelling = turn("7:1 1:2 13:1 / 20:1", (2, 2), "caucasian")
        assert refusal(travelling, "7/5*/1 13/11") is Reason.HIT_AND_HIDE
        assert read_play(travelling, "7/5*/3 13/9")

    def test_the_checker_that_covered_may_go_on(self):
        assert read_play(turn("6:2 2:2 13:1 / 21:1", (2, 2), "caucasian"), "6/4* 6/2 13/11")


class TestLong:
    def test_one_checker_leaves_the_head(self):
        first = turn("24:15 / 24:15", (6, 5), "long")
        assert [str(play) for play in first.plays()] == ["24/13"]
        assert refusal(first, "24/18 24/19") is Reason.HEAD

    @pytest.mark.parametrize(("die", "left"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 1), (6, 2)])
    def test_three_doubles_let_two_leave_on_the_first_turn(self, die, left):
        assert (
            max(15 - play.position.mover[24] for play in turn("24:15 / 24:15", (die, die), "long").plays())
            == left
        )

    def test_not_on_a_later_turn(self):
        assert plays("24:14 2:1 / 24:15", (6, 6), "long") == ["24/18"]

    def test_one_checker_closes_a_point(self):
        assert why_refused(turn("24:15 / 24:14 6:1", (6, 5), "long"), [], 24, 18) is Reason.BLOCKED

    def test_a_lock_that_wraps_round_the_board(self):
        wrapping = "24:9 23:1 22:1 21:1 3:1 2:2"
        assert why_refused(turn(f"{wrapping} / 24:15", (2, 6), "long"), [], 3, 1) is Reason.LOCK
        assert why_refused(turn(f"{wrapping} / 24:14 5:1", (2, 6), "long"), [], 3, 1) is None

    def test_a_row_across_the_ends_of_the_opponents_route_is_no_lock(self):
        assert (
            why_refused(turn("24:9 16:1 15:1 14:1 13:1 12:1 11:1 / 20:15", (6, 1), "long"), [], 16, 10)
            is None
        )

    def test_not_even_in_passing(self):
        passing = turn("24:10 23:2 22:1 21:1 20:1 / 24:15", (4, 4), "long")
        assert why_refused(passing, [], 23, 15) is Reason.LOCK

    def test_a_borne_off_checker_is_past(self):
        assert why_refused(turn("24:10 23:2 22:1 21:1 20:1 / 24:14", (4, 1), "long"), [], 23, 19) is None


class TestTabula:
    def test_zenos_throw(self):
        (play,) = turn(ZENO, (2, 5, 6), "tabula").plays()
        assert str(play) == "15/9 6/1 5/3"
        assert play.position.mover[1:25].count(1) == 8

    def test_doubles_have_no_bonus(self):
        assert {len(play.steps) for play in turn("start:15 / start:15", (2, 2, 2), "tabula").plays()} == {3}

    def test_nobody_passes_halfway_until_all_have_entered(self):
        assert (
            why_refused(turn("start:1 14:1 / start:15", (2, 3, 4), "tabula"), [], 14, 12)
            is Reason.NOT_ALL_ENTERED
        )
        assert "start/21 14/9" in plays("start:1 14:1 / start:15", (2, 3, 4), "tabula")

    def test_a_hit_checker_enters_before_a_new_one(self):
        assert (
            why_refused(turn("start:14 bar:1 / start:15", (1, 2, 3), "tabula"), [], START)
            is Reason.ENTER_FIRST
        )

    def test_as_many_dice_then_as_many_pips(self):
        assert plays("24:1 / 12:2", (6, 4, 2), "tabula") == ["24/14"]


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
@examples(60)
@given(data=st.data())
def test_plays_conserve_checkers_and_read_back(rules, data):
    a_turn = Turn(*data.draw(turns(rules)))
    for play in a_turn.plays()[:40]:
        assert sum(play.position.mover) == sum(play.position.opponent) == CHECKERS
        assert min(play.position.mover + play.position.opponent) >= 0
        assert Position.parse(str(play.position), rules) == play.position
        assert a_turn.finish(play.steps) == read_play(a_turn, str(play)) == play


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
@examples(60)
@given(data=st.data())
def test_every_walk_through_the_graph_ends_in_a_legal_play_that_reads_back(rules, data):
    a_turn = Turn(*data.draw(turns(rules)))
    graph, node = a_turn.graph(), 0
    partial, steps = a_turn.start, []
    while edges := a_turn.edges(partial):
        numbered = dict(zip(*graph[node], strict=True))
        assert list(numbered) == list(edges)
        steps.append(data.draw(st.sampled_from(list(edges))))
        partial, node = edges[steps[-1]], numbered[steps[-1]]
    assert graph[node] == ([], [])
    assert a_turn.is_forced == (len(a_turn.plays()) <= 1)
    play = a_turn.finish(steps)
    assert (play in a_turn.plays()) if steps else not a_turn.plays()
    assert read_play(a_turn, str(play)) == play


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
@examples(20)
@given(data=st.data())
def test_the_steps_that_are_found_are_those_that_the_board_does_not_refuse(rules, data):
    position, dice = data.draw(turns(rules))
    board = position.mover, position.opponent
    for die in dice:
        every = [step_from(rules.game, position.opponent, source, die) for source in range(START, OFF, -1)]
        allowed = [step for step in every if not board_refusal(rules, *board, step)]
        assert StepFinder(rules).steps(*board, die) == allowed


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
@examples(10)
@given(data=st.data())
def test_the_quick_check_of_a_play_agrees_with_the_whole_graph(rules, data):
    def verdict(check, *arguments):
        try:
            check(*arguments)
        except IllegalAction as illegal:
            return illegal.reason
        return None

    position, dice = data.draw(turns(rules))
    a_turn = Turn(position, dice)
    for play in a_turn.plays()[:2]:
        *before, last = play.steps
        moved = (last._replace(source=last.source + by, target=last.target + by) for by in range(-7, 8))
        changed = [*moved, last._replace(hit=not last.hit), last._replace(die=last.die % 6 + 1)]
        for steps in (before, play.steps[::-1], (*play.steps, last), *((*before, it) for it in changed)):
            assert verdict(check_play, position, dice, steps) == verdict(a_turn.finish, steps)
