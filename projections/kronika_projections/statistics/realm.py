"""The kingdom game's history: how each kingdom grew, what befell it, and who kept his word."""

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from kronika.core import World
from kronika.core.i18n import N_, _, listed, pgettext
from kronika.rulesets.realm.incidents.rules import incident_name, thing_name
from kronika.rulesets.realm.kingdoms.names import called, size_names, statistic_names
from kronika.rulesets.realm.land.state import Hex
from kronika.rulesets.realm.pacts.state import PACT_STATUSES
from kronika_projections.document import (
    Block,
    Heading,
    Line,
    Table,
    ThingLink,
    dated_link,
    tabulate,
)
from kronika_projections.narration.sentences import tell_turns
from kronika_projections.statistics.queries import Turns, rows

if TYPE_CHECKING:
    from kronika_projections.warehouse.history import History

_TURNING_POINTS = {
    "conquest": N_("{who} conquers: {what}."),
    "pact": N_("{who} breaks a pact: {what}."),
    "death": N_("{who} dies."),
}
_GROWING = ("unrest", "economy", "loyalty", "stability", "fame", "population")
_CHANGED_FOR_GOOD = ("economy", "loyalty", "stability", "fame", "infamy")


def growth(history: "History", turns: Turns, kingdom: str) -> Iterator[Block]:
    """Turn by turn, newest first. What no census has counted is left out."""
    names = statistic_names()
    if not (found := rows(history, "growth", turns, name=kingdom)):
        return
    titles = [_("Hexes"), "BP", _("Armies"), _("Soldiers"), *(names[id] for id in _GROWING)]
    known = [n for n in range(len(titles)) if any(row[2 + n] is not None for row in found)]
    yield Heading(_("Turn by turn"), 2)
    yield Table(
        [_("Turn"), *(titles[n] for n in known)],
        [[dated_link(row[0], row[1]), *(row[2 + n] for n in known)] for row in found],
    )
    if towns := rows(history, "settlements", turns, name=kingdom):
        yield Heading(_("Settlements, whenever they changed"), 2)
        figures = [names[id] for id in ("population", "base-value", "defence")]
        yield Table(
            [_("Settlement"), _("Turn"), _("Size"), _("Lots"), *figures],
            [[name, turn, called(size_names, size), *rest] for name, turn, size, *rest in towns],
        )


def events(history: "History", turns: Turns) -> Iterator[Block]:
    """Each kingdom event once, however many turns it lasted, with all that it cost."""
    names = statistic_names()
    if not (found := rows(history, "events", turns)):
        return
    by_kingdom = groupby(sorted(found, key=lambda row: row[0]), lambda row: row[0])
    totals = ((name, list(own)) for name, own in by_kingdom)
    yield Table(
        [_("Kingdom"), pgettext("kingdom", "Events"), "BP", names["unrest"]],
        [
            [ThingLink.to("kingdom", name), len(own), *(sum(row[n] for row in own) for n in (6, 7))]
            for name, own in totals
        ],
    )
    yield Heading(_("Event by event"), 2)
    listing = []
    for kingdom, event, place, first, last, operation, bp, unrest, lost, damaged, *more in found:
        changes = zip(_CHANGED_FOR_GOOD, more, strict=True)
        rest = [f"{names[id]} {change:+}" for id, change in changes if change]
        rest += [_("lost: {things}", things=listed(map(thing_name, lost)))] * bool(lost)
        rest += [_("damaged: {things}", things=listed(map(thing_name, damaged)))] * bool(damaged)
        listing.append(
            [
                (_("When"), dated_link(tell_turns(first, last), operation)),
                (_("Kingdom"), kingdom),
                (_("Event"), ", ".join(filter(None, (incident_name(event), place)))),
                ("BP", bp),
                (names["unrest"], unrest),
                (_("Besides"), "; ".join(rest)),
            ]
        )
    yield tabulate(listing)


def pacts(history: "History", turns: Turns) -> Iterator[Block]:
    if not (made := rows(history, "pacts", turns)):
        return
    yield Heading(_("Who broke a pact"), 2)
    if broken := rows(history, "broken_pacts", turns):
        yield Table(
            [_("Turn"), _("Kingdom"), _("Pact"), _("By making war on")],
            [[dated_link(turn, operation), *rest] for turn, operation, *rest in broken],
        )
    else:
        yield Line(_("Nobody is known to have broken one."))
    yield Heading(_("Pact by pact"), 2)
    yield tabulate(
        [
            (_("Turn"), dated_link(turn, operation)),
            (_("Pact"), pact),
            (_("Parties"), listed(parties)),
            (_("Status"), _(PACT_STATUSES[status])),
            (_("To turn"), ended),
            (_("Tributes missed"), missed),
        ]
        for turn, operation, pact, parties, status, ended, missed in made
    )


def turning_points(
    history: "History", turns: Turns, world: World, most: int
) -> list[tuple[int, int | None, str]]:
    """The latest conquests, betrayals and deaths, each with its turn and, if known, operation."""

    def place(label: str) -> str:
        hex = world.find(Hex, label)
        name = hex and (hex.settlement or hex.place)
        return f"{name} ({label})" if name else _("hex {hex}", hex=label)

    found = []
    for turn, operation, what, who, others in rows(history, "turning_points", turns, most):
        things = listed(map(place, others) if what == "conquest" else others)
        found.append((turn, operation, _(_TURNING_POINTS[what], who=who, what=things)))
    return found
