"""What is agreed before play besides the rules: who may watch, what help there is, and what is at stake."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches.clock import TimeControl
from nardi.rules.ruleset import RuleSet


@dataclass(frozen=True)
class Terms:
    """A match's terms. The defaults are those of a game at one device, against a friend or the computer."""

    online: bool = False
    """Two people, each at their own device."""
    friendly: bool = True
    """Hints, a tutor and take-backs are allowed."""
    rated: bool = False
    listed: bool = False
    """Anyone may watch."""
    clock: TimeControl | None = None
    room: str | None = None
    stake: int = 0
    """Coins a point."""
    tournament: str | None = None
    own_dice: bool = False
    """The player rolls real dice for both sides, and enters them. Never so online."""

    @property
    def is_correspondence(self) -> bool:
        """Whether the clock allows days for a turn."""
        return bool(self.clock and self.clock.days)

    @property
    def is_timed(self) -> bool:
        """Whether the clock counts minutes, so that both players must be at the table."""
        return bool(self.clock and not self.clock.days)

    def escrow(self, rules: RuleSet) -> int:
        """Return the most coins that a player can lose in one game."""
        return self.stake * (rules.limit or 0)

    def check(self, length: int | None) -> None:
        """Refuse terms that contradict each other, or the match's length."""
        if (self.rated or self.stake) and self.friendly:
            raise Refused(ErrorCode.FRIENDLY_IS_FREE)
        # Without one, the loser could walk away and never lose.
        if (self.rated or self.stake) and self.clock is None:
            raise Refused(ErrorCode.CLOCK_NEEDED)
        if self.rated and length is None:
            raise Refused(ErrorCode.RATED_NEEDS_MATCH)
        if self.stake and length is not None:
            raise Refused(ErrorCode.COINS_NEED_MONEY_PLAY)

    def record(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def read(cls, record: Mapping[str, Any]) -> "Terms":
        return cls(**{**record, "clock": record["clock"] and TimeControl(**record["clock"])})
