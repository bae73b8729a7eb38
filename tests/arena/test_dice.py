import hashlib
import hmac
from collections import Counter
from dataclasses import replace

import pytest

from nardi.arena.matches import dice
from nardi.arena.matches.dice import DiceMismatch, HashChain, PlayerNotes, Proof, RecordedRoll

SEED = bytes(range(32))
MATCH = "0123456789abcdef"


def honest(values, seed=SEED, match=MATCH):
    chain, rolls = HashChain(), []
    for value in values:
        chain = chain.adding(value)
        rolls.append(RecordedRoll(value, dice.throw(seed, match, 1, chain, 2)))
    return Proof(match, 1, dice.commitment(seed), tuple(rolls), seed.hex())


VALUES = [f"{number:032x}" for number in range(1, 31)]
PROOF = honest(VALUES)
NOTES = PlayerNotes(MATCH, 1, PROOF.commitment, PROOF.rolls)


def test_the_dice_follow_the_documented_algorithm():
    assert PROOF.commitment == hashlib.sha256(SEED).hexdigest()
    running = b""
    for number, roll in enumerate(PROOF.rolls, 1):
        running = hashlib.sha256(running + roll.value.encode()).digest()
        block = hmac.digest(SEED, f"nardi-dice-1:{MATCH}:1:{number}:{running.hex()}:0".encode(), "sha256")
        assert list(roll.dice) == [byte % 6 + 1 for byte in block if byte < 252][:2]


def test_every_byte_that_is_kept_makes_all_faces_equally_likely(monkeypatch):
    monkeypatch.setattr(hmac, "digest", lambda *_: bytes(reversed(range(256))))
    assert Counter(dice.throw(SEED, MATCH, 1, HashChain(), 252 * 4)) == dict.fromkeys(range(1, 7), 42 * 4)


def test_all_36_rolls_come_about_equally_often():
    counts = Counter(roll.dice for roll in honest(["0" * 32] * 36_000).rolls)
    assert len(counts) == 36
    # Chi-squared with 35 degrees of freedom passes 66.6 once in a thousand.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 66.6


def test_an_honest_proof_holds():
    assert dice.verify(PROOF, NOTES) is None


@pytest.mark.parametrize(
    ("forged", "complaint"),
    [
        (replace(PROOF, seed="00" * 32), "seed is not the one"),
        (replace(PROOF, seed="xyz"), "not hexadecimal"),
        (honest(VALUES, seed=b"another seed"), "seed is not the one"),
        (honest(VALUES, match="another match"), "another game"),
        (replace(PROOF, game=2), "another game"),
        (honest([*VALUES[:4], "f" * 32, *VALUES[5:]]), "roll 5 of the proof"),
        (honest(VALUES[:-1]), "roll 30 of the proof"),
        (honest([*VALUES, "f" * 32]), "roll 31 of the proof"),
    ],
)
def test_a_forged_proof_is_caught(forged, complaint):
    with pytest.raises(DiceMismatch, match=complaint):
        dice.verify(forged, NOTES)


def test_a_roll_that_the_server_chose_is_caught():
    rolls = list(PROOF.rolls)
    first, second = rolls[9].dice
    rolls[9] = RecordedRoll(rolls[9].value, (first % 6 + 1, second))
    with pytest.raises(DiceMismatch, match="roll 10 does not follow"):
        dice.verify(replace(PROOF, rolls=tuple(rolls)), replace(NOTES, rolls=tuple(rolls)))
