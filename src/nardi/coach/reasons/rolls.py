"""Compares two plays roll by roll: which replies punish the worse one, and which next rolls play badly."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from nardi.coach import features
from nardi.coach.reasons.shots import shots
from nardi.coach.roll_tree import RollTree
from nardi.coach.verdicts import Finding, ShownRoll, Verdict
from nardi.engine import advice
from nardi.engine.arrays import all_rolls, board_of
from nardi.engine.layout import Float64Array
from nardi.rules.play import Play
from nardi.rules.ruleset import BAR, Dice
from nardi.rules.situation import Situation

RollSet: TypeAlias = NDArray[np.bool_]
"""Whether each roll of `all_rolls` belongs to a set."""

MOST_ROLLS_NAMED = 4
_MOST_ROLLS_SHOWN = 12
# A smaller difference in the share of rolls that hit seldom decides a play.
_MORE_SHOTS = 1 / 18
# Rolls are named if the play loses this many times as much after them as it does on average.
_STANDS_OUT = 1.6
# Rolls are blamed only if the other rolls leave less of the mean loss than this.
_LOSS_AFTER_OTHERS = 0.6
# A few rolls are not worth naming if they hold less of the whole loss than this.
_LEAST_SHARE_NAMED = 1 / 6


def roll_list(rolls: Iterable[Dice]) -> str:
    return ", ".join("-".join(map(str, dice)) for dice in rolls)


class RollComparison:
    """How much worse the play made is than the best one, after each reply and after each next roll."""

    def __init__(self, situation: Situation, made: Play, best: Play, depth: int) -> None:
        search = advice.search(situation, "instant")
        self._made, self._best, dice = made.position, best.position, situation.rules.game.dice
        (self._rolls, self._odds), self._total = all_rolls(dice), 6**dice
        self._tree, self._best_tree = (
            RollTree(search.evaluator, board_of(play.position), search.stakes, depth) for play in (made, best)
        )
        self.reply_losses = self._best_tree.after_reply - self._tree.after_reply
        mine, other = self._tree.after_next_roll, self._best_tree.after_next_roll
        self.next_losses = None if mine is None or other is None else other - mine

    @classmethod
    def of(cls, verdict: Verdict, made: Play, best: Play) -> "RollComparison | None":
        """Compare as deeply as the verdict looked, up to two turns. Return None if that misses its loss.

        That happens where the loss lies further ahead, or in a raise that the opponent makes at once.
        """
        if made.position.is_finished or best.position.is_finished:
            return None
        compared = cls(verdict.decision.situation, made, best, 2 if (verdict.best.depth or 0) > 1 else 1)
        return (
            compared if verdict.loss / 2 < compared._mean(compared.reply_losses) < 2 * verdict.loss else None
        )

    def findings(self, *, with_replies: bool) -> list[Finding]:
        """Return the replies and the next rolls after which the play loses most, the clearer ones first."""
        found: list[tuple[float, Finding]] = []
        # In a race a reply cannot punish a play; it only makes the game closer or less close.
        if with_replies and not (self._made.is_race and self._best.is_race):
            found += self._costly(self.reply_losses, "reply_number", "reply_rolls", self._tree.shown_reply)
        if self.next_losses is not None:
            found += self._costly(self.next_losses, "next_number", "next_rolls", self._tree.shown_next_play)
        return [finding for _, finding in sorted(found, key=lambda each: -each[0])]

    def loses_to(self, losses: Float64Array | None, number: int) -> bool:
        """Return whether the play loses more after the rolls that have a number than after the others."""
        return losses is not None and self._excess(losses, self._with_number(number)) > 0

    def costliest_number(self, numbers: Iterable[int]) -> int | None:
        """Return the one of these numbers in a reply that holds the play's loss, if any does."""
        costly = [number for number in numbers if self._carries_loss(self._with_number(number))]
        return max(
            costly, key=lambda each: self._mean(self.reply_losses, self._with_number(each)), default=None
        )

    def shot_finding(self) -> Finding | None:
        """Return the play's shots, in all or at one blot, if the rolls that hit are where it loses."""
        mine, other = shots(self._made), shots(self._best)
        hitting, hitting_best = np.asarray(mine.any(1)), np.asarray(other.any(1))
        if (
            self._odds @ hitting - self._odds @ hitting_best > _MORE_SHOTS - 1e-9
            and self._excess(self.reply_losses, hitting & ~hitting_best) > -1e-9
            and (shown := self._hits_shown(hitting, lambda reply: any(step.hit for step in reply.steps)))
        ):
            values = self._counted(hitting) | {"best": self._count(hitting_best)}
            return Finding("more_shots", values, tuple(np.flatnonzero(mine.any(0)).tolist()), shown)
        blots = [point for point in range(BAR) if self._count(mine[:, point]) > self._count(other[:, point])]
        for point in sorted(blots, key=lambda point: -self._excess(self.reply_losses, mine[:, point])):
            if finding := self._blot_finding(point, mine[:, point], other[:, point]):
                return finding
        return None

    def lock_finding(self) -> Finding | None:
        """Return the replies that make a lock after this play only, if they are where it loses."""
        locking, locking_best = (
            np.array([bool(features.lock(tree.reply(roll).position)) for roll in range(len(self._rolls))])
            for tree in (self._tree, self._best_tree)
        )
        if features.lock(self._made.swapped()) or not self._carries_loss(locking & ~locking_best):
            return None
        shown = self._shown(self.reply_losses, locking & ~locking_best, self._tree.shown_reply)
        return Finding("allows_lock", {"rolls": roll_list(each.dice for each in shown)}, (), shown)

    def _blot_finding(self, point: int, hitting: RollSet, hitting_best: RollSet) -> Finding | None:
        shown = self._hits_shown(hitting, lambda reply: not reply.position.opponent[point])
        if not shown:
            return None
        values = self._counted(hitting) | {"point": point}
        if self._best.mover[point] == 1:
            return Finding("blot_exposed", values | {"best": self._count(hitting_best)}, (point,), shown)
        return Finding("blot", values, (point,), shown)

    def _hits_shown(self, hitting: RollSet, hits: Callable[[Play], bool]) -> tuple[ShownRoll, ...]:
        """Return the rolls whose best reply does hit, or none if the hitting rolls are not where it loses."""
        if not self._carries_loss(hitting):
            return ()
        chosen = np.array([can and hits(self._tree.reply(roll)) for roll, can in enumerate(hitting)])
        if not self._carries_loss(chosen):
            return ()
        return self._shown(self.reply_losses, chosen, self._tree.shown_reply)

    def _costly(
        self, losses: Float64Array, by_number: str, by_list: str, show: Callable[[int], ShownRoll]
    ) -> Iterator[tuple[float, Finding]]:
        """Yield the rolls that stand out, if any do, and how much of the loss they explain."""
        least = max(_STANDS_OUT * self._mean(losses), 0.01)
        listed = np.zeros(len(losses), np.bool_)
        listed[np.argsort(-losses, kind="stable")[:MOST_ROLLS_NAMED]] = True
        listed &= losses >= max(least, losses.max() / 3)
        listed &= self._odds @ (losses * listed) >= _LEAST_SHARE_NAMED * self._mean(losses)
        number = max(range(1, 7), key=lambda each: self._excess(losses, self._with_number(each)))
        numbered = self._with_number(number)
        # A number is easier to remember than a list, so it need not explain quite as much.
        use_number = self._mean(losses, numbered) >= least and (
            self._excess(losses, numbered) > 0.7 * self._excess(losses, listed)
        )
        chosen = numbered if use_number else listed
        if not chosen.any():
            return
        shown = self._shown(losses, chosen, show)
        values: dict[str, float | str] = {
            **self._counted(chosen),
            "loss": round(self._mean(losses, chosen), 2),
        }
        values |= {"number": number} if use_number else {"rolls": roll_list(each.dice for each in shown)}
        yield self._excess(losses, chosen), Finding(by_number if use_number else by_list, values, (), shown)

    def _carries_loss(self, rolls: RollSet) -> bool:
        """Return whether these replies hold half of the loss, and the others cost clearly less."""
        losses, mean = self.reply_losses, self._mean(self.reply_losses)
        holds_half = float(self._odds @ (losses * rolls)) >= mean / 2
        return holds_half and (bool(rolls.all()) or self._mean(losses, ~rolls) < _LOSS_AFTER_OTHERS * mean)

    def _shown(
        self, losses: Float64Array, rolls: RollSet, show: Callable[[int], ShownRoll]
    ) -> tuple[ShownRoll, ...]:
        worst_first = [roll for roll in np.argsort(-losses, kind="stable").tolist() if rolls[roll]]
        return tuple(map(show, worst_first[:_MOST_ROLLS_SHOWN]))

    def _with_number(self, number: int) -> RollSet:
        rolls: RollSet = (self._rolls == number).any(1)
        return rolls

    def _mean(self, losses: Float64Array, rolls: RollSet | bool = True) -> float:
        return float(np.average(losses, weights=self._odds * rolls))

    def _excess(self, losses: Float64Array, rolls: RollSet) -> float:
        """Return how much more these rolls add to the mean loss than average ones would."""
        return float(self._odds @ ((losses - self._mean(losses)) * rolls))

    def _count(self, rolls: RollSet) -> int:
        return int(np.rint(self._odds @ rolls * self._total))

    def _counted(self, rolls: RollSet) -> dict[str, int]:
        return {"count": self._count(rolls), "total": self._total}
