"""`nardi hint`"""

import json
import re
from typing import TYPE_CHECKING, Annotated, Any

import typer

from nardi.cli.shared import AdvisingLevel, Options, Rules, read_options, start_engine
from nardi.engine.levels import DEFAULT_LEVEL
from nardi.rules.errors import InvalidInput, quoted
from nardi.rules.notation import read_dice
from nardi.rules.presets import DEFAULT_GAME, rule_set

if TYPE_CHECKING:
    from nardi.query import Question


def hint(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[POSITION] [DICE]",
            help="Position text, an XGID or a GNU ID (the opening if left out), then dice such as 65.",
            show_default=False,
        ),
    ] = None,
    position: Annotated[str | None, typer.Option(metavar="P", help="The position, given as a flag.")] = None,
    dice: Annotated[str | None, typer.Option(metavar="D", help="The dice, given as a flag.")] = None,
    rules: Rules = DEFAULT_GAME,
    option: Options = None,
    cube: Annotated[int | None, typer.Option(metavar="N", help="The cube's value.")] = None,
    owner: Annotated[
        str | None, typer.Option(metavar="WHO", help="The cube's: centre, mover, opponent.")
    ] = None,
    match: Annotated[int | None, typer.Option(metavar="N", help="The match length; else money play.")] = None,
    score: Annotated[
        str | None, typer.Option(metavar="A-B", help="The match score, the mover first.")
    ] = None,
    crawford: Annotated[bool, typer.Option("--crawford", help="This is the Crawford game.")] = False,
    started: Annotated[str | None, typer.Option(metavar="WHO", help="For the last-roll draw.")] = None,
    level: AdvisingLevel = DEFAULT_LEVEL,
    top: Annotated[int, typer.Option(metavar="N", help="The most plays to list.")] = 5,
    as_json: Annotated[bool, typer.Option("--json", help="Print what `nardi query` would.")] = False,
) -> None:
    """Show the best plays of a roll; with no dice, the cube decision."""
    from nardi.query import answer_question, read_question, read_situation

    position, dice = _position_and_dice(words or [], position, dice)
    stated_match = {"length": match, "score": _read_score(score), "crawford": crawford or None}
    request: dict[str, Any] = {
        "rules": rules,
        "options": read_options(option),
        "position": position,
        "dice": None if dice is None else read_dice(dice, rule_set(rules)),
        "cube": {"value": cube, "owner": owner},
        "match": stated_match,
        "started": started,
    }
    request = {name: value for name, value in request.items() if value is not None}
    situation, roll = read_situation(request)
    if not roll and (reason := situation.raise_refusal()):
        raise InvalidInput(f"give dice for a hint; there is no cube decision, as {reason.text}")
    question = read_question(request | {"ask": "hint" if roll else "cube", "level": level, "top": top})
    start_engine()
    if as_json:
        print(json.dumps(answer_question(question)))
    else:
        _show(question)


def _position_and_dice(
    words: list[str], position: str | None, dice: str | None
) -> tuple[str | None, str | None]:
    """Sort the loose words, so that a position needs no quotes and dice may be `65` or `6 5`."""
    if unknown := [word for word in words if re.fullmatch(r"--?[a-z][-a-z]{0,20}(=.*)?", word)]:
        raise InvalidInput(f"no such option: {unknown[0]}")
    end = len(words)
    while end and re.fullmatch(r"\d[\d ,-]{0,6}", words[end - 1]):
        end -= 1
    if (words[:end] and position is not None) or (words[end:] and dice is not None):
        raise InvalidInput("give the position and the dice once each")
    return " ".join(words[:end]) if end else position, " ".join(words[end:]) or dice


def _read_score(text: str | None) -> list[int] | None:
    if text is None:
        return None
    score = re.fullmatch(r"\s*(\d{1,9})\s*[-:, ]\s*(\d{1,9})\s*", text)
    if score is None:
        raise InvalidInput(f"write the score as 3-2, the mover first, not {quoted(text)}")
    return [int(score[1]), int(score[2])]


def _show(question: "Question") -> None:
    from nardi.cli import display
    from nardi.engine import advice

    console, situation = display.console(), question.situation
    console.print(display.board(situation.position, ("Mover", "Opponent")))
    if question.dice:
        console.print(display.plays(advice.hint(situation, question.dice, question.level, question.top)))
    else:
        console.print(display.cube(advice.cube_advice(situation, question.level)))
