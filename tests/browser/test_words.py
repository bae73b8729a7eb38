"""The setting for international words."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_coach import analysed
from tests.web.test_coach import LAST_ROLL, blundered, call_me, reviewed

pytestmark = pytest.mark.usefixtures("compiled_engine")


def test_the_international_table_doubles_in_english_and_the_others_keep_their_words(arrive):
    me = arrive(settings={"words": "auto"})
    analysed(me.visit(f"/coach/board?position={LAST_ROLL}")).sees("#verdict .best", "Double")
    me.sees("#verdict", "Lose gammon").sees("#setup", "Cube")
    me.page.select_option("#table", "georgian")
    me.sees("#verdict", "Lose mars").sees("#setup", "Dave")
    me.page.click("[data-open=settings]")
    me.page.select_option("[name=words]", "always")
    # From 2 to 3 is no double.
    me.sees("#verdict", "Lose gammon").sees("#verdict .best", "Raise")


def test_progress_and_search_use_the_words_of_my_matches(arrive, people):
    nino = people()
    reviewed(nino, blundered())
    call_me(nino, "Nino")
    me = arrive(settings={"words": "auto"}).be(nino).visit("/coach/progress").sees("#totals", "Cube")
    me.click_through("#kinds >> text=Doubling").sees("[name=kind] option:checked", "Doubling")


def test_other_languages_use_them_only_when_asked(arrive):
    me = arrive(settings={"words": "auto"}, locale="ru")
    analysed(me.visit(f"/coach/board?position={LAST_ROLL}")).sees("#verdict .best", "Повы")
    me.page.click("[data-open=settings]")
    me.page.select_option("[name=words]", "always")
    me.sees("#verdict", "Удвоение").sees("#verdict", "Гаммон себе")


@pytest.mark.parametrize(("word", "entry"), [("gammon", "Mars"), ("backgammon", "Koks"), ("double", "Dave")])
def test_the_glossary_finds_either(me, word, entry):
    me.visit("/learn/glossary").page.fill("#search", word)
    expect(me.page.locator(f"#terms dt:text-is('{entry}')")).to_be_visible()


def test_the_table_itself_doubles_and_wins_gammons(arrive):
    me = arrive(settings={"words": "auto"}).sit_at("1:1 / 8:15", (2, 1), length=3)
    me.sees("#heading", "A gammon pays 2, a backgammon 3.").tap(1).press("confirm").sees(
        "#result .kind", "Gammon"
    )
