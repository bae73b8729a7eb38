import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = {page: page.read_text("utf-8") for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", PAGES[page])


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>> " in PAGES[page]], ids=lambda page: page.name
)
def test_the_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = re.sub(r"(?m)^```.*", "", PAGES[page])
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, tried > 0) == (0, True)


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = (page.parent / path).resolve() if path else page
    if not (anchor and target in PAGES):
        return target.exists()
    headings = re.findall(r"(?m)^#+ (.*)", prose(target))
    return anchor in (re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings)


def test_every_link_within_the_project_leads_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))]
    assert links
    assert [(page.name, link) for page, link in links if not leads_somewhere(page, link)] == []


def test_the_readme_lists_every_page():
    readme, *others = PAGES
    assert [page.name for page in others if f"(docs/{page.name})" not in PAGES[readme]] == []
