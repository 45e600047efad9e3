"""Runs the executable cases in tests/cases.

`## title` starts a case, after the lines above the first title. Under a command, `#= JSON` is what
its result must contain, and `#! TEXT` what its refusal must mention. "$x" takes the first value
that it meets and must equal it from then on; "!$x" must differ from it. Files in
cases/data lie beside each script.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

FOLDER = Path(__file__).with_name("cases")
IN_ORDER = {"faces", "path", "ranking", "rows"}


def cases():
    for file in sorted(FOLDER.glob("*.play")):
        preamble, *sections = re.split(r"^## ", file.read_text("utf-8"), flags=re.MULTILINE)
        for section in sections:
            title, _, body = section.partition("\n")
            yield pytest.param(f"{preamble}\n{body}", id=f"{file.stem}: {title}")


def contains(got, want, variables, in_order=False):
    match want:
        case str() if want.startswith("!$"):
            return got not in (None, variables[want[1:]])
        case str() if want.startswith("$"):
            return got is not None and variables.setdefault(want, got) == got
        case float():
            return got == pytest.approx(want, abs=1e-6)
        case dict():
            return all(contains(got[key], want[key], variables, key in IN_ORDER) for key in want)
        case list() if len(got) != len(want):
            return False
        case list() if in_order:
            return all(contains(*pair, variables, True) for pair in zip(got, want, strict=True))
        case [first, *rest]:
            return any(
                contains(item, first, variables)
                and contains(got[:n] + got[n + 1 :], rest, variables)
                for n, item in enumerate(got)
            )
    return got == want


@pytest.mark.parametrize("script", list(cases()))
def test_case(new_game, script):
    game, variables = new_game(seed="cases"), {}
    shutil.copytree(FOLDER / "data", game.folder, dirs_exist_ok=True)
    steps = re.findall(r"^([^#\n].*)(?:\n#([=!])(.*))?", script, flags=re.MULTILINE)
    assert steps
    for line, mark, expected in steps:
        if mark == "!":
            assert expected.strip().lower() in game.refused(line).lower(), line
        else:
            result = game.run(line)
            assert not mark or contains(result, json.loads(expected), variables), (line, result)
