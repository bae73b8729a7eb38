"""What writers leave out or add: unwritten plays, raccoons, set-ups, SGF's extras, bgammon.org's replays."""

import pytest

from nardi import IllegalAction, InvalidInput, Match, Reason, Side, read_record, rule_set
from nardi.coach.review import recorded_decisions
from nardi.rules.sides import BySide
from tests.formats.samples import sheet

OPENED = ("31: 8/5 6/5", "42: 8/4 6/4")
RIGHT = " " * 34
# The left player has two checkers on the 6-point and one on the 1-point; the right player has borne off none.
RACE = "; Set Pos=-A----B------------o------/0"


def judged(record):
    return [(each.side, each.made) for each in recorded_decisions(record, record.games[0])]


@pytest.mark.parametrize("mark", ["", "???"])
def test_a_forced_play_need_not_be_written(mark):
    record = read_record(sheet(RACE, (f"65: {mark}", "21: 6/3"), ("21: 1/0 1/0", "")))
    assert (record.illegal_plays, record.notes, record.points) == ((), (), BySide(2, 0))


def test_a_writer_that_leaves_out_forced_plays_leaves_out_the_last_one_too():
    record = read_record(sheet(RACE, ("65:", "21: 6/3"), ("21:", ""), "      Wins 2 points"))
    assert record.games[0].end.result.ending == "borne_off"


def test_cannot_move_is_illegal_where_a_play_is_forced():
    (illegal,) = read_record(sheet(RACE, ("65: Cannot Move", "21: 6/3"))).illegal_plays
    assert illegal.reason is Reason.MORE_DICE


@pytest.mark.parametrize("mark", ["???", "????", "Illegal play"])
def test_an_unknown_play_is_not_illegal_and_nothing_after_it_is_judged(mark):
    rows = OPENED, (f"61: {mark}", "Doubles => 2"), ("Takes", "53: 8/3 6/3"), ("21: 7/4", "Wins 4 points")
    record = read_record(sheet(*rows))
    assert (record.illegal_plays, record.points) == ((), BySide(0, 4))
    assert [note.code for note in record.notes] == ["play_unknown"]
    assert [str(made) for _, made in judged(record)] == ["8/5 6/5", "roll", "8/4 6/4", "roll"]


def test_half_a_play_is_illegal_unless_its_player_then_gave_up():
    assert read_record(sheet(OPENED, ("62: 24/18", ""), "      Wins 1 point")).illegal_plays
    assert read_record(sheet(OPENED, ("62: 24/20", "Wins 1 point"))).illegal_plays


RACCOON = OPENED, ("Doubles => 2", "Beavers => 4"), ("Raccoons => 8", "")


def test_a_raccoon_leaves_the_cube_with_the_side_that_beavered():
    record = read_record(sheet(*RACCOON, ("21: 13/10", "Doubles => 16"), ("Drops", "Wins 8 points")))
    assert (record.illegal_plays, record.notes, record.points) == ((), (), BySide(0, 8))
    cube_decisions = [
        (side, made) for side, made in judged(record) if made in ("raise", "beaver", "take", "pass")
    ]
    assert cube_decisions == [("white", "raise"), ("black", "beaver"), ("black", "raise"), ("white", "pass")]


def test_a_raccoon_is_illegal_past_the_cube_limit_and_at_a_table():
    (illegal,) = read_record(sheet(*RACCOON, tags='; [CubeLimit "4"]')).illegal_plays
    assert (illegal.move, illegal.reason) == (3, Reason.AT_LIMIT)
    match = Match.from_situation(read_record(sheet(OPENED), rule_set(beaver=True)).match().situation)
    match.double()
    match.beaver()
    with pytest.raises(IllegalAction):
        match.beaver()


def test_a_text_file_may_start_from_a_position_and_a_cube():
    start = read_record(sheet(RACE.replace("/0", "/1"), ("", "Doubles => 4"), ("Takes", ""))).games[0].start
    assert (str(start.position()), start.turn) == ("6:15 / 6:2 1:1", Side.BLACK)
    assert (start.stake, start.owner) == (2, Side.BLACK)
    with pytest.raises(InvalidInput, match="line 7: a position may be set up only before"):
        read_record(sheet(OPENED, RACE, OPENED))


def sgf(nodes, root=""):
    return read_record(f"(;FF[4]GM[6]MI[length:0][game:0][ws:0][bs:0]PW[a]PB[b]{root}{nodes})".encode())


def test_sgf_resignations_and_an_empty_first_move():
    record = sgf(";W[];B[31qtst];W[resign:1];B[reject];W[42hdfd];B[resign:2];W[accept]")
    assert (record.illegal_plays, record.notes, record.points) == ((), (), BySide(2, 0))
    assert sgf(";B[31qtst];W[resign:1];B[reject]").points == BySide(0, 0)


def test_an_sgf_set_up_may_give_its_roll_before_its_board():
    record = sgf(";PL[B]DI[42];AE[a:x]AB[s][t]AW[a][f]")
    end = record.games[0].end
    assert judged(record) == []
    assert (str(end.position()), end.turn, end.dice) == ("6:1 5:1 / 6:1 1:1", Side.BLACK, (4, 2))


def test_sgf_players_may_change_colours():
    record = sgf(";W[31hefe])(;GM[6]MI[length:0][game:1][ws:0][bs:1]PW[b]PB[a]RE[W+2R];W[31hefe]", "RE[W+1R]")
    assert (record.points, record.games[1].end.turn, record.notes) == (BySide(1, 2), Side.WHITE, ())


def replay(first="3 0 0 0 1", second="3 0 1 1 1", variant=0):
    return f"""\
bgammon-replay 00000048
bgammon-replay 00000140
i 1750000000 Ann Ben {first} {variant}
1 r 6-2 24/18 13/11
2 r 6-1 12/18 17/18
1 r 6-6
2 d 2 0
i 1750000100 Ann Ben {second} {variant}
2 r 3-1 17/20 19/20
1 d 2 1
1 r 4-2 8/4 6/4
2 t
""".encode()


@pytest.mark.parametrize("headings", [(), ("3 0 1 2 1", "3 2 1 1 2")], ids=["scores before", "scores after"])
def test_a_bgammon_replay(headings):
    record = read_record(replay(*headings))
    assert (record.names, record.length, record.tags) == (BySide("Ann", "Ben"), 3, {"date": "2025-06-15"})
    assert [game.end.score for game in record.games] == [BySide(0, 1), BySide(2, 1)]
    assert (record.illegal_plays, [note.code for note in record.notes]) == ((), ["unfinished"])
    assert str(record.games[0].end.position(Side.BLACK)).startswith("24:2 13:4 8:2 7:2 6:5 / bar:1")


def test_a_bgammon_replay_that_is_cut_or_of_another_game_says_so():
    cut = read_record(replay()[:-10])
    assert (cut.points, cut.notes[-1].code) == (BySide(0, 1), "cut_short")
    with pytest.raises(InvalidInput, match="'Acey-deucey' is not one of nardi's games"):
        read_record(replay(variant=1))
    with pytest.raises(InvalidInput, match="line 5: cannot read the step '12/28'"):
        read_record(replay().replace(b"12/18", b"12/28"))
