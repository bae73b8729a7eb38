"""The board and its move input away from any table, put together by the example in docs/browser.md."""

import re
from pathlib import Path

from tests.browser.visitor import OPENING

MANUAL = Path(__file__).parents[2] / "docs" / "browser.md"


def test_the_manuals_example_takes_a_play_by_pointer_and_keys(me):
    view = me.sit_at(OPENING, (6, 1)).history["view"]
    words = me.page.text_content("#words")
    page = f"""<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,">
        <link rel="stylesheet" href="/static/css/base.css">
        <link rel="stylesheet" href="/static/css/board.css">
        <div id="board" style="height: 600px"></div><p id="said"></p><div id="announcer"></div>
        <script type="application/json" id="words">{words}</script>
        <script type="module">{re.search(r"```js(.*?)```", MANUAL.read_text("utf-8"), re.S)[1]}
        window.ask = (view) => askForPlay(document.querySelector("#board"), {{
            ...view, layout: view.rules.layout, side: view.turn,
            why: async (steps, source, target) => `not ${{source}}/${{target}}`,
            showRefusal: (text) => (said.textContent = text),
        }}).then((steps) => (window.made = steps.map((step) => [step.source, step.target])));
        </script>"""
    me.page.route("**/example", lambda route: route.fulfill(body=page, content_type="text/html"))
    me.page.goto("/example")
    me.page.evaluate("view => void ask(view)", view)

    me.drag(13, 12).sees("#said", "not 13/12")
    me.tap(24).type("u").tap(13).type("ArrowRight", "1").tap("dice")
    assert me.wait_for("() => window.made") == [[13, 7], [7, 6]]
