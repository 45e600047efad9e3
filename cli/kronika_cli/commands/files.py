"""The commands that make a campaign's file, or a copy of it."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from kronika.campaign import Campaign
from kronika.core.i18n import _
from kronika.core.words import join_words
from kronika.formats.output import CAMPAIGN_SUFFIX
from kronika.history import copies
from kronika.history.copies import export_log, import_log
from kronika.rulesets.common.house_rules import SetRules
from kronika_cli.handlers import CAMPAIGN, HISTORY, Call, Reply, task
from kronika_cli.output.terminal import progress_bar
from kronika_cli.parsing.declarations import argument, option, optional
from kronika_cli.parsing.options import PAST
from kronika_projections.document import Line

NEW_FILE = argument("The file to create.")
SEED = option("Makes the dice repeatable. Whoever knows it can foresee every roll.")


@task("new", "border.kronika", panel=CAMPAIGN)
def new(
    call: Call,
    file: str = NEW_FILE,
    seed: str | None = SEED,
    rules: str | None = option("A TOML file of house rules.", "FILE"),
    preset: str | None = option("A bundle of house rules: ultimate-campaign.", "PRESET"),
) -> Reply:
    """Start a campaign in a new file."""
    path = call.new_path(file)
    house_rules = SetRules.of_file(call.read_toml(rules)) if rules else None
    with Campaign.drafted(path, seed=seed, author=call.options.author) as campaign:
        if preset is not None:
            campaign.do(SetRules.of_preset(preset), line=join_words(["rules", "preset", preset]))
        if house_rules:
            campaign.do(house_rules, line=join_words(["rules", "load", str(rules)]))
    return Reply({"campaign": str(path)}, lambda: _welcome(path, call))


def _welcome(path: Path, call: Call) -> Iterator[Line]:
    yield Line(_("Started the campaign {path}.", path=path), "good")
    if call.session.is_open:
        playing = call.session.campaign.path.name
        yield Line(_("Lines entered here still go to {path}.", path=playing), "warning")
    opening = join_words(["kronika", "play", "-c", str(path)])
    yield Line(_("`{line}` opens its prompt, and `kronika help` lists the commands.", line=opening))


@task("backup", "", "E:\\kronika", panel=CAMPAIGN)
def backup(
    call: Call,
    file: str | None = optional(
        "A new file, or a folder; else a `backups` folder beside the campaign."
    ),
) -> Reply:
    """Save a whole copy, even while others play.

    It holds the dice's secret and everything hidden: keep it to yourself. To restore it, copy it
    back.
    """
    campaign = call.campaign
    folder = call.path(file) if file else campaign.path.absolute().with_name("backups")
    path = call.new_path(file or str(folder))
    if file is None:
        with suppress(OSError):  # writing the backup will name the cause
            folder.mkdir(exist_ok=True)
    if file is None or folder.is_dir():
        path = _dated(folder, campaign.path.stem)
    copies.backup(campaign, path)
    return Reply.saying({"file": str(path)}, _("Backed up to {path}.", path=path), "good")


def _dated(folder: Path, stem: str) -> Path:
    name = f"{stem}-{datetime.now():%Y-%m-%d-%H%M}"
    paths = (folder / f"{name}{f'-{n}' * (n > 1)}{CAMPAIGN_SUFFIX}" for n in count(1))
    return next(path for path in paths if not path.exists())


@task("fork", "what-if.kronika --at turn:3", panel=HISTORY, takes=PAST)
def fork(call: Call, file: str = NEW_FILE, seed: str | None = SEED) -> Reply:
    """Copy the campaign, or its past up to --at, to try a what-if with dice of its own."""
    path, options = call.new_path(file), call.options
    copies.fork(call.campaign, path, at=options.at, as_recorded=options.as_recorded, seed=seed)
    reply = Reply.saying({"campaign": str(path)}, _("Forked into {path}.", path=path), "good")
    advice = _("With two campaigns in a folder, name the one that you mean with -c FILE.")
    return reply.closing(advice, "plain")


@task("export", "campaign.jsonl", panel=CAMPAIGN)
def export(call: Call, file: str = NEW_FILE) -> Reply:
    """Write the whole log as JSON Lines.

    It leaves out the dice's secret, but shows every kingdom's hidden affairs.
    """
    path = call.new_path(file, ".jsonl")
    with progress_bar(_("Exporting")) as progress:
        operations = export_log(call.campaign, path, progress)
    done = _("Exported to {path}. Operations: {count}.", path=path, count=operations)
    return Reply.saying({"file": str(path), "operations": operations}, done, "good")


@task("import", "campaign.jsonl restored.kronika", panel=CAMPAIGN)
def import_(
    call: Call,
    export: str = argument("A file that `export` wrote."),
    file: str | None = optional("The campaign to create; else named like the export."),
    seed: str | None = SEED,
) -> Reply:
    """Make a new campaign from an exported log, if all of it is sound."""
    path = call.new_path(file or call.options.campaign or Path(export).stem + CAMPAIGN_SUFFIX)
    with progress_bar(_("Importing")) as progress:
        operations = import_log(call.path(export), path, seed=seed, progress=progress)
    done = _("Imported into {path}. Operations: {count}.", path=path, count=operations)
    return Reply.saying({"campaign": str(path), "operations": operations}, done, "good")
