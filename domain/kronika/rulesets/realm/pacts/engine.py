"""What wars and the turn's end do to pacts."""

from kronika.core import Origin, Rule, World
from kronika.core.i18n import N_
from kronika.rulesets.realm.kingdoms.effects import can_pay, hostile, receive
from kronika.rulesets.realm.pacts.events import PactBroken, PactEnded, TributeMissed
from kronika.rulesets.realm.pacts.state import Ending, Pact, pacts_of

TRIBUTE = Rule("realm.tribute", Origin.RULING, N_("tribute"))


def break_pact(world: World, pact: Pact, kingdom: str, against: str | None = None) -> None:
    world.emit(PactBroken(pact.name, pact.parties, pact.public, world.turn, kingdom, against))


def end_pact(world: World, pact: Pact, how: Ending) -> None:
    world.emit(PactEnded(pact.name, pact.parties, pact.public, world.turn, how))


def break_by_war(world: World, aggressor: str, victim: str) -> None:
    for pact in pacts_of(world, aggressor, victim):
        if pact.terms.non_aggression and pact.holds_in(world.turn):
            break_pact(world, pact, aggressor, victim)


def pay_tributes(world: World) -> None:
    """All pay before any is paid, so that no treasury gains by the order of the pacts."""
    paid = []
    for pact in pacts_of(world):
        for one in pact.terms.tributes if pact.holds_in(world.turn) else ():
            owed = pact.name, one.payer, one.payee, one.amount
            if hostile(world, one.payer, one.payee):
                world.emit(TributeMissed(*owed, "war"))
            elif not can_pay(world, one.payer, one.amount):
                world.emit(TributeMissed(*owed, "funds"))
            else:
                trace = (TRIBUTE.gives(one.amount),)
                receive(world, one.payer, -one.amount, "tribute", one.payee, trace, pact.name)
                paid.append((one, trace, pact.name))
    for one, trace, name in paid:
        receive(world, one.payee, one.amount, "tribute", one.payer, trace, name)


def close_pacts(world: World) -> None:
    for pact in pacts_of(world):
        if pact.status == "offered" and world.turn >= pact.accept_by:
            end_pact(world, pact, "lapsed")
        elif pact.status == "in-force" and not pact.holds_in(world.turn + 1):
            end_pact(world, pact, "expired")
