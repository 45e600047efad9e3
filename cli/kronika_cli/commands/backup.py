from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Annotated

from typer import Argument

from kronika.core.text import N_, _
from kronika.files.output import CAMPAIGN_SUFFIX
from kronika.history import copies
from kronika_cli.handlers import CAMPAIGN, Call, Reply, Task, commands
from kronika_projections.document import Line

app = commands(CAMPAIGN)


@app.command(
    "backup",
    help=N_(
        "Save a whole copy, even while others play.\n"
        "It holds the dice's secret and everything hidden: keep it to yourself. To restore it, "
        "copy it back."
    ),
    epilog="backup\nbackup E:\\kronika",
)
def backup(
    file: Annotated[
        str | None,
        Argument(help=N_("A new file, or a folder; else a `backups` folder beside the campaign.")),
    ] = None,
) -> Task:
    def run(call: Call) -> Reply:
        campaign = call.campaign
        folder = call.path(file) if file else campaign.path.absolute().with_name("backups")
        path = call.new_path(file or str(folder))
        if file is None:
            with suppress(OSError):  # writing the backup will name the cause
                folder.mkdir(exist_ok=True)
        if file is None or folder.is_dir():
            path = _dated(folder, campaign.path.stem)
        copies.backup(campaign, path)
        return Reply(
            {"file": str(path)}, lambda: [Line(_("Backed up to {path}.", path=path), "good")]
        )

    return Task(run)


def _dated(folder: Path, stem: str) -> Path:
    name = f"{stem}-{datetime.now():%Y-%m-%d-%H%M}"
    paths = (folder / f"{name}{f'-{n}' * (n > 1)}{CAMPAIGN_SUFFIX}" for n in count(1))
    return next(path for path in paths if not path.exists())
