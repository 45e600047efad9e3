"""Freezes a campaign for later releases to open: `python tools/freeze.py tests/release/format-N`.

It plays the folder's campaign.play into campaign.kronika, and describes that in expected.json.
A file that exists is left alone: once released, neither may change.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import msgspec

from kronika import Campaign, speaking
from kronika.commands import OfferStance, RollDice
from kronika.core.words import split_line
from kronika.history.copies import backup, fork
from kronika.journal.references import find_moment
from kronika.journal.replay import replay_everything
from kronika_cli.parsing.options import Options
from kronika_cli.session import Session
from kronika_projections import connect

AUTHOR = "gm"
MOMENTS = ("first-roll", "fled", "turn:3", "turn:5", "hoard", "cut-short", "redone")
NEXT_ROLL = RollDice("20d20")
_WHOLE_NUMBERS = ("TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT", "BOOLEAN")


def play(folder: Path, scratch: Path) -> None:
    shutil.copytree(folder, scratch, dirs_exist_ok=True)
    with Campaign.create(scratch / "played.kronika", seed=folder.name, author=AUTHOR) as campaign:
        session = Session(Options(), campaign)
        for line in (folder / "campaign.play").read_text("utf-8").splitlines():
            if words := split_line(line):
                session.run_line(words, scratch)
        # The command language makes this one only within a turn's orders.
        campaign.do(OfferStance("Beggary", "Aldor", "alliance"))
        # A fork leaves the one kind of notice that a script cannot.
        fork(campaign, scratch / "forked.kronika", seed=folder.name)
    with Campaign.open(scratch / "forked.kronika") as campaign:
        backup(campaign, folder / "campaign.kronika")


def topics_in(campaign: Campaign) -> list[str]:
    log = campaign.log
    commands = {move.topic for one in log.operations(0, log.head()) for move in one.moves}
    return sorted(commands | {topic for _stream, _version, topic, _state in log.store.rows()})


def plain(value: object) -> Any:
    """With the fields that are at their default, or a changed default would go unnoticed."""
    match value:
        case msgspec.Struct():
            return plain(msgspec.structs.asdict(value))
        case dict():
            return {str(key): plain(item) for key, item in value.items()}
        case tuple() | list():
            return [plain(item) for item in value]
    return msgspec.to_builtins(value)


def aggregates(campaign: Campaign) -> dict[str, Any]:
    states = replay_everything(campaign.log, find_moment(campaign.log, None))
    return {stream: plain(states[stream]) for stream in sorted(states)}


def digests(campaign: Campaign, moment: str) -> dict[str, str]:
    return {
        "corrected": campaign.digest(moment),
        "as recorded": campaign.digest(moment, as_recorded=True),
    }


def view_totals(campaign: Campaign) -> dict[str, dict[str, int | None]]:
    """Each view's number of rows, and the sum of each of its whole-number columns."""
    totals = {}
    with connect(campaign) as database:
        for (view,) in database.execute("SHOW TABLES").fetchall():
            columns = database.execute(f'DESCRIBE "{view}"').fetchall()
            names = [name for name, kind, *_rest in columns if kind in _WHOLE_NUMBERS]
            sums = ", ".join(["count(*)", *(f'sum("{name}"::HUGEINT)' for name in names)])
            [row] = database.execute(f'SELECT {sums} FROM "{view}"').fetchall()
            totals[view] = dict(zip(["(rows)", *names], row, strict=True))
    return totals


def next_faces(campaign: Campaign) -> list[int]:
    [rolled] = campaign.do(NEXT_ROLL).events
    return list(rolled.throw.faces)


def describe(campaign: Campaign) -> dict[str, Any]:
    return {
        "verification": msgspec.to_builtins(campaign.verify()),
        "digest": campaign.digest(),
        "moments": {moment: digests(campaign, moment) for moment in MOMENTS},
        "topics": topics_in(campaign),
        "aggregates": aggregates(campaign),
        "views": view_totals(campaign),
        "next faces": next_faces(campaign),  # last, since it writes
    }


def freeze(folder: Path) -> None:
    frozen, expected = folder / "campaign.kronika", folder / "expected.json"
    with tempfile.TemporaryDirectory() as scratch, speaking("en"):
        if not frozen.exists():
            play(folder, Path(scratch))
        if not expected.exists():
            with Campaign.open(shutil.copy(frozen, scratch)) as campaign:
                text = json.dumps(describe(campaign), indent=1, ensure_ascii=False)
            expected.write_text(f"{text}\n", "utf-8", newline="\n")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    freeze(Path(sys.argv[1]))
