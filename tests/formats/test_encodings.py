"""A text file's encoding is guessed or stated, and a wrong guess changes only names and tags."""

import re

import pytest

from nardi import InvalidInput, Record, read_record, write_record
from nardi.formats.text import GUESSED_CODE_PAGES
from tests.formats.matches import random_match
from tests.formats.samples import ILLEGAL, PLAIN

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
MATCH = random_match(length=5)


def short_file(white, black="Right"):
    return ILLEGAL.replace("Right", black).replace("Left", white)


def long_file(white, black="Right", format="mat"):
    return write_record(Record.of(MATCH, white, black), format).decode()


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("name", ["ია", "გიორგი", "Ян", "Ирина", "Zoë", "Left"])
@pytest.mark.parametrize("title", ["", "\n", "Финал\r\n"])
def test_unicode_is_read_with_or_without_a_byte_order_mark(title, name, encoding):
    assert read_record((title + short_file(name)).encode(encoding)).names.white == name


@pytest.mark.parametrize("file", [short_file, long_file])
@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (("Сергей Петров", "Ирина"), "cp1251"),
        (("Иван", "Right"), "cp1251"),
        (("Łukasz", "Paweł"), "cp1250"),
        (("Jörg Müßig", "François"), "cp1252"),
    ],
)
def test_names_in_a_windows_code_page(file, names, encoding):
    assert tuple(read_record(file(*names).encode(encoding)).names) == names


@pytest.mark.parametrize("format", ["mat", "sgf"])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Ян", "cp1251"), ("Иван", "koi8-r"), ("Иван", "cp866"), ("José", "mac-roman"), ("王伟", "gbk")],
)
def test_moves_and_scores_do_not_depend_on_the_guess(name, encoding, format):
    text = long_file(name, format=format)
    expected = read_record(text.encode())
    for guess in (None, "utf-8", *GUESSED_CODE_PAGES):
        record = read_record(text.encode(encoding), encoding=guess)
        assert (record.events, record.notes) == (expected.events, ()), guess


@pytest.mark.parametrize("guess", GUESSED_CODE_PAGES)
def test_the_game_that_a_tag_names_does_not_depend_on_the_guess(guess):
    rows = re.sub(r"(?m)^;.*\n", "", write_record(random_match("long", 1), "mat").decode())
    record = read_record(f'; [Variation "Длинные нарды"]\n{rows}'.encode("cp1251"), encoding=guess)
    assert (record.rules.game.name, record.rules_assumed) == ("long", False)


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.encode() + bytes(4000),
        PLAIN.encode() + b"\x1a",
        PLAIN.encode() + "ნ".encode()[:2],
        PLAIN.encode("utf-16") + b"\n",
        b'<meta charset="cp1251">\n' + PLAIN.encode(),
        b"; ...\n" * 50_000 + PLAIN.encode(),
    ],
    ids=["padded", "DOS", "cut UTF-8", "cut UTF-16", "a false declaration", "a late name"],
)
def test_stray_bytes_do_not_mislead_the_guess(data):
    assert read_record(data) == read_record(PLAIN.encode())


def test_a_bad_byte_in_utf_8_does_not_hide_the_line_after_the_byte_order_mark():
    assert read_record(ILLEGAL.encode("utf-8-sig") + b"; \xff\n") == read_record(ILLEGAL.encode())


def test_an_ascii_file_padded_with_zeros_is_not_taken_for_utf_16():
    for size in (1, 2, 7, 64, 4000):
        assert read_record(ILLEGAL.encode() + bytes(size)) == read_record(ILLEGAL.encode())


def test_a_stated_encoding_replaces_the_guess():
    data, expected = PLAIN.encode("cp1252"), read_record(PLAIN.encode())
    assert read_record(data).events == expected.events
    assert read_record(data, encoding="cp1252") == expected
    assert read_record(short_file("田中").encode("cp932"), encoding="Shift_JIS").names.white == "田中"


@pytest.mark.parametrize("encoding", ["klingon", "", "hex", "idna", "utf-8\0", 1251])
def test_an_unknown_encoding_is_refused_before_the_file_is_opened(encoding):
    with pytest.raises(InvalidInput, match="encoding"):
        read_record("absent.mat", encoding=encoding)
