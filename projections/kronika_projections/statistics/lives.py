"""One army's or one character's life, each line of which leads to its events."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from kronika.core import Refusal
from kronika.core.i18n import N_, _, listed, pgettext
from kronika.core.names import fold, suggestion
from kronika.rulesets.characters.ranges import in_brief
from kronika.rulesets.characters.state import Severity, Status
from kronika.rulesets.characters.terms import tell_severity, tell_status
from kronika_projections.document import Block, Facts, Heading, Span, Table, dated_link
from kronika_projections.statistics import display, records
from kronika_projections.statistics.queries import EVERY_TURN, rows

if TYPE_CHECKING:
    from kronika_projections.warehouse.history import History

_ARMY_CHANGES = {
    "recruited": N_("The muster begins."),
    "added": N_("It enters the campaign."),
    "reorganised": N_("It is reorganised."),
    "captured": N_("It is taken captive."),
    "routed": N_("It is routed."),
    "destroyed": N_("It is destroyed."),
    "deserted": N_("It deserts."),
    "disbanded": N_("It is disbanded."),
}


def army_life(history: "History", name: str) -> Iterator[Block]:
    army = _named(history, records.armies(history), name)
    yield Heading(army.name)
    yield from _as_facts(*display.show_armies([army]))
    deeds = []
    for turn, operation, change, enemies, result, hp, hp_left in rows(
        history, "army_life", EVERY_TURN, name=army.name
    ):
        if change == "battle":
            what = _("A battle against {names}", names=listed(enemies or ()))
            outcome = [_result(result), f"{hp} → {'…' if hp_left is None else hp_left}"]
            deeds.append([dated_link(turn, operation), what, *outcome])
        elif change in _ARMY_CHANGES:
            deeds.append([dated_link(turn, operation), _(_ARMY_CHANGES[change]), "", ""])
    yield Table([_("Turn"), _("What happened"), _("How it ended"), _("HP")], deeds)


def character_life(history: "History", name: str) -> Iterator[Block]:
    hero = _named(history, records.characters(history), name)
    yield Heading(hero.name)
    yield from _as_facts(*display.show_characters([hero]))
    found = rows(history, "character_life", EVERY_TURN, name=hero.name)
    if deeds := [[dated_link(turn, operation), *_deed(*rest)] for turn, operation, *rest in found]:
        yield Table([_("Turn"), _("What happened"), _("How it ended")], deeds)


def _deed(what: str, others: list[str | None], how: str | None) -> list[object]:
    names = in_brief([name for name in others or () if name])
    if what == "fight":
        return [Span(_("A fight against {names}", names=names), "strong"), _result(how)]
    if what == "status":
        return [Span(tell_status(Status(how or "")), "warning"), ""]
    severity = tell_severity(Severity(how)) if how else ""
    if what == "dealt":
        return [_("A wound dealt: {name}", name=names), severity]
    taken = _("A wound taken, from: {name}", name=names) if names else _("A wound")
    return [Span(taken, "bad"), severity]


def _result(result: str | None) -> Span:
    return {
        "won": Span(pgettext("result", "victory"), "good"),
        "lost": Span(pgettext("result", "defeat"), "bad"),
        "drawn": Span(pgettext("result", "no winner")),
        None: Span(pgettext("result", "not over yet")),
    }[result]


def _named(history: "History", found: tuple[Any, ...], name: str) -> Any:
    by_key = {fold(one.name): one for one in found}
    known = [one.name for one in found]
    if (key := fold(history.present_names([name], known)[0])) not in by_key:
        raise Refusal.of("not-counted-here", suggestion(name, known), name=name)
    return by_key[key]


def _as_facts(*blocks: Block) -> Iterator[Facts]:
    """A table's only row, less its name."""
    for table in (block for block in blocks if isinstance(block, Table)):
        pairs = zip(table.columns[1:], table.rows[0][1:], strict=True)
        yield Facts([(label, value) for label, value in pairs if value not in (None, "")])
