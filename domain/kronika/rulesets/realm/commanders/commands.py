"""Describing a commander, giving him boons, moving him to another army, and ransoming him."""

from msgspec.structs import replace

from kronika.core import Command, Refusal, World, check_range, total
from kronika.core.errors import at_fault
from kronika.core.i18n import _
from kronika.core.names import fold
from kronika.rulesets.realm.armies.abilities import BOONS
from kronika.rulesets.realm.armies.commands.recruitment import ArmyOutcome, outcome
from kronika.rulesets.realm.armies.design import commander_name
from kronika.rulesets.realm.armies.effects import check_out_of_battle, in_camp, serving
from kronika.rulesets.realm.armies.state import Army, Officer
from kronika.rulesets.realm.armies.talents import pick_boon
from kronika.rulesets.realm.commanders import events, rules
from kronika.rulesets.realm.commanders.engine import leader_of, set_absence
from kronika.rulesets.realm.council.commands import pick_role
from kronika.rulesets.realm.kingdoms.effects import pay, receive

MOST = 100
_NO_ROLE = ("", "none", "brak")


class DescribeCommander(Command[ArmyOutcome], frozen=True):
    """Enter the sheet of an army's commander. Under the same name, what is left out stays.

    One of the kingdom's leaders brings his role, his Charisma and his feat.
    """

    topic = "commander.describe.1"

    name: str  # the army's
    commander: str = ""
    charisma: int | None = None  # the modifier
    level: int | None = None
    ranks: int | None = None
    feat: bool | None = None
    role: str | None = None  # "none" for one who is not among the kingdom's leaders
    boons: tuple[str, ...] = ()  # to add

    def decide(self, world: World) -> ArmyOutcome:
        army, named = serving(world, self.name), commander_name(self.commander)
        old = Officer()
        if not named or not army.commander_name or fold(named) == fold(army.commander_name):
            # A bonus that was entered whole is not lost.
            old = replace(army.officer, charisma=army.commander - army.officer.experience)
            named = named or army.commander_name
        if leader := leader_of(world, army.kingdom, named):
            if old == Officer():
                old = Officer(dict(leader.abilities).get("cha", 0), feat=leader.leadership)
            named, old = leader.person, replace(old, role=leader.role)
        officer = replace(
            old,
            charisma=_number("charisma", _("Charisma"), self.charisma, old.charisma, -MOST),
            level=_number("level", _("Level"), self.level, old.level, 1),
            ranks=_number("ranks", _("Ranks"), self.ranks, old.ranks, 0),
            feat=old.feat if self.feat is None else self.feat,
            role=old.role if self.role is None else _role(world, self.role),
        )
        trace = rules.bonus_of(officer)
        world.emit(
            events.CommandTaken(army.name, army.kingdom, named, total(trace), trace, officer)
        )
        with at_fault("boons"):
            for boon in self.boons:
                if pick_boon(world, boon) not in officer.boons:
                    GrantBoon(army.name, boon).decide(world)
        return outcome(world, army.name)


def _number(field: str, what: str, value: int | None, otherwise: int, least: int) -> int:
    with at_fault(field):
        return otherwise if value is None else check_range(what, value, least, MOST)


@at_fault("role")
def _role(world: World, word: str) -> str:
    return "" if fold(word) in _NO_ROLE else pick_role(world, word)


class RemoveCommander(Command[ArmyOutcome], frozen=True):
    """Leave an army with no commander. It loses 1 Morale a turn, unless it is paid double."""

    topic = "commander.remove.1"

    name: str
    double_pay: bool = False

    def decide(self, world: World) -> ArmyOutcome:
        army = serving(world, self.name)
        who = army.name, army.kingdom, army.commander_name
        world.emit(events.CommandLeft(*who, "paid-double" if self.double_pay else "unpaid"))
        return outcome(world, army.name)


class TransferCommander(Command[ArmyOutcome], frozen=True):
    """Move a commander, with his boons, to another of his kingdom's armies.

    He may come from one that is gone, if he is alive and free.
    """

    topic = "commander.transfer.1"

    name: str  # the army that he has led
    to: str

    def decide(self, world: World) -> ArmyOutcome:
        old = check_out_of_battle(world.get(Army, self.name))
        with at_fault("to"):
            new = in_camp(world, self.to)
            if old.name == new.name or old.kingdom != new.kingdom:
                raise Refusal.of("bad-transfer", army=old.name)
        if not rules.is_somebody(old):
            raise Refusal.of("no-commander", army=old.name)
        if old.officer.fate == "captured":
            raise Refusal.of("commander-captive", army=old.name, ransom=old.officer.ransom)
        if old.officer.fate == "dead":
            raise Refusal.of("commander-dead", army=old.name)
        if rules.is_somebody(new):
            displaced = rules.tell_commander(new.commander_name, new.name)
            world.note(_("Out of service from now on: {commander}.", commander=displaced))
        officer, trace = replace(old.officer, fate=""), rules.bonus_of(old.officer)
        trace = trace if total(trace) == old.commander else ()
        world.emit(events.CommandLeft(old.name, old.kingdom, old.commander_name))
        who = new.name, new.kingdom, old.commander_name
        world.emit(events.CommandTaken(*who, old.commander, trace, officer, old.name))
        return outcome(world, new.name)


class GrantBoon(Command[ArmyOutcome], frozen=True):
    """Give an army's commander a boon. `free` passes over his Leadership and his room for it."""

    topic = "commander.grant-boon.1"

    name: str
    boon: str
    free: bool = False

    @at_fault("boon")
    def decide(self, world: World) -> ArmyOutcome:
        with at_fault("name"):
            army = serving(world, self.name)
        boon = pick_boon(world, self.boon)
        if (bar := rules.bar_to(world, army, boon)) and not (
            self.free and bar.code == "boon-leadership"
        ):
            raise bar
        if not (self.free or rules.has_room_for_boon(army)):
            raise Refusal.of("boon-limit", army=army.name, most=army.officer.most_boons)
        world.emit(events.BoonGained(army.name, army.kingdom, army.commander_name, boon))
        return outcome(world, army.name)


class RemoveBoon(Command[ArmyOutcome], frozen=True):
    """Take a boon from an army's commander."""

    topic = "commander.remove-boon.1"

    name: str
    boon: str

    def decide(self, world: World) -> ArmyOutcome:
        army = in_camp(world, self.name)
        with at_fault("boon"):
            boon = self.boon if self.boon in army.boons else pick_boon(world, self.boon)
            if boon not in army.boons:
                lacking = BOONS.lazy_name(boon.partition("=")[0])
                raise Refusal.of("ability-lacking", army=army.name, ability=lacking)
        world.emit(events.BoonLost(army.name, army.kingdom, army.commander_name, boon))
        return outcome(world, army.name)


class SeekBoon(Command[ArmyOutcome], frozen=True):
    """Name the boon that a commander's next victory is to win, in place of a random one.

    One of the kingdom's leaders who has no boon yet gets one of his role at once.
    """

    topic = "commander.seek-boon.1"

    name: str
    boon: str

    def decide(self, world: World) -> ArmyOutcome:
        army = serving(world, self.name)
        with at_fault("boon"):
            if bar := rules.bar_to(world, army, boon := pick_boon(world, self.boon)):
                raise bar
        if not army.boons and army.officer.role in world.rule(BOONS)[boon.partition("=")[0]].roles:
            return GrantBoon(army.name, boon).decide(world)
        if not rules.has_room_for_boon(army):
            world.note(_("{army}: the commander has no room for a boon yet.", army=army.name))
        world.emit(events.BoonSought(army.name, army.kingdom, army.commander_name, boon))
        return outcome(world, army.name)


class RansomCommander(Command[ArmyOutcome], frozen=True):
    """Pay a captor for the commander of a lost army. With `free` he is let go, or rescued."""

    topic = "commander.ransom.1"

    name: str  # the army that he led
    free: bool = False

    def decide(self, world: World) -> ArmyOutcome:
        army = world.get(Army, self.name)
        if army.officer.fate != "captured":
            raise Refusal.of("not-captive", army=army.name)
        captor, price = army.officer.captor, 0 if self.free else army.officer.ransom
        world.emit(
            events.CommanderFreed(army.name, army.kingdom, army.commander_name, captor, price)
        )
        set_absence(world, army, absent=False)
        if army.kingdom:
            pay(world, army.kingdom, price, "ransom", captor or "")
        if captor:
            receive(world, captor, price, "ransom", army.kingdom or "")
        return outcome(world, army.name, price)
