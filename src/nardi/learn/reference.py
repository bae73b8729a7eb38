"""Defines the reference: each game's sections and diagrams, the comparison, the glossary and the history.

Their texts are in the `reference` and `terms` catalogues.
"""

from functools import cache

from nardi.language import catalogue
from nardi.learn.data import FOLDER, TomlModel
from nardi.rules.errors import Reason
from nardi.rules.notation import read_play
from nardi.rules.play import Play
from nardi.rules.position import Position
from nardi.rules.ruleset import START, RuleSet
from nardi.rules.turn import Turn


class Diagram(TomlModel):
    position: str | None = None
    """Position text, or None for the game's opening position."""
    dice: tuple[int, ...] = ()
    play: str | None = None

    def resolve(self, rules: RuleSet) -> tuple[Position, Play | None]:
        position = Position.parse(self.position, rules) if self.position else Position.opening(rules)
        return position, read_play(Turn(position, self.dice), self.play) if self.play else None


class Section(TomlModel):
    name: str
    games: tuple[str, ...]
    reasons: tuple[Reason, ...] = ()
    """The refusals that link to this section."""
    diagram: Diagram | None = None


class HistoryEntry(TomlModel):
    name: str
    legend: bool = False


class Reference(TomlModel):
    sections: tuple[Section, ...]
    history: tuple[HistoryEntry, ...]

    def sections_of(self, game: str) -> list[Section]:
        return [section for section in self.sections if game in section.games]

    def rule_behind(self, game: str, reason: str) -> tuple[str, Section] | None:
        """Return the game and section that explain a refusal.

        That is another game's section if the rule, such as a Caucasian ban, is not this game's own.
        """
        found = [section for section in self.sections if reason in section.reasons]
        own = [(game, section) for section in found if game in section.games]
        return next(iter(own + [(section.games[0], section) for section in found]), None)


@cache
def reference() -> Reference:
    return Reference.read(FOLDER / "reference.toml")


def traits(rules: RuleSet) -> dict[str, list[str]]:
    """Return a game's column in the comparison, derived from its rules: the text keys for each row."""
    game = rules.game
    limits = {
        "option.hide_ban": rules.hide_ban != "off",
        "option.hit_and_bear_off_ban": rules.hit_and_bear_off_ban,
        "compare.limits.head": game.one_from_head,
        "compare.limits.lock": game.lock_rule,
        "compare.limits.halfway": game.setup[START] > 0,
    }
    return {
        "compare.route": [f"compare.route.{game.layout}"],
        "compare.dice": ["compare.dice.twice" if game.doubles_twice else "compare.dice.once"],
        "compare.lone": ["compare.lone.hit" if game.hitting else "compare.lone.closes"],
        "compare.limits": [key for key, holds in limits.items() if holds] or ["compare.limits.none"],
        "compare.pays": [f"compare.pays.{'koks' if rules.koks else 'mars' if rules.mars else 'oin'}"],
        "compare.dave": ["compare.dave.off" if rules.cube == "off" else "compare.dave.on"],
    }


def terms() -> list[str]:
    """Return the glossary's names. In its catalogue `term.NAME` is a word, `term.NAME.line` its meaning."""
    return [key.removeprefix("term.") for key in catalogue("en", "terms") if not key.endswith(".line")]
