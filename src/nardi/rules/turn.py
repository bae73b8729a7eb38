"""Finds one roll's legal plays, as a graph of partial plays that can say why a step is refused."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple, TypeAlias

from nardi.rules.errors import IllegalAction, Reason
from nardi.rules.play import Play
from nardi.rules.position import Position
from nardi.rules.ruleset import CHECKERS, HEAD, HOME, OFF, START, Counts, Dice
from nardi.rules.steps import Step, StepFinder, apply_step, board_refusal, step_from

# On the first turn these doubles let two checkers leave the head, because one could not play them out.
HEAD_DOUBLES = (3, 4, 6)


class Hitter(NamedTuple):
    """A checker that has hit this turn, and so may be banned from hiding or from being borne off."""

    point: int
    may_hide: bool


Hitters: TypeAlias = tuple[Hitter, ...]
_NO_HITTERS: frozenset[Hitters] = frozenset({()})


class PartialPlay(NamedTuple):
    """The board and the unused dice after some of a turn's steps."""

    mover: Counts
    opponent: Counts
    dice: Dice
    head_allowance: int
    # Checkers on a point are interchangeable, so this holds every way that the hitters could stand.
    hitters: frozenset[Hitters]


class _TurnRules:
    """Checks single steps of one roll, without looking ahead at the other dice."""

    def __init__(self, position: Position, dice: Sequence[int]) -> None:
        self.position = position
        self._rules = position.rules
        self._has_bans = position.rules.hide_ban != "off" or position.rules.hit_and_bear_off_ban
        game = position.rules.game
        roll = tuple(sorted(position.rules.check_dice(dice), reverse=True))
        double = game.doubles_twice and roll[0] == roll[1]
        opens_head = double and roll[0] in HEAD_DOUBLES and position.mover[HEAD] == CHECKERS
        self.start = PartialPlay(
            position.mover,
            position.opponent,
            roll * 2 if double else roll,
            (2 if opens_head else 1) if game.one_from_head else 0,
            _NO_HITTERS,
        )

    def plays_every_die(self, steps: Sequence[Step]) -> bool:
        """Return whether the steps are each legal and use all the dice, which makes the play legal."""
        partial = self.start
        for step in steps:
            if step.die not in partial.dice or not OFF < step.source <= START:
                return False
            true_step = step_from(self._rules.game, partial.opponent, step.source, step.die)
            if step != true_step or isinstance(after := self._after(partial, true_step), Reason):
                return False
            partial = after
        return not partial.dice

    def _after(self, partial: PartialPlay, step: Step) -> PartialPlay | Reason:
        if self._rules.game.one_from_head and step.source == HEAD and self._head_is_closed(partial):
            return Reason.HEAD
        if reason := board_refusal(self._rules, partial.mover, partial.opponent, step):
            return reason
        after = self._make(partial, step)
        if not after.hitters:
            return Reason.HIT_AND_BEAR_OFF if step.target == OFF else Reason.HIT_AND_HIDE
        return after

    def _head_is_closed(self, partial: PartialPlay) -> bool:
        return partial.mover[HEAD] > 0 and not partial.head_allowance

    def _make(self, partial: PartialPlay, step: Step) -> PartialPlay:
        """Make a step that the board allows. The result has no `hitters` if a ban forbids the step."""
        mover, opponent, dice, head_allowance, hitters = partial
        if self._has_bans and (step.hit or hitters != _NO_HITTERS):
            hitters = frozenset(moved for each in hitters for moved in self._move_hitters(mover, each, step))
        if head_allowance and step.source == HEAD:
            head_allowance -= 1
        used = dice.index(step.die)
        mover, opponent = apply_step(self._rules.game, mover, opponent, step)
        return PartialPlay(mover, opponent, dice[:used] + dice[used + 1 :], head_allowance, hitters)

    def _move_hitters(self, mover: Counts, hitters: Hitters, step: Step) -> Iterator[Hitters]:
        """Yield where the hitters stand after the step, for each checker that is allowed to make it."""
        rules = self._rules
        counts_for_hiding = rules.hide_ban == "board" or (rules.hide_ban == "home" and step.target <= HOME)
        may_hide = not (step.hit and counts_for_hiding)
        on_source = [index for index, hitter in enumerate(hitters) if hitter.point == step.source]
        if mover[step.source] > len(on_source):
            banned = step.hit and (rules.hit_and_bear_off_ban or not may_hide)
            yield tuple(sorted((*hitters, Hitter(step.target, may_hide)))) if banned else hitters
        for index in on_source:
            hitter, others = hitters[index], hitters[:index] + hitters[index + 1 :]
            if step.target == OFF:
                if not rules.hit_and_bear_off_ban:
                    yield others
            elif hitter.may_hide or not mover[step.target]:
                yield tuple(sorted((*others, Hitter(step.target, hitter.may_hide and may_hide))))


class _Node:
    """A partial play with dice left, and those of its steps that go on to play the most."""

    __slots__ = ("children", "partial", "reach", "steps")

    def __init__(
        self, partial: PartialPlay, steps: list[Step], children: "list[_Node]", reach: tuple[int, int]
    ) -> None:
        self.partial = partial
        self.steps = steps
        self.children = children
        """The node after each step. Empty with one die left: most partial plays are finished ones."""
        self.reach = reach
        """The most dice, then the most pips, that can still be played."""


class Turn(_TurnRules):
    """The plays of one roll. Walk from `start` by `edges`; a partial play with no edges is finished."""

    def __init__(self, position: Position, dice: Sequence[int]) -> None:
        super().__init__(position, dice)
        self._finder = StepFinder(self._rules)
        self._nodes: dict[PartialPlay, _Node] = {}
        self._root = self._explore(self.start)

    def plays(self) -> list[Play]:
        """Return one play for each position that the roll can reach, or [] if it cannot be played."""
        return [Play(steps, Position(self._rules, *end)) for end, steps in self._ends.items() if steps]

    @property
    def is_forced(self) -> bool:
        """Return whether there is no choice: every play reaches one position, or nothing can be played."""
        ends = (end for end, _ in self._paths())
        first = next(ends)
        return all(end == first for end in ends)

    def edges(self, partial: PartialPlay) -> dict[Step, PartialPlay]:
        """Return the next steps that are part of some legal play, each with the partial play after it."""
        steps = self._with_winning_steps(self._nodes[partial]).steps if partial.dice else ()
        return {step: self._make(partial, step) for step in steps}

    def graph(self) -> list[tuple[list[Step], list[int]]]:
        """Return each partial play's next steps, and the index of the partial play after each step.

        The start has index 0. The last entry has no steps, and stands for every finished play.
        """
        waiting, indexes = [self._root], {self._root: 0}
        graph: list[tuple[list[Step], list[int]]] = []
        may_win = self.start.mover[OFF] + len(self.start.dice) > CHECKERS
        for node in waiting:
            if may_win:
                node = self._with_winning_steps(node)
            for child in node.children:
                if child not in indexes:
                    indexes[child] = len(waiting)
                    waiting.append(child)
            graph.append((node.steps, [indexes[child] for child in node.children]))
        return [(steps, after or [len(graph)] * len(steps)) for steps, after in graph] + [([], [])]

    def walk(self, steps: Iterable[Step]) -> PartialPlay:
        """Follow steps, in their order, by their sources and dice. Raises `IllegalAction`."""
        partial = self.start
        for given in steps:
            outcome = self.try_step(partial, given.source, given.die)
            if isinstance(outcome, Reason):
                raise IllegalAction(outcome)
            step, partial = outcome
            if step != given:
                raise IllegalAction(Reason.NOTHING_TO_HIT if given.hit > step.hit else Reason.WRONG_DISTANCE)
        return partial

    def finish(self, steps: Sequence[Step]) -> Play:
        """Return the play that these steps make. Raises `IllegalAction` unless it is complete and legal."""
        end = self.walk(steps)
        if self.edges(end):
            raise IllegalAction(Reason.MORE_DICE)
        return Play(tuple(steps), Position(self._rules, end.mover, end.opponent))

    def try_step(self, partial: PartialPlay, source: int, die: int) -> tuple[Step, PartialPlay] | Reason:
        """Return the step and the partial play after it, or why it is part of no legal play."""
        if die not in partial.dice:
            return Reason.WRONG_DISTANCE if partial.dice else Reason.NO_DICE_LEFT
        if not OFF < source <= START:
            return Reason.NO_CHECKER
        step = step_from(self._rules.game, partial.opponent, source, die)
        after = self._after(partial, step)
        if isinstance(after, Reason):
            return after
        if step in self._with_winning_steps(self._nodes[partial]).steps:
            return step, after
        dice_after = self._nodes[after].reach[0] if after.dice else 0
        return Reason.MORE_DICE if dice_after + 1 < self._nodes[partial].reach[0] else Reason.LARGER_DIE

    def _explore(self, partial: PartialPlay) -> _Node:
        steps, children = self._allowed_steps(partial), []
        if not steps:
            most = (0, 0)
        elif len(partial.dice) == 1:
            most = (1, partial.dice[0])
        else:
            reaches = []
            for step in steps:
                after = self._make(partial, step)
                children.append(child := self._nodes.get(after) or self._explore(after))
                reaches.append((child.reach[0] + 1, child.reach[1] + step.die))
            most = max(reaches)
            if min(reaches) < most:
                farthest = [reach == most for reach in reaches]
                steps, children = list(compress(steps, farthest)), list(compress(children, farthest))
        node = self._nodes[partial] = _Node(partial, steps, children, most)
        return node

    def _allowed_steps(self, partial: PartialPlay) -> list[Step]:
        """Return the steps that `_after` accepts."""
        mover, opponent, dice, _, hitters = partial
        steps = self._finder.steps(mover, opponent, dice[0])
        if dice[0] != dice[-1]:
            for die in list(dict.fromkeys(dice))[1:]:
                steps += self._finder.steps(mover, opponent, die)
        if self._rules.game.one_from_head and self._head_is_closed(partial):
            steps = [step for step in steps if step.source != HEAD]
        if hitters is not _NO_HITTERS:
            steps = [step for step in steps if self._make(partial, step).hitters]
        return steps

    def _with_winning_steps(self, node: _Node) -> _Node:
        """Add the steps that win with fewer dice, in a position that a play of all the dice also reaches."""
        partial = node.partial
        if partial.mover[OFF] < CHECKERS - 1 or len(partial.dice) == 1:
            return node
        afters = {
            step: after
            for step in self._allowed_steps(partial)
            for after in [self._make(partial, step)]
            if step in node.steps or (after.mover[OFF] == CHECKERS and after[:2] in self._ends)
        }
        return _Node(partial, list(afters), [self._nodes[after] for after in afters.values()], node.reach)

    @cached_property
    def _ends(self) -> dict[tuple[Counts, Counts], tuple[Step, ...]]:
        ends: dict[tuple[Counts, Counts], tuple[Step, ...]] = {}
        for end, steps in self._paths():
            ends.setdefault(end, steps)
        return ends

    def _paths(self) -> Iterator[tuple[tuple[Counts, Counts], tuple[Step, ...]]]:
        """Yield every position that a play can reach, some more than once, each with steps that reach it."""
        seen: set[_Node] = set()
        # A recursive closure would form a cycle, and keep the graph alive until the next garbage collection.
        waiting: list[tuple[_Node, tuple[Step, ...]]] = [(self._root, ())]
        while waiting:
            node, made = waiting.pop()
            if node in seen:
                continue
            seen.add(node)
            mover, opponent = node.partial[:2]
            if node.children:
                onward = zip(reversed(node.children), reversed(node.steps), strict=True)
                waiting += [(child, (*made, step)) for child, step in onward]
            elif node.steps:
                for step in node.steps:
                    yield apply_step(self._rules.game, mover, opponent, step), (*made, step)
            else:
                yield (mover, opponent), made


def check_play(position: Position, dice: Sequence[int], steps: Sequence[Step]) -> None:
    """Raise as `Turn.finish` does, but accept most plays without finding all the others."""
    if not _TurnRules(position, dice).plays_every_die(steps):
        Turn(position, dice).finish(steps)
