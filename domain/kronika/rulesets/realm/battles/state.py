"""A battle as it stands between rounds. The armies' HP and statistics are the armies' own."""

from typing import Literal, Self

from msgspec.structs import replace

from kronika.core import CASE_BY_CASE, Aggregate, Part, Readers, Refusal, World
from kronika.core.i18n import N_
from kronika.core.names import fold, suggestion
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.battles.standing_orders import StandingOrders

Fate = Literal["fighting", "routed", "withdrawn", "destroyed"]
AttackKind = Literal["attack", "parting", "ambush", "siegebreaker", "last"]
CheckKind = Literal["order", "morale", "withdraw", "pursuit", "resist", "rally"]
Phase = Literal["ranged", "melee"]
Ending = Literal["victory", "nobody-left", "stalemate", "round-limit", "called-off"]
Statistic = Literal["om", "dv", "damage", "morale"]

NOBODY = -1  # in place of an army's place


class Mark(Part, frozen=True):
    """An ability in use or spent, or an affliction. `engine/talents.py` has the forms of its id."""

    id: str
    count: int = 1
    army: int = NOBODY  # the place of the enemy that it concerns


Marks = tuple[Mark, ...]  # by id


class ArmyStanding(Part, frozen=True, cache_hash=True):
    """All of an army that a round can change."""

    hp: int
    fate: Fate = "fighting"
    engaged: bool = False  # its free first choice of tactic is behind it
    tactic: str = ""
    strategy: str = ""  # empty until its first melee round
    off_balance: bool = False  # it rolled a natural 1, and makes no attack in the next round
    potions_drunk: int = 0
    first_strike_used: bool = False
    feint_used: bool = False
    feint_on: int = NOBODY
    fortification: int = 0
    engines: int = 0
    marks: Marks = ()


class BattleModifier(Part, frozen=True):
    statistic: Statistic
    value: int
    label: str = ""


class Participant(Part, frozen=True):
    """One army's place in a battle."""

    army: str
    kingdom: str | None
    side: int  # 0 or 1
    bout: int  # which of the army's battles this is
    standing: ArmyStanding
    joined_after: int = 0  # rounds
    terrain: bool = False
    advantage: bool = False
    ambusher: bool = False
    modifiers: tuple[BattleModifier, ...] = ()

    @property
    def fighting(self) -> bool:
        return self.standing.fate == "fighting"


class Battle(Aggregate, frozen=True):
    kind = "battle"
    unknown = "unknown-battle"
    noun = N_("battle")
    holds_names = (("army", "army"), ("kingdom", "kingdom"))

    entries: tuple[Participant, ...]  # in the order named
    hex: str | None = None
    conditions: tuple[str, ...] = ()
    round: int = 0  # how many have been fought
    ending: Ending | None = None
    winners: tuple[str, ...] = ()
    ranged_rounds: int = 1

    def is_empty(self) -> bool:
        return self.ending is not None

    def fit_for_play(self, published: Self) -> Self:
        return replace(published, conditions=self.conditions)

    def place_of(self, army: str) -> int:
        for place, entry in enumerate(self.entries):
            if fold(entry.army) == fold(army):
                return place
        hint = suggestion(army, [entry.army for entry in self.entries])
        raise Refusal.of("not-in-battle", hint, army=army, battle=self.name)

    def place_on_field(self, world: World, army: str) -> int:
        """By any name that the army has had."""
        place = self.place_of(world.present_name(Army, army))
        if not self.entries[place].fighting:
            raise Refusal.of("left-field", army=self.entries[place].army)
        return place

    def with_entry(self, place: int, **changes: object) -> Self:
        entry = replace(self.entries[place], **changes)
        return replace(self, entries=(*self.entries[:place], entry, *self.entries[place + 1 :]))


class ArmyOrders(Aggregate, frozen=True):
    """Named after its army. A stream of its own, so that new orders disturb nothing else."""

    kind = "standing-orders"
    noun = N_("standing orders of")
    known_to = CASE_BY_CASE
    always_exists = True
    named_after = "army"

    orders: StandingOrders = StandingOrders()

    def glimpsed(self, readers: Readers) -> Self | None:
        army = readers.whole.find(Army, self.name)
        return self if army and readers.kingdoms == {army.kingdom} else None


def find_battle(world: World, name: str) -> Battle:
    """The battle that an army is in, or the battle of that name."""
    army = world.find(Army, name)
    if army is not None and army.battle is not None:
        return world.get(Battle, army.battle)
    if (battle := world.find(Battle, name)) is not None:
        return battle
    if army is None:
        names = [entry.army for open in world.under_way(Battle) for entry in open.entries]
        raise Refusal.of("unknown-battle-or-army", suggestion(name, names), name=name)
    raise Refusal.of("in-no-battle", army=army.name)


def open_battle(world: World, name: str) -> Battle:
    battle = find_battle(world, name)
    if battle.ending is not None:
        raise Refusal.of("battle-over", battle=battle.name)
    return battle


def name_in_battle(world: World, name: str) -> str:
    """An army of the battle that is meant, which with no name is the only one under way."""
    battles = [open_battle(world, name)] if name else world.under_way(Battle)
    if not battles:
        raise Refusal.of("no-battle")
    if len(battles) > 1:
        raise Refusal.of("which-battle", names=", ".join(battle.name for battle in battles))
    present = [entry.army for entry in battles[0].entries if entry.fighting]
    return next((army for army in present if world.is_same(Army, army, name)), present[0])
