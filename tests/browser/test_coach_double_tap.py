"""A double tap removes one review, and answers one question of a lesson or a puzzle."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_coach import files
from tests.formats.samples import ILLEGAL, PLAIN

pytestmark = pytest.mark.usefixtures("compiled_engine")


def second_tap_would_hit(me, first, selector):
    """Move a control to where the first tap will be, as some screen or language might."""
    x, y = me.centre(first)

    def move():
        control = me.page.locator(selector).first
        expect(control).to_be_visible()
        place = {"position": "fixed", "left": f"{x - 20}px", "top": f"{y - 15}px", "zIndex": 9}
        control.evaluate("(node, place) => Object.assign(node.style, place)", place)

    return move


@pytest.mark.slow
def test_delete_removes_one_review(me):
    rows = me.visit("/coach").page.locator("#reviews li")
    me.page.set_input_files("#files", files(one=PLAIN.encode(), two=ILLEGAL.encode()))
    expect(rows).to_have_count(2)
    expect(me.page.locator("#uploads li")).to_have_count(0)
    me.double_tap("#reviews button", lambda: expect(rows).to_have_count(1))
    me.page.reload()
    expect(rows).to_have_count(1)


def test_next_does_not_answer_a_lessons_next_question(arrive):
    me = arrive("phone").visit("/learn/lessons/dave#offer")
    me.page.click('[data-choice="action.raise"]')
    onward = "[data-action=onward]"
    me.double_tap(onward, second_tap_would_hit(me, onward, '[data-choice="answer.no"]'))
    me.sees("#task", "May you raise again?")
    expect(me.page.locator("#verdict")).to_be_hidden()


@pytest.mark.slow
def test_an_answer_to_a_puzzle_does_not_skip_its_verdict(arrive):
    me = arrive("phone").visit("/coach/puzzles?set=long")
    answer = me.button("take")
    expect(answer).to_be_enabled()
    me.double_tap("[data-action=take]", second_tap_would_hit(me, "[data-action=take]", "[data-action=next]"))
    me.page.evaluate("fetch('/api/engine')")
    expect(me.page.locator("#verdict")).to_be_visible()
    expect(me.button("next")).to_be_visible()
