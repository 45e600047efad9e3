"""What a fighter can do in a round, fencing or not. Each action is one record."""

from functools import partial

from kronika.core.i18n import N_
from kronika.rulesets.characters.state import Gun, Severity
from kronika.rulesets.monastyr.rules import DRAW_AND_SHOOT_FORFEITS, REPEAT_CHARGE
from kronika.rulesets.monastyr.traits import records

NEEDS_RAPIER = N_("it needs a rapier in hand")
_NOT_TWICE = N_("it cannot be used two rounds running")


def _blow(x: records.Exchange) -> tuple[records.Hit, ...]:
    return records.when(x.count > x.defence, records.Hit())


def _room_to_charge(me: records.Fencer) -> str:
    if me.mounted and me.last_action == "charge":
        return records.unless(me.rules.rule(REPEAT_CHARGE), _NOT_TWICE)
    return records.unless(me.mounted, N_("it needs a mounted fighter"))


def _always(me: records.Fencer, count: int) -> bool:
    return True


def _can_aim(me: records.Fencer) -> str:
    return records.unless(me.sheet.shooting is not None, N_("it needs the Shooting attribute"))


def _pistol(me: records.Fencer) -> str:
    return _can_aim(me) or records.unless(
        Gun.PISTOL in me.loaded, N_("the pistol is empty until it is reloaded")
    )


def _musket(me: records.Fencer) -> str:
    return (
        records.unless(me.musket_in_hand, N_("it needs a musket in hand"))
        or _can_aim(me)
        or records.unless(Gun.MUSKET in me.loaded, N_("the musket is empty until it is reloaded"))
    )


# What the actions of a kind have in common.
_attack = partial(records.Action, wounding=True, plain_blow=True, outcome=_blow)
_defence = partial(records.Action, role="defender")
_move = partial(records.OtherAction, deed="move")
_shot = partial(records.OtherAction, deed="gunshot", aimed=True)
DEFEND = _defence(
    "defend",
    N_("Defence"),
    "Obrona",
    N_("Takes the initiative with a count above every attacker's."),
)


DRAW = records.OtherAction(
    "draw",
    N_("Draw"),
    "Dobycie broni",
    N_("He has a blade in hand from the next round."),
    ruling="its difficulty when engaged",
    deed="draw",
    free=1,
    engaged=2,
)


ATTACK = _attack("attack", N_("Attack"), "Atak", N_("A light wound if A is above D."))

ACTIONS = (
    ATTACK,
    _attack(
        "full-attack",
        N_("Full Attack"),
        "Pełny Atak",
        N_("+1 die. If his count is his side's best and the initiative passes: a light wound."),
        exposed=True,
        alone=True,
        dice=lambda me: 1,
    ),
    _attack(
        "charge",
        N_("Charge"),
        "Szarża",
        N_("Mounted only. An attack that cannot lose the initiative."),
        ruling="not two rounds running",
        needs=_room_to_charge,
        outcome=lambda x: [*_blow(x), "keep"],
    ),
    records.Action(
        "finisher",
        N_("Finisher"),
        "Dobicie",
        N_(
            "Difficulty 3, or 2 against the wounded, and A at least D: a mortal wound. "
            "Failure gives the opponents the initiative and +1 die next round."
        ),
        ruling="it falls on the named target",
        wounding=True,
        difficulty=lambda x: 2 if x.target_wounded else 3,
        margin=0,
        outcome=lambda x: [records.Hit(Severity.MORTAL, final=True) if x.succeeded else "forfeit"],
        aftermath=lambda x: records.when(not x.succeeded, "opponents-next-die"),
    ),
    records.Action(
        "hold",
        N_("Hold"),
        "Przetrzymanie",
        N_("Difficulty 2. Success keeps the initiative, failure gives it up. No wound."),
        difficulty=lambda x: 2,
        outcome=lambda x: ["keep" if x.succeeded else "forfeit"],
    ),
    records.Action(
        "feint",
        N_("Feint"),
        "Finta",
        N_(
            "Rapier only, never twice running. Difficulty 3 and A at least D: an attack with "
            "+1 die next round. Failure gives up the initiative."
        ),
        wounding=True,
        difficulty=lambda x: 3,
        margin=0,
        needs=lambda me: (
            records.unless(me.holds_rapier, NEEDS_RAPIER)
            or records.unless(me.last_action != "feint", _NOT_TWICE)
        ),
        outcome=lambda x: _blow(x) if x.succeeded else ["forfeit"],
        aftermath=lambda x: records.when(x.succeeded, "next-die"),
    ),
    records.Action(
        "cautious",
        N_("Cautious Attack"),
        "Ostrożny atak",
        N_("For the more skilled. Difficulty 1. No wound, but next round he hits on a tie."),
        ruling="the tie needs a count of 1",
        difficulty=lambda x: 1,
        needs=lambda me: records.unless(
            me.sheet.skill > me.opponents_skill, N_("it needs a skill above every opponent's")
        ),
        aftermath=lambda x: records.when(x.succeeded, "next-tie-hits"),
    ),
    _attack(
        "bind",
        N_("Bind"),
        "Wiązanie",
        N_("-1 die, exposed like a Full Attack. If the initiative stays: +1 die next round."),
        trait="binding",
        exposed=True,
        dice=lambda me: -1,
        aftermath=lambda x: records.when(not x.passes, "next-die"),
    ),
    records.Action(
        "disfigure",
        N_("Disfigure"),
        "Oszpecenie",
        N_("Scratches and scars for good, given difficulty 3 and A above D. Failure does no harm."),
        trait="disfigure",
        difficulty=lambda x: 3,
        margin=1,
        outcome=lambda x: records.when(x.succeeded, records.Hit(Severity.SCRATCH, scars=True)),
    ),
    DEFEND,
    _defence(
        "full-defence",
        N_("Full Defence"),
        "Pełna Obrona",
        N_("+1 die. He gets the initiative only if an attacker gives it up."),
        takes_initiative=False,
        alone=True,
        dice=lambda me: 1,
    ),
    _defence(
        "spin",
        N_("Spin"),
        "Obrót",
        N_("-1 die. On taking the initiative: a heavy counter-wound."),
        trait="spin",
        dice=lambda me: -1,
        aftermath=lambda x: records.when(x.takes, records.CounterWound(Severity.HEAVY)),
    ),
    _defence(
        "humiliate",
        N_("Humiliation"),
        "Upokorzenie",
        N_("-1 die, and no taking the initiative. A lead who fails to hit him may surrender."),
        trait="humiliation",
        takes_initiative=False,
        dice=lambda me: -1,
        aftermath=lambda x: records.when(x.guards and not x.hit, "invite-surrender"),
    ),
)


OTHER_ACTIONS = (
    _move(
        "step",
        N_("Step"),
        "Krok",
        N_("About a metre. Gives up the initiative."),
        free=0,
        engaged=1,
        forfeits=_always,
    ),
    _move("step-2", N_("Two Steps"), "Dwa kroki", N_("About two metres."), free=1),
    _move("step-3", N_("Three Steps"), "Trzy kroki", N_("About three metres."), free=3),
    DRAW,
    _shot(
        "shoot",
        N_("Pistol Shot"),
        "Strzał",
        N_("A Shooting test with a loaded pistol."),
        free=1,
        engaged=2,
        gun=Gun.PISTOL,
        needs=_pistol,
    ),
    _shot(
        "draw-and-shoot",
        N_("Draw and Shoot"),
        "Dobycie i strzał",
        N_("A Shooting test with a pistol from the belt. Gives up the initiative."),
        ruling="the lost initiative, which only the article's example shows",
        free=2,
        engaged=3,
        gun=Gun.PISTOL,
        needs=_pistol,
        forfeits=lambda me, count: me.rules.rule(DRAW_AND_SHOOT_FORFEITS),
    ),
    _shot(
        "shoot-musket",
        N_("Musket Shot"),
        "Strzał z muszkietu",
        N_("A Shooting test with a loaded musket in hand. Gives up the initiative."),
        free=2,
        engaged=4,
        gun=Gun.MUSKET,
        needs=_musket,
        forfeits=_always,
    ),
    records.OtherAction(
        "throw-knife",
        N_("Knife Throw"),
        "Rzut nożem",
        N_("A Shooting test. Gives up the initiative."),
        ruling="it is tested like a shot",
        deed="throw",
        free=2,
        engaged=3,
        aimed=True,
        needs=_can_aim,
        forfeits=_always,
    ),
    records.OtherAction(
        "throw-rapier",
        N_("Rapier Throw"),
        "Rzut rapierem",
        N_("A light wound, whatever the defence. The rapier is gone."),
        ruling="unopposed, and the rapier is lost",
        deed="throw",
        free=2,
        engaged=2,
        trait="rapier-throw",
        throws_blade=True,
        needs=lambda me: records.unless(me.holds_rapier, NEEDS_RAPIER),
    ),
    _move(
        "vault",
        N_("Vault"),
        "Przeskok",
        N_("Over a small obstacle, such as a bench."),
        free=1,
        engaged=1,
    ),
    _move("jump", N_("Jump"), "Skok", N_("Down from a balcony."), free=2, engaged=2),
    _move("door", N_("Door"), "Drzwi", N_("Opens or shuts one."), free=2, engaged=2),
    _move(
        "disengage",
        N_("Disengage"),
        "Oderwanie się",
        N_("Only with the initiative. He flees, whatever the defence."),
        ruling="unopposed, and he leaves the fight",
        engaged=3,
        leaves=True,
        needs=lambda me: records.unless(not me.defending, N_("it needs the initiative")),
    ),
    _move(
        "swap",
        N_("Swap Places"),
        "Zamiana miejscami",
        N_("With an opponent, higher ground and cover included. Below 4, gives up the initiative."),
        ruling="ground and cover change hands",
        engaged=3,
        swaps=True,
        forfeits=lambda me, count: count < 4,
    ),
)
