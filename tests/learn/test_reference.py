import pytest

from nardi.language import LANGUAGES, catalogue
from nardi.learn.reference import reference, terms, traits
from nardi.rules.errors import Reason
from nardi.rules.presets import PRESETS

# The reasons for refusing a step come first.
STEP_REASONS = list(Reason)[: list(Reason).index(Reason.MATCH_OVER)]
every_game = pytest.mark.parametrize("game", PRESETS)


@every_game
def test_every_diagram_shows_a_legal_play_of_its_game(game):
    sections = reference().sections_of(game)
    assert len({section.name for section in sections}) == len(sections)
    diagrams = [section.diagram for section in sections if section.diagram]
    assert len(diagrams) >= 3
    for diagram in diagrams:
        position, play = diagram.resolve(PRESETS[game])
        assert position.rules == PRESETS[game]
        assert bool(play) == bool(diagram.dice)


@every_game
def test_every_refused_step_has_its_rule(game):
    for reason in STEP_REASONS:
        page, section = reference().rule_behind(game, reason)
        assert section in reference().sections_of(page)
        assert reason in section.reasons


@pytest.mark.parametrize(
    ("game", "reason", "page", "section"),
    [
        ("short", "blocked", "short", "blocked"),
        ("long", "blocked", "long", "closed"),
        ("tabula", "larger_die", "tabula", "zeno"),
        ("short", "hit_and_hide", "caucasian", "hiding"),
    ],
)
def test_a_games_own_rule_comes_first(game, reason, page, section):
    found = reference().rule_behind(game, reason)
    assert (found[0], found[1].name) == (page, section)


def test_no_section_or_story_lacks_words_and_none_are_left_over():
    names = [f"section.{section.name}" for section in reference().sections]
    names += [f"history.{story.name}" for story in reference().history]
    written = {key for key in catalogue("en", "reference") if key.endswith((".title", ".text"))}
    written = {key for key in written if key.startswith(("section.", "history."))}
    assert written == {f"{name}.{part}" for name in names for part in ("title", "text")}
    assert {game for section in reference().sections for game in section.games} == set(PRESETS)


def test_the_comparison_is_read_from_the_rules():
    columns = {game: traits(rules) for game, rules in PRESETS.items()}
    assert columns["short"]["compare.limits"] == ["compare.limits.none"]
    assert columns["caucasian"]["compare.limits"] == ["option.hide_ban", "option.hit_and_bear_off_ban"]
    assert columns["long"]["compare.lone"] == ["compare.lone.closes"]
    assert columns["tabula"]["compare.pays"] == ["compare.pays.oin"]
    used = {key for column in columns.values() for row, keys in column.items() for key in (row, *keys)}
    written = {key for key in catalogue("en") if key.startswith("compare.")}
    assert written - used == {"compare.title", "compare.lead"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_term_has_a_name_of_its_own_and_a_meaning(language):
    words = catalogue(language, "terms")
    assert set(words) == {f"term.{term}{part}" for term in terms() for part in ("", ".line")}
    assert len({words[f"term.{term}"] for term in terms()}) == len(terms())
