"""Every format: round trips, refused exports, limits and damage."""

import gzip
import sys
import zlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nardi import InvalidInput, Match, NardiError, Position, Situation, rule_set
from nardi.formats import limits
from nardi.formats.files import WRITERS, read_record, save_record, write_record
from nardi.formats.losses import LossyExport
from nardi.formats.native import printable
from nardi.formats.record import Record
from nardi.rules import events
from nardi.rules.sides import BySide, Side
from tests.cases import FOLDER, real_matches, reported_files
from tests.formats.binary import as_bgf, as_xg
from tests.formats.matches import boards, random_match
from tests.formats.samples import ILLEGAL, PLAIN, sheet
from tests.strategies import examples

RECORD = read_record(PLAIN.encode())
SAVED = {name: write_record(RECORD, name) for name in WRITERS} | {"xg": as_xg(RECORD), "bgf": as_bgf(RECORD)}


@pytest.mark.slow
@pytest.mark.parametrize(("path", "expected"), real_matches())
def test_real_files(path, expected):
    record = read_record(path)
    points = [record.points.white, record.points.black]
    assert (record.length or 0, len(record.games)) == (expected["length"], expected["games"])
    assert points == expected.get("points", points)
    # One match is there in two formats, and only one of its rows owns to its 14/10 13/12 with 3-1.
    twin = read_record(FOLDER / "matches" / "gammonview-01.mat") if record.illegal_plays else None
    if twin and twin.fingerprint == record.fingerprint:
        assert [(each.game, each.move) for each in record.illegal_plays] == [(1, 11)]
    else:
        assert bool(record.illegal_plays) == expected["illegal_plays"]
    for format in ("mat", "sgf"):
        assert boards(read_record(write_record(record, format))) == boards(record)


@pytest.mark.parametrize(("path", "case"), reported_files())
def test_reported_files(path, case):
    record = read_record(path)
    found = {
        "length": record.length or 0,
        "games": len(record.games),
        "points": list(record.points),
        "names": list(record.names),
        "illegal_plays": list(record.illegal_plays),
        "notes": list(record.notes),
    }
    assert {name: found[name] for name in case["expect"]} == case["expect"]
    assert read_record(write_record(record)) == record


PIECES = [
    *'\n\r\t\0\x1b:;,[]()\\"#{} a1ნ',
    "Game 2",
    "Wins 3 points",
    "31:",
    "(;GM[6]",
    "9 point match",
    ",1500",
]
names = st.lists(st.sampled_from(PIECES), max_size=12).map("".join).filter(printable)


@examples(80)
@given(names, names, st.sampled_from(list(WRITERS)))
def test_a_name_cannot_break_its_file(white, black, format):
    record = replace(read_record(ILLEGAL.encode()), names=BySide(white, black), tags={"event": "x" + white})
    read = read_record(write_record(record, format))
    assert read.names == BySide(printable(white), printable(black))
    assert (boards(read), read.illegal_plays) == (boards(record), record.illegal_plays)


@pytest.mark.parametrize("format", SAVED)
def test_every_format_is_told_by_content_and_gives_one_fingerprint(tmp_path, format):
    (tmp_path / "match.xg").write_bytes(SAVED[format])
    read = read_record(tmp_path / "match.xg")
    assert (boards(read), read.names, read.notes) == (boards(RECORD), RECORD.names, ())
    assert (read.fingerprint, read.tags["date"]) == (RECORD.fingerprint, "2025-03-09")


def test_a_fingerprint_is_the_one_that_earlier_releases_stored():
    assert RECORD.fingerprint == "2646e520ea55feb393469f6031c55b281f5e76833be3c7487c54e82b5a94f6cb"


def test_another_roll_is_another_match():
    other = read_record(PLAIN.replace("53: 8/3 6/3", "42: 8/4 6/4").encode())
    assert other.fingerprint != RECORD.fingerprint


@pytest.mark.parametrize("format", ["sgf", "nardi"])
def test_a_title_and_another_encoding_change_nothing(format):
    text = "The final\r\n\r\n" + SAVED[format].decode().replace("\n", "\r\n")
    assert read_record(text.encode("utf-16")) == read_record(SAVED[format])


def test_sgf_follows_the_main_line_and_reads_a_beaver_and_a_roll_not_played():
    record = read_record(
        b"(;FF[4]GM[6]MI[length:0][game:0][ws:0][bs:0]PW[a\\]b]PB[c]RE[W+4R];B[31qtst]C[;W[drop\\])]"
        b"(;W[double];B[double];W[take];W[42hdfd])(;W[65xrrm]))"
        b"(;FF[4]GM[6]MI[length:0][game:1][ws:4][bs:0];PL[B]DI[65])"
    )
    assert (record.names.white, record.points, record.rules.beaver) == ("a]b", BySide(4, 0), True)
    assert (record.games[0].end.stake, record.games[0].end.owner) == (4, Side.BLACK)
    assert (record.games[1].end.turn, record.games[1].end.dice) == (Side.BLACK, (6, 5))


def test_a_cut_sgf_does_not_claim_the_result_in_its_head():
    record = read_record(SAVED["sgf"][:-12])
    assert (record.points, record.notes[0].code, record.notes[0].game) == (BySide(1, 2), "cut_short", 3)


@pytest.mark.parametrize("format", ["xg", "bgf"])
def test_a_binary_file_names_the_missing_extra_and_its_cut(monkeypatch, format):
    with pytest.raises(InvalidInput, match=f"cut short at byte {len(SAVED[format]) - 50:,}"):
        read_record(SAVED[format][:-50])
    monkeypatch.setitem(sys.modules, f"gvformat.{format}", None)
    with pytest.raises(NardiError, match=r"nardi\[xg\]"):
        read_record(SAVED[format])


def test_limits():
    bomb = bytes(limits.LARGEST_UNPACKED + 1)
    header = SAVED["bgf"][: SAVED["bgf"].index(b"\n") + 1]
    game = "\n Game 1\n a : 0   b : 0\n"
    for data, message in [
        (bytes(limits.LARGEST_FILE + 1), "larger than 16 MiB"),
        (SAVED["xg"][:8232] + zlib.compress(bomb, 1), "unpacked, is larger than 32 MiB"),
        (header + gzip.compress(bomb, 1), "unpacked, is larger than 32 MiB"),
        (header + b":)\n\1" + b"\xf8" * 10**5, "nested more than 32"),
        (header + b":)\n\1$" + bytes(10**6), "damaged"),
        (b"(;GM[6]" + b"(;" * 10**5, "nested more than 32"),
        (game.encode() * (limits.MOST_GAMES + 1), "more than 20,000 games"),
        (game.encode() + b"ab\n" * 10**6, "more than 250,000 lines"),
        (b'{"events": [' + b"{}," * 2 * 10**6 + b"{}]}", "more JSON values than are read"),
        ((game + "1) " + " " * 3000 + "x").encode(), "longer than 2,000 characters"),
    ]:
        with pytest.raises(InvalidInput, match=message):
            read_record(data)


@pytest.mark.parametrize(
    ("limit", "data", "message"),
    [
        (
            "MOST_BINARY_VALUES",
            b'{"format":"BGF"}\n' + gzip.compress(b":)\n\1\xf8" + b"\xfa\xfb" * 99),
            "values",
        ),
        ("MOST_ACTIONS", sheet(*[("11:", "11:")] * 40), "moves"),
        ("MOST_ROW_CHARACTERS", sheet("x" + "\t" * 9), "characters"),
        ("MOST_TAGS", b'; [Site "x"]\n' * 51, "tags"),
        ("MOST_EVENTS", write_record(random_match(length=5)), "events"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_costly_to_parse_is_counted_as_it_is_read(monkeypatch, limit, data, message):
    monkeypatch.setattr(limits, limit, 50)
    with pytest.raises(InvalidInput, match=f"more than 5[02] {message}"):
        read_record(data)


@pytest.mark.parametrize("format", SAVED)
@examples(120)
@given(rng=st.randoms())
def test_a_damaged_file_is_read_or_refused_but_never_breaks_anything(format, rng):
    start = {"xg": 8232, "bgf": SAVED["bgf"].index(b"\n") + 1}.get(format, 0)
    data = bytearray(zlib.decompress(SAVED[format][start:], 47) if start else SAVED[format])
    used = [at for at, byte in enumerate(data) if byte]
    for _ in range(rng.randint(1, 4)):
        at, other = rng.choice(used), rng.choice(used)
        piece = rng.choice((data[other : other + 1], rng.randbytes(1), b"-1", b"9", b"null"))
        data[at : at + (len(piece) if format == "xg" else rng.choice((0, 1, 1, 1, 9, 10**6)))] = piece
    try:
        record = read_record(SAVED[format][:start] + zlib.compress(data) if start else bytes(data))
    except InvalidInput:
        return
    assert read_record(write_record(record)).events == record.events
    for other in ("mat", "sgf"):
        try:
            write_record(record, other)
        except LossyExport:
            continue


def ended(rules, position, *turns, **stakes):
    match = Match.from_situation(Situation(Position.parse(position, rules), **stakes))
    for dice, play in turns:
        match.roll(dice)
        match.play(play)
    return Record.of(match)


def left_before_the_last_turn():
    match = ended(rule_set(last_roll_draw=True), "1:1 / 1:1", ((2, 1), "1/off"), started="mover").match()
    match.act(events.Left(Side.WHITE, binding=True))
    return Record.of(match)


def left():
    match = Match("short", 5)
    match.act(events.Left(Side.WHITE, binding=True))
    return Record.of(match)


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        (Record.of(Match("tabula")), "not tabula"),
        (
            ended("caucasian", "1:1 / bar:1 6:14", ((2, 1), "1/off")),
            "koks=false made it pay 2, and it would be read as 3",
        ),
        (ended(rule_set(mars=False), "1:1 / 6:15", ((2, 1), "1/off")), "mars=false made it pay 1"),
        (ended(rule_set(limit=1), "1:1 / 6:15", ((2, 1), "1/off")), "limit=1 made it pay 1"),
        (ended(rule_set(cube="arithmetic"), "1:1 / 6:1", stake=3, owner="mover"), "cube=arithmetic"),
        (ended("caucasian", "5:1 / 23:2 22:1", ((3, 2), "5/3*")), "a ban cost a die at move 1"),
        (
            ended(
                rule_set(last_roll_draw=True),
                "1:1 / 1:1",
                ((2, 1), "1/off"),
                ((2, 1), "1/off"),
                started="mover",
            ),
            "last_roll_draw",
        ),
        (left_before_the_last_turn(), "last_roll_draw left it drawn"),
        (left(), "lost by leaving"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_export_that_would_change_the_result_is_refused(tmp_path, record, reason):
    with pytest.raises(LossyExport, match=reason):
        save_record(record, tmp_path / "match.sgf")
    with pytest.raises(LossyExport):
        save_record(record, tmp_path / "match.mat")
    assert list(tmp_path.iterdir()) == []
    assert read_record(write_record(record)) == record
