"""The story, turn by turn."""

from collections.abc import Iterator
from typing import assert_never

from kronika.core.text import _
from kronika.realm.statecraft.notes import Note
from kronika_projections.chronicle.accounts import battle_account, fight_account
from kronika_projections.chronicle.annals import Annals, Item, Mention
from kronika_projections.chronicle.episodes import Battle, Fight
from kronika_projections.chronicle.headlines import summed_up
from kronika_projections.chronicle.parts import Part, Quotation, Section, tell_turns, turn_anchor
from kronika_projections.document import Line


def story(annals: Annals) -> Iterator[Section]:
    chapters = annals.chapters
    for turns in annals.spans():
        chapter = chapters[turns[0]]
        loud = chapter.notes or chapter.items
        body: list[Part] = [
            *map(_quoted, chapter.notes),
            *(_told(item, annals) for item in chapter.items),
            *([] if loud else [Line(_("Nothing of note is recorded."), "muted")]),
            *summed_up(event for turn in turns for event in chapters[turn].routine),
        ]
        title = tell_turns(turns[0], turns[-1])
        yield Section("turn", title, body, turn_anchor(turns[0]))


def _quoted(note: Note) -> Quotation:
    labels = {
        "public": "",
        "kingdom": _("In private: {kingdom}", kingdom=note.kingdom),
        "game-master": _("The game master's own note"),
    }
    return Quotation(note.text, labels[note.audience])


def _told(item: Item, annals: Annals) -> Part:
    match item:
        case Mention():
            return Line(item.line.spans(), indent=1)
        case Battle():
            return battle_account(item, named=annals.reader is None)
        case Fight():
            return fight_account(item, annals.mobs)
        case _:
            assert_never(item)
