"""Sending spies, making a check in secret, and showing one kingdom another's affairs."""

from typing import cast

from kronika.core import Command, Origin, Refusal, Rule, Slot, Value, World, check_range, total
from kronika.core.i18n import N_, _, pgettext
from kronika.core.names import pick_id
from kronika.rulesets.realm.kingdoms.attributes import STATISTICS, control_dc
from kronika.rulesets.realm.kingdoms.columns import MOST
from kronika.rulesets.realm.kingdoms.effects import UNREST, in_anarchy, two_kingdoms
from kronika.rulesets.realm.kingdoms.names import aliases, statistic_names
from kronika.rulesets.realm.kingdoms.rules import ANARCHY
from kronika.rulesets.realm.kingdoms.state import ATTRIBUTES, EDICTS, Attribute, Kingdom
from kronika.rulesets.realm.orders.rulings import messages_of
from kronika.rulesets.realm.orders.state import orders_of
from kronika.rulesets.realm.spies import state
from kronika.rulesets.realm.spies.events import SecretCheckMade, SecretLearnt, SpiesSent

GIVEN = Rule("realm.secret-check", Origin.GAME_MASTER, N_("set by the game master"))


def secret_names() -> dict[str, str]:
    return {
        "sheet": pgettext("secret", "sheet"),
        "treasury": pgettext("secret", "treasury"),
        "orders": pgettext("secret", "orders"),
        "nothing": pgettext("secret", "nothing"),
    }


class SendSpies(Command[None], frozen=True):
    """Only orders give this. What comes of it is for the game master to say."""

    kingdom: str
    other: str
    text: str = ""

    def decide(self, world: World) -> None:
        mission = state.Mission(self.other, " ".join(self.text.split()), world.turn)
        world.emit(SpiesSent(self.kingdom, mission))


class SecretCheck(Value, frozen=True):
    total: int
    dc: int
    passed: bool


class MakeSecretCheck(Command[SecretCheck], frozen=True):
    """A kingdom's check of which no player learns, not even its own.

    It is against `dc`, or else the Control DC of the kingdom `against`, or else its own.
    """

    topic = "spy.check.1"

    kingdom: str
    attribute: str
    face: int | None = None
    against: str | None = None
    dc: int | None = None
    bonus: int = 0

    def decide(self, world: World) -> SecretCheck:
        kingdom = world.get(Kingdom, self.kingdom)
        other = two_kingdoms(world, self.kingdom, self.against)[1] if self.against else None
        word = pick_id(self.attribute, ATTRIBUTES, aliases(statistic_names), "unknown-check")
        attribute, bonus = cast("Attribute", word), check_range(_("Bonus"), self.bonus, -MOST, MOST)
        dc = control_dc(world, other or kingdom)
        if self.dc is not None:
            dc = (GIVEN.gives(check_range(_("DC"), self.dc, 1, MOST)),)
        trace = STATISTICS[attribute](world, kingdom)
        trace += tuple(
            one for one in (UNREST.gives(-kingdom.unrest), GIVEN.gives(bonus)) if one.value
        )
        number = world.get(state.SecretChecks, kingdom.name).checks + 1
        slot = Slot(state.SecretChecks.stream(kingdom.name), 0, world.turn, f"check-{number}")
        throw = world.throw(
            kingdom.name, slot, 20, typed=None if self.face is None else [self.face]
        )
        if anarchy := in_anarchy(world, kingdom):
            trace += (ANARCHY.gives(-throw.total - total(trace)),)
        result, needed = throw.total + total(trace), total(dc)
        passed = not anarchy and throw.total != 1 and (throw.total == 20 or result >= needed)
        figures = trace, result, needed, dc, passed
        world.emit(
            SecretCheckMade(kingdom.name, throw, attribute, other.name if other else None, *figures)
        )
        return SecretCheck(result, needed, passed)


class SpyReports(Value, frozen=True):
    kingdom: str
    reports: tuple[state.SpyReport, ...]


class ShowToSpies(Command[SpyReports], frozen=True):
    """Show a kingdom another's `sheet`, `treasury` or `orders` as they now are, or `nothing`.

    The orders are those of `turn`: by default this one if any were sent, and else the last.
    """

    topic = "spy.show.1"

    kingdom: str
    other: str
    secrets: tuple[str, ...]
    turn: int | None = None

    def decide(self, world: World) -> SpyReports:
        spy, other = two_kingdoms(world, self.kingdom, self.other)
        words = aliases(secret_names)
        wanted = [pick_id(word, secret_names(), words, "unknown-secret") for word in self.secrets]
        if self.turn is not None and "orders" not in wanted:
            raise Refusal.of("needless-turn")
        found = [what for what in dict.fromkeys(wanted) if what != "nothing"] or ["nothing"]
        reports = tuple(self._report(world, other, cast("state.Secret", what)) for what in found)
        for report in reports:
            world.emit(SecretLearnt(spy.name, report))
        return SpyReports(spy.name, reports)

    def _report(self, world: World, other: Kingdom, what: state.Secret) -> state.SpyReport:
        about = other.name, what, world.turn
        if what == "orders":
            turn = self.turn
            if turn is None:
                sent = orders_of(world, other.name).text is not None
                turn = world.turn if sent else max(1, world.turn - 1)
            return state.SpyReport(*about, orders_turn=turn, orders=_orders(world, other, turn))
        if what == "sheet":
            return state.SpyReport(*about, sheet=_sheet(world, other))
        return state.SpyReport(*about, other.treasury if what == "treasury" else None)


def _orders(world: World, kingdom: Kingdom, turn: int) -> tuple[str, ...]:
    """What a player wrote to the game master, or quoted from his report, is not for spies."""
    if (orders := orders_of(world, kingdom.name, turn)).text is None:
        hint = _("Name another turn with --turn.")
        raise Refusal.of("no-orders", hint, kingdom=kingdom.name, turn=turn)
    post = orders.post
    private = {message.line for message in messages_of(post)}
    return tuple(
        line.text
        for line in post.lines
        if line.line not in private
        if post.unread or any(one.orders for one in ([line.ruled] if line.ruled else line.meanings))
    )


def _sheet(world: World, kingdom: Kingdom) -> state.SpiedSheet:
    figures = {id: total(STATISTICS[id](world, kingdom)) for id in ("population", *ATTRIBUTES)}
    return state.SpiedSheet(
        figures | {"unrest": kingdom.unrest},
        {edict: getattr(kingdom, edict) for edict in EDICTS if not kingdom.simple},
        kingdom.militarism,
        len(kingdom.hexes),
        tuple(state.SpiedTown(t.name, t.hex, t.buildings) for t in kingdom.settlements),
        tuple((enlisted.army, enlisted.soldiers) for enlisted in kingdom.armies),
    )
