"""The forms of a Wstęga fight."""

from collections.abc import Iterator
from typing import Any

from kronika.core import BadInput, Command
from kronika.core.errors import at_fault
from kronika.core.i18n import _
from kronika.core.notation import number
from kronika.rulesets.characters.faces import split_faces
from kronika.rulesets.characters.ranges import as_ranges
from kronika.rulesets.wstega.commands import declarations, fights, runs, throws, wounds
from kronika.rulesets.wstega.engine import open_field
from kronika.rulesets.wstega.notation import read_dice, read_duel_dice
from kronika_projections.document import Block, Line
from kronika_projections.views.presenters import present, unrolled_dice
from kronika_web.forms.command_form import FORMS, CommandForm, Submission
from kronika_web.forms.fights import members, plays, sides, ticked
from kronika_web.forms.unused import check_empty

# What a wound's list offers besides a name, which never holds a plus.
SPARE, PUSH = "+spare", "+push "


def wound_control(name: str, index: int) -> str:
    return f"{name}:on-{index + 1}" if index else f"{name}:on"


@plays("clash start")
def _start(sent: Submission) -> Iterator[Command[fights.ClashLineup]]:
    first, second = (_units(sent, rows) for rows in sides(sent))
    if "duel" in sent.fields:
        yield fights.StartDuel("+".join(first), "+".join(second), sent.text("name"))
    else:
        yield fights.StartClashFight(first, second, sent.text("name"))


def _units(sent: Submission, rows: list[str]) -> tuple[str, ...]:
    """The rows that have a group's number fight as one."""
    units: dict[str, list[str]] = {}
    for row, names in members(sent, rows).items():
        group = sent.text(f"{row}:group")
        units.setdefault(f"+{group}" if group else row, []).extend(names)
    return tuple(
        word
        for key, names in units.items()
        for word in ([_group(names)] if key.startswith("+") else as_ranges(names))
    )


def _group(names: list[str]) -> str:
    words = as_ranges(names)
    return "+".join(words) + "+" * (len(words) == 1 < len(names))


def _dice(sent: Submission) -> tuple[throws.ClashDie, ...]:
    return sum(sent.parts(read_dice), ())


def _choices(sent: Submission) -> tuple[wounds.ClashChoice, ...]:
    """None if every list is as it was drawn. Otherwise all, since one choice shifts the others."""
    options = wounds.wound_options(open_field(sent.campaign.world(), sent.text("fight")))
    usual = {one.name: [target or SPARE for target in one.usual] for one in options}
    picked = {
        name: [sent.text(wound_control(name, index)) or one for index, one in enumerate(targets)]
        for name, targets in usual.items()
    }
    if picked == usual:
        return ()
    return tuple(
        wounds.ClashChoice(
            name,
            tuple(one for one in picks if not one.startswith("+")),
            tuple(one.removeprefix(PUSH) for one in picks if one.startswith(PUSH)),
        )
        for name, picks in picked.items()
    )


def _typed_dice(sent: Submission) -> tuple[throws.ClashDie, ...]:
    """Those that stand in their fields, while another button is pressed."""
    return tuple(die for die in _dice(sent) if sent.text(f"{die.name}:dice"))


def _forecast(sent: Submission) -> Iterator[Block]:
    if any(die.face is None for die in _typed_dice(sent)):
        yield unrolled_dice()
        return
    with sent.campaign.rehearsal():
        outcomes = [sent.campaign.do(command) for command in _settle(sent)]
    yield Line(_("If it were settled now:"), "muted")
    yield from present(outcomes[-1])


@plays("clash settle", _forecast)
def _settle(sent: Submission) -> Iterator[Command[Any]]:
    fight, choices = sent.text("fight"), _choices(sent)
    if dice := _typed_dice(sent):
        if choices:
            raise BadInput.of("wounds-picked", _("Throw the die that is typed, or clear it."))
        yield throws.ThrowClashDice(dice, fight=fight)
    yield wounds.SettleClash(choices, fight=fight)


@plays("clash run")
def _run(sent: Submission) -> Iterator[Command[Any]]:
    """The program throws only after the dice that were typed."""
    fight, how = sent.text("fight"), sent.text("how")
    if _choices(sent):
        raise BadInput.of("wounds-picked")
    state = open_field(sent.campaign.world(), fight).state
    typed = _typed_dice(sent)
    if typed and state.duel and not (state.attacker or state.contest):
        yield throws.ThrowDuelInitiative(sent.parts(read_duel_dice), fight=fight)
    elif typed:
        yield throws.ThrowClashDice(typed, fight=fight)
    if how != "others":
        yield runs.RunClashFight(None if how == "rest" else 1, fight=fight)
        return
    field = open_field(sent.campaign.world(), fight)
    if not typed or not all(map(field.is_player, field.may_throw())):
        yield runs.ThrowForNonPlayers(fight=fight)


@plays("clash strike")
def _strike(sent: Submission) -> Iterator[wounds.StrikeMinion]:
    name, _plus, minion = sent.text("strike").partition("+")
    yield wounds.StrikeMinion(name, minion)


@plays("clash extend")
def _extend(sent: Submission) -> Iterator[declarations.ExtendClashTest]:
    effect, _plus, ally = sent.text("effect").partition("+")
    against = sent.text("against")
    difficulty = None if against else sent.number("difficulty")
    for control, value in (
        ("text", effect or sent.text("text")),
        ("difficulty", against or difficulty),
    ):
        if value in ("", None):
            with at_fault(control):
                raise BadInput.of("empty-field")
    if effect:
        check_empty(sent, "text")
    if against:
        check_empty(sent, "faces")
    with at_fault("faces"):
        faces = tuple(map(number, split_faces(sent.thrown("faces"))))
    yield declarations.ExtendClashTest(
        sent.text("name"), effect or sent.text("text"), ally, difficulty, faces, against
    )


@plays("clash regroup")
def _regroup(sent: Submission) -> Iterator[Command[fights.ClashLineup]]:
    how: Any = sent.text("how")
    names = list(ticked(sent, "names"))
    if how == "join":
        yield fights.JoinClashFight(tuple(names), sent.text("ally"))
    elif how in ("group", "part"):
        yield fights.RegroupClashFight((_group(names),) if how == "group" else tuple(names))
    else:
        yield fights.LeaveClashFight(tuple(as_ranges(names)), how)


@plays("clash override")
def _override(sent: Submission) -> Iterator[declarations.OverrideClash]:
    fight, why = sent.text("fight"), sent.text("why")
    if attacker := sent.text("attacker"):
        check_empty(sent, "targets")
        yield declarations.OverrideClash(why, attacker=attacker, fight=fight)
    else:
        choice = wounds.ClashChoice(sent.text("name"), tuple(sent.texts("targets")))
        yield declarations.OverrideClash(why, (choice,), fight=fight)


FORMS["clash initiative"] = CommandForm(
    throws.ThrowDuelInitiative, readers={"dice": lambda sent: sent.parts(read_duel_dice)}
)
FORMS["clash throw"] = CommandForm(throws.ThrowClashDice, readers={"dice": _dice})
FORMS["clash trait"] = CommandForm(declarations.UseClashTrait)
FORMS["clash fight-on"] = CommandForm(fights.FightOn)
FORMS["clash end"] = CommandForm(fights.EndClashFight)
