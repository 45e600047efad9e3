"""`demo`: the sample campaigns that come with the program."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from kronika.campaign import Campaign
from kronika.core import KronikaError
from kronika.core.i18n import _
from kronika.core.names import pick_id
from kronika.core.words import join_words, split_line
from kronika.formats.output import CAMPAIGN_SUFFIX
from kronika.formats.text import read_text
from kronika.history.rounds import happenings_in, whole_bout
from kronika_cli.handlers import CAMPAIGN, Call, Reply, task
from kronika_cli.parsing.declarations import option, optional
from kronika_cli.parsing.options import Options
from kronika_cli.scripts import ScriptLine, play_lines
from kronika_cli.session import Session
from kronika_projections.document import Block, Facts, Heading, Line, Span
from kronika_projections.narration.sentences import narrate

_QUERY = "select army, sum(hp_lost) as dealt from attacks group by army order by dealt desc"


def samples() -> dict[str, Path]:
    """Each sample's script, by name."""
    packages = Path(__file__).parents[2]
    installed = packages / "kronika_samples"
    folder = installed if installed.is_dir() else packages.parent / "sample_campaigns"
    scripts = {path.stem: path for path in folder.glob("*.play")}
    scripts |= {path.parent.name: path for path in folder.glob("*/campaign.play")}
    return dict(sorted(scripts.items()))


@task("demo", "", "--sample four-crowns", panel=CAMPAIGN)
def demo(
    call: Call,
    file: str | None = optional("The file to create."),
    sample: str | None = option("Play this sample campaign instead.", "NAME"),
) -> Reply:
    """Play a fight and a border war into a new campaign, and show what Kronika is for."""
    name = sample and pick_id(sample, samples(), None, "unknown-sample")
    named = file or call.options.campaign
    path = call.new_path(named) if named else _free_path(call, name or "demo")
    with Campaign.drafted(path, seed=name or "demo", author=call.options.author) as campaign:
        session = Session(Options(), campaign)
        blocks = _played_sample(session, name) if name else list(_tour(session))
        result = {"campaign": str(path), "operations": campaign.log.head()}
    return Reply(result, lambda: [*blocks, *_next_steps(path, name or "")])


def _free_path(call: Call, name: str) -> Path:
    """Beside another campaign, a second file would make every command there need -c."""
    path = call.new_path(name)
    if not any(path.absolute().parent.glob(f"*{CAMPAIGN_SUFFIX}")):
        return path
    folders = (path.with_name(f"{name}-{number}") for number in count(1))
    folder = next(folder for folder in folders if not os.path.lexists(folder))
    with suppress(OSError):  # creating the campaign will name the cause
        folder.mkdir()
    return folder / path.name


def play_script(session: Session, name: str) -> list[ScriptLine]:
    script = samples()[name]
    lines = play_lines(session, read_text(script), script.parent)
    if isinstance(failure := lines[-1].outcome, KronikaError):
        raise failure
    return lines


def _played_sample(session: Session, name: str) -> list[Block]:
    play_script(session, name)
    return [Line(_("Played the script {path}.", path=samples()[name]), "good")]


def _typed(line: str) -> Line:
    return Line([Span("$ kronika ", "muted"), Span(" ".join(line.split()), "strong")])


def _tour(session: Session) -> Iterator[Block]:
    def shown(line: str) -> Iterator[Block]:
        yield _typed(line)
        yield from session.run_line(split_line(line), None).blocks()

    yield Heading(_("1. A round of fencing, from the faces on the table"))
    round = [
        line for line in play_script(session, "elf-fight") if line.text.startswith("fence round")
    ][1]
    yield _typed(join_words(split_line(round.text)))
    yield from round.outcome.blocks() if isinstance(round.outcome, Reply) else ()

    yield Heading(_("2. A battle, fought by standing orders at the end of a turn"))
    play_script(session, "border-war")
    timeline = session.campaign.timeline()
    yield _typed("turn end 3")
    for happening in happenings_in(timeline, whole_bout(timeline, "Spears")):
        yield from narrate(happening.events)

    yield Heading(_("3. A mistake, taken back. The log keeps who undid it, and why"))
    yield from shown("army disband Spears")
    yield from shown(join_words(["undo", "--why", _("wrong army")]))

    yield Heading(_("4. A question about history"))
    yield from shown(join_words(["sql", _QUERY]))


def _program() -> list[str]:
    """How to start Kronika from here: under `make demo` it is not on the PATH."""
    if shutil.which("kronika"):
        return ["kronika"]
    installed = Path(sys.argv[0]).stem == "kronika"
    return [sys.argv[0]] if installed else [sys.executable, "-m", "kronika_cli"]


def _next_steps(path: Path, sample: str) -> Iterator[Block]:
    here = [found.name for found in Path().glob(f"*{CAMPAIGN_SUFFIX}")] == [str(path)]
    prefix = join_words([*_program(), *([] if here else ["-c", str(path)])])
    tour = [
        ("why round Spears 2", _("each die and modifier, with its rule")),
        ("amend ford --before -- army orders Riders cautious", _("the battle the other way")),
    ]
    dispute = [
        ("dispute show ford", _("the complaint, the battle and the verdict")),
        ("report 5 --as Brevia", _("the notice that the player gets")),
        ("receipt 3 --as Brevia --output brevia.html", _("a page on which he checks the dice")),
    ]
    own = {"": tour, "dispute": dispute}.get(sample, [])
    always = [
        ("log --voided", _("everything that was entered")),
        ("stats", _("records and luck")),
        ("serve", _("the campaign in your browser")),
    ]
    yield Heading(_("What to try next. The campaign is {path}", path=path))
    yield Facts([(f"{prefix} {line}", text) for line, text in own + always])
