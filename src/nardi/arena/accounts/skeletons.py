"""Skeletons of names: names that look alike have the same one (Unicode Technical Standard 39, section 4)."""

import re
import unicodedata

from confusable_homoglyphs.confusables import confusables_data

from nardi.arena.accounts.names import account_key, clean_line

# The marks that Unicode calls default ignorable: they are drawn as nothing.
_IGNORABLE = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0000-\U000e0fff]")


def _prototypes() -> dict[int, str]:
    """Return the text that Unicode puts in place of each confusable character.

    The library lists each pair both ways round, with direction marks. A prototype is the one with more
    look-alikes; of two that have only each other, either will do, so it is the longer or else the lower.
    """
    prototypes = {}
    for listed, (first, *others) in confusables_data.items():
        source, target = listed.strip("\u200e"), first["c"].strip("\u200e")
        shared = len(confusables_data[first["c"]]) > 1
        if len(source) == 1 and not others and (shared or len(target) > 1 or target < source):
            prototypes[ord(source)] = target
    return prototypes


_PROTOTYPES = _prototypes()


def skeleton(name: str) -> str:
    """Return a key that is the same for names that look alike, whatever their scripts."""
    # Before folding case as well as after: a Cyrillic capital may look Latin where its small letter does not.
    return _with_prototypes(account_key(_with_prototypes(_IGNORABLE.sub("", clean_line(name)))))


def _with_prototypes(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_PROTOTYPES))
