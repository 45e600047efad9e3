"""The base game's events, as rows of the house rule `realm.events`."""

from typing import Literal

from msgspec import field

from kronika.core import Row
from kronika.core.i18n import pgettext
from kronika.rulesets.realm.kingdoms.columns import Count, Signed
from kronika.rulesets.realm.kingdoms.state import Attribute

Kind = Literal["beneficial", "dangerous"]
Steps = tuple[str, ...]


class IncidentRow(Row, frozen=True):
    kind: Kind
    kingdom: Count = 0  # its faces on the die of the kingdom table of its kind
    settlement: Count = 0  # and of the settlement table, from which it always strikes a settlement
    place: Literal["kingdom", "settlement", "hex", "improved-hex", "free-hex", "leader"] = "kingdom"
    needs: tuple[str, ...] = ()  # one of these, in its place
    checks: tuple[Attribute, ...] = ()
    modifiers: dict[str, Signed] = field(default_factory=dict)  # for each thing in its place
    threatens: Literal["hexes", "lots"] | None = None  # the checks are made for each
    always: Steps = ()
    passed: Steps = ()  # or an offer is taken up
    partly: Steps = ()
    failed: Steps = ()
    met: Steps = ()  # what the people wished for
    unmet: Steps = ()
    continues: Literal["any-failure", "all-failed", "two-passes", "demand", "offer"] | None = None
    blocks: Literal["hex", "lot"] | None = None  # against building, while it continues
    name: str = ""
    polish: str = ""


def _steps(text: str) -> Steps:
    return tuple(text.split("; "))


def _each(amount: str, statistics: str) -> Steps:
    return tuple(f"{statistic} {amount}" for statistic in statistics.split())


def _boon(kingdom: int, settlement: int, always: str, *needs: str) -> IncidentRow:
    place: Literal["kingdom", "settlement"] = "settlement" if settlement else "kingdom"
    return IncidentRow("beneficial", kingdom, settlement, place, needs, always=_steps(always))


def _demand(kingdom: int, settlement: int, what: str) -> IncidentRow:
    return IncidentRow(
        "dangerous",
        kingdom,
        settlement,
        "hex" if kingdom else "settlement",
        checks=("loyalty",),
        always=(f"demand {what}",),
        passed=_steps("loyalty -2; unrest +1"),
        unmet=("unrest +1",),
        continues="demand",
    )


_BOTH: tuple[Attribute, ...] = ("loyalty", "stability")
_TWICE: tuple[Attribute, ...] = ("stability", "stability")
_SLUMS = dict.fromkeys(("dance-hall", "tenement", "waterfront", "squatted-lot"), -1)
_CROWDS = "dance-hall foreign-quarter highway inn pier road stable stockyard tenement waterfront"
_HEALERS = {"alchemist": 1, "cathedral": 1, "herbalist": 1, "hospital": 3, "temple": 1}

ROWS = {
    "archaeological-find": _boon(7, 0, "lore +1; fame +1 if museum"),
    "boomtown": _boon(0, 14, "economy +1 per economy-building for 1; corruption +1d4 for 1"),
    "diplomatic-overture": _boon(5, 0, "bp +1d4; tell embassy:60 treaty:30 alliance:10"),
    "discovery": _boon(8, 12, "fame +1; lore +1d4"),
    "economic-boom": _boon(11, 0, "bp +1d6!"),
    "festive-invitation": IncidentRow(
        "beneficial", 8, passed=_steps("bp -1d4; society +1 for 12; tell host"), continues="offer"
    ),
    "food-surplus": _boon(14, 0, "upkeep-percent -50 for 1"),
    "good-weather": _boon(13, 0, "economy +2 for 1; loyalty +2 for 1; productivity +2 for 1"),
    "justice-prevails": _boon(0, 14, "law +1; loyalty +1; crime -1; unrest -1"),
    "land-rush": IncidentRow(
        "beneficial",
        9,
        place="free-hex",
        checks=("loyalty",),
        always=("settlers", *_each("-1", "productivity society stability")),
        passed=("unrest +1",),
        failed=("unrest +1d4",),
        met=_each("+1", "productivity society stability"),
    ),
    "natural-blessing": _boon(10, 0, "stability-checks +4 for 1"),
    "new-subjects": _boon(5, 0, "society +1; stability +1; unrest -1; bp +1d6!"),
    "noblesse-oblige": _boon(0, 6, "gift monument:50 park:50", "free-lot"),
    "outstanding-success": _boon(0, 12, "fame +1; bp +1d6; unrest -2; economy-checks +4 for 1"),
    "pilgrimage": _boon(0, 8, "loyalty +1 for 1", "shrine", "temple", "cathedral"),
    "political-calm": _boon(
        10, 0, "loyalty +1 if calm; stability +1 if calm; unrest -1d6; event-checks +2 for 1"
    ),
    "remarkable-treasure": _boon(0, 6, "tell treasure"),
    "unexpected-find": _boon(0, 9, "tell minor-item:70 medium-item:30"),
    "visiting-celebrity": _boon(0, 12, "fame +1; bp +1d6!"),
    "wealthy-immigrant": _boon(0, 7, "gift mansion:75 noble-villa:25", "free-lot"),
    "assassination-attempt": IncidentRow(
        "dangerous", 5, 0, "leader", ("leader",), ("stability",), failed=("kill-leader 1d6",)
    ),
    "bandit-activity": IncidentRow("dangerous", 13, checks=("stability",), failed=("bp -1d6!",)),
    "building-demand": _demand(0, 10, "building"),
    "crop-failure": IncidentRow(
        "dangerous",
        settlement=7,
        checks=_TWICE,
        partly=_steps("upkeep +1 per nearby-harvest for 1; upkeep -1 per nearby-farm for 1"),
        failed=("upkeep +1 per nearby-harvest for 1",),
    ),
    "cult-activity": IncidentRow(
        "dangerous",
        settlement=8,
        checks=_BOTH,
        partly=("unrest +1", *_each("-1", "productivity society stability")),
        failed=("unrest +2", *_each("-2", "productivity society stability")),
        continues="all-failed",
    ),
    "drug-den": IncidentRow(
        "dangerous",
        settlement=8,
        needs=("house", "tenement"),
        checks=_BOTH,
        modifiers=_SLUMS,
        partly=_steps("crime +1; unrest +1"),
        failed=(
            *_steps("crime +1; unrest +1; spread settlement"),
            *_each("-1", "economy loyalty stability"),
        ),
        continues="any-failure",
    ),
    "feud": IncidentRow(
        "dangerous",
        10,
        8,
        checks=("loyalty",),
        passed=("unrest +1",),
        failed=_steps("corruption +1; unrest +1d6"),
        continues="any-failure",
    ),
    "food-shortage": IncidentRow(
        "dangerous",
        13,
        checks=("stability",),
        passed=("upkeep-percent +50 for 1",),
        failed=("upkeep-percent +100 for 1",),
    ),
    "improvement-demand": _demand(10, 0, "improvement"),
    "inquisition": IncidentRow(
        "dangerous",
        8,
        8,
        checks=("loyalty",),
        passed=_each("-1", "lore productivity loyalty stability"),
        failed=("infamy +1", "law +1", *_each("-2", "lore productivity loyalty stability")),
        continues="two-passes",
    ),
    "large-disaster": IncidentRow(
        "dangerous",
        5,
        place="improved-hex",
        checks=("stability",),
        threatens="hexes",
        failed=_steps("wreck; unrest +1"),
    ),
    "localised-disaster": IncidentRow(
        "dangerous",
        settlement=5,
        needs=("building",),
        checks=("stability",),
        threatens="lots",
        failed=_steps("wreck; unrest +1"),
    ),
    "monster-attack": IncidentRow(
        "dangerous",
        12,
        7,
        "hex",
        checks=("stability",),
        always=("tell 1d4-1 monster",),
        failed=_steps("unrest +4; lose-hex 5"),
        continues="any-failure",
    ),
    "plague": IncidentRow(
        "dangerous",
        8,
        5,
        "hex",
        checks=_TWICE,
        modifiers=dict.fromkeys(_CROWDS.split(), -1) | _HEALERS,
        passed=_steps("stability -2; bp -1d3"),
        partly=_steps("stability -4; bp -1d6; unrest +1d3"),
        failed=_steps("stability -4; bp -1d6; unrest +1d6; spread hex"),
        continues="any-failure",
        blocks="hex",
    ),
    "public-scandal": IncidentRow(
        "dangerous",
        8,
        place="leader",
        checks=("loyalty",),
        always=("infamy +1",),
        failed=_steps("unrest +2; loyalty-checks -4 for 1"),
    ),
    "sensational-crime": IncidentRow(
        "dangerous",
        settlement=8,
        checks=_TWICE,
        modifiers={"law": 1, "crime": -1},
        partly=("unrest +1",),
        failed=_steps("law -1; loyalty -1; bp -1d4; unrest +2"),
        continues="any-failure",
    ),
    "slavers": IncidentRow(
        "dangerous",
        settlement=6,
        checks=_BOTH,
        modifiers=_SLUMS,
        partly=_steps("loyalty -1; stability -1; unrest +1"),
        failed=_steps("loyalty -2; stability -2; unrest +2"),
        continues="all-failed",
    ),
    "smugglers": IncidentRow(
        "dangerous",
        8,
        checks=_BOTH,
        modifiers=dict.fromkeys(("pier", "waterfront", "trade-route"), -1),
        partly=_steps("corruption +1d2; crime +1; productivity -1d3; bp -1d3"),
        failed=_steps("corruption +1d4; crime +1; productivity -1d6; bp -1d6"),
        continues="all-failed",
    ),
    "squatters": IncidentRow(
        "dangerous",
        settlement=10,
        needs=("free-lot",),
        checks=("stability",),
        always=_steps("fame -1; stability -1; unrest +2"),
        passed=("wish house tenement",),
        unmet=_steps("infamy +1; unrest +2"),
        continues="any-failure",
        blocks="lot",
    ),
    "vandals": IncidentRow(
        "dangerous",
        settlement=10,
        needs=("building",),
        checks=_BOTH,
        partly=_steps("society -1; damage 1"),
        failed=_steps("destroy 1; damage 1d3"),
    ),
}


def incident_names() -> dict[str, str]:
    return {
        "archaeological-find": pgettext("event", "archaeological find"),
        "assassination-attempt": pgettext("event", "assassination attempt"),
        "bandit-activity": pgettext("event", "bandit activity"),
        "boomtown": pgettext("event", "boomtown"),
        "building-demand": pgettext("event", "building demand"),
        "crop-failure": pgettext("event", "crop failure"),
        "cult-activity": pgettext("event", "cult activity"),
        "diplomatic-overture": pgettext("event", "diplomatic overture"),
        "discovery": pgettext("event", "discovery"),
        "drug-den": pgettext("event", "drug den"),
        "economic-boom": pgettext("event", "economic boom"),
        "festive-invitation": pgettext("event", "festive invitation"),
        "feud": pgettext("event", "feud"),
        "food-shortage": pgettext("event", "food shortage"),
        "food-surplus": pgettext("event", "food surplus"),
        "good-weather": pgettext("event", "good weather"),
        "improvement-demand": pgettext("event", "improvement demand"),
        "inquisition": pgettext("event", "inquisition"),
        "justice-prevails": pgettext("event", "justice prevails"),
        "land-rush": pgettext("event", "land rush"),
        "large-disaster": pgettext("event", "large disaster"),
        "localised-disaster": pgettext("event", "localised disaster"),
        "monster-attack": pgettext("event", "monster attack"),
        "natural-blessing": pgettext("event", "natural blessing"),
        "new-subjects": pgettext("event", "new subjects"),
        "noblesse-oblige": pgettext("event", "noblesse oblige"),
        "outstanding-success": pgettext("event", "outstanding success"),
        "pilgrimage": pgettext("event", "pilgrimage"),
        "plague": pgettext("event", "plague"),
        "political-calm": pgettext("event", "political calm"),
        "public-scandal": pgettext("event", "public scandal"),
        "remarkable-treasure": pgettext("event", "remarkable treasure"),
        "sensational-crime": pgettext("event", "sensational crime"),
        "slavers": pgettext("event", "slavers"),
        "smugglers": pgettext("event", "smugglers"),
        "squatters": pgettext("event", "squatters"),
        "unexpected-find": pgettext("event", "unexpected find"),
        "vandals": pgettext("event", "vandals"),
        "visiting-celebrity": pgettext("event", "visiting celebrity"),
        "wealthy-immigrant": pgettext("event", "wealthy immigrant"),
    }
