"""Solved exercises are kept with the rest of a player's data."""

import json
import re

from nardi.learn.lessons import courses

LESSON = courses()[0].lessons[0]
FIRST, SECOND = (exercise.name for exercise in LESSON.exercises[:2])


def shown_to(reader):
    page = reader.http.get(f"{reader.url}/learn").text
    solved = json.loads(re.search('id="data">(.*?)</script>', page)[1])["solved"]
    return {lesson: set(names) for lesson, names in solved.items()}


def test_only_real_exercises_are_kept_each_once_and_for_its_own_player(arrive):
    reader = arrive()
    for _ in range(2):
        reader.post("/me/lessons", solved={LESSON.name: [FIRST, FIRST, "x" * 99], "no such": [FIRST]})
    assert (shown_to(reader), shown_to(arrive())) == ({LESSON.name: {FIRST}}, {})
    assert [row["exercise"] for row in reader.get("/me/export")["solved_exercises"]] == [FIRST]
