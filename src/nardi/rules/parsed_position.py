"""Holds the values read from position text or from an ID, before they are checked."""

from collections.abc import Container
from dataclasses import dataclass, field

from nardi.rules.presets import rule_set
from nardi.rules.ruleset import NEEDS, Counts, Dice, Option, RuleSet, is_on
from nardi.rules.sides import Owner


@dataclass(frozen=True)
class ParsedPosition:
    """A board with any dice, cube, score and options that its ID held, from the mover's side."""

    mover: Counts
    opponent: Counts
    dice: Dice | None = None
    stake: int = 1
    owner: Owner = "centre"
    length: int | None = None
    score: tuple[int, int] = (0, 0)
    crawford: bool = False
    options: dict[str, Option] = field(default_factory=dict)

    def added_to(self, rules: RuleSet, stated: Container[str] = ()) -> RuleSet:
        """Return the rules with the ID's options added, except those in `stated` or that cannot apply."""
        from_id = {
            name: value
            for name, value in self.options.items()
            if name not in stated and all(is_on(getattr(rules, need)) for need in NEEDS[name])
        }
        return rule_set(rules, **from_id)
