"""Dice that can be checked. docs/server.md states the algorithm for those who check it elsewhere."""

import hashlib
import hmac
import itertools
import secrets
from collections.abc import Iterator
from dataclasses import dataclass

from nardi.rules.errors import NardiError
from nardi.rules.ruleset import Dice

# The largest multiple of 6 that a byte can reach. Keeping the bytes above it would favour 1 to 4.
_FAIR_BYTES = 252


class DiceMismatch(NardiError):
    """A proof that does not hold."""


@dataclass(frozen=True)
class HashChain:
    """One game's rolls so far: how many, and the running hash of the values given for them."""

    rolls: int = 0
    digest: bytes = b""

    def adding(self, value: str) -> "HashChain":
        return HashChain(self.rolls + 1, hashlib.sha256(self.digest + value.encode()).digest())


@dataclass(frozen=True)
class RecordedRoll:
    value: str
    dice: Dice


@dataclass(frozen=True)
class PlayerNotes:
    """What a player can write down as a game goes. Rolls that were taken back count too."""

    match: str
    game: int
    commitment: str
    rolls: tuple[RecordedRoll, ...]


@dataclass(frozen=True)
class ReplacedSeed:
    """A seed that a game had until its site was restored from a backup."""

    commitment: str
    seed: str
    last_roll: int
    """How many rolls the game had had when the seed was replaced."""


@dataclass(frozen=True)
class Proof(PlayerNotes):
    """The server's account of a finished game."""

    seed: str
    replaced: tuple[ReplacedSeed, ...] = ()
    """The oldest first."""


def new_seed() -> bytes:
    return secrets.token_bytes(32)


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def throw(seed: bytes, match: str, game: int, chain: HashChain, count: int) -> Dice:
    """Return the dice of the chain's latest roll."""

    def stream() -> Iterator[int]:
        for block in itertools.count():
            message = f"nardi-dice-1:{match}:{game}:{chain.rolls}:{chain.digest.hex()}:{block}"
            yield from hmac.digest(seed, message.encode(), "sha256")

    return tuple(itertools.islice((byte % 6 + 1 for byte in stream() if byte < _FAIR_BYTES), count))


def verify(proof: Proof, notes: PlayerNotes) -> None:
    """Raise `DiceMismatch` unless the proof explains the game that a player saw.

    The notes must be the player's own: a server can make a false proof agree with itself.
    """
    if (proof.match, proof.game) != (notes.match, notes.game):
        raise DiceMismatch("the proof is for another game")
    used = (*proof.replaced, ReplacedSeed(proof.commitment, proof.seed, len(proof.rolls)))
    try:
        seeds = [(each.last_roll, bytes.fromhex(each.seed)) for each in used]
    except ValueError as error:
        raise DiceMismatch("the seed is not hexadecimal") from error
    hashes = [commitment(seed) for _, seed in seeds]
    if hashes != [each.commitment for each in used] or notes.commitment not in hashes:
        raise DiceMismatch("the seed is not the one whose hash was published")
    chain = HashChain()
    for roll, seen in itertools.zip_longest(proof.rolls, notes.rolls):
        if roll != seen:
            raise DiceMismatch(f"roll {chain.rolls + 1} of the proof is not the one that was played")
        chain = chain.adding(roll.value)
        seed = next(seed for last_roll, seed in seeds if chain.rolls <= last_roll)
        if roll.dice != throw(seed, proof.match, proof.game, chain, len(roll.dice)):
            raise DiceMismatch(f"roll {chain.rolls} does not follow from the seed")
