"""Which rules a file is read under, and what becomes of them when it is converted."""

import re

import pytest

from nardi import InvalidInput, Reason, Record, read_record, rule_set, write_record
from nardi.coach.review import recorded_decisions
from nardi.formats.files import WRITERS
from tests.formats.binary import as_bgf, as_xg
from tests.formats.matches import boards, random_match
from tests.formats.samples import PLAIN, sheet

OPENED = ("31: 8/5 6/5", "42: 8/4 6/4")
LONG = Record.of(random_match("long", 1))
SHORT = read_record(PLAIN.encode())


def untagged(record):
    return re.sub(rb"(?m)^;.*\n", b"", write_record(record, "mat"))


def tagged(record, variation):
    return f'; [Variation "{variation}"]\n'.encode() + untagged(record)


@pytest.mark.parametrize(
    ("data", "chosen", "game", "origin"),
    [
        (untagged(SHORT), None, "short", "assumed"),
        (untagged(LONG), None, "long", "assumed"),
        (sheet(("652: 25/19 25/20 25/23", "111: 25/24(3)")), None, "tabula", "assumed"),
        (tagged(SHORT, "Backgammon"), None, "short", "standard"),
        (tagged(LONG, "LongNarde"), None, "long", "standard"),
        (tagged(LONG, "long nardi"), "long", "long", "chosen"),
        (tagged(SHORT, "Backgammon"), "caucasian", "caucasian", "chosen"),
        (tagged(LONG, "Backgammon"), "long", "long", "chosen"),
        (as_xg(SHORT), None, "short", "standard"),
    ],
    ids=range(9),
)
def test_a_file_is_read_as_its_own_game(data, chosen, game, origin):
    record = read_record(data, chosen)
    assert (record.rules.game.name, record.rules_origin, record.illegal_plays) == (game, origin, ())
    assert record.rules_assumed == (origin == "assumed")


def test_a_die_that_only_a_ban_can_have_cost_shows_caucasian_nardi():
    data = sheet("; Set Pos=--ba-A--------------------/0", ("32: 5/3*", "21: 25/23 23/22*"))
    record = read_record(data)
    assert (record.rules, record.illegal_plays, record.rules_assumed) == (rule_set("caucasian"), (), True)
    for file in (data, write_record(record)):
        assert read_record(file, "short").illegal_plays[0].reason is Reason.MORE_DICE


@pytest.mark.parametrize(
    ("data", "chosen", "message"),
    [
        (tagged(SHORT, "Plakoto"), None, "'Plakoto' is not one of nardi's games"),
        (b"(;GM[6]RU[Crawford:Fevga];W[31hefe])", None, "'Fevga' is not one of"),
        (as_xg(SHORT, (96, "i", 2)), None, "'Hypergammon' is not one of"),
        (sheet(*[("21: 24/18 20/2", "65: 7/6 3/1")] * 8), None, "16 of 16 plays are illegal in short"),
        (untagged(SHORT), "long", "long was chosen, but the plays are of short"),
        (untagged(LONG), "caucasian", "caucasian was chosen, but the plays are of long"),
        (tagged(SHORT, "Backgammon"), "long", "the file is of short, but long was chosen"),
        (tagged(LONG, "LongNarde"), "short", "the file is of long, but short was chosen"),
        (tagged(SHORT, "Caucasian"), "short", "the file is of caucasian, but short was chosen"),
        (as_bgf(SHORT), "long", "the file is of short, but long was chosen"),
        (tagged(LONG, "Backgammon"), None, "short is named in the file, but the plays are of long"),
        (b'; [Variation "Backgammon"]\n' + tagged(LONG, "LongNarde"), None, "the file names two games"),
        (sheet(tags='; [Jacoby "On"]\n; [Jacoby "Off"]'), None, "both jacoby=true and jacoby=false"),
        (sheet(tags='; [CubeLimit "lots"]'), None, "a cube limit is a number, not 'lots'"),
    ],
    ids=range(14),
)
def test_an_unknown_game_or_a_conflict_is_refused_by_name(data, chosen, message):
    with pytest.raises(InvalidInput, match=message):
        read_record(data, chosen)


@pytest.mark.parametrize(
    ("limit", "length", "options"),
    [
        ("1", 5, {"cube": "off"}),
        ("1", 0, {"cube": "off"}),
        ("2", 5, {"cube_limit": 2}),
        ("64", 0, {"cube_limit": 64}),
        ("6", 5, {"cube_limit": 6}),
        ("8", 5, {}),
        ("1024", 0, {}),
        ("0", 0, {}),
    ],
)
def test_a_cube_limit_counts_wherever_it_can_matter(limit, length, options):
    record = read_record(sheet(OPENED, tags=f'; [Cubelimit "{limit}"]', length=length))
    assert record.rules == rule_set(**options)


def test_binary_files_state_a_cube_limit_too():
    for data in (as_xg(SHORT, (612, "i", 1)), as_bgf(SHORT, cubeLimit=2)):
        assert read_record(data).rules.cube_limit == 2


def test_no_double_is_missed_once_the_cube_is_at_its_limit():
    rows = OPENED, ("Doubles => 2", "Takes"), ("21: 13/10", "21: 13/10")
    asked = {}
    for limit in (2, 4):
        record = read_record(sheet(*rows, tags=f'; [CubeLimit "{limit}"]'))
        asked[limit] = [each.decision.ask for each in recorded_decisions(record, record.games[0])][-3:]
    assert asked == {2: ["answer", "play", "play"], 4: ["play", "raise", "play"]}


def test_doubles_to_two_and_then_three_show_the_arithmetic_ladder():
    rows = OPENED, ("Doubles => 2", "Takes"), ("21: 13/10", "Doubles => 3"), ("Takes", "Wins 3 points")
    record = read_record(sheet(*rows))
    assert (record.rules.cube, record.games[0].end.stake, record.notes) == ("arithmetic", 3, ())


@pytest.mark.parametrize("format", WRITERS)
def test_chosen_rules_are_kept_and_a_later_choice_is_not_silently_ignored(format):
    record = read_record(PLAIN.encode(), "caucasian", {"cube": "arithmetic"})
    data = write_record(record, format)
    assert (read_record(data).rules, read_record(data, "caucasian").notes) == (record.rules, ())
    other = read_record(data, "short")
    assert (other.rules, [note.code for note in other.notes]) == (record.rules, ["own_rules"])


@pytest.mark.parametrize("format", WRITERS)
@pytest.mark.parametrize("source", [PLAIN.encode(), tagged(SHORT, "Backgammon")], ids=["assumed", "standard"])
def test_rules_that_nobody_stated_stay_open_in_a_converted_file(format, source):
    first = read_record(source, None, {"cube_limit": 2})
    data = write_record(first, format)
    assert (read_record(data).rules, read_record(data).rules_origin) == (first.rules, first.rules_origin)
    later = read_record(data, "caucasian", {"opening": "rerolled"})
    assert later.rules == rule_set("caucasian", opening="rerolled", cube_limit=2)
    assert (boards(later), later.names, later.tags) == (boards(first), first.names, first.tags)


def test_long_nardi_is_written_as_text_with_its_tag():
    data = write_record(LONG, "mat")
    assert b'; [Variation "LongNarde"]\n' in data
    assert boards(read_record(re.sub(rb".*NardiRules.*\n", b"", data))) == boards(LONG)
