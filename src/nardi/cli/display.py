"""Draws boards and advice for a terminal. The two sides can be told apart without colour."""

from collections.abc import Sequence
from typing import Any

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from nardi.cli.safe_text import escaped
from nardi.coach.verdicts import Finding
from nardi.engine.answers import SOLVED_DEPTH, Candidate, CubeAdvice, CubeRollout, PlaysRollout, Probabilities
from nardi.rules.position import Position, pips
from nardi.rules.ruleset import BAR, OFF, START, Counts, RuleSet
from nardi.rules.sides import Side
from nardi.rules.situation import Situation

_ROLLS_SHOWN = 3
_STACK_HEIGHT = 5
_FRAME = "#d9b98a on #4a2c17"
_FIELD = "#8a6a48 on #6b4423"
_POINTS = ("#c9a26b on #9a6b3a", "#b0603f on #7a2e1d")
_CHECKERS = {Side.WHITE: ("O", "bold #1c120a on #fff4dc"), Side.BLACK: ("X", "bold #fff4dc on #140d08")}
_CUBE_PLACES = {"centre": "in the centre", "mover": "the mover's", "opponent": "the opponent's"}
_TOP, _BOTTOM = range(13, 25), range(12, 0, -1)


class _PlainConsole(Console):
    def render_str(self, text: str, **settings: Any) -> Text:
        return super().render_str(escaped(text), **settings)


def console(*, stderr: bool = False) -> Console:
    """Return a console that shows text as it is: no markup, no emoji codes and no control characters."""
    return _PlainConsole(stderr=stderr, highlight=False, markup=False, emoji=False)


def board(position: Position, names: tuple[str, str], mover: Side = Side.WHITE) -> Text:
    """Draw the board in the mover's numbering, with the mover's home at the bottom right."""
    marks = _CHECKERS[mover], _CHECKERS[mover.other]
    levels = range(_STACK_HEIGHT)
    lines = [
        _side_line(names[1], position.opponent, marks[1]),
        _line([Text(f"{point:^3}", _FRAME) for point in _TOP]),
        *(_line([_cell(position, point, level, marks) for point in _TOP]) for level in levels),
        _line([Text("   ", _FIELD)] * len(_TOP)),
        *(_line([_cell(position, point, level, marks) for point in _BOTTOM]) for level in reversed(levels)),
        _line([Text(f"{point:^3}", _FRAME) for point in _BOTTOM]),
        _side_line(names[0], position.mover, marks[0]),
    ]
    return Text("\n", no_wrap=True).join(lines)


def _line(cells: list[Text]) -> Text:
    edge, gap = Text(" ", _FRAME), Text(" ", _FIELD)
    spaced = [part for cell in cells for part in (gap, cell)]
    return Text.assemble(edge, *spaced[:12], gap, Text(" | ", _FRAME), *spaced[12:], gap, edge)


def _cell(position: Position, point: int, level: int, marks: Sequence[tuple[str, str]]) -> Text:
    counts = position.mover[point], position.opponent[position.rules.game.facing(point)]
    for count, (letter, style) in zip(counts, marks, strict=True):
        if count > level:
            shown = count if count > _STACK_HEIGHT and level == _STACK_HEIGHT - 1 else letter
            return Text(f"{shown:^3}", style)
    return Text(" . ", _POINTS[point % 2])


def _side_line(name: str, side: Counts, mark: tuple[str, str]) -> Text:
    places = (("to enter", START), ("on the bar", BAR), ("off", OFF))
    facts = [f"{pips(side)} pips", *(f"{side[place]} {words}" for words, place in places if side[place])]
    return Text.assemble((f" {mark[0]} ", mark[1]), (f" {name}", "bold"), f"  {', '.join(facts)}")


def has_cube(rules: RuleSet) -> bool:
    """Return whether these rules allow any raise. Without one, the Crawford game is like any other."""
    return rules.cube != "off" and rules.cube_limit != 1


def stakes(situation: Situation) -> str:
    """Describe the score and cube that the advice assumes, so that a forgotten flag is noticed."""
    facts = ["Money play"]
    if situation.length:
        facts = [f"Match to {situation.length}, at {'-'.join(map(str, situation.score))}"]
    if situation.crawford and has_cube(situation.rules):
        facts.append("the Crawford game")
    elif situation.rules.cube != "off":
        facts.append(f"the cube is at {situation.stake}, {_CUBE_PLACES[situation.owner]}")
        if situation.rules.cube_limit:
            facts.append(f"its limit is {situation.rules.cube_limit}")
    if situation.rules.last_roll_draw:
        facts.append("a draw is not counted among the wins")
    return "; ".join(facts) + "."


def plays(candidates: Sequence[Candidate]) -> RenderableType:
    if not candidates:
        return "Nothing can be played."
    koks = candidates[0].play.position.rules.koks
    table = _play_table("Depth", koks=koks)
    for candidate in candidates:
        loss = candidates[0].equity - candidate.equity
        best = candidate is candidates[0]
        table.add_row(
            str(candidate.play),
            f"{candidate.equity:+.3f}",
            "" if best else f"{loss:.3f}",
            *_percentages(candidate.probabilities, koks),
            "end" if candidate.depth == SOLVED_DEPTH else str(candidate.depth),
            style="bold" if best else None,
        )
    return table


def reasons(findings: Sequence[Finding], language: str = "en") -> str:
    """Return a line for each reason, and under it the costliest of its rolls with their best plays."""
    lines = []
    for finding in findings:
        lines.append(f"    {finding.text(language)}")
        if finding.rolls:
            shown = [roll.text(language) for roll in finding.rolls[:_ROLLS_SHOWN]]
            # With their replies, several rolls do not fit on a line.
            lines += [f"        {row}" for row in (shown if finding.rolls[0].reply else [";  ".join(shown)])]
    return "\n".join(lines)


def rollout(result: PlaysRollout | CubeRollout) -> RenderableType:
    if isinstance(result, CubeRollout):
        if result.advice and result.double_take:
            return cube(
                result.advice,
                (f" ± {result.no_double.interval:.3f}", f" ± {result.double_take.interval:.3f}"),
            )
        return f"\nThe side on roll wins {result.probabilities.win:.1%}. Its equity is {result.no_double}."
    # The intervals leave no room for koks in 80 columns.
    table = _play_table(koks=False)
    for each in result.plays:
        best = each is result.plays[0]
        loss = "" if best else str(each.loss).removeprefix("+")
        table.add_row(
            str(each.play),
            str(each.equity),
            loss,
            *_percentages(each.probabilities, koks=False),
            style="bold" if best else None,
        )
    return table


def _play_table(*more_headings: str, koks: bool) -> Table:
    table = Table("Play", box=box.SIMPLE_HEAD, pad_edge=False)
    sizes = ("Mars (koks)", "Lose mars (koks)") if koks else ("Mars", "Lose mars")
    for heading in ("Equity", "Loss", "Win", *sizes, *more_headings):
        table.add_column(heading, justify="right")
    return table


def _percentages(chances: Probabilities, koks: bool) -> list[str]:
    sizes = (chances.win_mars, chances.win_koks), (chances.lose_mars, chances.lose_koks)
    return [f"{chances.win:.1%}", *(f"{mars:.1%}" + f" ({of_it:.1%})" * koks for mars, of_it in sizes)]


def cube(advice: CubeAdvice, intervals: tuple[str, str] = ("", "")) -> RenderableType:
    answer = "beaver" if advice.beaver else "take" if advice.take else "pass"
    verdict = f"Raise, {answer}." if advice.double else f"No raise; if raised, {answer}."
    return (
        f"\n{verdict} The side on roll wins {advice.probabilities.win:.1%}.\n"
        f"  No raise       {advice.no_double:+.3f}{intervals[0]}\n"
        f"  Raise, taken   {advice.double_take:+.3f}{intervals[1]}\n"
        f"  Raise, passed  {advice.double_pass:+.3f}"
    )
