"""`nardi rollout`"""

import json
from dataclasses import asdict
from typing import Annotated, Any

import typer

from nardi.cli import decision_flags
from nardi.cli.shared import AsJson, Options, Rules, Seed, ThreadsOption, start_engine
from nardi.engine.answers import CubeRollout, PlaysRollout
from nardi.rules.errors import IllegalAction, InvalidInput, quoted, whole_number
from nardi.rules.notation import read_play
from nardi.rules.play import Play
from nardi.rules.presets import DEFAULT_GAME
from nardi.rules.turn import Turn


def rollout(
    words: decision_flags.Words = None,
    position: decision_flags.PositionFlag = None,
    dice: decision_flags.DiceFlag = None,
    rules: Rules = DEFAULT_GAME,
    option: Options = None,
    cube: decision_flags.Cube = None,
    owner: decision_flags.Owner = None,
    match: decision_flags.Length = None,
    score: decision_flags.Score = None,
    crawford: decision_flags.Crawford = False,
    started: decision_flags.Started = None,
    play: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="A play to roll out; may be repeated.")
    ] = None,
    top: Annotated[int, typer.Option(metavar="N", help="Without --play, roll out the best N.")] = 3,
    trials: Annotated[int, typer.Option(metavar="N", help="Games for each play or cube action.")] = 1296,
    truncate: Annotated[
        int | None, typer.Option(metavar="N", help="Stop each game after N turns.", show_default="in full")
    ] = None,
    seed: Seed = 0,
    threads: ThreadsOption = None,
    as_json: AsJson = False,
) -> None:
    """Play a decision out many times.

    With dice, it rolls out the best plays. Without dice, it rolls out the position and its cube decision.
    Ctrl-C prints the result so far.
    """
    from nardi.query import read_situation

    request = decision_flags.build_query(
        words, position, dice, rules, option, cube, owner, match, score, crawford, started
    )
    situation, roll = read_situation(request)
    whole_number("--top", top, 1, 100)
    if play and not roll:
        raise InvalidInput("--play needs dice")
    chosen = list(dict.fromkeys(_named_play(Turn(situation.position, roll), text) for text in play or ()))

    from nardi.cli import display
    from nardi.cli.progress import run_with_progress
    from nardi.engine import advice
    from nardi.engine.rollout import RolloutSettings, roll_out_plays, roll_out_position

    settings = RolloutSettings(trials, truncate, seed, threads)
    start_engine()

    def report(result: PlaysRollout | CubeRollout) -> None:
        if as_json:
            print(json.dumps(_fields(result)))
            return
        console = display.console()
        console.print(display.board(situation.position, ("Mover", "Opponent")))
        console.print(display.stakes(situation))
        console.print(display.rollout(result))
        length = f"of {truncate} turns" if truncate else "in full"
        console.print(f"{result.trials:,} trials {length}, seed {seed}; ± is a 95% interval.")

    if roll:
        chosen = chosen or [candidate.play for candidate in advice.hint(situation, roll, top=top)]
        run_with_progress(
            roll_out_plays(situation, chosen, settings), trials, lambda now: (now.trials, "trials"), report
        )
    else:
        run_with_progress(
            roll_out_position(situation, settings), trials, lambda now: (now.trials, "trials"), report
        )


def _named_play(turn: Turn, text: str) -> Play:
    try:
        return read_play(turn, text)
    except IllegalAction as refusal:
        raise InvalidInput(f"--play {quoted(text)}: {refusal}") from None


def _fields(result: PlaysRollout | CubeRollout) -> dict[str, Any]:
    """Return the result as JSON values, with the field names of `nardi query`."""
    if isinstance(result, PlaysRollout):
        plays = [
            {
                "play": str(each.play),
                "position": str(each.play.position),
                "equity": each.equity.mean,
                "interval": each.equity.interval,
                "loss": each.loss.mean,
                "loss_interval": each.loss.interval,
                "probabilities": asdict(each.probabilities),
            }
            for each in result.plays
        ]
        return {"trials": result.trials, "plays": plays}
    fields = {
        "trials": result.trials,
        "no_double": result.no_double.mean,
        "no_double_interval": result.no_double.interval,
        "probabilities": asdict(result.probabilities),
    }
    if result.advice and result.double_take:
        fields |= asdict(result.advice) | {"double_take_interval": result.double_take.interval}
    return fields
