"""Writes the entries of an export as CSV, a row for each."""

import csv
import io
from collections.abc import Iterable, Mapping

from nardi.arena.notebook.diagrams import xgid_of
from nardi.arena.notebook.entries import ExportEntry
from nardi.arena.notebook.grading import choice_made, name_of
from nardi.arena.reviews.restore import decision_at, restore_verdict
from nardi.arena.reviews.stored import StoredVerdict
from nardi.coach.kinds import kind_of
from nardi.formats.spreadsheet import escape_formula
from nardi.rules.presets import changed_options
from nardi.rules.ruleset import format_option

_COLUMNS = (
    *("date", "player", "opponent", "game", "move", "rules", "options", "position", "xgid", "ask", "kind"),
    *("dice", "cube", "cube_owner", "match_length", "score_on_roll", "score_other", "crawford"),
    *("made", "best", "equity", "loss", "size", "level", "trials", "reasons", "note", "tags"),
)
# Without a byte order mark, Excel misreads every script but the Latin.
HEADER = f"{','.join(_COLUMNS)}\r\n".encode("utf-8-sig")


def csv_rows(entries: Iterable[ExportEntry], language: str) -> bytes:
    sheet = io.StringIO()
    rows = csv.DictWriter(sheet, _COLUMNS, quoting=csv.QUOTE_NONNUMERIC)
    for entry in entries:
        judged = _judgement(entry.verdict, language) if entry.verdict else {}
        cells = {**_facts(entry), **judged}.items()
        rows.writerow({name: escape_formula(cell) if isinstance(cell, str) else cell for name, cell in cells})
    return sheet.getvalue().encode()


def _facts(entry: ExportEntry) -> Mapping[str, object]:
    spot, decision = entry.spot, decision_at(entry.spot)
    situation = decision.situation
    return {
        "date": entry.when and entry.when.date().isoformat(),
        "player": entry.player,
        "opponent": entry.opponent,
        "game": entry.game,
        "move": entry.move,
        "rules": spot.rules.game,
        "options": " ".join(format_option(*each) for each in changed_options(situation.rules).items()),
        "position": str(situation.position),
        "xgid": xgid_of(spot),
        "ask": spot.ask,
        "kind": spot.ask and kind_of(decision),
        # Not 5-2, which a spreadsheet would take for a date.
        "dice": "".join(map(str, spot.dice)),
        "cube": situation.stake,
        "cube_owner": situation.owner,
        "match_length": situation.length or 0,
        "score_on_roll": situation.score[0],
        "score_other": situation.score[1],
        "crawford": int(situation.crawford),
        "trials": entry.trials,
        "note": entry.note,
        "tags": ", ".join(entry.tags),
    }


def _judgement(verdict: StoredVerdict, language: str) -> Mapping[str, object]:
    best, made = verdict.choices[0], choice_made(verdict)
    findings = restore_verdict(verdict).findings if verdict.reasons else ()
    return {
        "made": made and name_of(made),
        "best": name_of(best),
        "equity": round(best.equity, 4),
        "loss": made and round(verdict.loss, 4),
        "size": verdict.size,
        "level": verdict.level,
        "reasons": " ".join(finding.text(language) for finding in findings),
    }
