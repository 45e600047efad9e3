"""Each house rule, as it stands and changed; and the six circumstances of a shot."""

import pytest

from kronika.rulesets.common.house_rules import house_rules
from kronika.rulesets.monastyr.events import ShotTested, StrayRolled
from tests.monastyr.bouts import STATS, begin, check

GUN = "--shooting 12 --gun-skill 0"
WOUND = "Ann: ks=1 Bob: ks=0 endurance"

# rule: (value, fighters, script, by default, when changed)
SWITCHES = {
    "test-dice": ("4", {}, f"{WOUND} 1 1 20", "Bob -1", "!4 dice"),
    "test-successes": ("3", {}, f"{WOUND} 1 1 20", "Bob -1", "Bob -3"),
    "wound-penalties.light.failed": ("5", {}, f"{WOUND} fail", "Bob -3", "Bob -5"),
    "penalties-add-up": ("off", {}, f"{WOUND} pass; {WOUND} fail", "Bob -4", "Bob -3"),
    "penalty-on-fencing": (
        "off",
        {},
        f"{WOUND} fail; Ann: ks=0 Bob: 13 13 13",
        "Bob=1",
        "Bob=3",
    ),
    "penalty-on-shooting": (
        "off",
        {"bob": GUN},
        f"{WOUND} fail; Ann: ks=2 Bob: shoot ks=2 shot 9 9 9",
        "no wound",
        "Ann light",
    ),
    "one-counter-wound": (
        "off",
        {"bob": "--has spin"},
        "Ann: full-attack ks=1 Bob: spin ks=2",
        "Ann heavy",
        "Ann light + Ann heavy",
    ),
    "worse-on-zero": ("on", {}, "Ann: ks=1 Bob: ks=0", "Bob light", "Bob heavy"),
    "repeat-charge": (
        "on",
        {"start": "Ann vs Bob --mounted Ann"},
        "Ann: charge ks=0 Bob: ks=1; Ann: charge ks=0 Bob: ks=1",
        "!charge",
        "initiative Ann",
    ),
    "draw-and-shoot-forfeits": (
        "off",
        {"ann": GUN},
        "Ann: draw-and-shoot ks=3 Bob: ks=0",
        "initiative Bob",
        "initiative Ann",
    ),
    "best-defender-only": (
        "off",
        {"cyd": "--has headbutt", "start": "Ann vs Bob Cyd"},
        "Ann: ks=3 Bob: ks=3 Cyd: ks=3",
        "no wound",
        "Ann scratch",
    ),
    "cloak-as-dagger": (
        "on",
        {"bob": "--cloak --has cloak-guard --has parrying-dagger"},
        "pools Bob:",
        "Bob 4d",
        "Bob 5d",
    ),
    "wait-for-players": (
        "on",
        {"bob": "--player"},
        "Ann: ks=1 Bob: ks=0; Ann: ks=0 Bob: ks=0",
        "no wound",
        "!waits",
    ),
    "cautious-minimum": (
        "0",
        {"ann": "--skill 4"},
        "Ann: cautious ks=1 Bob: ks=1; Ann: ks=0 Bob: ks=0",
        "no wound",
        "Bob light",
    ),
    "cynazja-minimum": (
        "0",
        {"ann": "--school cynazja"},
        "Ann: ks=0 Bob: ks=0",
        "no wound",
        "Bob scratch",
    ),
    "shot-wound": (
        "heavy",
        {"ann": GUN},
        "Ann: shoot ks=2 shot 1 1 1 Bob: ks=0",
        "Bob light",
        "Bob heavy",
    ),
    "hero-accident": (
        "out",
        {"start": "Ann vs Bob --perilous"},
        "Ann: ks=0 Bob: ks=1; Bob: ks=1 Ann: ks=1",
        "no wound",
        "!Ann is no longer fighting",
    ),
    "allow.kord": ("off", {"ann": "--school kord"}, "Ann: ks=3 Bob: ks=3", "Bob heavy", "no wound"),
}


@pytest.mark.parametrize("changed", [False, True], ids=["default", "changed"])
@pytest.mark.parametrize("rule", SWITCHES)
def test_switch(table, rule, changed):
    value, setup, script, *expected = SWITCHES[rule]
    begin(table, **setup)
    if changed:
        table.run(f"rules set monastyr.{rule} {value}")
    check(table, f"{script} -> {expected[changed]}")


def test_every_switch_is_tested():
    known = {id.split(".")[1] for id in house_rules() if id.startswith("monastyr.")}
    assert known == {rule.split(".")[0] for rule in SWITCHES} | {"crowd"}


@pytest.mark.parametrize(
    ("options", "bob", "target"),
    [
        ("--reserve Ann", "defend", 12),
        ("", "defend", 9),
        ("--reserve Ann --above Bob", "defend", 9),
        ("--reserve Ann --above Bob --above Ann", "defend", 12),
        ("--reserve Ann --cover Bob", "defend", 9),
        ("--reserve Ann --bad-weather", "defend", 9),
        ("--reserve Ann --half-dark", "defend", 9),
        ("--reserve Ann", "vault", 9),
        ("--above Bob --cover Bob --bad-weather --half-dark", "vault", -6),
    ],
)
def test_each_circumstance_costs_three(table, options, bob, target):
    begin(table, ann=GUN, start=f"Ann Cyd vs Bob {options}")
    table.run(f"fence round Ann: shoot ks=2 Bob: {bob} ks=1")
    assert [shot.target for shot in table.events(ShotTested)] == [target]


@pytest.mark.parametrize(
    ("crowd", "words", "victim"),
    [
        (3, "stray 2", "Ann"),
        (3, "stray 3", "M2"),
        (3, "stray 6", "M3"),
        (3, "stray 7", ""),
        (3, "near M3 stray 1", "M3"),
        (10, "stray 20", "M10"),
        (11, "stray 11", "M11"),
    ],
)
def test_a_miss_may_hit_a_bystander(table, crowd, words, victim):
    table.play(f"""
        character add Ann {STATS}
        character add Gun {STATS} {GUN}
        character add M --count {crowd} {STATS}
        fence start Ann Gun vs M1-{crowd} --reserve Gun
    """)
    result = table.run(f"fence round Gun: shoot on M1 ks=1 shot 20 20 20 {words}")
    assert [wound["to"] for wound in result["wounds"]] == [victim] * bool(victim)
    assert table.events(StrayRolled)[0].friendly == (victim == "Ann")
    assert "empty" in table.refused("fence round Gun: shoot")
