"""A list of people gives the same names however it was typed or saved."""

import pytest

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.members.importing import as_list, check_names, guess_layout
from nardi.arena.members.names import name_in
from nardi.arena.members.roster import Member
from nardi.arena.members.spreadsheets import is_workbook, read_text, read_workbook
from nardi.rules.errors import FlawedInput
from tests.web.club import workbook

NAMES = ["Nino Beridze", "Zura Lomidze", "Anna O'Neil"]
PEOPLE = {
    "ka": ["გიორგი ბერიძე", "ნინო კაპანაძე", "ზურაბ ლომიძე", "თამარ მაისურაძე"],
    "ru": ["Иван Петров", "Ольга Смирнова", "Сергей Кузнецов", "Наталья Воробьёва"],
    "tr": ["Işık Yılmaz", "Şükrü Doğan", "İbrahim Çelik", "Ayşe Öztürk"],
}


def names_in(data, encoding=None):
    """Return the names that are added if the organiser accepts every guess."""
    first, *_ = read_workbook(data) if is_workbook(data) else read_text(data, encoding)
    layout = guess_layout(rows := as_list(first.rows))
    kept = (row for number, row in enumerate(rows) if number not in layout.skipped)
    checked = check_names((" ".join(row[column] for column in layout.columns) for row in kept), [])
    return [each.name for each in checked if each.status == "new"]


@pytest.mark.parametrize(
    "text",
    [
        "Nino Beridze\nZura Lomidze\nAnna O'Neil",
        "\r\n  Nino\xa0 Beridze \r\n\r\nZura Lomidze,\rAnna O'Neil\n",
        "1. Nino Beridze\n2) Zura Lomidze +995 555 12-34-56\n• Anna O'Neil",
        "Nino Beridze, Zura Lomidze, Anna O'Neil",
        "Nino Beridze <n@x.ge>; Zura Lomidze <z@x.ge>; Anna O'Neil <a@x.ge>",
        "Nino\tBeridze\tn@x.ge\nZura\tLomidze\t\nAnna\tO'Neil\ta@x.ge",
        "n@x.ge,Nino Beridze,Tbilisi\nz@x.ge,Zura Lomidze,Gori\na@x.ge,Anna O'Neil,Gori",
        "sep=;\nName;Fee\nNino Beridze;1,5\nZura Lomidze;2,5\nAnna O'Neil;3,0",
        "Our club, 2026\n\n№;Фамилия;Имя\n1;Beridze;Nino\n2;Lomidze;Zura\n3;O'Neil;Anna\n;;\nИтого: 3;;",
        "Members,,\nE-mail,First name,Last name\n,Nino,Beridze\nE-mail,First name,Last name\n"
        ",Zura,Lomidze\n,Anna,O'Neil",
        "Spring list\n1,Nino Beridze\n2,Zura Lomidze\n3,Anna O'Neil",
        'სახელი და გვარი,Note\n"Nino Beridze","a;b"\n"Zura\nLomidze","c;d"\nAnna O\'Neil,"e;f"',
        "Name,Note\nNino Beridze,\"never closed\nZura Lomidze,\nAnna O'Neil,",
    ],
)
def test_however_a_list_is_laid_out(text):
    assert names_in(text.encode()) == NAMES


@pytest.mark.parametrize(
    ("language", "encoding"),
    [
        *(("ka", encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16")),
        *(("ru", encoding) for encoding in ("cp1251", "cp866", "mac-cyrillic", "utf-16-le")),
        ("tr", "cp1254"),
    ],
)
def test_whatever_its_encoding(language, encoding):
    text = "".join(f"{name.replace(' ', ';')};m{n}@x.ge\r\n" for n, name in enumerate(PEOPLE[language]))
    assert names_in(text.encode(encoding)) == names_in(text.encode(encoding), encoding) == PEOPLE[language]


def test_headings_alone_name_nobody():
    assert names_in(b"Name,Town,Fee") == []


def test_a_workbook_with_an_empty_sheet_a_title_and_numbers():
    people = [["", number, *name.split()[::-1], 995555123456] for number, name in enumerate(PEOPLE["ka"], 1)]
    rows = [["", "ნარდის კლუბი"], [], ["", "№", "გვარი", "სახელი", "ტელეფონი"], *people]
    data = workbook(Cover=[], List=rows)
    assert names_in(data) == PEOPLE["ka"]
    assert read_workbook(data)[0].rows[2] == ["1", "ბერიძე", "გიორგი", "995555123456"]


@pytest.mark.parametrize(
    "text",
    [
        "Nino Beridze nino.b@mail.ge",
        "nino@mail.ge Nino Beridze",
        "Nino Beridze <nino@mail.ge>",
        "Nino (mailto:nino@mail.ge) Beridze",
        "Nino Beridze,nino@mail.ge;",
        "Nino Beridze nino @ mail.ge",
        "Nino Beridze nino＠mail.ge",
        "Nino Beridze @nino_b",
    ],
)
def test_an_address_is_never_part_of_a_name(text):
    assert name_in(text) == "Nino Beridze"


def test_each_name_is_told_apart_from_the_roster_and_from_those_before_it():
    roster = [Member("1", "Nino Beridze", None, True), Member("2", "Zura", None, False)]
    expected = {
        "NINO  beridze": "known",
        "Beridze, Nino": "similar",
        "Zura": "returning",
        "Anna": "new",
        "anna": "repeated",
        "a@x.ge": "empty",
        "???? ??????": "garbled",
        "N" * 41: "too_long",
    }
    assert [each.status for each in check_names(expected, roster)] == list(expected.values())


@pytest.mark.parametrize(
    "data",
    [workbook(List=[NAMES])[:-40], b"\xd0\xcf\x11\xe0" + bytes(600), b"\x89PNG\r\n" + bytes(range(256))],
)
def test_a_file_that_is_no_list_is_refused(data):
    with pytest.raises(Refused) as refusal:
        names_in(data)
    assert refusal.value.code == ErrorCode.BAD_SPREADSHEET


@pytest.mark.parametrize(
    ("data", "what"),
    [(workbook(List={"A1": "Nino", "ZZ9000": "far"}), "cells"), (b"Nino\n" * 2001, "2,000 rows")],
    ids=["a far cell", "many rows"],
)
def test_a_small_file_cannot_fill_the_memory(data, what):
    with pytest.raises(FlawedInput, match=what):
        names_in(data)
