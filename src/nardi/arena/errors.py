"""Refusals that come from the server rather than from the rules."""

from enum import StrEnum

from nardi.rules.errors import NardiError


class Trouble(StrEnum):
    """The value is a code for interfaces to translate, as with the rules' `Reason`."""

    INVALID = "invalid"
    NOT_FOUND = "not_found"
    STALE = "stale"
    NOT_YOUR_SEAT = "not_your_seat"
    NOT_A_RACE = "not_a_race"
    NO_HINT = "no_hint"
    ENGINE_COMPILING = "engine_compiling"
    ENGINE_BUSY = "engine_busy"
    ENGINE_FAILED = "engine_failed"
    STORE_FAILED = "store_failed"
    WRONG_ORIGIN = "wrong_origin"
    TOO_LARGE = "too_large"
    TOO_FAST = "too_fast"


_TEXTS = {
    Trouble.INVALID: "the request cannot be understood",
    Trouble.NOT_FOUND: "there is no such match among your games",
    Trouble.STALE: "the match has moved on",
    Trouble.NOT_YOUR_SEAT: "you do not play that side",
    Trouble.NOT_A_RACE: "only a pure race can be played out for you",
    Trouble.NO_HINT: "there is no decision of yours to give a hint for",
    Trouble.ENGINE_COMPILING: "the engine is still compiling; try again shortly",
    Trouble.ENGINE_BUSY: "the engine has too much work waiting; try again shortly",
    Trouble.ENGINE_FAILED: "the engine failed; the server's log says why",
    Trouble.STORE_FAILED: "the database cannot be used, so nothing was changed; the server's log says why",
    Trouble.WRONG_ORIGIN: "requests from other sites are refused",
    Trouble.TOO_LARGE: "the request is too large",
    Trouble.TOO_FAST: "too many requests; slow down",
}


class Refused(NardiError):
    def __init__(self, trouble: Trouble, text: str = "") -> None:
        super().__init__(text or _TEXTS[trouble])
        self.trouble = trouble
