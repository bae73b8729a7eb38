"""Every refusal that the server can send has a text in each language, and brings the values that fill it."""

import ast
from pathlib import Path

import nardi
from nardi.arena.errors import ErrorCode
from nardi.language import LANGUAGES, catalogue
from nardi.rules.errors import Flaw
from tests.language.test_catalogues import forms, placeholders

CODES = {"ErrorCode": ("error", ErrorCode), "Flaw": ("flaw", Flaw)}


def refusals():
    """Yield the place, the text's key and the names of the values of each call that is given a code."""
    for path in Path(nardi.__file__).parent.rglob("*.py"):
        for call in (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)):
            for argument in call.args:
                match argument:
                    case ast.Attribute(value=ast.Name(id=kind), attr=name) if kind in CODES:
                        prefix, codes = CODES[kind]
                        values = {keyword.arg for keyword in call.keywords}
                        yield f"{path.name}:{call.lineno}", f"{prefix}.{codes[name]}", values


def test_every_refusal_fills_its_text_in_every_language():
    found = list(refusals())
    assert {"error.name_entered", "flaw.bad_line"} <= {key for _, key, _ in found}
    unfilled = {
        f"{place} {key} lacks {name}"
        for texts in map(catalogue, LANGUAGES)
        for place, key, values in found
        for text in forms(texts[key])
        for name in placeholders(text) - values
    }
    assert unfilled == set()
