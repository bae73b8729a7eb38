"""Passphrases that the site makes, for where a password of the player's own choice could be overheard."""

import re
import secrets

# Letters that are hard to misread, in syllables that Georgian, Russian and English speakers all can say.
_CONSONANTS, _VOWELS = "bdfgkmnprstvz", "aeiou"
_WORDS, _SYLLABLES = 3, 3
_WORD = re.compile(f"(?:[{_CONSONANTS}][{_VOWELS}]){{{_SYLLABLES}}}")


def new_passphrase() -> str:
    """Return 54 random bits as three words, such as `bakomi-tuzera-nodifu`."""
    return "-".join(
        "".join(secrets.choice(_CONSONANTS) + secrets.choice(_VOWELS) for _ in range(_SYLLABLES))
        for _ in range(_WORDS)
    )


def is_passphrase(text: str) -> bool:
    """Return whether the text has the form that `new_passphrase` gives, which nobody would choose."""
    words = text.split("-")
    return len(words) == _WORDS and all(map(_WORD.fullmatch, words))
