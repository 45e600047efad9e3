"""The game master's own lasting effects."""

from collections import Counter
from collections.abc import Iterable

from kronika.core import BadInput, Command, Refusal, World, check_range
from kronika.core.i18n import _
from kronika.core.names import fold, new_name, pick_id, suggestion
from kronika.rulesets.realm.armies.effects import serving
from kronika.rulesets.realm.kingdoms.columns import MOST
from kronika.rulesets.realm.kingdoms.commands.land import own_town
from kronika.rulesets.realm.kingdoms.names import Names, aliases, speaking_any
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.lasting.engine import Holder, end_effect, give_effect
from kronika.rulesets.realm.lasting.rules import army_changes, kingdom_changes
from kronika.rulesets.realm.lasting.state import Effect

Changes = tuple[tuple[str, int], ...]
_MOST_ON_AN_ARMY = 1000
_MOST_TURNS = 100_000


class SetKingdomEffect(Command[None], frozen=True):
    """Give a kingdom, or one settlement of it, a named modifier, or `lift` one.

    `turns` counts this turn as the first. Without it, the effect lasts until it is lifted.
    """

    topic = "effect.set-kingdom.1"

    kingdom: str
    name: str
    changes: Changes = ()
    turns: int | None = None
    settlement: str | None = None
    lift: bool = False

    def decide(self, world: World) -> None:
        kingdom = world.get(Kingdom, self.kingdom)
        hex = own_town(world, kingdom, self.settlement).hex if self.settlement else ""
        _set(world, kingdom, self, _changes(self.changes, kingdom_changes, MOST), hex)


class SetArmyEffect(Command[None], frozen=True):
    """Give an army a named modifier, or `lift` one. `turns` counts this turn as the first."""

    topic = "effect.set-army.1"

    army: str
    name: str
    changes: Changes = ()
    turns: int | None = None
    lift: bool = False

    def decide(self, world: World) -> None:
        army = serving(world, self.army)
        _set(world, army, self, _changes(self.changes, army_changes, _MOST_ON_AN_ARMY), "")


def _set(
    world: World,
    holder: Holder,
    order: SetKingdomEffect | SetArmyEffect,
    changes: Changes,
    hex: str,
) -> None:
    if order.lift == bool(changes) or (order.lift and order.turns is not None):
        raise BadInput.of("changes-or-lift")
    if order.lift:
        for effect in _named(holder, order.name, hex):
            end_effect(world, holder, effect)
        return
    until = None
    if order.turns is not None:
        until = world.turn + check_range(_("The count"), order.turns, 1, _MOST_TURNS) - 1
    effect = Effect(new_name(order.name), changes, until, hex)
    if any(old.key == effect.key for old in holder.effects):
        world.note(_("This replaces the earlier effect of that name."))
    give_effect(world, holder, effect)


def _named(holder: Holder, name: str, hex: str) -> list[Effect]:
    """By the name that is stored, or that people are shown in any language."""
    there = [effect for effect in holder.effects if hex in ("", effect.hex)]
    found = [one for one in there if fold(name) in map(fold, (one.name, *speaking_any(one.title)))]
    if not found:
        hint = suggestion(name, (effect.title() for effect in there))
        raise Refusal.of("unknown-effect", hint, holder=holder.name, name=name)
    return found


def _changes(typed: Iterable[tuple[str, int]], names: Names, most: int) -> Changes:
    amounts: Counter[str] = Counter()
    for word, amount in typed:
        id = pick_id(word, names(), aliases(names), "unknown-effect-statistic")
        amounts[id] += check_range(names()[id], amount, -most, most)
    return tuple(sorted(change for change in amounts.items() if change[1]))
