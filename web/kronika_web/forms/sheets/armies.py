"""The forms of armies, their commanders, and unit types."""

from collections.abc import Callable, Iterator

from kronika.core import BadInput
from kronika.rulesets.realm.armies.commands import camp, care, equipment, reorganisation
from kronika.rulesets.realm.armies.commands.overrides import OverrideArmy
from kronika.rulesets.realm.armies.commands.recruitment import AddArmy, DisbandArmy, RecruitArmy
from kronika.rulesets.realm.armies.commands.units import AddUnitType, RemoveUnitType
from kronika.rulesets.realm.armies.queries import QuoteArmy
from kronika.rulesets.realm.battles.commands.orders import GiveStandingOrders
from kronika.rulesets.realm.commanders import commands as commanders
from kronika.rulesets.realm.designs.commands import DeclineDesign, GiveDesign
from kronika.rulesets.realm.kingdoms.commands.land import ConquerHex
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.state import has_map
from kronika.rulesets.realm.lasting.commands import SetArmyEffect
from kronika.rulesets.realm.marches.duties import OrderFollow, OrderGuard, OrderPatrol
from kronika.rulesets.realm.renaming import RenameArmy
from kronika_projections.document import Block
from kronika_web.forms.command_form import FORMS, CommandForm, Submission
from kronika_web.forms.sheets.edits import changed, giving, in_place, keyed


def _counted(sent: Submission, control: str) -> tuple[tuple[str, int], ...]:
    return tuple((id, count) for id, count in sent.numbers(control) if count)


def _resources(sent: Submission) -> tuple[tuple[str, int], ...]:
    return (*_counted(sent, "with"), *((id, 1) for id in sent.texts("with")))


def _special(sent: Submission) -> tuple[str, ...]:
    """One that is had with a number or a choice has a field of its own, which may list several."""
    given = ((id, one.strip()) for id, text in keyed(sent, "special") for one in text.split(","))
    return (*sent.texts("special"), *(f"{id}={value}" for id, value in given if value))


def _muster(sent: Submission) -> str | None:
    world = sent.campaign.world()
    place = sent.place("hex") or world.get(Kingdom, sent.text("kingdom")).home
    if place is None and has_map(world):
        raise BadInput.of("no-muster", kingdom=sent.text("kingdom"))
    return place


def _quote(form: CommandForm, sent: Submission) -> Iterator[Block]:
    yield from sent.answer(form.bind(QuoteArmy, sent))
    if sent.text("name"):
        yield from form.rehearse(sent)


def _cleared(sent: Submission) -> tuple[str, ...]:
    return tuple(
        control for control in changed(sent) if control in sent.fields and not sent.text(control)
    )


def _place(sent: Submission) -> str | None:
    return sent.place("hex") or ("none" if "hex" in _cleared(sent) else None)


_TROOPS: dict[str, Callable[[Submission], object]] = {
    "resources": _resources,
    "special": _special,
    "move_costs": lambda sent: tuple(keyed(sent, "move")),
}
_GOODS = {"resources": "with"}

FORMS["army recruit"] = CommandForm(RecruitArmy, _GOODS, _TROOPS | {"hex": _muster}, _quote)
FORMS["add army"] = CommandForm(AddArmy, _GOODS, _TROOPS, _quote)
FORMS["army name"] = in_place(CommandForm(RenameArmy))
FORMS["army state"] = in_place(
    CommandForm(OverrideArmy, {"reason": "why"}, {"hex": _place}), may_be_empty={"hex"}
)
FORMS["army overrides"] = in_place(
    CommandForm(OverrideArmy, {"reason": "why"}, {"clear": _cleared}),
    may_be_empty={"acr", "max-hp", "om", "dv", "upkeep", "tactic-slots"},
)
FORMS["army rest"] = in_place(
    giving(lambda sent: care.CapRecovery(sent.text("name"), sent.number("cap"))),
    may_be_empty={"cap"},
)
FORMS["army abilities"] = in_place(
    CommandForm(care.SetSpecialRules, readers=_TROOPS), whole=True, may_be_empty={"special", "move"}
)
FORMS["army effects"] = CommandForm(
    SetArmyEffect, readers={"changes": lambda sent: tuple(sent.numbers("change"))}
)
FORMS["army orders"] = in_place(CommandForm(GiveStandingOrders, {"text": "words"}))
FORMS["no standing orders"] = giving(lambda sent: GiveStandingOrders(sent.text("army"), ""))
FORMS["commander"] = in_place(CommandForm(commanders.DescribeCommander), whole=True)
FORMS["duty patrol"] = CommandForm(
    OrderPatrol, readers={"hexes": lambda sent: sent.places("hexes")}
)
FORMS["new unit"] = CommandForm(
    AddUnitType, _GOODS, _TROOPS | {"buildings": lambda sent: _counted(sent, "needs")}
)
FORMS["buy equipment"] = CommandForm(equipment.EquipArmy, _GOODS, _TROOPS)
FORMS["hand over equipment"] = CommandForm(equipment.HandOverResources, _GOODS, _TROOPS)
FORMS["discard equipment"] = CommandForm(equipment.DiscardResources, _GOODS, _TROOPS)
FORMS["learn tactic"] = CommandForm(care.GrantTactic)
FORMS["forget tactic"] = CommandForm(care.ForgetTactic)
FORMS["pay arrears"] = CommandForm(care.PayArrears)
FORMS["reserve"] = CommandForm(camp.ReserveArmy)
FORMS["forage"] = CommandForm(camp.Forage)
FORMS["cure"] = CommandForm(camp.CureArmy)
FORMS["take hex"] = CommandForm(ConquerHex)
FORMS["merge"] = CommandForm(reorganisation.MergeArmies)
FORMS["split"] = CommandForm(reorganisation.SplitArmy)
FORMS["reform"] = CommandForm(reorganisation.ReformArmy)
FORMS["disband"] = CommandForm(DisbandArmy)
FORMS["sell off"] = CommandForm(equipment.SellOffArmy)
FORMS["duty guard"] = CommandForm(OrderGuard)
FORMS["duty follow"] = CommandForm(OrderFollow)
FORMS["commander leaves"] = CommandForm(commanders.RemoveCommander)
FORMS["commander moves"] = CommandForm(commanders.TransferCommander)
FORMS["commander ransom"] = CommandForm(commanders.RansomCommander)
FORMS["boon grant"] = CommandForm(commanders.GrantBoon)
FORMS["boon seek"] = CommandForm(commanders.SeekBoon)
FORMS["boon remove"] = CommandForm(commanders.RemoveBoon)
FORMS["share unit"] = CommandForm(GiveDesign)
FORMS["decline unit"] = CommandForm(DeclineDesign)
FORMS["withdraw unit"] = CommandForm(RemoveUnitType)
