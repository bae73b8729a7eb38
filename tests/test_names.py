import ast
from collections import Counter
from pathlib import Path

import nardi


def test_no_class_name_has_two_meanings():
    trees = [ast.parse(file.read_bytes()) for file in Path(nardi.__file__).parent.rglob("*.py")]
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert names["Match"] == 1
    assert [name for name, count in names.items() if count > 1] == []
