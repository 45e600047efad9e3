"""The proficiencies, one record each. Those that teach an action are named by that action."""

from functools import partial

from kronika.core.i18n import N_
from kronika.rulesets.characters.state import Severity
from kronika.rulesets.monastyr.rules import CLOAK_AS_DAGGER
from kronika.rulesets.monastyr.traits.records import CounterWound, Fencer, Hit, Trait, unless, when

_optional = partial(Trait, optional=True)


def _attacking(me: Fencer) -> str:
    return unless(me.role == "attacker", N_("it needs the initiative"))


def _cloak_guards(me: Fencer) -> bool:
    if not (me.defending and me.sheet.cloak):
        return False
    return not me.has("parrying-dagger") or me.rules.rule(CLOAK_AS_DAGGER)


PROFICIENCIES = (
    Trait(
        "lightning-attack",
        N_("Lightning Attack"),
        "Błyskawiczny atak",
        N_("His side starts with the initiative, unless the other has this too, or an officer."),
        opening=True,
    ),
    Trait(
        "back-cut",
        N_("Back Cut"),
        "Cięcie za plecy",
        N_("Once a fight, declared: +1 automatic success in an attack on someone behind him."),
        declared=True,
        once=True,
        needs=_attacking,
        successes=lambda me: 1,
    ),
    Trait(
        "cynazjan-fencer",
        N_("Cynazjan Fencer"),
        "Cynazyjski Szermierz",
        N_("His blade only scratches, but for the Finisher. Build does not count in his Fencing."),
        ignores_build=True,
        wound=lambda x: ["scratch"],
    ),
    Trait(
        "headbutt",
        N_("Headbutt"),
        "Cios głową",
        N_("Defending with a count of 3, he scratches the lead."),
        aftermath=lambda x: when(
            x.guards and x.count >= 3, CounterWound(Severity.SCRATCH, needs_blade=False)
        ),
    ),
    Trait(
        "veteran-rider",
        N_("Veteran Rider"),
        "Doświadczony jeździec",
        N_("+1 die for fencing from the saddle; other actions do not get it."),
        dice=lambda me: me.mounted and me.other is None,
    ),
    _optional(
        "dynamic-entry",
        N_("Dynamic Entry"),
        "Dynamiczne wejście",
        N_("Taking the initiative at 3 on a plain defence deals a light counter-wound."),
        aftermath=lambda x: when(
            x.takes and x.me.action.id == "defend" and x.count >= 3, CounterWound(Severity.LIGHT)
        ),
    ),
    _optional(
        "weapon-breaker",
        N_("Weapon Breaker"),
        "Łamacz broni",
        N_("Defending with a count of 3, he snaps the lead's rapier. That round's hit stands."),
        aftermath=lambda x: when(x.guards and x.count >= 3, "break-rapier"),
    ),
    Trait(
        "weakest-link",
        N_("Weakest Link"),
        "Najsłabsze ogniwo",
        N_("His chosen target defends alone. The others can still take the initiative."),
        ruling="the initiative can pass after a successful Finisher or Feint",
        opponent=True,
    ),
    _optional("spin", N_("Spin"), "Obrót", N_("Teaches the action “spin”.")),
    Trait(
        "ambidexterity",
        N_("Ambidexterity"),
        "Oburęczność",
        N_("Once a fight, declared: +1 die."),
        declared=True,
        once=True,
        dice=lambda me: 1,
    ),
    _optional("disfigure", N_("Disfigure"), "Oszpecenie", N_("Teaches the action “disfigure”.")),
    _optional(
        "assassins-thrust",
        N_("Assassin's Thrust"),
        "Pchnięcie skrytobójcy",
        N_("Once a fight, declared, against one opponent: at 3 a light wound, whatever D is."),
        ruling="spent only if it made the hit",
        declared=True,
        after_roll=True,
        once=True,
        needs=lambda me: (
            _attacking(me) or unless(me.opponents == 1, N_("it needs a single opponent"))
        ),
        outcome=lambda x: when(x.me.action.wounding and x.count >= 3, Hit()),
    ),
    Trait(
        "defence-above-all",
        N_("Defence Above All"),
        "Przede wszystkim obrona",
        N_("+1 die on Full Defence. With the Nordian school: 1 automatic success for both dice."),
        dice=lambda me: me.action.id == "full-defence" and not me.has("nordia"),
        successes=lambda me: me.action.id == "full-defence" and me.has("nordia"),
    ),
    Trait(
        "holding",
        N_("Holding"),
        "Przetrzymanie",
        N_("The action “hold” is 1 easier."),
        easier=lambda action: action.id == "hold",
    ),
    _optional(
        "rapier-throw",
        N_("Rapier Throw"),
        "Rzut rapierem",
        N_("Teaches the action “throw-rapier”."),
    ),
    Trait(
        "frenzied-attack",
        N_("Frenzied Attack"),
        "Szaleńczy atak",
        N_("+1 die on Full Attack."),
        dice=lambda me: me.action.id == "full-attack",
    ),
    _optional(
        "humiliation", N_("Humiliation"), "Upokorzenie", N_("Teaches the action “humiliate”.")
    ),
    Trait(
        "strength-in-numbers",
        N_("Strength in Numbers"),
        "Walka w przewadze",
        N_("+1 die while he is on the larger side of an engagement."),
        dice=lambda me: me.side_size > me.opponents > 0,
    ),
    _optional(
        "parrying-dagger",
        N_("Parrying Dagger"),
        "Walka z lewakiem",
        N_("+1 die in every defence."),
        dice=lambda me: me.defending,
    ),
    _optional("binding", N_("Bind"), "Wiązanie", N_("Teaches the action “bind”.")),
    Trait(
        "disarm",
        N_("Disarm"),
        "Wytrącenie broni",
        N_("Declared: at 3, a hit disarms the opponent instead of wounding him."),
        declared=True,
        after_roll=True,
        needs=_attacking,
        wound=lambda x: when(x.leads and x.count >= 3, "disarm"),
    ),
    Trait(
        "sweeping-cut",
        N_("Sweeping Cut"),
        "Zamaszyste cięcie",
        N_("At 3, a hit's wound is one level worse."),
        wound=lambda x: when(x.leads and x.count >= 3, "worse"),
    ),
    Trait(
        "cloak-guard",
        N_("Cloak Guard"),
        "Zasłona peleryną",
        N_("With a cloak: +1 die in every defence."),
        ruling="not on top of a dagger, and never a pair",
        dice=_cloak_guards,
    ),
)
