"""Measures how often a player's name survives the guess of a file's encoding.

Run as `python -m benchmarks.text_encodings`. Each name is tried in a file of three rows and in a whole match.
"""

from nardi import Record, read_record, write_record
from tests.formats.matches import random_match
from tests.formats.samples import ILLEGAL

RUSSIAN = "Иван,Ирина,Ян,Ия,Олег,Дмитрий,Наталья,Саша,ПЕТРОВ,вася,Юля,Артём,Лев,Анна,Михаил,Сергей Петров"
WESTERN = "Jörg,François,José,Søren,Núñez,Zoë,Müller,André,Åke,João"
CENTRAL = "Łukasz,Paweł,Jiří,Tomáš,Győző,Michał"
ANY = ",".join((RUSSIAN, WESTERN, CENTRAL, "ნინო,ია,გიორგი,დათო,ლევან ბერიძე"))
NAMES = {
    **dict.fromkeys(("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"), ANY),
    "cp1251": RUSSIAN,
    "cp1252": WESTERN,
    "cp1250": CENTRAL,
}


def main() -> None:
    match = write_record(Record.of(random_match(length=5), "Left", "Right"), "mat").decode()
    for encoding, names in NAMES.items():
        right = [
            read_record(text.replace("Left", name).encode(encoding)).names.white == name
            for name in names.split(",")
            for text in (ILLEGAL, match)
        ]
        print(f"{encoding:10} {sum(right)} of {len(right)}")


if __name__ == "__main__":
    main()
