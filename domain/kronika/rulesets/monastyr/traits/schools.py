"""The fencing schools, one record each."""

from kronika.core.i18n import N_
from kronika.rulesets.monastyr.rules import CLOAK_AS_DAGGER, CYNAZJA_MINIMUM
from kronika.rulesets.monastyr.traits.records import (
    Action,
    Exchange,
    Fencer,
    Hit,
    OtherAction,
    OutcomeEffect,
    Trait,
    when,
)

_RIDER = N_("+1 automatic success when mounted.")


def _quick_hands(action: Action | OtherAction) -> int:
    return int(isinstance(action, OtherAction) and action.deed in ("draw", "gunshot", "throw"))


def _agarian_pair(me: Fencer) -> bool:
    cloak = me.sheet.cloak and me.has("cloak-guard") and me.rules.rule(CLOAK_AS_DAGGER)
    return me.defending and (me.has("parrying-dagger") or cloak)


def _cynazjan_tie(x: Exchange) -> tuple[OutcomeEffect, ...]:
    tied = x.me.action.wounding and x.count == x.defence
    return when(tied and x.count >= x.me.rules.rule(CYNAZJA_MINIMUM), "graze")


def _kord_cuts(x: Exchange) -> bool:
    return x.leads and x.me.action.wounding and x.count >= 3


SCHOOLS = (
    Trait(
        "agaria",
        N_("Agarian school"),
        "Szkoła agaryjska",
        N_("The dagger's die is the better of two. Drawing, shooting and throwing are 1 easier."),
        ruling="easier once per action",
        pairs=_agarian_pair,
        easier=_quick_hands,
    ),
    Trait(
        "ragada",
        N_("Ragadan school"),
        "Szkoła ragadańska",
        N_("Drawing, shooting and throwing are 1 easier."),
        easier=_quick_hands,
    ),
    Trait(
        "cynazja",
        N_("Cynazjan school"),
        "Szkoła cynazyjska",
        N_("A wounding action that does not hit still scratches when A equals D."),
        ruling="it needs a count of 1, and is no hit for other traits",
        outcome=_cynazjan_tie,
    ),
    Trait(
        "kord",
        N_("Kordian school"),
        "Szkoła kordyjska",
        N_("At 3, a wounding action always hits, for a heavy wound."),
        ruling="a successful Finisher stays mortal",
        optional=True,
        outcome=lambda x: when(_kord_cuts(x), Hit()),
        wound=lambda x: when(_kord_cuts(x), "heavy"),
    ),
    Trait(
        "bardania",
        N_("Bardanian school"),
        "Szkoła bardańska",
        N_("A musket serves him as a blade, and any action with a gunshot is 2 easier."),
        fences_with_musket=True,
        easier=lambda action: 2 * (isinstance(action, OtherAction) and action.deed == "gunshot"),
    ),
    Trait("doria", N_("Dorian school"), "Szkoła doryjska", _RIDER, successes=lambda me: me.mounted),
    Trait("kara", N_("Karan school"), "Szkoła karyjska", _RIDER, successes=lambda me: me.mounted),
    Trait(
        "gord",
        N_("Gordian school"),
        "Szkoła gordyjska",
        N_("A hit while facing several opponents gives +1 die next round."),
        aftermath=lambda x: when(x.leads and x.hit and x.me.opponents > 1, "next-die"),
    ),
    Trait(
        "nordia",
        N_("Nordian school"),
        "Szkoła nordyjska",
        N_("+1 die on Full Defence."),
        dice=lambda me: me.action.id == "full-defence" and not me.has("defence-above-all"),
    ),
    Trait(
        "matra",
        N_("Matran school"),
        "Szkoła matrańska",
        N_("With a cloak, taking the initiative gives +1 die next round."),
        aftermath=lambda x: when(x.takes and x.me.sheet.cloak, "next-die"),
    ),
)
