"""Writes the entries of an export as an Anki deck. It needs the extra `anki`."""

import hashlib
import tempfile
from collections.abc import Iterable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import escape

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.notebook import diagrams
from nardi.arena.notebook.entries import ExportEntry
from nardi.arena.notebook.grading import choice_made
from nardi.arena.reviews.restore import restore_verdict, steps_of
from nardi.arena.reviews.stored import StoredVerdict
from nardi.coach.report import choice_name
from nardi.language import translate

# Anki knows a note type by its id, so a change to the fields needs a new one.
_MODEL_ID = 1_741_308_526
_FIELDS = ("Position", "Diagram", "Solution", "Analysis", "Note")
_TEMPLATE = {
    "name": "Decision",
    "qfmt": "{{Diagram}}",
    "afmt": '{{Solution}}<div id="answer">{{Analysis}}</div><p class="note">{{Note}}</p>'
    '<p class="faint">{{Position}}</p>',
}
_STYLE = """.card { font: 17px/1.4 sans-serif; text-align: center; }
img { max-width: 100%; max-height: 70vh; }
table { margin: 8px auto; font-variant-numeric: tabular-nums; }
td { padding: 2px 10px; text-align: right; }
td:first-child { text-align: left; }
.best { font-weight: bold; }
.note { font-style: italic; }
.faint { font-size: 13px; opacity: 0.7; overflow-wrap: anywhere; }"""
_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
)


def require_genanki() -> None:
    if find_spec("genanki") is None:
        raise Refused(ErrorCode.ANKI_MISSING)


def write_deck(entries: Iterable[ExportEntry], title: str, language: str) -> bytes:
    """Return an .apkg file with a card for each distinct decision. Call it only in a subprocess.

    A card's id follows from its position, so importing a later export updates it and keeps its schedule.
    """
    import genanki

    model = genanki.Model(_MODEL_ID, "nardi", [{"name": name} for name in _FIELDS], [_TEMPLATE], _STYLE)
    name = f"nardi::{title}"
    deck = genanki.Deck(int(_digest(name)[:8], 16) + 2, name)
    with tempfile.TemporaryDirectory() as temporary:
        folder, known = Path(temporary), set[str]()
        for entry in entries:
            if entry.verdict and len(entry.verdict.choices) > 1 and entry.key not in known:
                known.add(entry.key)
                fields = _fields(entry, entry.verdict, language, folder)
                tags = ["_".join(tag.split()) for tag in entry.tags]
                guid = genanki.guid_for("nardi", entry.key)
                deck.add_note(genanki.Note(model, fields, tags=tags, guid=guid, due=len(known)))
        package = genanki.Package(deck, sorted(map(str, folder.iterdir())))
        # genanki leaves its own temporary file behind, with the player's notes in it.
        usual, tempfile.tempdir = tempfile.tempdir, temporary
        try:
            package.write_to_file(folder / "deck.apkg")
        finally:
            tempfile.tempdir = usual
        return (folder / "deck.apkg").read_bytes()


def _fields(entry: ExportEntry, verdict: StoredVerdict, language: str, folder: Path) -> list[str]:
    def image(drawing: str) -> str:
        # Named by its content, for Anki keeps the media of all decks in one folder.
        name = f"nardi-{_digest(drawing)}.svg"
        (folder / name).write_text(drawing, "utf-8")
        return f'<img src="{name}">'

    spot, best, made, restored = (
        verdict.spot,
        verdict.choices[0],
        choice_made(verdict),
        restore_verdict(verdict),
    )
    mistaken = steps_of(made.steps) if made and verdict.size else ()
    values: dict[str, Any] = {
        "t": partial(translate, language),
        "verdict": verdict,
        "best": best,
        "choices": zip(
            (choice_name(language, each) for each in restored.choices), verdict.choices, strict=True
        ),
        "reasons": [finding.text(language) for finding in restored.findings],
        "trials": entry.trials,
    }
    return [
        str(escape(diagrams.xgid_of(spot) or spot.query["position"])),
        image(diagrams.as_svg(spot, language)),
        image(diagrams.as_svg(spot, language, steps_of(best.steps), mistaken)),
        _templates.get_template("card.html").render(values),
        # Anki takes [sound:...] and [latex] in a field for commands.
        str(escape(entry.note)).replace("[", "&#91;").replace("\n", "<br>"),
    ]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:20]
