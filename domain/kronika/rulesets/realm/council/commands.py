"""Naming and dismissing a kingdom's leaders."""

from typing import Literal, cast

from msgspec.structs import replace

from kronika.core import Command, Refusal, World, check_range
from kronika.core.i18n import _
from kronika.core.names import find_id, new_name, pick_id
from kronika.rulesets.characters.state import Character, Status
from kronika.rulesets.realm.council import offices, rules
from kronika.rulesets.realm.council.events import LeaderLeft, LeaderNamed
from kronika.rulesets.realm.council.rules import CONSORT, ROLES, RULER, lazy_role
from kronika.rulesets.realm.kingdoms.commands.land import has_army_at, own_hex
from kronika.rulesets.realm.kingdoms.effects import change_unrest, check_can_act
from kronika.rulesets.realm.kingdoms.events import TrialSet
from kronika.rulesets.realm.kingdoms.names import aliases, lazy_statistic, statistic_names
from kronika.rulesets.realm.kingdoms.rules import row_of
from kronika.rulesets.realm.kingdoms.state import ATTRIBUTES, Attribute, Kingdom, Leader, Trial
from kronika.rulesets.realm.land.labels import parse_label, read_position

MOST_BONUS = 100


class NameLeader(Command[None], frozen=True):
    """Give a person a role, or change the figures of the one who has it.

    `bonus` is what he adds in all. Without it, that follows from his `abilities` (modifiers) and
    the Leadership feat. With `wed`, a second ruler joins the first. `free` spares the Unrest and
    the check for whoever leaves a role.
    """

    topic = "council.name.1"

    kingdom: str
    role: str
    person: str
    bonus: int | None = None
    attributes: tuple[str, ...] = ()
    abilities: tuple[tuple[str, int], ...] = ()
    leadership: bool | None = None
    absent: bool | None = None
    hex: str | None = None  # where he stays; "" for the capital
    wed: bool = False
    free: bool = False
    as_character: bool = True  # a character of that name is this person

    def decide(self, world: World) -> None:
        kingdom, role = world.get(Kingdom, self.kingdom), pick_role(world, self.role)
        if not self.free:
            check_can_act(world, kingdom)
        old = self._person(world, kingdom)
        if new := old.role != role:
            self._make_room(world, kingdom, role, old)
            kingdom = world.get(Kingdom, kingdom.name)
        leader = self._with_figures(world, kingdom, kingdom.leader_named(old.person) or old, role)
        if leader == kingdom.leader_named(old.person):
            world.note(_("{kingdom}: it was so already.", kingdom=kingdom.name))
            return
        added_to = offices.attributes_of(world, kingdom, leader)
        bonus = offices.bonus_of(world, leader)
        world.emit(LeaderNamed(kingdom.name, leader, new, bonus, added_to))
        _advise(world, kingdom, leader, added_to)

    def _person(self, world: World, kingdom: Kingdom) -> Leader:
        name = new_name(self.person)
        character = world.find(Character, name) if self.as_character else None
        if character and character.status is Status.DEAD:
            raise Refusal.of("leader-dead", name=character.name)
        name = character.name if character else name
        known = kingdom.leader_named(name) or Leader(name)
        return replace(known, character=known.character or character is not None)

    def _make_room(self, world: World, kingdom: Kingdom, role: str, person: Leader) -> None:
        others = [one for one in kingdom.leaders if one.person != person.person]
        holders = [one for one in others if one.role == role]
        if self.wed and (role != RULER or len(holders) != 1):
            raise Refusal.of("nobody-to-wed", kingdom=kingdom.name)
        staying = [one.role for one in others if self.wed or one not in holders]
        if [*staying, role].count(RULER) > 1 and CONSORT in (*staying, role) and not self.free:
            raise Refusal.of("consort-of-two", kingdom=kingdom.name, rule=ROLES.id)
        if person.role:
            _leave(world, kingdom, person, "new-role", free=self.free)
        for holder in () if self.wed else holders:
            _leave(world, kingdom, holder, "steps-down", free=self.free)

    def _with_figures(self, world: World, kingdom: Kingdom, old: Leader, role: str) -> Leader:
        names = rules.ability_names
        abilities, bonuses = dict(old.abilities), dict(old.bonuses)
        for word, value in self.abilities:
            id = pick_id(word, rules.ABILITIES, aliases(names), "unknown-ability-score")
            abilities[id] = check_range(names()[id], value, -MOST_BONUS, MOST_BONUS)
        if self.bonus is not None:
            bonuses[role] = check_range(_("The bonus"), self.bonus, -MOST_BONUS, MOST_BONUS)
        elif self.abilities:
            bonuses.pop(role, None)
        hex = _station(world, kingdom, self.hex) if self.hex else ""
        return Leader(
            old.person,
            role,
            tuple(sorted(bonuses.items())),
            tuple(sorted(abilities.items())),
            old.leadership if self.leadership is None else self.leadership,
            _chosen(world, role, self.attributes) or old.attributes,
            old.absent if self.absent is None else self.absent,
            old.hex if self.hex is None else hex,
            old.character or (self.as_character and world.find(Character, old.person) is not None),
        )


class DismissLeader(Command[None], frozen=True):
    """Empty a role, named by itself or by its holder. `free` spares the Unrest and the check."""

    topic = "council.dismiss.1"

    kingdom: str
    who: str
    died: bool = False
    free: bool = False

    def decide(self, world: World) -> None:
        kingdom = world.get(Kingdom, self.kingdom)
        if not (self.free or self.died):
            check_can_act(world, kingdom)
        for leader in leaders_meant(world, kingdom, self.who):
            _leave(world, kingdom, leader, "death" if self.died else "steps-down", free=self.free)


def pick_role(world: World, word: str) -> str:
    return pick_id(word, world.rule(ROLES), role_words(), "unknown-role", lazy_role)


def role_words() -> dict[str, str]:
    return aliases(rules.role_names) | rules.ROLE_WORDS


def leaders_meant(world: World, kingdom: Kingdom, word: str) -> list[Leader]:
    """By a role, or by the name of one who holds a role."""
    named = kingdom.leader_named(word)
    if named and named.role and not find_id(word, world.rule(ROLES)):
        return [named]
    role = pick_role(world, word)
    if holders := [leader for leader in kingdom.leaders if leader.role == role]:
        return holders
    raise Refusal.of("role-empty", kingdom=kingdom.name, role=lazy_role(role))


def has_died(world: World, leader: Leader) -> bool:
    """A kingdom hears of it only at the turn's end."""
    found = leader.character and world.viewer is None and world.find(Character, leader.person)
    return isinstance(found, Character) and found.status is Status.DEAD


def _leave(
    world: World,
    kingdom: Kingdom,
    leader: Leader,
    cause: Literal["steps-down", "new-role", "death"],
    *,
    free: bool,
) -> None:
    cause = "death" if has_died(world, leader) else cause
    world.emit(LeaderLeft(kingdom.name, leader.role, leader.person, cause))
    if not (free or cause == "death" or kingdom.simple):
        row = RULER if leader.role == RULER else cause
        change = row_of(world, rules.CHANGES, row)
        change_unrest(world, kingdom.name, change.unrest, "office", leader.role)
        world.emit(TrialSet(kingdom.name, Trial("office", leader.role, change.check)))


def _station(world: World, kingdom: Kingdom, place: str) -> str:
    """He may join an army abroad, and so be there when it conquers the hex."""
    label = parse_label(place) if read_position(place) else None
    if label and label not in kingdom.hexes and has_army_at(world, kingdom, label):
        return label
    return own_hex(world, kingdom, place).name


def _chosen(world: World, role: str, words: tuple[str, ...]) -> tuple[Attribute, ...]:
    names = aliases(statistic_names)
    ids = (pick_id(word, ATTRIBUTES, names, "unknown-attribute", lazy_statistic) for word in words)
    chosen = cast("tuple[Attribute, ...]", tuple(dict.fromkeys(ids)))
    if (fixed := row_of(world, ROLES, role).adds) and set(chosen) - {fixed}:
        raise Refusal.of("fixed-attribute", role=lazy_role(role), attribute=lazy_statistic(fixed))
    return () if fixed else chosen


def _advise(world: World, kingdom: Kingdom, leader: Leader, added_to: tuple[str, ...]) -> None:
    row = row_of(world, ROLES, leader.role)
    if offices.lacks_bonus(world, leader):
        text = _("{name}: the game master has entered no bonus for this role.", name=leader.person)
        world.note(text)
    if not row.adds and set(leader.attributes) != set(added_to) and len(added_to) < len(ATTRIBUTES):
        told = ", ".join(statistic_names()[id] for id in added_to)
        world.note(_("{name}: for now the bonus goes to: {what}.", name=leader.person, what=told))
    if not kingdom.council:
        world.note(_("From now on, each vacant role has its price. The sheet lists them."))
