"""The kinds of effect that special abilities, commanders' boons and afflictions are made of."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import force_setattr

from kronika.core import Refusal
from kronika.core.names import suggestion
from kronika.rulesets.realm.battles.rules import Bonus, NamedRow

# A rank is the number that an army has an ability with, as in `spellcasting=3`.
Amount = Bonus | Literal["acr", "half-acr", "minus-half-acr", "rank", "half-rank"]
Percent = Annotated[int, Meta(ge=0, le=1000)]
Share = Annotated[int, Meta(ge=0, le=100)]
Count = Annotated[int, Meta(ge=0, le=100)]
# `morale` is every check, and `resist` one against an affliction.
Check = Literal["morale", "rout", "fear", "resist", "tactic", "withdraw", "pursuit"]
Words = tuple[str, ...] | str  # as text, they are parted by commas or spaces

# In `when`, `against` and `immune`: what the army has the ability with, as in `immunity=poison`.
CHOSEN = "chosen"
# What a battle makes true of an army, besides its abilities and what they count as.
CIRCUMSTANCES = frozenset(
    """at-range in-melee first-melee in-ambush after-feint half-hp idle fortified attacking
    defending on-land on-water ranged mounted siege-engines magic""".split()  # noqa: SIM905
)
_LISTS = ("when", "against", "immune", "counts_as", "bars", "includes", "supplies", "roles")
_OPEN_ENDED = ("tactic", "condition", "terrain", "roll", "using", "begins", "suffers", "object-of")


class Effect(NamedRow, frozen=True, omit_defaults=True):
    """It holds while each word of `when` is true of the army, and each of `against` of its foe.

    A word may be `not-WORD`, or several parted by bars, of which one must be true.
    """

    when: Words = ()
    against: Words = ()
    om: Amount = 0
    dv: Amount = 0
    foe_om: Amount = 0
    foe_dv: Amount = 0
    damage: Amount = 0  # on a hit
    damage_dice: Count = 0  # d4s, added to any damage that is dealt
    deals: Percent = 100  # of its attack's damage
    takes: Percent = 100
    heal: Amount = 0  # as a round starts
    potion: Amount = 0  # more HP from each use of potions
    tactics: Amount = 0  # more room for them
    checks: dict[Check, Amount] = field(default_factory=dict)
    passes: tuple[Check, ...] = ()  # with no die
    rerolls_rout: bool = False
    last_attack: bool = False  # one more, as it is destroyed or routed in melee
    revives: bool = False  # at 0 HP, unless an enemy outlives the round
    # Of its own penalty, or its foe's bonus, of that name.
    cuts: dict[str, Share] = field(default_factory=dict)
    inflicts: str = ""
    immune: Words = ()
    eases: dict[str, Amount] = field(default_factory=dict)  # an affliction's damage
    counts_as: Words = ()
    bars: Words = ()  # tactics, strategies and boons; `tactics` and `strategies` bar them all
    leadership: Count = 0  # that its commander needs

    def __post_init__(self) -> None:
        for column in _LISTS:
            if isinstance(words := getattr(self, column, ()), str):
                force_setattr(self, column, tuple(words.replace(",", " ").split()))


class Ability(Effect, frozen=True, omit_defaults=True):
    also: dict[str, Effect] = field(default_factory=dict)  # more effects, each under any name
    includes: Words = ()  # other abilities
    given_with: Literal["", "number", "ability", "terrain", "affliction", "tactic"] = ""
    # One that is used has no effect until then. `at-once` needs no order.
    use: Literal["", "at-once", "on-order"] = ""
    lasts: Literal["round", "battle"] = "round"
    times: Count = 1  # in a battle; 0 for no limit
    group: str = ""  # those of a group share their uses, and only one is in use at a time
    forgoes_attack: bool = False  # in the round when it is used
    moves: Literal["", "flying", "aquatic", "burrowing"] = ""  # on the march
    supplies: Words = ()  # resources that the army buys with no building
    after_battle: Literal["", "heals", "cures", "feeds", "spawns"] = ""
    optional: bool = False  # it acts in battle only under `realm.movement-in-battle`
    by_hand: bool = False  # the game master must apply it, or what the other columns leave out


class Boon(Ability, frozen=True, omit_defaults=True):
    roles: Words = ()  # the kingdom's leaders who may have it whatever their Leadership
    forages: bool = False


class Affliction(Effect, frozen=True, omit_defaults=True):
    """What an enemy's ability or tactic does to an army."""

    # With damage it counts from the next round; on the target, in the round itself.
    comes: Literal["with-damage", "on-the-target"] = "with-damage"
    lasts: Literal["round", "battle"] = "round"
    stacks: bool = False
    check: Literal["", "fear", "resist"] = ""  # a Morale check of 10 + the enemy's ACR averts it
    immune_after: Count = 0  # so many passed checks
    die: Count = 0  # the sides of a die of damage as the round starts
    frightens: bool = False  # no attack, and any failed Morale check is a rout
    infects: bool = False  # the army is diseased


def effects_of(row: Effect) -> Iterator[Effect]:
    yield row
    yield from row.also.values() if isinstance(row, Ability) else ()


def holds(words: Words, facts: frozenset[str]) -> bool:
    return all(
        any(
            one[4:] not in facts if one.startswith("not-") else one in facts
            for one in word.split("|")
        )
        for word in words
    )


def check_words(rows: Mapping[str, Effect], abilities: Mapping[str, Ability]) -> None:
    """A slip in a word would leave an effect that never holds, and nobody would notice."""
    every = [effect for row in (*rows.values(), *abilities.values()) for effect in effects_of(row)]
    known = {*CIRCUMSTANCES, CHOSEN, *abilities, *(word for e in every for word in e.counts_as)}
    for id, row in rows.items():
        for effect in effects_of(row):
            words = "|".join((*effect.when, *effect.against)).split("|")
            for word in (word.removeprefix("not-") for word in words if word):
                if word not in known and word.rpartition(":")[0] not in _OPEN_ENDED:
                    hint = suggestion(word, sorted(known))
                    raise Refusal.of("unknown-circumstance", hint, row=id, word=word)
        for other in row.includes if isinstance(row, Ability) else ():
            if other not in abilities:
                raise Refusal.of("unknown-special-rule", suggestion(other, abilities), name=other)
