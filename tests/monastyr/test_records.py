"""Each action and trait, where it fires and where it just misses."""

import pytest

from kronika.rulesets.monastyr.traits.lookup import ACTIONS, TRAITS
from tests.monastyr.bouts import begin, check

GUN = "--shooting 12 --gun-skill 0"
RATS = {"start": "Ann vs Rat1 Rat2"}
HORSE = "set --mounted Ann"
FREE = "reserve Ann"
HIT = "shot 1 1 1"


def ann(options, **more):
    return {"ann": options, **more}


def bob(options, **more):
    return {"bob": options, **more}


def rider(school):
    return (
        ann(f"--school {school}"),
        f"{HORSE}; Ann: ks=1 Bob: ks=1 -> Ann=2, Bob light",
        "Ann: ks=1 Bob: ks=1 -> Ann=1, no wound",
    )


def movement(action, difficulty, before=""):
    """Whether it was done shows in the shot that Bob aims at her: 12 - 3 for his engagement."""
    shot = "Bob: shoot on Ann ks=2 shot 9 9 9 stray 20"
    return (
        bob(GUN, start="Ann Cyd vs Bob"),
        f"{before}Ann: {action} ks={difficulty} Cyd: ks=2 {shot} -> no wound",
        f"{before}Ann: {action} ks={difficulty - 1} Cyd: ks=2 {shot} -> Ann light",
    )


ACTION_CASES = {
    "attack": ({}, "Ann: ks=2 Bob: ks=1 -> Bob light", "Ann: ks=2 Bob: ks=2 -> no wound"),
    "defend": (
        {},
        "Ann: ks=1 Bob: ks=2 -> initiative Bob",
        "Ann: ks=2 Bob: ks=2 -> initiative Ann",
    ),
    "full-attack": (
        {},
        "Ann: full-attack ks=2 Bob: ks=3 -> Ann light",
        "Ann: full-attack ks=3 Bob: ks=3 -> no wound",
    ),
    "full-defence": (
        {},
        "Ann: ks=3 Bob: full-defence ks=4 -> no wound, initiative Ann",
        "Ann: ks=3 Bob: full-defence ks=2 -> Bob light",
    ),
    "charge": (
        {},
        f"{HORSE}; Ann: charge ks=0 Bob: ks=3 -> initiative Ann",
        f"{HORSE}; Ann: charge ks=0 Bob: ks=3; Ann: charge -> !two rounds running",
    ),
    "finisher": (
        {},
        "Ann: finisher ks=3 Bob: ks=3 -> Bob mortal, Bob out",
        "Ann: finisher ks=2 Bob: ks=0; pools Bob: attack -> Bob 4d",
    ),
    "hold": (
        {},
        "Ann: hold ks=2 Bob: ks=3 -> initiative Ann",
        "Ann: hold ks=1 Bob: ks=0 -> initiative Bob, no wound",
    ),
    "feint": (
        {},
        "Ann: feint ks=3 Bob: ks=3; pools Ann: -> Ann 4d",
        "Ann: feint ks=3 Bob: full-defence ks=4 -> initiative Bob, no wound",
    ),
    "cautious": (
        ann("--skill 4"),
        "Ann: cautious ks=1 Bob: ks=1; Ann: ks=1 Bob: ks=1 -> Bob light",
        "Ann: cautious ks=0 Bob: ks=0; Ann: ks=1 Bob: ks=1 -> no wound",
    ),
    "bind": (
        ann("--has binding"),
        "Ann: bind ks=1 Bob: ks=1; pools Ann: -> Ann 4d",
        "Ann: bind ks=1 Bob: ks=2 -> Ann light, initiative Bob",
    ),
    "disfigure": (
        ann("--has disfigure"),
        "Ann: disfigure ks=3 Bob: ks=2 -> Bob scratch",
        "Ann: disfigure ks=2 Bob: ks=0 -> no wound, initiative Ann",
    ),
    "spin": (
        bob("--has spin"),
        "Ann: ks=1 Bob: spin ks=2 -> Ann heavy",
        "Ann: ks=2 Bob: spin ks=2 -> no wound",
    ),
    "humiliate": (
        bob("--has humiliation"),
        "Ann: ks=1 Bob: humiliate ks=2; answer Ann: surrender -> Ann out",
        "Ann: ks=3 Bob: humiliate ks=2; answer Ann: surrender -> !no choice",
    ),
    "step": (
        {},
        "Ann: step ks=1 Bob: ks=0 -> initiative Bob, no wound",
        "Ann: step ks=0 Bob: ks=0 -> initiative Ann",
    ),
    "step-2": movement("step-2", 1, f"{FREE}; "),
    "step-3": movement("step-3", 3, f"{FREE}; "),
    "vault": movement("vault", 1),
    "jump": movement("jump", 2),
    "door": movement("door", 2),
    "draw": (
        ann("--weapon musket"),
        "Ann: draw ks=2 Bob: ks=0; Ann: ks=2 Bob: ks=0 -> Bob light",
        "Ann: draw ks=1 Bob: ks=0; Ann: ks=2 Bob: ks=0 -> no wound",
    ),
    "shoot": (
        ann(GUN),
        f"Ann: shoot ks=2 {HIT} Bob: ks=2 -> Bob light, initiative Ann",
        f"Ann: shoot ks=1 {HIT} Bob: ks=1 -> no wound",
    ),
    "draw-and-shoot": (
        ann(GUN),
        f"Ann: draw-and-shoot ks=3 {HIT} Bob: ks=2 -> Bob light, initiative Bob",
        f"Ann: draw-and-shoot ks=2 {HIT} Bob: ks=2 -> no wound, initiative Ann",
    ),
    "shoot-musket": (
        ann(f"{GUN} --weapon musket --dice 4"),
        f"Ann: shoot-musket ks=4 {HIT} Bob: ks=3 -> Bob light, initiative Bob",
        f"Ann: shoot-musket ks=3 {HIT} Bob: ks=3 -> no wound, initiative Ann",
    ),
    "throw-knife": (
        ann(GUN),
        f"Ann: throw-knife ks=3 {HIT} Bob: ks=3 -> Bob light, initiative Bob",
        f"Ann: throw-knife ks=2 {HIT} Bob: ks=2 -> no wound",
    ),
    "throw-rapier": (
        ann("--has rapier-throw"),
        "Ann: throw-rapier ks=2 Bob: ks=3 -> Bob light",
        "Ann: throw-rapier ks=1 Bob: ks=1 -> no wound",
    ),
    "disengage": (
        {},
        "Ann: disengage ks=3 Bob: full-defence ks=4 -> Ann out, no wound",
        "Ann: disengage ks=2 Bob: ks=1 -> Bob light, initiative Ann",
    ),
    "swap": (
        ann("--dice 4"),
        "set --above Bob; Ann: swap ks=4 Bob: ks=0; pools Ann: attack -> Bob 3d",
        "Ann: swap ks=3 Bob: ks=0 -> initiative Bob, no wound",
    ),
}

TRAIT_CASES = {
    "agaria": (
        bob("--school agaria --has parrying-dagger"),
        "Ann: ks=1 Bob: 20 20 20 20/13 -> Bob=1",
        "Ann: ks=1 Bob: 20 20 20 20/17 -> Bob=0",
    ),
    "ragada": (
        ann(f"--school ragada {GUN}"),
        f"Ann: shoot ks=1 {HIT} Bob: ks=1 -> Bob light",
        f"Ann: shoot ks=0 {HIT} Bob: ks=0 -> no wound",
    ),
    "cynazja": (
        ann("--school cynazja"),
        "Ann: ks=1 Bob: ks=1 -> Bob scratch",
        "Ann: hold ks=2 Bob: ks=2 -> no wound",
    ),
    "kord": (
        ann("--school kord"),
        "Ann: feint ks=3 Bob: full-defence ks=4 -> Bob heavy, initiative Bob",
        "Ann: ks=2 Bob: ks=1 -> Bob light",
    ),
    "bardania": (
        ann(f"--school bardania --weapon musket {GUN}"),
        f"Ann: shoot-musket ks=2 {HIT} Bob: ks=2 -> Bob light",
        f"Ann: throw-knife ks=2 {HIT} Bob: ks=2 -> no wound",
    ),
    "doria": rider("doria"),
    "kara": rider("kara"),
    "gord": (
        ann("--school gord", **RATS),
        "Ann: ks=2 Rat1-2: ks=1; pools Ann: -> Ann 4d",
        "reserve Rat2; Ann: ks=2 Rat1: ks=1; pools Ann: -> Ann 3d",
    ),
    "nordia": (
        bob("--school nordia"),
        "pools Bob: full-defence -> Bob 5d",
        "pools Bob: defend -> Bob 3d",
    ),
    "matra": (
        bob("--school matra --cloak"),
        "Ann: ks=1 Bob: ks=2; pools Bob: -> Bob 4d",
        "Ann: ks=2 Bob: ks=2; pools Bob: -> Bob 3d",
    ),
    "lightning-attack": (
        bob("--has lightning-attack", cyd="--officer", start="Ann Cyd vs Bob"),
        "end; start Ann vs Bob -> initiative Bob",
        "end; start Ann Cyd vs Bob -> initiative Ann Cyd",
    ),
    "back-cut": (
        ann("--has back-cut"),
        "Ann: with back-cut ks=1 Bob: ks=1 -> Ann=2",
        "Ann: with back-cut ks=0 Bob: ks=1; Ann: with back-cut -> !once a fight",
    ),
    "cynazjan-fencer": (
        ann("--has cynazjan-fencer --has sweeping-cut --school kord"),
        "Ann: ks=3 Bob: ks=0 -> Bob scratch",
        "Ann: finisher ks=3 Bob: ks=0 -> Bob mortal",
    ),
    "headbutt": (
        bob("--has headbutt"),
        "Ann: full-attack ks=4 Bob: ks=3 -> Bob light + Ann scratch",
        "Ann: ks=2 Bob: ks=2 -> no wound",
    ),
    "veteran-rider": (
        ann("--has veteran-rider"),
        f"{HORSE}; pools Ann: -> Ann 4d",
        f"{HORSE}; pools Ann: vault -> Ann 3d",
    ),
    "dynamic-entry": (
        bob("--has dynamic-entry"),
        "Ann: ks=2 Bob: ks=3 -> Ann light",
        "Ann: ks=1 Bob: ks=2 -> no wound",
    ),
    "weapon-breaker": (
        bob("--has weapon-breaker"),
        "Ann: ks=3 Bob: ks=3; Ann: ks=3 Bob: ks=0 -> no wound",
        "Ann: ks=2 Bob: ks=2; Ann: ks=3 Bob: ks=0 -> Bob light",
    ),
    "weakest-link": (
        ann("--has weakest-link", **RATS),
        "Ann: on Rat2 ks=2 Rat1: ks=3 Rat2: ks=1 -> Rat2 light, initiative Rat1 Rat2",
        "Ann: ks=2 Rat1: ks=2 Rat2: ks=1 -> no wound",
    ),
    "ambidexterity": (
        bob("--has ambidexterity"),
        "pools Bob: with ambidexterity -> Bob 4d",
        "pools Bob: full-defence with ambidexterity -> !no trait can be declared",
    ),
    "assassins-thrust": (
        ann("--has assassins-thrust"),
        "Ann: with assassins-thrust ks=3 Bob: ks=2; Ann: with assassins-thrust ks=3 Bob: ks=3"
        " -> Bob light",
        "Ann: with assassins-thrust ks=2 Bob: ks=2 -> no wound",
    ),
    "defence-above-all": (
        bob("--has defence-above-all"),
        "pools Bob: full-defence -> Bob 5d",
        "pools Bob: -> Bob 3d",
    ),
    "holding": (
        ann("--has holding"),
        "Ann: hold ks=1 Bob: ks=3 -> initiative Ann",
        "Ann: hold ks=0 Bob: ks=0 -> initiative Bob",
    ),
    "frenzied-attack": (
        ann("--has frenzied-attack"),
        "pools Ann: full-attack -> Ann 5d",
        "pools Ann: -> Ann 3d",
    ),
    "strength-in-numbers": (
        ann("--has strength-in-numbers", start="Ann Cyd vs Bob"),
        "pools Ann: -> Ann 4d, Cyd 3d",
        "reserve Cyd; pools Ann: -> Ann 3d",
    ),
    "parrying-dagger": (
        bob("--has parrying-dagger"),
        "pools Bob: -> Bob 4d",
        "Ann: ks=0 Bob: ks=1; pools Bob: -> Bob 3d",
    ),
    "disarm": (
        ann("--has disarm"),
        "Ann: with disarm ks=3 Bob: ks=2 -> no wound, Bob out",
        "Ann: with disarm ks=2 Bob: ks=1 -> Bob light",
    ),
    "sweeping-cut": (
        ann("--has sweeping-cut"),
        "Ann: ks=3 Bob: ks=2 -> Bob heavy",
        "Ann: ks=2 Bob: ks=1 -> Bob light",
    ),
    "cloak-guard": (
        bob("--has cloak-guard --cloak", cyd="--has cloak-guard", start="Ann vs Bob Cyd"),
        "pools Bob: -> Bob 4d",
        "pools Cyd: -> Cyd 3d",
    ),
}


def _teaches(action):
    """The proficiency opens its action, which is refused once the house rules forbid it."""
    setup, fires, _misses = ACTION_CASES[action.id]
    user = "Ann" if "ann" in setup else "Bob"
    forbid = f"rules set monastyr.allow.{action.trait} off"
    return setup, fires, f"{forbid}; {user}: {action.id} -> !monastyr.allow.{action.trait}"


TRAIT_CASES |= {action.trait: _teaches(action) for action in ACTIONS.values() if action.trait}


def test_every_record_has_its_cases():
    assert (set(ACTION_CASES), set(TRAIT_CASES)) == (set(ACTIONS), set(TRAITS))


@pytest.mark.parametrize("which", [0, 1], ids=["fires", "misses"])
@pytest.mark.parametrize(
    "case",
    [*ACTION_CASES.values(), *TRAIT_CASES.values()],
    ids=[*ACTION_CASES, *(f"trait {id}" for id in TRAIT_CASES)],
)
def test_record(table, case, which):
    setup, *scripts = case
    begin(table, **setup)
    check(table, scripts[which])
