"""The start page: a folder's campaigns, a new one, a sample, or a backup."""

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path, PurePath
from typing import NamedTuple

from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response

from kronika.campaign import Campaign
from kronika.core import BadInput, FileProblem, KronikaError
from kronika.core.i18n import _
from kronika.core.words import check_words, join_words
from kronika.history.copies import backup
from kronika.rulesets.characters.state import Character
from kronika.rulesets.common.house_rules import SetRules
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.preset import ULTIMATE_CAMPAIGN
from kronika_web.cache import BoundedCache
from kronika_web.command_language import CommandLanguage
from kronika_web.forms.command_form import Fields
from kronika_web.forms.feedback import Feedback, FeedbackSlot, FormView
from kronika_web.hosting.folder import Folder
from kronika_web.incoming import Incoming, uploads
from kronika_web.markup import error_html, render
from kronika_web.uploads import backups
from kronika_web.uploads.tray import Tray, mark_of


class Summary(NamedTuple):
    turn: int = 0
    kingdoms: tuple[str, ...] = ()
    characters: int = 0
    operations: int = 0
    played: str = ""  # the time of the newest
    problem: str = ""


class Restorable(NamedTuple):
    file: str
    mark: str
    name: str  # a free one
    summary: Summary
    is_export: bool


# Of uploaded backups, by their marks, since checking one replays all of it.
_SUMMARIES = BoundedCache[Summary](4)


def sample_titles() -> dict[str, tuple[str, str]]:
    """By the name of its script: what each is called, and what it shows."""
    return {
        "border-war": (_("A border war"), _("Two kingdoms, four turns and one battle.")),
        "four-crowns": (
            _("The Four Crowns"),
            _("A whole forum campaign of 24 turns, told in English."),
        ),
        "srebrna-brama": ("Srebrna Brama", _("Ten turns by the book, played in Polish posts.")),
        "dispute": (_("A disputed battle"), _("A lost order, put right a turn later.")),
        "mutiny": (_("The mutiny"), _("Monastyr: four heroes against twenty mutineers.")),
        "elf-fight": (_("An elf against two"), _("Monastyr: one short fight.")),
        "goblin-mother": (_("The goblin mother"), _("Wstęga: two heroes against a boss.")),
    }


def respond(folder: Folder, language: CommandLanguage, request: Incoming) -> Response:
    if request.page:
        return PlainTextResponse(_("There is no such page."), 404)
    if not request.posted:
        return _draw(folder, request.theme)
    fields, form = request.fields, request.fields.get("form", "new")
    forms: dict[str, Callable[[Folder, Fields], Path | None]] = {
        "new": _new,
        "sample": partial(_sample, language),
        "upload": _take_in,
        "restore": _restore,
    }
    try:
        check_words(list(fields.values()))
        if form not in forms:
            raise BadInput.of("bad-address", name="form")
        made = forms[form](folder, fields)
    except KronikaError as error:
        return _draw(folder, request.theme, Feedback("refused", form, error_html(error), fields))
    return RedirectResponse(folder.address(made) if made else "./#backup", 303)


def _draw(folder: Folder, theme: str, refusal: Feedback | None = None) -> Response:
    found = [(path, _summary_at(path)) for path in folder.campaigns()]
    slot = FeedbackSlot(refusal)
    page = render(
        "start",
        folder=folder,
        theme=theme,
        campaigns=sorted(found, key=lambda one: one[1].played, reverse=True),
        samples=sample_titles(),
        preset=ULTIMATE_CAMPAIGN,
        restorable=_restorable(folder),
        form=lambda id: FormView(id, 0, slot),
    )
    return HTMLResponse(page, 422 if refusal else 200)


def _summary(campaign: Campaign) -> Summary:
    world, head = campaign.world(), campaign.log.head()
    played = campaign.log.operation(head).time[:16].replace("T", " ")
    cast = len(world.every(Character))
    return Summary(world.turn, tuple(kingdom_names(world)), cast, head, played)


def _summary_at(path: Path) -> Summary:
    """One damaged file must not hide the others."""
    try:
        with Campaign.open(path) as campaign:
            return _summary(campaign)
    except FileProblem as problem:
        return Summary(problem=problem.cause.replace(str(path), path.name))


def _free_name(folder: Folder, name: str) -> str:
    taken = {path.stem.casefold() for path in folder.path.iterdir()}
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(one for one in names if one.casefold() not in taken)


def _new(folder: Folder, fields: Fields) -> Path:
    def write(path: Path) -> None:
        with Campaign.drafted(path, seed=None, author=folder.author) as campaign:
            if preset := fields.get("preset"):
                line = join_words(["rules", "preset", preset])
                campaign.do(SetRules.of_preset(preset), line=line)

    return folder.create(fields.get("name", ""), write)


def _sample(language: CommandLanguage, folder: Folder, fields: Fields) -> Path:
    if (id := fields.get("sample", "")) not in sample_titles():
        raise BadInput.of("bad-address", name="sample")

    def write(path: Path) -> None:
        with Campaign.drafted(path, seed=id, author=folder.author) as campaign:
            language.play_sample(campaign, id)

    return folder.create(_free_name(folder, sample_titles()[id][0]), write)


def _take_in(folder: Folder, fields: Fields) -> None:
    if not (files := uploads(fields, "file")[:1]):
        raise BadInput.of("no-file-chosen")
    with backups.opened(files[0]) as campaign:
        _SUMMARIES.put(mark_of(*files), _summary(campaign))
    Tray(folder.path, "backup").hold(files)


def _restorable(folder: Folder) -> Restorable | None:
    for file in Tray(folder.path, "backup").files:
        if summary := _SUMMARIES.get(mark := mark_of(file)):
            name = _free_name(folder, PurePath(file.name).stem)
            return Restorable(file.name, mark, name, summary, backups.is_export(file))
    return None


def _restore(folder: Folder, fields: Fields) -> Path | None:
    tray, made = Tray(folder.path, "backup"), None
    if "clear" not in fields:
        [file] = tray.as_seen(fields.get("mark", ""))
        folder.new_path(name := fields.get("name", ""))  # refused before the long check
        with backups.opened(file) as campaign:
            made = folder.create(name, partial(backup, campaign))
    tray.hold(())
    return made
