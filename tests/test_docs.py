import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = {page: page.read_text("utf-8") for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>> " in PAGES[page]], ids=lambda page: page.name
)
def test_the_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = re.sub(r"(?m)^```.*", "", PAGES[page])
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, tried > 0) == (0, True)


def test_the_readme_lists_every_page():
    readme, *others = PAGES
    assert [page.name for page in others if f"(docs/{page.name})" not in PAGES[readme]] == []
