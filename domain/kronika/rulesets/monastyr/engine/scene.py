"""A fight together with its characters: who stands, and who faces whom."""

from collections.abc import Iterable, Sequence
from typing import Self

from msgspec.structs import replace

from kronika.core import Refusal, Slot, World
from kronika.core.i18n import listed
from kronika.core.open_bouts import Closed
from kronika.rulesets.characters.events import BoutLeft, StatusChanged
from kronika.rulesets.characters.state import Blade, Character, MonastyrSheet, Status, Weapon
from kronika.rulesets.monastyr import state
from kronika.rulesets.monastyr.events import FightEnded, Withdrawn
from kronika.rulesets.monastyr.traits.actions import ATTACK, DEFEND
from kronika.rulesets.monastyr.traits.lookup import allowed_traits
from kronika.rulesets.monastyr.traits.records import Fencer


def sheet_of(character: Character) -> MonastyrSheet:
    if character.monastyr is None:
        raise Refusal.of("no-fencing-sheet", name=character.name)
    return character.monastyr


class FightScene:
    """Always shows the present state, so it stays true as a command emits events."""

    def __init__(self, world: World, name: str) -> None:
        self.world = world
        fight = world.get(state.Fight, name)
        self.name = fight.name
        if fight.over:
            raise Refusal.of("fight-over", name=fight.name)

    @classmethod
    def of(cls, world: World, character: Character) -> Self:
        if not character.fight:
            raise Refusal.of("in-no-fight", name=character.name)
        return cls(world, character.fight)

    @classmethod
    def named(cls, world: World, name: str) -> Self:
        """A fight by its name or a fighter's; with no name, the only one under way."""
        if name:
            character = None if world.find(state.Fight, name) else world.find(Character, name)
            return cls.of(world, character) if character else cls(world, name)
        names = [fight.name for fight in world.under_way(state.Fight)]
        if not names:
            raise Refusal.of("no-fight")
        if len(names) > 1:
            raise Refusal.of("which-fight", names=listed(names))
        return cls(world, names[0])

    @property
    def fight(self) -> state.Fight:
        return self.world.get(state.Fight, self.name)

    def character(self, name: str) -> Character:
        return self.world.get(Character, name)

    def member(self, name: str) -> state.Member:
        member = self.fight.member(name)
        if member is None:
            raise Refusal.of("not-in-fight", name=name, fight=self.name)
        return member

    def slot(self, name: str, purpose: str) -> Slot:
        member = self.member(name)
        return Slot(Character.stream(name), member.bout, member.rounds, purpose)

    def stands(self, name: str) -> bool:
        character = self.character(name)
        return character.status is Status.STANDING and character.fight == self.name

    def standing(self, side: state.Side | None = None) -> list[str]:
        members = self.fight.members
        return [m.name for m in members if side in (None, m.side) and self.stands(m.name)]

    def on_side(self, names: Iterable[str], side: state.Side) -> list[str]:
        return [name for name in names if self.member(name).side == side]

    def opponents_of(self, name: str) -> list[str]:
        """All who stand on the other side of the fight."""
        return self.standing(state.other_side(self.member(name).side))

    def sides_of(self, known: state.Engagement) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The attackers, and the defenders."""
        attackers = tuple(self.on_side(known.fighters, known.initiative))
        return attackers, tuple(name for name in known.fighters if name not in attackers)

    def engagements(self) -> list[state.Engagement]:
        return [live for known in self.fight.engagements if (live := self._live(known))]

    def engagement_of(self, name: str) -> state.Engagement | None:
        for known in self.fight.engagements:
            if name in known.fighters and self.stands(name):
                return self._live(known)
        return None

    def free(self) -> list[str]:
        engaged = {name for known in self.engagements() for name in known.fighters}
        return [name for name in self.standing() if name not in engaged]

    def blocking(self) -> list[state.AnyPending]:
        return [pending for pending in self.fight.pending if state.is_blocking(pending)]

    def fencers(self, engagement: state.Engagement) -> list[Fencer]:
        """Its fighters, each declaring the plain action."""
        attackers, defenders = self.sides_of(engagement)
        return [
            self.fencer(name, "attacker", len(attackers), defenders)
            if name in attackers
            else self.fencer(name, "defender", len(defenders), attackers)
            for name in engagement.fighters
        ]

    def fencer(
        self,
        name: str,
        role: state.Role = "free",
        side_size: int = 1,
        opponents: Sequence[str] = (),
    ) -> Fencer:
        character, member, where = self.character(name), self.member(name), self.fight.conditions
        sheet = sheet_of(character)
        traits = allowed_traits(sheet, self.world)
        musket = sheet.weapon is Weapon.MUSKET and not member.drawn
        handy = not musket or any(trait.fences_with_musket for trait in traits)
        return Fencer(
            name=name,
            sheet=sheet,
            rules=self.world,
            traits=traits,
            role=role,
            action=DEFEND if role == "defender" else ATTACK,
            penalty=character.penalty,
            wounded=bool(character.wounds),
            armed=handy and character.blade is Blade.READY,
            musket_in_hand=musket,
            loaded=character.loaded_guns,
            mounted=name in where.mounted,
            overlooks=name in where.above and not any(foe in where.above for foe in opponents),
            side_size=side_size,
            opponents=len(opponents),
            opponents_skill=max((sheet_of(self.character(n)).skill for n in opponents), default=0),
            bonus=member.bonus,
            tie_hits=member.tie_hits,
            last_action=member.last_action,
            spent=member.spent,
        )

    def tidy(self) -> bool:
        """Take the fallen out of their engagements. True if that ends the fight."""
        engaged = [name for known in self.fight.engagements for name in known.fighters]
        if fallen := tuple(name for name in engaged if not self.stands(name)):
            self.world.emit(Withdrawn(self.name, fallen, "fallen"))
        if self.fight.engagements or self.blocking() or (self.standing(0) and self.standing(1)):
            return False
        self.end()
        return True

    def end(self) -> FightEnded:
        members, standing = self.fight.members, self.standing()
        sides = {member.side for member in members if member.name in standing}
        decided = members if len(sides) == 1 else ()
        ended = FightEnded(
            self.name,
            winners=tuple(member.name for member in decided if member.side in sides),
            losers=tuple(member.name for member in decided if member.side not in sides),
            standing=tuple(standing),
            called_off=len(sides) == 2,
        )
        for member in members:
            if self.character(member.name).fight == self.name:
                self.world.emit(BoutLeft(member.name, "fight", self.name))
        self.world.emit(ended)
        self.world.emit(Closed(state.Fight.kind, self.name))
        return ended

    def _live(self, known: state.Engagement) -> state.Engagement | None:
        # A character can fall outside any round, by the game master's entry.
        fighters = tuple(filter(self.stands, known.fighters))
        if fighters == known.fighters:
            return known
        opposed = 0 < len(self.on_side(fighters, 0)) < len(fighters)
        return replace(known, fighters=fighters) if opposed else None


def review_fight_of(world: World, name: str) -> None:
    """Something outside a round may have felled a character, and so ended his fight."""
    if (character := world.get(Character, name)).fight:
        FightScene.of(world, character).tidy()


def set_status(world: World, character: Character, status: Status, cause: str = "") -> None:
    at = place_of(world, character)
    world.emit(StatusChanged(character.name, status, character.status, cause, "", *at))


def place_of(world: World, who: Character) -> tuple[str, int, int]:
    """His fight, his engagement and its last round, for an event between rounds."""
    known = FightScene.of(world, who).engagement_of(who.name) if who.fight else None
    return who.fight, known.number if known else 0, known.rounds if known else 0
