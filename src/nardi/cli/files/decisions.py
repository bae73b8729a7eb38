"""Describes reviewed decisions as plain data, for `nardi analyse --json` and `--csv`."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from nardi.coach.review import Review, ReviewedMove
from nardi.formats.spreadsheet import escape_formula
from nardi.rules.sides import Side

DECIMALS = 4
COLUMNS = (
    *("file", "game", "move", "player", "name", "rules", "ask", "position", "xgid", "dice"),
    *("cube", "owner", "length", "score", "opponent_score", "crawford"),
    *("made", "best", "equity", "loss", "size", "counted", "luck"),
    *("win", "win_mars", "win_koks", "lose_mars", "lose_koks", "reasons"),
)


def decision_fields(move: ReviewedMove, language: str) -> dict[str, Any]:
    """Return a decision as JSON. `position`, `dice`, `cube` and `match` are as in `nardi query`."""
    verdict, situation = move.verdict, move.verdict.decision.situation
    match = {"length": situation.length, "score": situation.score, "crawford": situation.crawford}
    return {
        "game": move.game,
        "move": move.move,
        "player": list(Side).index(move.side),
        "ask": verdict.decision.ask,
        "position": str(situation.position),
        "xgid": move.xgid,
        "dice": verdict.decision.dice,
        "cube": {"value": situation.stake, "owner": situation.owner},
        "match": match if situation.length else None,
        "made": verdict.made and str(verdict.made.action),
        "best": str(verdict.best.action),
        "loss": round(verdict.loss, DECIMALS),
        "size": verdict.size,
        "reasons": move.reasons(language),
    }


def decisions_csv(reviews: Iterable[tuple[Path, Review]], language: str) -> bytes:
    """Return a row for every decision. The byte order mark makes Excel read it as UTF-8."""
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, extrasaction="ignore")
    writer.writeheader()
    for path, review in reviews:
        for move in review.moves:
            row = _row(move, language) | {"file": str(path), "name": review.record.names[move.side]}
            writer.writerow({column: _as_text(value) for column, value in row.items()})
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _row(move: ReviewedMove, language: str) -> dict[str, Any]:
    verdict, situation = move.verdict, move.verdict.decision.situation
    fields, choice = decision_fields(move, language), verdict.made or verdict.best
    chances = {name: getattr(choice.probabilities, name) for name in choice.probabilities.__match_args__}
    figures = chances | {"equity": choice.equity, "luck": move.luck}
    score = situation.score if situation.length else (None, None)
    return (
        fields
        | {name: round(value, DECIMALS) for name, value in figures.items()}
        | {
            "rules": situation.rules.game.name,
            # With a hyphen, a spreadsheet would read the dice as a date.
            "dice": "".join(map(str, sorted(verdict.decision.dice, reverse=True))),
            "cube": situation.stake,
            "owner": situation.owner,
            "length": situation.length,
            "score": score[0],
            "opponent_score": score[1],
            "crawford": int(situation.crawford),
            "counted": int(verdict.counted),
            "reasons": " ".join(fields["reasons"]),
        }
    )


def _as_text(value: object) -> object:
    return escape_formula(value) if isinstance(value, str) else value
