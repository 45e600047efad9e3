"""The fencing actions, one record each."""

from collections.abc import Iterator

from kronika.characters.character import Severity
from kronika.core.text import N_
from kronika.monastyr.effects import (
    Counter,
    Dice,
    Forfeit,
    Hit,
    InviteSurrender,
    Keep,
    NextDie,
    NextTieHits,
    OutcomeEffect,
)
from kronika.monastyr.records import Action, Exchange, Fencer, unless, when
from kronika.monastyr.switches import REPEAT_CHARGE

NEEDS_RAPIER = N_("it needs a rapier in hand")
_NOT_TWICE = N_("it cannot be used two rounds running")


def _blow(x: Exchange) -> tuple[Hit, ...]:
    return when(x.count > x.defence, Hit())


def _room_to_charge(me: Fencer) -> str:
    if me.mounted and me.last_action == "charge":
        return unless(me.rules.rule(REPEAT_CHARGE), _NOT_TWICE)
    return unless(me.mounted, N_("it needs a mounted fighter"))


def _feint(x: Exchange) -> Iterator[OutcomeEffect]:
    if x.succeeded:
        yield from _blow(x)
    else:
        yield Forfeit()


ATTACK = Action(
    "attack",
    N_("Attack"),
    "Atak",
    N_("A light wound if A is above D."),
    role="attacker",
    wounding=True,
    plain_blow=True,
    outcome=_blow,
)
DEFEND = Action(
    "defend",
    N_("Defence"),
    "Obrona",
    N_("Takes the initiative with a count above every attacker's."),
    role="defender",
)

ACTIONS = (
    ATTACK,
    Action(
        "full-attack",
        N_("Full Attack"),
        "Pełny Atak",
        N_("+1 die. If his count is his side's best and the initiative passes: a light wound."),
        role="attacker",
        wounding=True,
        plain_blow=True,
        exposed=True,
        alone=True,
        pool=lambda me: [Dice(1)],
        outcome=_blow,
    ),
    Action(
        "charge",
        N_("Charge"),
        "Szarża",
        N_("Mounted only. An attack that cannot lose the initiative."),
        ruling="not two rounds running",
        role="attacker",
        wounding=True,
        plain_blow=True,
        needs=_room_to_charge,
        outcome=lambda x: [*_blow(x), Keep()],
    ),
    Action(
        "finisher",
        N_("Finisher"),
        "Dobicie",
        N_(
            "Difficulty 3, or 2 against the wounded, and A at least D: a mortal wound. "
            "Failure gives the opponents the initiative and +1 die next round."
        ),
        ruling="it falls on the named target",
        role="attacker",
        wounding=True,
        difficulty=lambda x: 2 if x.target_wounded else 3,
        margin=0,
        outcome=lambda x: [Hit(Severity.MORTAL, final=True) if x.succeeded else Forfeit()],
        aftermath=lambda x: when(not x.succeeded, NextDie(for_opponents=True)),
    ),
    Action(
        "hold",
        N_("Hold"),
        "Przetrzymanie",
        N_("Difficulty 2. Success keeps the initiative, failure gives it up. No wound."),
        role="attacker",
        difficulty=lambda x: 2,
        outcome=lambda x: [Keep() if x.succeeded else Forfeit()],
    ),
    Action(
        "feint",
        N_("Feint"),
        "Finta",
        N_(
            "Rapier only, never twice running. Difficulty 3 and A at least D: an attack with "
            "+1 die next round. Failure gives up the initiative."
        ),
        role="attacker",
        wounding=True,
        difficulty=lambda x: 3,
        margin=0,
        needs=lambda me: (
            unless(me.holds_rapier, NEEDS_RAPIER) or unless(me.last_action != "feint", _NOT_TWICE)
        ),
        outcome=_feint,
        aftermath=lambda x: when(x.succeeded, NextDie()),
    ),
    Action(
        "cautious",
        N_("Cautious Attack"),
        "Ostrożny atak",
        N_("For the more skilled. Difficulty 1. No wound, but next round he hits on a tie."),
        ruling="the tie needs a count of 1",
        role="attacker",
        difficulty=lambda x: 1,
        needs=lambda me: unless(
            me.sheet.skill > me.opponents_skill, N_("it needs a skill above every opponent's")
        ),
        aftermath=lambda x: when(x.succeeded, NextTieHits()),
    ),
    Action(
        "bind",
        N_("Bind"),
        "Wiązanie",
        N_("-1 die, exposed like a Full Attack. If the initiative stays: +1 die next round."),
        role="attacker",
        trait="binding",
        wounding=True,
        plain_blow=True,
        exposed=True,
        pool=lambda me: [Dice(-1)],
        outcome=_blow,
        aftermath=lambda x: when(not x.passes, NextDie()),
    ),
    Action(
        "disfigure",
        N_("Disfigure"),
        "Oszpecenie",
        N_("Scratches and scars for good, given difficulty 3 and A above D. Failure does no harm."),
        role="attacker",
        trait="disfigure",
        difficulty=lambda x: 3,
        margin=1,
        outcome=lambda x: when(x.succeeded, Hit(Severity.SCRATCH, scars=True)),
    ),
    DEFEND,
    Action(
        "full-defence",
        N_("Full Defence"),
        "Pełna Obrona",
        N_("+1 die. He gets the initiative only if an attacker gives it up."),
        role="defender",
        takes_initiative=False,
        alone=True,
        pool=lambda me: [Dice(1)],
    ),
    Action(
        "spin",
        N_("Spin"),
        "Obrót",
        N_("-1 die. On taking the initiative: a heavy counter-wound."),
        role="defender",
        trait="spin",
        pool=lambda me: [Dice(-1)],
        aftermath=lambda x: when(x.takes, Counter(Severity.HEAVY)),
    ),
    Action(
        "humiliate",
        N_("Humiliation"),
        "Upokorzenie",
        N_("-1 die, and no taking the initiative. A lead who fails to hit him may surrender."),
        role="defender",
        trait="humiliation",
        takes_initiative=False,
        pool=lambda me: [Dice(-1)],
        aftermath=lambda x: when(x.guards and not x.hit, InviteSurrender()),
    ),
)
