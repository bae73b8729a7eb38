"""From a score sheet to a link that a stranger opens, all in a real browser."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from nardi import read_record
from tests import cases
from tests.arena.test_transcriptions import entries_of
from tests.browser.test_coach import FIRST_REVIEW
from tests.browser.test_notebook import made_link
from tests.browser.test_transcribing import begin, file_of, keys, keys_for, saved, type_game
from tests.formats.matches import boards
from tests.formats.samples import PLAIN


def a_short_game():
    """Return a match, the index of an early move, a wrong play for that move, and a side that errs."""
    return read_record(PLAIN.encode()), 1, ((13, 7), (13, 11)), "black"


def a_real_game():
    if not (path := cases.FOLDER / "matches" / "galaxy-01.txt").exists():
        pytest.skip(cases.ABSENT)
    return read_record(path), 0, ((24, 20), (24, 23)), "white"


@pytest.mark.slow
@pytest.mark.parametrize("source", [a_short_game, a_real_game])
def test_transcribe_correct_review_star_search_and_share(arrive, compiled_engine, source):
    played, slip_at, slip, mine = source()
    entries = entries_of(played.games[0])
    me = begin(arrive(), length=str(played.length), white="Nino", black="Lev", mine=mine)
    transcription = urlsplit(me.page.url).path
    type_game(
        me, [*entries[:slip_at], entries[slip_at].model_copy(update={"legs": slip}), *entries[slip_at + 1 :]]
    )
    me.sees("[data-action=misfit]", "not fit")

    keys(me, "n").type(*["ArrowLeft"] * len(entries), *["ArrowRight"] * slip_at)
    keys(saved(me), keys_for(entries[slip_at]))
    expect(me.button("misfit")).to_be_hidden()
    assert boards(file_of(me)) == boards(played)[:1]

    me.type("r").page.wait_for_url("**/coach/review/*")
    review = urlsplit(me.page.url).path
    me.sees("#title", "Nino")
    expect(me.page.locator("#running")).to_be_hidden(**FIRST_REVIEW)
    me.page.locator(f"#moves button:has(.token.{mine}):has(.mark)").first.click()
    grade = me.page.inner_text("#verdict .grade")
    me.page.click("#verdict [name=star]")
    me.submit(".star-form", ".primary", note="From the club final")
    expect(me.page.locator("dialog[open]")).to_have_count(0)

    me.visit("/coach/notebook/search").page.click("#further summary")
    me.page.fill("[name=words]", "club final")
    me.sees("#count", "Decisions: 1.").sees(".tile", "From the club final")
    me.visit("/coach/notebook").click_through(".tile > a").sees("#annotations", "From the club final")
    star = urlsplit(me.page.url).path
    link = made_link(me)

    stranger = arrive("phone").visit(link).sees("#annotations", "From the club final")
    stranger.sees("#verdict .grade", grade.split()[0])
    for address, refusal in (transcription, "transcription"), (review, "review"), (star, "position"):
        stranger.visit(address).sees("#problem", f"no such {refusal}")
    for address in "/coach/transcriptions", "/coach", "/coach/notebook":
        expect(stranger.visit(address).page.locator("#none")).to_be_visible()
    stranger.errors = [error for error in stranger.errors if "404 (Not Found)" not in error]
