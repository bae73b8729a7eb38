import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import nardi

ROOT = Path(__file__).parents[1]


def loaded_by(program):
    report = "import sys; print(*{name.partition('.')[0] for name in sys.modules})"
    done = subprocess.run(
        [sys.executable, "-c", f"{program}\n{report}"], capture_output=True, text=True, check=True
    )
    return set(done.stdout.split())


WEB_STACK = {"fastapi", "starlette", "uvicorn", "sqlalchemy", "pydantic", "jinja2"}


def test_the_rules_load_neither_the_engine_nor_the_web_stack():
    loaded = loaded_by("import nardi; m = nardi.Match(); m.roll(); m.play(m.legal_plays()[0]); nardi.svg(m)")
    assert "nardi" in loaded
    assert not loaded & {"numba", "numpy", *WEB_STACK}


def test_a_hint_does_not_load_the_web_stack():
    loaded = loaded_by("import nardi; nardi.hint(nardi.Position.opening(), (3, 1))")
    assert "numba" in loaded
    assert not loaded & WEB_STACK


def test_the_command_line_loads_nothing_heavy_until_a_command_runs():
    assert not loaded_by("import nardi.cli") & {"numba", "numpy", "rich", *WEB_STACK}


def test_a_notebook_draws_matches_positions_and_plays():
    match = nardi.Match(seed=1)
    match.roll()
    for subject in (match, match.position, match.situation, match.legal_plays()[0]):
        assert ElementTree.fromstring(subject._repr_svg_()).tag.endswith("svg")


def test_a_hint_needs_dice():
    with pytest.raises(nardi.InvalidInput, match="no dice"):
        nardi.hint(nardi.Position.opening())


def test_a_position_built_by_hand_is_checked_before_the_engine_sees_it():
    opening = nardi.Position.opening()
    with pytest.raises(nardi.InvalidInput, match="27 counts"):
        nardi.hint(nardi.Position(opening.rules, (15,) * 300, opening.opponent), (3, 1))


def test_a_diagram_takes_a_play_as_text():
    opening = nardi.Position.opening()
    drawn = nardi.svg(opening, (3, 1), "8/5 6/5")
    assert (
        drawn
        == nardi.svg(opening, (3, 1), nardi.parse_play("8/5 6/5", opening, (3, 1)))
        != nardi.svg(opening, (3, 1))
    )


# The opponent owns a 2-cube, and the mover, who leads 3-1 in a match to 7, has rolled 3-1.
XGID = "XGID=-b----E-C---eE---c-e----B-:1:-1:1:31:3:1:0:7:10"


@pytest.mark.parametrize("text", [XGID, nardi.gnu_id(XGID)])
def test_an_id_stands_wherever_position_text_does(text):
    opening = nardi.Position.opening("caucasian")
    assert nardi.Position.parse(text, "caucasian") == opening
    assert nardi.Situation.parse(text, "caucasian") == nardi.Situation(opening, 2, "opponent", 7, (3, 1))
    assert nardi.xgid(nardi.Match.from_situation(text)) == XGID


def test_a_money_id_brings_its_options_where_the_rules_have_room():
    text = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:3:0:10"
    assert nardi.Situation.parse(text).rules == nardi.rule_set(jacoby=True, beaver=True)
    assert nardi.Situation.parse(text, nardi.rule_set(cube="off")).rules == nardi.rule_set(cube="off")


def won_match():
    match = nardi.Match.from_situation(nardi.Situation(nardi.Position.parse("1:1 / 2:1"), length=1))
    match.roll((2, 1))
    match.play("1/off")
    return match


def test_a_pair_unpacks_and_is_indexed_by_side():
    score = won_match().score
    assert (list(score), score["white"], score[nardi.Side.BLACK]) == ([1, 0], 1, 0)


def test_a_match_is_saved_as_it_is_and_a_folders_results_make_a_report(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    nardi.save_record(won_match(), "~/won.nardi")
    (tmp_path / "empty.mat").touch()
    report = nardi.html_report(nardi.analyse_files(tmp_path, level="instant"))
    assert ("White" in report, "empty.mat" in report, "the file is empty" in report) == (True, True, True)


@pytest.mark.parametrize(
    ("slip", "complaint"),
    [
        (lambda: nardi.Situation("6:2 / 6:2"), "must be a Position"),
        (lambda: nardi.Match.from_situation(None), "a position is a Position"),
        (lambda: won_match().score[0], "a side is white or black"),
        (lambda: nardi.hint(won_match(), (3, 1)), "the match is over"),
        (lambda: nardi.cube_hint(won_match()), "the match is over"),
        (lambda: nardi.computer_action(nardi.Position.opening()), "must be a Match"),
        (lambda: nardi.computer_action(nardi.Match(), "hard"), "level must be one of"),
        (lambda: nardi.Record.of("final.mat"), "must be a Match"),
        (lambda: nardi.read_record(None), "named by its path"),
        (lambda: nardi.read_record(ROOT), "this is a folder"),
        (lambda: nardi.read_record(" 5 point match\n Game 1\n"), "contents as bytes"),
        (lambda: nardi.read_record(b"", options=["jacoby"]), "options must be a Mapping"),
        (lambda: nardi.save_record("final.mat", won_match()), "named by its path"),
        (lambda: nardi.write_record("final.mat"), "must be a Record"),
        (lambda: nardi.analyse_files(None), "named by its path"),
        (lambda: nardi.analyse_files("club", level="hard"), "level must be one of"),
        (lambda: nardi.html_report(won_match()), "must be a Review"),
        (lambda: nardi.analyse(won_match()).moves[0].reasons("xx"), "unknown language 'xx'"),
    ],
)
def test_an_ordinary_slip_is_named_at_once(slip, complaint):
    with pytest.raises(nardi.NardiError, match=complaint):
        slip()
