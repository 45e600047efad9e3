"""The forms of characters: making them, their sheets, and what befalls them outside a fight."""

from collections.abc import Iterable

from msgspec.structs import replace

from kronika.core.notation import number
from kronika.rulesets.characters.commands import condition
from kronika.rulesets.characters.commands.advancement import SetCharacter
from kronika.rulesets.characters.commands.creation import AddCharacter
from kronika.rulesets.characters.commands.renaming import RenameCharacter
from kronika.rulesets.characters.commands.statistics import CharacterStatistics, statistics_from
from kronika.rulesets.characters.faces import split_faces
from kronika.rulesets.characters.state import Character
from kronika_projections.document import Block
from kronika_web.forms.command_form import FORMS, CommandForm, Submission
from kronika_web.forms.sheets.edits import in_place, needed, shown

_WHY = {"reason": "why"}


def _count(sent: Submission) -> int | None:
    """One alone is Anna, and not Anna1."""
    return None if sent.number("count") == 1 else sent.number("count")


def _template(sent: Submission) -> object:
    who = sent.campaign.world().get(Character, needed(sent, "template"))
    return replace(statistics_from(who), player=bool(sent.text("player")))


def _learnt(sent: Submission) -> tuple[str, ...]:
    return tuple(id for id in sent.texts("has") if id not in shown(sent, "has"))


def _sheet(sent: Submission) -> Iterable[Block]:
    lacks = tuple(id for id in shown(sent, "has") if id not in sent.texts("has"))
    form = CommandForm(SetCharacter, _WHY, {"has": _learnt, "lacks": lambda _sent: lacks})
    return in_place(form, may_be_empty={"has"})(sent)


def _change_ticked(sent: Submission) -> Iterable[Block]:
    """Either button saves both the status and the sheets, so that nothing typed is passed over."""
    sheets = CommandForm(SetCharacter, _WHY)
    edited = sheets.bind(CharacterStatistics, sent) != CharacterStatistics()
    with sent.campaign.batch():
        blocks = list(sheets(sent)) if edited else []
        return [*blocks, *(FORMS["cast status"](sent) if sent.text("status") or not edited else ())]


def _faces(sent: Submission) -> tuple[int, ...]:
    return tuple(map(number, split_faces(sent.thrown("faces"))))


FORMS["add character"] = CommandForm(AddCharacter, readers={"count": _count})
FORMS["copy character"] = CommandForm(
    AddCharacter, readers={"count": _count, "statistics": _template}
)
FORMS["character sheet"] = _sheet
FORMS["character name"] = in_place(CommandForm(RenameCharacter))
FORMS["cast status"] = CommandForm(condition.SetCharacterStatus, _WHY)
FORMS["cast change"] = _change_ticked
FORMS["own status"] = in_place(FORMS["cast status"])
FORMS["own blade"] = in_place(CommandForm(condition.SetBlade, _WHY))
FORMS["cast reload"] = CommandForm(condition.ReloadGuns, _WHY)
FORMS["cast wound"] = CommandForm(condition.WoundCharacter, _WHY, {"faces": _faces})
FORMS["cast heal"] = CommandForm(condition.HealCharacter, _WHY)
FORMS["cast scar"] = CommandForm(condition.ScarCharacter, _WHY)
