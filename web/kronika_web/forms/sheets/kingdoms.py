"""The forms of one kingdom: its sheet, its council, its settlements, its events and notes."""

from kronika.core import BadInput
from kronika.core.errors import at_fault
from kronika.core.i18n import _
from kronika.core.notation import number
from kronika.rulesets.realm.council.commands import DismissLeader, NameLeader
from kronika.rulesets.realm.incidents import commands as incidents
from kronika.rulesets.realm.kingdoms.commands import government, towns, works
from kronika.rulesets.realm.kingdoms.commands.diplomacy import EnterBP
from kronika.rulesets.realm.kingdoms.commands.modes import SetKingdomMode
from kronika.rulesets.realm.lasting.commands import SetKingdomEffect
from kronika.rulesets.realm.renaming import RenameKingdom, RenameSettlement
from kronika_projections.document import Block, Line
from kronika_projections.views.realm.kingdoms import tell_works
from kronika_web.forms.command_form import FORMS, CommandForm, Submission
from kronika_web.forms.sheets.edits import (
    changed,
    each_change,
    giving,
    in_place,
    needed,
    shown,
    unchanged,
)

_EVERYONE, _NOBODY = "+everyone", "+nobody"  # no kingdom's name holds a plus


def _emptied(sent: Submission, control: str) -> bool:
    return bool(shown(sent, control)) and control in sent.fields and not sent.text(control)


def _amount(sent: Submission) -> int:
    """Taking -5 still takes."""
    amount = number(needed(sent, "amount"))
    return -abs(amount) if sent.text("take") else amount


def _override(sent: Submission, statistic: str) -> government.OverrideKingdom:
    value = number(sent.text(statistic)) if sent.text(statistic) else None
    return government.OverrideKingdom(sent.text("kingdom"), statistic, value, sent.why())


def _bonus(sent: Submission) -> int | None:
    if sent.text("bonus"):
        return number(sent.text("bonus"))
    # With no abilities to work it out from, the earlier one would stay.
    return 0 if _emptied(sent, "bonus") and not _abilities(sent) else None


def _abilities(sent: Submission) -> tuple[tuple[str, int], ...]:
    erased = (one for one in changed(sent) if one.startswith("ability=") and not sent.text(one))
    return (*sent.numbers("ability"), *((one.partition("=")[2], 0) for one in erased))


def _upgrade(sent: Submission) -> towns.UpgradeWorks:
    old, _arrow, new = needed(sent, "upgrade").partition(">")
    places, free = tuple(sent.texts("places")), bool(sent.text("free"))
    return towns.UpgradeWorks(sent.text("kingdom"), old, new, places, free)


def _standing(sent: Submission) -> list[Block]:
    """A town as it is today, so neither price nor requirement counts."""
    kingdom, places = sent.text("kingdom"), tuple(sent.texts("places"))
    counts = {id: count for id, count in sent.numbers("stands") if count}
    with sent.campaign.batch():
        for id, count in counts.items():
            command = works.BuildWorks(kingdom, id, places, count=count, free=True, waive=True)
            sent.campaign.do(command, line=sent.language.spell(command))
    told = _("Entered as standing already: {buildings}.", buildings=tell_works(counts))
    return [Line(told)] if counts else unchanged()


def _note(sent: Submission) -> government.WriteNote:
    readers = sent.texts("readers")
    if not readers or (_NOBODY in readers and readers[1:]):
        with at_fault("readers"):
            raise BadInput.of("note-readers")
    public, turn = _EVERYONE in readers, sent.number("turn")
    first, *others = (None,) if public or _NOBODY in readers else readers
    text = needed(sent, "text").replace("\r\n", "\n")
    return government.WriteNote(text, first, public, turn, tuple(filter(None, others)))


FORMS["add kingdom"] = CommandForm(government.AddKingdom)
FORMS["kingdom sheet"] = in_place(
    CommandForm(government.SetKingdom, readers={"full": lambda sent: _emptied(sent, "income")}),
    may_be_empty={"income"},
)
FORMS["kingdom name"] = in_place(CommandForm(RenameKingdom))
FORMS["kingdom player"] = in_place(CommandForm(SetKingdomMode))
FORMS["treasury"] = CommandForm(EnterBP, readers={"amount": _amount})
FORMS["edicts"] = each_change(
    lambda sent, edict: government.IssueEdict(sent.text("kingdom"), edict, sent.text(edict))
)
FORMS["kingdom overrides"] = each_change(_override)
FORMS["kingdom effects"] = CommandForm(
    SetKingdomEffect, readers={"changes": lambda sent: tuple(sent.numbers("change"))}
)

FORMS["leader"] = in_place(
    CommandForm(
        NameLeader,
        readers={
            "bonus": _bonus,
            "abilities": _abilities,
            "hex": lambda sent: "" if _emptied(sent, "hex") else sent.text("hex") or None,
        },
    ),
    whole=True,
    may_be_empty={"bonus", "ability", "hex"},
)
FORMS["leader leaves"] = CommandForm(DismissLeader)
FORMS["leader dies"] = CommandForm(DismissLeader, readers={"died": lambda _sent: True})
FORMS["policies"] = each_change(
    lambda sent, policy: government.SetPolicy(sent.text("kingdom"), policy, sent.words(policy))
)

FORMS["town found"] = CommandForm(works.FoundSettlement)
FORMS["town build"] = CommandForm(works.BuildWorks)
FORMS["town standing"] = _standing
FORMS["town upgrade"] = giving(_upgrade)
FORMS["town repair"] = CommandForm(towns.RepairWorks)
FORMS["town damage"] = CommandForm(towns.DamageWorks)
FORMS["town destroy"] = CommandForm(towns.DamageWorks, readers={"destroy": lambda _sent: True})
FORMS["town demolish"] = CommandForm(works.DemolishWorks)
FORMS["town name"] = in_place(CommandForm(RenameSettlement))
FORMS["town sheet"] = in_place(CommandForm(towns.DescribeSettlement))
FORMS["town capital"] = CommandForm(towns.MoveCapital)

FORMS["event play"] = CommandForm(incidents.PlayKingdomEvent)
FORMS["event draw"] = CommandForm(incidents.DrawKingdomEvent)
FORMS["event answer"] = CommandForm(incidents.AnswerKingdomEvent)
FORMS["open check"] = CommandForm(government.MakeKingdomCheck)
FORMS["note to players"] = giving(_note)
