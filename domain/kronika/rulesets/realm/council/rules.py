"""The leaders' roles, as rows of a house rule."""

from functools import partial
from typing import Literal, get_args

from kronika.core import HouseRule, Origin, Row, Rule
from kronika.core.i18n import N_, _, pgettext
from kronika.core.lazy_text import lazy_text
from kronika.rulesets.realm.kingdoms.columns import Count, Signed
from kronika.rulesets.realm.kingdoms.names import called
from kronika.rulesets.realm.kingdoms.state import Attribute

RULER, CONSORT = "ruler", "consort"
Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)


class Role(Row, frozen=True):
    abilities: tuple[Ability, ...] = ()  # the best of them counts
    adds: Attribute | None = None  # None where the leader chooses
    half: bool = False
    stands_in: bool = False  # for the ruler
    calms: Count = 0  # the Unrest that he may put down in each Upkeep
    # While it is vacant:
    economy: Signed = 0
    loyalty: Signed = 0
    stability: Signed = 0
    unrest: Count = 0  # in each Upkeep
    bars: tuple[str, ...] = ()  # works, or `claims`, `holidays`, `taxes`, `explore`, `diplomacy`


ROLES = HouseRule(
    "realm.roles",
    Origin.BASE_GAME,
    N_("leader"),
    dict[str, Role],
    {
        RULER: Role(("cha",), unrest=4, bars=("claims", "farm", "road", "highway", "district")),
        CONSORT: Role(("cha",), "loyalty", half=True, stands_in=True),
        "heir": Role(("cha",), "loyalty", half=True, stands_in=True),
        "councilor": Role(("cha", "wis"), "loyalty", loyalty=-2, unrest=1, bars=("holidays",)),
        "general": Role(("cha", "str"), "stability", loyalty=-4),
        "grand-diplomat": Role(
            ("cha", "int"), "stability", stability=-2, bars=("explore", "diplomacy")
        ),
        "high-priest": Role(("cha", "wis"), "stability", loyalty=-2, stability=-2, unrest=1),
        "magister": Role(("cha", "int"), "economy", economy=-4),
        "marshal": Role(("dex", "wis"), "economy", economy=-4),
        "royal-enforcer": Role(("dex", "str"), "loyalty", calms=1),
        "spymaster": Role(("dex", "int"), economy=-4, unrest=1),
        "treasurer": Role(("int", "wis"), "economy", economy=-4, bars=("taxes",)),
        "viceroy": Role(("int", "wis"), "economy", half=True),
        "warden": Role(("con", "str"), "loyalty", loyalty=-2, stability=-2),
    },
)
RULER_REACH = HouseRule(
    "realm.ruler-attributes",
    Origin.BASE_GAME,
    N_("attributes that a ruler adds to, by the least number of hexes held"),
    dict[int, Count],
    {0: 1, 26: 2, 101: 3},
)


class Change(Row, frozen=True):
    unrest: Count = 0
    check: Signed = 0  # on the Loyalty check, without which the role is vacant for a turn


CHANGES = HouseRule(
    "realm.changes-of-office",
    Origin.BASE_GAME,
    N_("change of office"),
    dict[str, Change],
    {RULER: Change(2, -4), "steps-down": Change(1, 0), "new-role": Change(0, 4)},
)
VACANCY = Rule("realm.vacancy", Origin.BASE_GAME, N_("vacancy"))
HARSHNESS = Rule("realm.harshness", Origin.BASE_GAME, N_("the enforcer's harshness"))


def role_names() -> dict[str, str]:
    return {
        RULER: pgettext("role", "ruler"),
        CONSORT: pgettext("role", "consort"),
        "heir": pgettext("role", "heir"),
        "councilor": pgettext("role", "councilor"),
        "general": pgettext("role", "general"),
        "grand-diplomat": pgettext("role", "grand diplomat"),
        "high-priest": pgettext("role", "high priest"),
        "magister": pgettext("role", "magister"),
        "marshal": pgettext("role", "marshal"),
        "royal-enforcer": pgettext("role", "royal enforcer"),
        "spymaster": pgettext("role", "spymaster"),
        "treasurer": pgettext("role", "treasurer"),
        "viceroy": pgettext("role", "viceroy"),
        "warden": pgettext("role", "warden"),
    }


ROLE_WORDS = {
    word: id
    for id, words in {
        RULER: "king queen król królowa władczyni",
        CONSORT: "małżonka",
        "heir": "następczyni następca-tronu",
        "councilor": "councillor counselor doradczyni",
        "grand-diplomat": "diplomat dyplomata",
        "high-priest": "arcykapłanka",
        "royal-enforcer": "enforcer",
        "treasurer": "skarbnik",
    }.items()
    for word in words.split()
}


def ability_names() -> dict[str, str]:
    return {
        "str": pgettext("ability", "Strength"),
        "dex": pgettext("ability", "Dexterity"),
        "con": pgettext("ability", "Constitution"),
        "int": pgettext("ability", "Intelligence"),
        "wis": pgettext("ability", "Wisdom"),
        "cha": pgettext("ability", "Charisma"),
    }


role_name = partial(called, role_names)
lazy_role = lazy_text("role")(role_name)
ROLES.wording = role_name
VACANCY.wording = lambda role: f"{_(VACANCY.title)} ({role_name(role)})"
CHANGES.wording = lambda _row: _(CHANGES.title)
HARSHNESS.wording = lambda _name: _(HARSHNESS.title)
