"""The decisions that `nardi analyse` writes as JSON and as CSV."""

import csv
import json

import pytest

from nardi import Match, Position, Situation, analyse, save_record
from nardi.formats.record import Record


def blundered(folder, rules="short"):
    """Save a match in which White, who owns the cube, misses a raise and then a certain win."""
    match = Match.from_situation(Situation(Position.parse("5:1 2:1 / 1:1", rules), 2, "mover", 9, (1, 3)))
    match.roll((5, 2))
    match.play("5/3 3/off")
    match.roll((2, 1))
    match.play("1/off")
    save_record(Record.of(match, "=1+1", "ნინო"), folder / "match.nardi")
    return folder / "match.nardi"


def test_an_error_has_its_xgid_cube_score_and_reasons_and_can_be_asked_again(nardi, tmp_path):
    error = json.loads(nardi("analyse", blundered(tmp_path), "--json").out)["errors"][-1]
    assert error["xgid"] == "XGID=--A--A------------------a-:1:1:1:52:1:3:0:9:10"
    assert error["cube"] == {"value": 2, "owner": "mover"}
    assert error["match"] == {"length": 9, "score": [1, 3], "crawford": False}
    assert error["reasons"][0] == "Has 14 checkers borne off instead of 15."
    question = {name: error[name] for name in ("position", "dice", "cube", "match")} | {"ask": "hint"}
    assert json.loads(nardi("query", typed=json.dumps(question)).out)["plays"][0]["play"] == error["best"]


def test_long_nardi_has_no_xgid(nardi, tmp_path):
    errors = json.loads(nardi("analyse", blundered(tmp_path, "long"), "--json").out)["errors"]
    assert {error["xgid"] for error in errors} == {None}


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_reasons_are_in_the_language_asked_for(nardi, tmp_path, flags):
    out = nardi("analyse", blundered(tmp_path), "--language", "ru", *flags).out
    assert "Снято шашек: 14 вместо 15." in (str(json.loads(out)) if flags else out)


def test_the_csv_has_a_row_for_every_decision_and_no_formula(nardi, tmp_path):
    source, table = blundered(tmp_path), tmp_path / "out.csv"
    assert nardi("analyse", source, "--csv", table).status == 0
    with table.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == len(analyse(source).moves)
    assert {row["name"] for row in rows} == {"'=1+1", "ნინო"}
    (blunder,) = [row for row in rows if row["dice"] == "52"]
    shown = [blunder[name] for name in ("ask", "cube", "score", "opponent_score", "size", "counted", "win")]
    assert shown == ["play", "2", "1", "3", "blunder", "1", "0.0"]
    assert float(blunder["equity"]) == -1
    assert "exists already" in nardi("analyse", source, "--csv", table).err
    assert "ends in .csv" in nardi("analyse", source, "--csv", source, "--force").err
