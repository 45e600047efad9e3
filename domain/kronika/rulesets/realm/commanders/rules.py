"""A commander's bonus, the boons that he may have, and the table of his fates."""

from typing import Annotated

from msgspec import Meta

from kronika.core import HouseRule, Origin, Refusal, Row, Rule, Trace, World
from kronika.core.i18n import N_, _
from kronika.rulesets.realm.armies.abilities import BOONS
from kronika.rulesets.realm.armies.state import Army, Officer

Face = Annotated[int, Meta(ge=0, le=100)]

CHARISMA = Rule("realm.commander-charisma", Origin.BASE_GAME, N_("Charisma"))
EXPERIENCE = Rule("realm.commander-experience", Origin.BASE_GAME, N_("experience in command"))


class Fates(Row, frozen=True):
    """The highest face of a d100 for each. Above them he escapes."""

    dead: Face = 20
    captured: Face = 70


FATES: HouseRule[Fates] = HouseRule(
    "realm.fate-table",
    Origin.BASE_GAME,
    N_("the d100 for a destroyed army's commander"),
    Fates,
    Fates(),
)


def bonus_of(officer: Officer) -> Trace:
    return CHARISMA.gives(officer.charisma), EXPERIENCE.gives(officer.experience)


def is_somebody(army: Army) -> bool:
    """One with no name and nothing on his sheet can always be replaced, and has no story."""
    return bool(army.commander or army.commander_name or army.officer != Officer())


def bar_to(world: World, army: Army, entry: str) -> Refusal | None:
    """Why its commander cannot have this boon besides his others, whatever his room for them."""
    officer, rows, id = army.officer, world.rule(BOONS), entry.partition("=")[0]
    who = {"army": army.name, "boon": BOONS.lazy_name(id)}
    if army.leaderless:
        return Refusal.of("no-commander", army=army.name)
    if entry in officer.boons:
        return Refusal.of("boon-known", **who)
    beyond = (rows.get(other.partition("=")[0]) for other in officer.boons)
    spent = any(row and row.leadership > officer.leadership for row in beyond)
    if rows[id].leadership > officer.leadership and (spent or officer.role not in rows[id].roles):
        return Refusal.of(
            "boon-leadership", least=rows[id].leadership, has=officer.leadership, **who
        )
    return None


def has_room_for_boon(army: Army) -> bool:
    return len(army.boons) < army.officer.most_boons


def tell_commander(name: str, army: str) -> str:
    return name or _("the commander of {army}", army=army)
