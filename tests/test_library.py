import doctest
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import nardi

ROOT = Path(__file__).parents[1]
PAGES_WITH_EXAMPLES = [
    page
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
    if ">>> " in page.read_text("utf-8")
]


@pytest.mark.parametrize("page", PAGES_WITH_EXAMPLES, ids=lambda page: page.name)
def test_the_examples_in_the_docs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = re.sub(r"^```.*", "", page.read_text("utf-8"), flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, tried > 0) == (0, True)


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
