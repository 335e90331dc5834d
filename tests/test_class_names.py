"""Outside the games, a class name means one thing."""

import re
from collections import defaultdict
from pathlib import Path

import fracas

SOURCE = Path(fracas.__file__).parent


def test_no_two_classes_share_a_name():
    files = defaultdict(list)
    for file in sorted(SOURCE.rglob("*.py")):
        if (path := file.relative_to(SOURCE)).parts[0] != "games":
            for name in re.findall(r"^class (\w+)", file.read_text(encoding="utf-8"), re.MULTILINE):
                files[name].append(path.as_posix())
    assert {name: paths for name, paths in files.items() if len(paths) > 1} == {}
