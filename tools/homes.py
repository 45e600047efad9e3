"""Writes each package's `homes.json`: which module defines what, so a command imports only that.

The files are built, not kept in git. Without one, Kronika imports more and starts more slowly.
"""

import json
import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DEFINITIONS = {
    "domain/kronika": {
        "topic": r'^    topic = "(.+)"',
        "kind": r'^    kind = "(.+)"',
    },
    "projections/kronika_projections": {
        "sentence": r"\b(?:sentence|summary|working)\(\s*(?:\w+\.)?([A-Z]\w+)"
    },
    "cli/kronika_cli": {
        "command": r'^@app\.command\(\s*"(.+?)"',
        "shows": r"\bshows\((?:\w+\.)?([A-Z]\w+)",
    },
}


def homes_in(package: str) -> dict[str, list[str]]:
    homes = defaultdict(list)
    folder = ROOT / package
    for path in sorted(folder.rglob("*.py")):
        module = ".".join(path.relative_to(folder).with_suffix("").parts).removesuffix(".__init__")
        source = path.read_text("utf-8")
        for sort, pattern in DEFINITIONS[package].items():
            for name in re.findall(pattern, source, re.MULTILINE):
                group = f"{module.split('.')[1].rstrip('_')} " if sort == "command" else ""
                homes[f"{sort} {group}{name}"].append(module)
    return dict(homes)


def write_all() -> None:
    for package in DEFINITIONS:
        (ROOT / package / "homes.json").write_text(json.dumps(homes_in(package)), "utf-8")


if __name__ == "__main__":
    write_all()
