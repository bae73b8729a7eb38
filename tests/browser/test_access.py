"""Every kind of page and dialog, checked by axe-core, and sized for a finger."""

import os
from pathlib import Path

import pytest

from tests.browser.visitor import OPENING

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
FAULTS = """async () => (await axe.run({ resultTypes: ["violations"], preload: false })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`))"""
TOO_SMALL = """() => [...document.querySelectorAll("a, button, select")]
    .filter((node) => node.checkVisibility() && Math.min(node.offsetWidth, node.offsetHeight) < 36)
    .map((node) => node.outerHTML.slice(0, 120))"""


def tour(me):
    """Stops at each state in turn, and names it."""
    me.choose(opponent="friend").page.click("[data-table=long] .disclose")
    yield "lobby"
    me.sit_at(OPENING, (6, 1)).tap(7).press("confirm").press("roll").sees("#status", "Black to play")
    me.press("hint").page.wait_for_selector("#hints button")
    yield "hint"
    if me.touch:
        me.page.tap("#menu")
        yield "drawer"
    me.page.click("[data-open=settings]:visible")
    yield "settings"
    me.type("Escape", "?").page.wait_for_selector("#help")
    yield "help"
    me.sit_at("1:1 / 8:15", (2, 1), length=1).tap(1).press("confirm").page.wait_for_selector("#result")
    yield "result"
    me.page.click("#replay")
    me.sees("#status", "Game 1")
    yield "replay"
    me.page.goto("/games")
    me.page.wait_for_selector(".game")
    yield "games"


@pytest.mark.parametrize(("screen", "theme"), [("desktop", "light"), ("phone", "dark")])
def test_no_serious_fault(arrive, screen, theme):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core is not installed: run `npm ci`")
    me = arrive(screen, color_scheme=theme)
    faults = []
    for state in tour(me):
        if not me.page.evaluate("'axe' in window"):
            me.page.evaluate(AXE.read_text("utf-8"))
        faults += [f"{state}: {fault}" for fault in me.page.evaluate(FAULTS)]
    assert faults == []


def test_every_control_on_a_phone_takes_a_finger(arrive):
    me = arrive("phone")
    assert [f"{state}: {node}" for state in tour(me) for node in me.page.evaluate(TOO_SMALL)] == []


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_nothing_moves_for_those_who_ask_so(arrive, motion, moves):
    me = arrive(reduced_motion=motion).sit_at(OPENING)
    me.context.new_cdp_session(me.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    me.tap("dice").sees("#status", "White to play").type("Enter", "Enter")
    for pieces in ".dice", ".checkers":
        running = me.page.eval_on_selector(pieces, "n => n.getAnimations({subtree: true}).length")
        assert bool(running) is moves
