"""A battle's switches, numbers and tables of tactics, strategies and conditions."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Literal, TypeVar, cast

from msgspec import Meta

from kronika.core import RULES, HouseRule, Origin, Refusal, Row, Rule, World
from kronika.core.i18n import N_, _, current_language, pgettext
from kronika.core.lazy_text import lazy_text
from kronika.core.names import pick_id
from kronika.core.own_names import own_name, own_words
from kronika.core.rules import GrownTable
from kronika.rulesets.realm.kingdoms.rules import KEEP_ROWS
from kronika.rulesets.realm.preset import preset_switch

Damage = Literal["margin", "literal"]
RoutThreshold = Literal["half-acr", "acr", "half-hp"]

DAMAGE: HouseRule[Damage] = HouseRule(
    "realm.battle-damage",
    Origin.RULING,
    N_("damage: margin (d20 + OM - DV) or literal (OM - DV)"),
    Damage,
    "margin",
)
ROUT_THRESHOLD: HouseRule[RoutThreshold] = HouseRule(
    "realm.rout-threshold",
    Origin.PRINTED,
    N_("the HP at which an army may rout: half-acr, acr or half-hp"),
    RoutThreshold,
    "half-acr",
)


FORTIFICATION = Rule("realm.battle-fortification", Origin.BASE_GAME, N_("fortification"))
TYPED_FORTIFICATION = Rule(
    "realm.typed-fortification", Origin.GAME_MASTER, N_("fortification set by the game master")
)
NAMED = Rule("realm.battle-modifier", Origin.GAME_MASTER, N_("the game master's modifier"))
MARGIN = Rule("realm.attack-margin", Origin.BASE_GAME, N_("over DV"))
LEAST_DAMAGE = Rule("realm.least-damage", Origin.PRINTED, N_("damage is at least 0"))
LEAST_DAMAGE.is_bound = True
VICTORY = Rule("realm.battle-victory", Origin.PRINTED, N_("victory"))
ROUT = Rule("realm.battle-rout", Origin.PRINTED, N_("rout"))

NATURAL_TWENTY = preset_switch("natural-twenty", N_("a natural 20 deals at least 1 damage"))
NATURAL_TWENTY.wording = lambda _detail: _("a natural 20")
EVERY_TACTIC = preset_switch(
    "every-tactic", N_("a victory or an academy may teach any tactic unasked")
)
MOVEMENT_IN_BATTLE = preset_switch(
    "movement-in-battle", N_("flying, burrowing and aquatic armies have their effects in battle")
)
FIGHTING_WITHDRAWAL = preset_switch(
    "fighting-withdrawal", N_("an army that beats only some pursuers withdraws under attack")
)
RALLY = preset_switch("rally", N_("a routed or victorious army has at least its ACR in HP"))
RALLY.wording = lambda _detail: _("rallying after the battle")
CAPTURE = preset_switch("capture", N_("a routed army with nowhere to go is captured"))
ROUTED_AT_BAY = preset_switch("routed-at-bay", N_("a routed army can be attacked, and fights back"))
COMMANDERS_FATES = preset_switch(
    "commanders-fates", N_("a destroyed army's commander dies, is captured or escapes")
)
BOONS_WON = preset_switch("boons-won", N_("a victory may win a commander a boon"))
SIEGES = preset_switch(
    "sieges",
    N_("a besieged settlement builds and recruits nothing, and its defenders share one wall"),
    Origin.RULING,
)
COMMON_FOE = preset_switch(
    "common-foe", N_("armies with a common foe and no quarrel form a side"), Origin.RULING
)

WITHDRAW = "withdraw"
CAUTIOUS_COMBAT = "cautious-combat"
STANDARD = "standard"
CAUTIOUS = "cautious"
NO_TACTIC = "no-tactic"
BETWEEN_NAMES = "|"

Bonus = Annotated[int, Meta(ge=-100, le=100)]


def _number(id: str, origin: Origin, title: str, default: int, least: int = 0) -> HouseRule[int]:
    shape = Annotated[int, Meta(ge=least, le=1000)]
    return HouseRule(f"realm.{id}", origin, title, shape, default)


ROUND_LIMIT = _number(
    "battle-rounds", Origin.RULING, N_("rounds after which a battle is a stalemate"), 200, least=1
)
ROUT_CHECK = _number("rout-check", Origin.BASE_GAME, N_("the Morale check against rout"), 15)
TACTIC_CHECK = _number(
    "tactic-check", Origin.BASE_GAME, N_("the Morale check for a new tactic"), 15
)
STRATEGY_CHECK = _number(
    "strategy-check", Origin.BASE_GAME, N_("the Morale check for a far change of strategy"), 20
)
POTIONS = _number("battle-potions", Origin.PRINTED, N_("uses of potions in a battle"), 2)
GROUND = _number("ground-bonus", Origin.BASE_GAME, N_("favourable terrain"), 2)
ADVANTAGE = _number("advantage-bonus", Origin.BASE_GAME, N_("battlefield advantage"), 2)


class _EnglishName(Row, frozen=True, kw_only=True):
    name: str = ""


class NamedRow(_EnglishName, frozen=True):
    polish: str = ""


class Tactic(NamedRow, frozen=True):
    om: Bonus = 0
    dv: Bonus = 0
    morale: Bonus = 0
    mounted_om: Bonus = 0  # with mounts, against an army without
    first_strike_om: Bonus = 0  # in its first melee attack with this tactic
    feint: Bonus = 0  # OM and DV in the round after the one that it gives up
    spellcaster_dv: Bonus = 0
    breaks_engines: bool = False
    melee_damage: Bonus = 0  # with ranged weapons, added to any damage that it deals in melee
    inflicts: str = ""  # a row of `realm.afflictions`
    rare: bool = False  # it is learnt only when it is named, unless `realm.every-tactic` is on


class Strategy(NamedRow, frozen=True):
    step: Bonus = 0  # its place on the scale, which decides how far a change is
    dv: Bonus = 0
    om: Bonus = 0
    damage: Bonus = 0


class Condition(NamedRow, frozen=True):
    om: Bonus = 0
    dv: Bonus = 0
    ranged_om: Bonus = 0
    halves_damage: bool = False
    withdraw: Bonus = 0
    damage: Annotated[int, Meta(ge=0, le=100)] = 0  # to every army, each round
    dark: bool = False  # darkvision ignores it


R = TypeVar("R", bound=NamedRow)


@lazy_text("table-row")
def _lazy_row(table: str, id: str) -> str:
    return cast("NamedTable[NamedRow]", RULES[table]).name(id)


class NamedTable(GrownTable[R]):
    """A table whose rows answer to their English id and to their Polish name."""

    def __init__(
        self,
        id: str,
        title: str,
        shape: object,
        unknown: str,
        rows: dict[str, R],
        aliases: Mapping[str, str],
    ) -> None:
        super().__init__(id, Origin.BASE_GAME, title, shape, rows)
        self.newer = frozenset(rows)  # a stored row is whole, but a later one may be missing
        self.unknown = unknown
        self._aliases = aliases
        self.wording = self.name
        self.lazy_name = partial(_lazy_row, id)

    def aliases(self, rows: Mapping[str, R]) -> dict[str, str]:
        return {**self._aliases, **own_words(rows)}

    def pick(self, world: World, word: str) -> str:
        """The id that a word means, or a refusal."""
        rows = world.rule(self)
        return pick_id(word, rows, self.aliases(rows), self.unknown, self.lazy_name)

    def row(self, rows: Mapping[str, R], id: str) -> R:
        """A row that is in use, and which a reset of the table may have taken away."""
        if id not in rows:
            hint = _("Put it back with `rules set {rule}`.", rule=f"{self.id}.{id}.polish {id}")
            raise Refusal.of(self.unknown, hint, name=id)
        return rows[id]

    def title_of(self, id: str, row: NamedRow) -> str:
        """For `name`. A group's own row brings its Polish name, since no table is at hand there."""
        return f"{id}{BETWEEN_NAMES}{row.polish}" if row.polish and id not in self.default else id

    def name(self, title: str) -> str:
        """What people call a row, in the current language. It takes an id too."""
        id, _between, polish = title.partition(BETWEEN_NAMES)
        if current_language() == "pl" and polish:
            return polish
        if current_language() == "pl" and id in self.default:
            return self.default[id].polish
        return id.replace("-", " ") if id in self.default else own_name(id, self.id)


TACTICS: NamedTable[Tactic] = NamedTable(
    "realm.tactics",
    N_("tactic"),
    dict[str, Tactic],
    "unknown-tactic",
    {
        CAUTIOUS_COMBAT: Tactic("ostrożna walka", om=-2, morale=2),
        "shield-wall": Tactic("mur tarcz", om=-2, dv=2),
        "cavalry-experts": Tactic("doświadczona kawaleria", mounted_om=2),
        "dirty-fighters": Tactic("brudna walka", first_strike_om=6),
        "expert-flankers": Tactic("spece flankowania", om=2, dv=-2),
        "false-retreat": Tactic("pozorowany odwrót", feint=6),
        "spellbreaker": Tactic("czarołomy", spellcaster_dv=4),
        "siegebreaker": Tactic("przełamanie oblężenia", breaks_engines=True),
        WITHDRAW: Tactic("odwrót", om=-2, dv=-2),
        "full-defence": Tactic("pełna obrona", om=-4, dv=4, rare=True),
        "relentless-brutality": Tactic("bezlitosna brutalność", om=4, dv=-4, rare=True),
        "sniper-support": Tactic("wsparcie strzelców", melee_damage=2, rare=True),
        "taunt": Tactic("prowokacja", inflicts="taunt", rare=True),
    },
    {
        **dict.fromkeys(("retreat", "withdrawal", "wycofanie"), WITHDRAW),
        "full-defense": "full-defence",
    },
)

TACTICS.newer = frozenset(id for id, row in TACTICS.default.items() if row.rare)
TACTICS.keeps_rows = KEEP_ROWS

STRATEGIES: NamedTable[Strategy] = NamedTable(
    "realm.strategies",
    N_("strategy"),
    dict[str, Strategy],
    "unknown-strategy",
    {
        "defensive": Strategy("obronna", step=-2, dv=4, om=-4, damage=-6),
        CAUTIOUS: Strategy("ostrożna", step=-1, dv=2, om=-2, damage=-3),
        STANDARD: Strategy("standardowa"),
        "aggressive": Strategy("agresywna", step=1, dv=-2, om=2, damage=3),
        "reckless": Strategy("brawurowa", step=2, dv=-4, om=4, damage=6),
    },
    {
        **dict.fromkeys(("defensively", "obronnie", "defensywna", "defensywnie"), "defensive"),
        **dict.fromkeys(("cautiously", "ostrożnie"), CAUTIOUS),
        **dict.fromkeys(("normal", "normally", "standardowo", "normalna", "normalnie"), STANDARD),
        **dict.fromkeys(("aggressively", "agresywnie"), "aggressive"),
        **dict.fromkeys(("recklessly", "brawurowo", "lekkomyślna", "lekkomyślnie"), "reckless"),
    },
)

# Bare, the Polish adjective would seem to describe the army.
STRATEGIES.wording = lambda id: pgettext("strategy", "{name}", name=STRATEGIES.name(id))

CONDITIONS: NamedTable[Condition] = NamedTable(
    "realm.conditions",
    N_("battlefield condition"),
    dict[str, Condition],
    "unknown-condition",
    {
        "darkness": Condition("ciemność", om=-2, dv=-3, dark=True),
        "dim-light": Condition("półmrok", om=-1, dark=True),
        "fog": Condition("mgła", halves_damage=True, withdraw=2),
        "rain": Condition("deszcz", ranged_om=-4),
        "severe-wind": Condition("wichura", ranged_om=-4),
        "strong-wind": Condition("silny wiatr", ranged_om=-2),
        "snow": Condition("śnieg", ranged_om=-4, halves_damage=True),
        "sandstorm": Condition("burza piaskowa", halves_damage=True, withdraw=2, damage=1),
        "bright-light": Condition("jasne światło"),  # only some abilities feel it
    },
    {"night": "darkness", "noc": "darkness", "zmierzch": "dim-light", "wicher": "severe-wind"},
)
CONDITIONS.newer, CONDITIONS.keeps_rows = frozenset({"bright-light"}), KEEP_ROWS


def taught_unasked(world: World) -> dict[str, Tactic]:
    """The tactics that a victory or an academy teaches when none is named."""
    every = world.rule(EVERY_TACTIC)
    rows = world.rule(TACTICS).items()
    return {id: row for id, row in rows if id != WITHDRAW and (every or not row.rare)}
