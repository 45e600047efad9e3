"""Every special ability, boon and new tactic, in a real battle between two armies of ACR 10.

Such an army has 55 HP, OM +10 and DV 20. The figures here are the book's, not the tables' own.
"""

from typing import NamedTuple

import pytest
from msgspec.structs import replace

from kronika.core import total
from kronika.rulesets.realm.armies.abilities import ABILITIES, AFFLICTIONS, BOONS
from kronika.rulesets.realm.armies.ability_rows import Ability, check_words, effects_of
from kronika.rulesets.realm.battles.events import (
    AbilityUsed,
    ArmyAfflicted,
    AttackRolled,
    MoraleChecked,
)
from tests.battles.field import armies, duel, hp

MISS = "A: 2  B: 2"
HIT = "A: 15  B: 2"
BOTH = "A: 15  B: 15"
TO_THE_BRINK = "A: 2 morale 20  B: 11"  # of an army that has 5 HP


class Case(NamedTuple):
    """`rounds` are parted by bars. The last one must show the figures; the rest stay usual."""

    a: str
    figures: dict
    rounds: str = MISS
    b: str = ""
    ground: str = ""
    before: str = ""


def case(a, rounds=MISS, b="", ground="", before="", **figures):
    return Case(a, figures, rounds, b, ground, before)


def each(ids, *more, **figures):
    return [case(id, *more, **figures) for id in ids.split()]


def boon(id, *more, level=1, a="", before="", **figures):
    sheet = f"army commander A Orla --level {level}\narmy boon A {id} --free\n{before}"
    return case(a, *more, before=sheet, **figures)


def on(terrain):
    places = (f"army override {name} --hex 0101 --why setup" for name in "AB")
    return "\n".join((f"map set 0101 --terrain {terrain}", *places))


MOVING = "rules set realm.movement-in-battle true\n"
WALLED = """kingdom add K
map set 0101 --terrain plains
kingdom claim K 0101 --free
kingdom settle K Town 0101 --free
kingdom build K city-wall --count 3 --free
kingdom build K moat --count 4 --free
kingdom build K castle --free
"""
KEEP = "--kingdom K --hex 0101"  # behind fortification 15
SHOOTS = "--with ranged"

CASES = [
    *each("animal-companion eidolon pounce powerful-charge trample hunters-bond", om=11),
    case("pounce trample", om=12),
    *each("rake rend", HIT, dealt=6),
    case("shield-ally", dv=21),
    case("mount", om=11, dv=21),
    case("favoured-enemy=giant", b="giant", om=11),
    case("favoured-enemy=giant", b="dragon"),
    case("mobility=forest", before=on("forest"), om=11),
    case("mobility=forest", before=on("hills")),
    case("mobility=forest", b="mobility=forest", before=on("forest")),
    case("sneak-attack"),
    case("sneak-attack", ground="--ambush A", om=11),
    case("sneak-attack", f"{MISS}|{MISS}", ground="--ambush A"),
    case("sneak-attack --tactic expert-flankers", "A: expert-flankers 2  B: 2", om=13, dv=18),
    case("sneak-attack --tactic false-retreat", f"A: false-retreat  B: 2|{MISS}", om=17, dv=26),
    case("flurry-of-blows", om=11),
    case("flurry-of-blows", f"{MISS}|{MISS}", om=12),
    case("combat-style", f"{MISS}|{MISS}", om=11),
    case(f"combat-style {SHOOTS}", "A: ranged-style 2  B: 2", b=SHOOTS, om=11),
    case(f"combat-style {SHOOTS}", f"A: ranged-style 2  B: 2|{MISS}", b=SHOOTS),
    case("weapon-specialisation", om=12),
    case("weapon-specialisation", f"{MISS}|{MISS}"),
    case("challenge", f"{MISS}|{MISS}", om=12),
    case("order", om=12, dv=21),
    case("smite-evil", b="undead", foe_dv=22),
    case("smite-evil", b="evil", om=12),
    case("smite-evil", b="evil outsider", om=14),
    case("smite-evil", f"{MISS}|{MISS}", b="evil"),
    case("rage"),
    case("rage", f"A: rage 2  B: 2|{MISS}", om=12, dv=19),
    case(
        "rage --tactic shield-wall", "A: shield-wall cautious 2  B: 2|A: rage 2  B: 2", om=12, dv=19
    ),
    case("rage --hp 5", "A: rage 2 morale 20  B: 11", om=12, dv=19, taken=2, morale=1),
    case("spellcasting=3", om=13, dv=23),
    case("spellcaster", b="spell-resistance", foe_dv=26),
    case("spell-resistance", b="spellcasting=1", dv=26, foe_om=11, foe_dv=21),
    case("spell-resistance"),
    case("evasion", b="spellcasting=5", foe_om=12, foe_dv=25),
    case("evasion", "A: 2  B: 15 extra 4", b="breath-weapon", om=None, foe_dv=None, taken=7),
    *each("breath-weapon bomb", "A: 15 extra 3", dealt=8, dv=None, foe_om=None),
    case("rock-throwing", "A: 15", dealt=9, dv=None, foe_om=None),
    case("rock-throwing", f"A: 2|{HIT}", dealt=5),
    case("rock-catching", "B: 2", b=SHOOTS, dv=21, om=None, foe_dv=None),
    case("rock-catching", "B: 2", b="rock-throwing", dv=22, om=None, foe_dv=None),
    *each(
        "bleed burn poison ability-damage ability-drain discovery rogue-talent",
        f"{HIT}|A: 2  B: 2 bleed 4",
        foe_hp=46,
    ),
    case("bleed poison", f"{HIT}|A: 2  B: 2 bleed 4|{MISS}", foe_hp=46),
    case(f"bleed {SHOOTS}", f"A: 15|{MISS}", foe_hp=50),
    case("poison", f"{HIT}|A: 2  B: 2 bleed 4", b="poison-resistance=6", foe_hp=49),
    *each("paralysis petrification stunning-fist whirlwind", f"{HIT}|{HIT}|{MISS}", foe_dv=18),
    case("vortex", f"{HIT}|{MISS}", before=on("sea"), foe_dv=19),
    case("vortex", f"{HIT}|{MISS}", before=on("plains")),
    case("trip", foe_dv=19),
    case("energy-drain", f"{HIT}|{HIT}|{MISS}", foe_om=9, foe_dv=19),
    case("--hp 5", TO_THE_BRINK, b="grab", taken=1, morale=-2),
    case("fear", "A: 15  B: 2 resist 19|A: 2", dv=None, foe_om=None),
    case("fear", f"A: 15  B: 2 resist 20|{MISS}"),
    case("fear", f"A: 15  B: 2 resist 19|A: 2|{MISS}"),
    case(
        "fear",
        "A: 15  B: 2 resist 1|A: 15 parting 2  B: resist 1",
        dealt=5,
        dv=None,
        foe_om=None,
        foe="routed",
    ),
    case("unnatural-aura", "A: 15  B: 2 resist 1|A: 2", b="animal", dv=None, foe_om=None),
    case("unnatural-aura", f"{HIT}|{MISS}"),
    case("bravery=3", "A: 2 resist 20  B: 15", b="fear", taken=5, morale=3),
    case("inspire-courage --hp 5", TO_THE_BRINK, om=11, taken=1, morale=2),
    case("aura-of-courage --hp 5", "A: 2  B: 11|" + MISS, b="fear"),
    case("mindless --hp 5 --tactic shield-wall", "A: reckless shield-wall 2  B: 11", taken=1),
    case("alchemy --hp 20", "A: alchemy  B: 2", om=None, foe_dv=None, hp=30),
    case("hex --hp 20", "A: hex 2  B: 2", hp=25),
    *each("channel-positive lay-on-hands", "A: 15 extra 2  B: 2", "undead", dealt=5, foe_dv=22),
    case("channel-positive", HIT, dealt=5),
    case("lay-on-hands --hp 20", "A: healing-channel 2  B: 2", om=5, hp=30),
    case("channel-negative", "A: 15 extra 2  B: 2", dealt=7),
    case("channel-negative", HIT, b="construct", dealt=5),
    case("channel-negative undead --hp 20", "A: dark-healing 2  B: 2", om=5, dv=22, hp=30),
    case("judgement", f"{MISS}|{HIT}", dealt=6),
    case("judgement", "A: judgement-of-protection 15  B: 2", dv=21, dealt=5),
    case("judgement --hp 20", "A: judgement-of-healing 2  B: 2", hp=25),
    case("judgement", "A: judgement-of-smiting 2  B: 2", b="significant-defence"),
    case("fast-healing=5 --hp 20", f"{MISS}|{MISS}", hp=24),
    case("regeneration=10 --hp 52", hp=55),
    case("regeneration=1 --hp 5", BOTH, b="--hp 5", dealt=5, taken=5, hp=55, foe="destroyed"),
    case("regeneration=1 --hp 5", BOTH, dealt=5, taken=5, fate="destroyed"),
    case("ferocity"),
    case("ferocity --hp 5", "A: 2 last 20  B: 15", taken=5, foe_hp=49, fate="destroyed"),
    case(
        "ferocity --hp 5",
        "A: 2 morale 1 last 20  B: 11 parting 20",
        b="--hp 6",
        taken=1,
        morale=0,
        fate="routed",
        foe="destroyed",
    ),
    case("create-spawn --hp 9", HIT, b="--hp 5", dealt=5, hp=29, foe="destroyed"),
    case("create-spawn --hp 9", HIT, b="construct --hp 5", dealt=5, hp=9, foe="destroyed"),
    case("undead", f"A: 2  B: 15|{MISS}", b="paralysis poison fear", dv=22, hp=52),
    case("construct", f"A: 2  B: 15|{MISS}", b="paralysis poison fear", hp=50),
    case("plant", f"A: 2  B: 15|{MISS}", b="paralysis poison fear", hp=50),
    case("immunity=drain", f"A: 2  B: 15|{MISS}", b="energy-drain"),
    *each("significant-defence damage-reduction resistance", dv=30),
    case("damage-reduction resistance", dv=30),
    case("resistance", b="--with magic-weapons", foe_om=12),
    case("ki-pool", b="resistance"),
    case("incorporeal", BOTH, b="--with armour", om=11, dealt=6, taken=0),
    case("incorporeal", "A: 2  B: 15", b="spellcaster", om=11, taken=2),
    case("swarm", BOTH, b="--with magic-armour", dealt=5, taken=2),
    case("swarm", "A: 2  B: 15", b="spellcaster", taken=7),
    case("swarm", HIT, b="incorporeal", foe_om=11),
    case("swarm", "A: withdraw 2  B: 2", om=8, dv=18, fate="withdrawn"),
    case("invisibility", foe_om=8, foe_dv=18),
    case("blindsight", b="invisibility", ground="--condition darkness", foe_om=8, foe_dv=17),
    *each("blindsense scent tremorsense", MISS, "invisibility", om=9, dv=19),
    case("blindsight", HIT, ground="--condition fog", dealt=5),
    case("darkvision", ground="--condition darkness", foe_om=8, foe_dv=17),
    case("low-light-vision", ground="--condition dim-light", foe_om=9),
    case("light-sensitivity", ground="--condition bright-light", om=9, dv=19),
    case("light-blindness", ground="--condition bright-light", om=8, dv=18),
    case("light-blindness"),
    case("favoured-terrain", ground="--terrain B --advantage B", foe_om=11, foe_dv=22),
    case("track", "A: 18  B: 2", ground="--condition fog", dealt=6),
    case("track", "A: 2 pursuit 1  B: withdraw 2 escape 11", foe_om=8, foe_dv=18, morale=10),
    case(
        "trap-sense --tactic siegebreaker",
        "A: siegebreaker 15 engine 5  B: 2",
        b="--with siege-engines",
        dealt=5,
        foe_om=12,
        engine=15,
    ),
    case("flying", b=KEEP, before=WALLED, foe_dv=35),
    case("flying", b=KEEP, before=MOVING + WALLED, foe_dv=32),
    case("flying", "A: hold-fire  B: 20", before=MOVING, om=None, foe_dv=None),
    case(
        "flying", "A: hold-fire  B: 20", b="flying", before=MOVING, om=None, foe_dv=None, taken=10
    ),
    case("climb", b=KEEP, before=WALLED, foe_dv=32),
    case("amphibious", b=KEEP, before=WALLED, foe_dv=31),
    case("burrowing", "B: 20", ground="--fort B=8", before=MOVING, om=None, foe_dv=None),
    case("burrowing", f"B: 2|{MISS}", ground="--fort B=8", before=MOVING),
    case("burrowing", ground="--fort B=8", foe_dv=28),
    *each("earth-glide teleportation", MISS, "", "--fort B=8"),
    case("teleportation", "A: withdraw 2  B: 2", om=8, dv=18, fate="withdrawn"),
    case("aquatic", before=MOVING + on("sea"), om=11, dv=21),
    case("aquatic", before=MOVING + on("plains"), om=8),
    case("aquatic amphibious", before=MOVING + on("plains")),
    case("aquatic", before=on("plains")),
    case("--tactic full-defence", "A: full-defence 2  B: 2", om=6, dv=24),
    case("--tactic relentless-brutality", "A: bezlitosna brutalność 2  B: 2", om=14, dv=16),
    case(
        f"--tactic sniper-support {SHOOTS}", "A: sniper-support 15", dealt=5, dv=None, foe_om=None
    ),
    case(f"--tactic sniper-support {SHOOTS}", f"A: sniper-support 2|{HIT}", dealt=7),
    case("--tactic sniper-support", "A: sniper-support 15  B: 2", dealt=5),
    case("--tactic taunt", "A: taunt 2  B: 2 resist 19", foe_om=8, foe_dv=18),
    case("--tactic taunt", "A: taunt 2  B: 2 resist 1|A: 2  B: 2 resist 20"),
    case("--tactic taunt", "A: taunt 2  B: 2 resist 20|A: 2  B: 2 resist 20|A: 2  B: 2 resist 1"),
    boon("bloodied", a="--hp 28", level=4),
    boon("bloodied", a="--hp 27", level=9, om=11),
    boon("bloodied", a="--hp 27", level=10, om=12),
    boon("defensive", dv=22),
    boon("bonus-tactic=shield-wall", "A: shield-wall 2  B: 2", om=8, dv=22),
    boon(
        "flexible",
        f"{MISS}|A: shield-wall order 10 2  B: 2",
        a="--tactic shield-wall",
        om=8,
        dv=22,
        morale=5,
    ),
    boon("flexible", f"{MISS}|A: reckless order 1 2  B: 2", level=12, morale=0),
    boon(
        "flexible",
        f"{MISS}|A: reckless shield-wall order 5 2  B: 2",
        level=12,
        a="--tactic shield-wall",
        om=8,
        dv=22,
        morale=0,
    ),
    boon("hit-and-run", "A: withdraw 2 escape 1  B: 2 pursuit 20", om=8, dv=18, morale=2),
    boon("hit-and-run", "A: withdraw 2 escape 1  B: 2 pursuit 20", level=10, om=8, dv=18, morale=4),
    boon("hit-and-run", f"{MISS}|A: withdraw 2 escape 1  B: 2 pursuit 20", om=8, dv=18, morale=0),
    boon("hold-the-line", "A: 2 morale 1 rally 15  B: 11", a="--hp 5", taken=1, morale=0),
    boon(
        "hold-the-line",
        "A: rage 2 morale 1 rally 15  B: 11 parting 2",
        a="rage --hp 5",
        om=12,
        dv=19,
        taken=2,
        morale=1,
        fate="routed",
    ),
    boon("loyalty", TO_THE_BRINK, a="--hp 5", level=11, taken=1, morale=2),
    boon("loyalty", TO_THE_BRINK, a="--hp 5", level=12, taken=1, morale=4),
    boon(
        "merciless", "A: 2 pursuit 20  B: withdraw 2 escape 1", om=11, foe_om=8, foe_dv=18, morale=1
    ),
    boon(
        "merciless", "A: 11 parting 2  B: 2 morale 1", "--hp 5", dealt=1, parting=11, foe="routed"
    ),
    boon(
        "sharpshooter", "A: 2", "", "--fort B=1", a=SHOOTS, om=12, foe_dv=21, dv=None, foe_om=None
    ),
    boon("sharpshooter", MISS, "", "--fort B=1", foe_dv=21),
    boon("triage", "A: triage 2  B: 2", a="--hp 20", om=6, hp=25),
    boon("triage", "A: potion  B: 2", a="--hp 20 --with potions", om=None, foe_dv=None, hp=35),
]
# The other tests here and in tests/realm/test_commanders.py try these.
ELSEWHERE = {
    "disease",
    "mercy",
    "divine-health",
    "brew-potion",
    "tactician",
    "live-off-the-land",
    "cannibalise",
}
USUAL = {"om": 10, "dv": 20, "foe_om": 10, "foe_dv": 20, "dealt": 0, "taken": 0}
USUAL |= {"morale": None, "fate": "fighting", "foe": "fighting"}


def sheet(words):
    abilities, dashes, options = words.partition("--")
    return " ".join(["10", *(f"--special {id}" for id in abilities.split()), dashes + options])


def figures(game, result):
    rolls = {(e.army, e.purpose): e for e in game.events(AttackRolled)}
    ours, theirs = rolls.get(("A", "attack")), rolls.get(("B", "attack"))
    checks = [total(e.bonus) for e in game.events(MoraleChecked) if e.army == "A"]
    return {
        "om": ours and total(ours.om),
        "foe_dv": ours and total(ours.dv),
        "foe_om": theirs and total(theirs.om),
        "dv": theirs and total(theirs.dv),
        "dealt": ours.damage if ours else 0,
        "taken": theirs.damage if theirs else 0,
        "hp": result["hp"]["A"],
        "foe_hp": result["hp"]["B"],
        "fate": result["fates"]["A"],
        "foe": result["fates"]["B"],
        "morale": checks[-1] if checks else None,
        "parting": total(rolls["A", "parting"].om) if ("A", "parting") in rolls else None,
        "engine": total(rolls["A", "siegebreaker"].om) if ("A", "siegebreaker") in rolls else None,
    }


@pytest.mark.parametrize("case", CASES, ids=lambda one: one.a or one.before.split()[9])
def test_its_effect(game, case):
    walled = WALLED in case.before
    game.play(case.before if walled else "")
    armies(game, A=sheet(case.a), B=sheet(case.b))
    game.play(f"{'' if walled else case.before}\nbattle start A vs B {case.ground}")
    for parts in case.rounds.split("|"):
        result = game.run(f"battle round {parts}")
    expected, found = USUAL | case.figures, figures(game, result)
    assert {key: found[key] for key in expected} == expected


def test_every_row_that_does_something_has_a_case():
    texts = " ".join(f"{one.a} {one.b} {one.rounds} {one.before}" for one in CASES)
    tried = set(texts.replace("=", " ").split()) | ELSEWHERE
    rows = ABILITIES.default | BOONS.default
    acting = {id for id, row in rows.items() if replace(row, polish="", by_hand=False) != Ability()}
    assert acting - tried == set()


def test_the_tables_name_only_what_exists():
    for table in (ABILITIES, BOONS, AFFLICTIONS):
        check_words(table.default, ABILITIES.default)
        names = [row.polish for row in table.default.values()]
        assert len(set(names) - {""}) == len(names)
    rows = (*ABILITIES.default.values(), *BOONS.default.values())
    named = {
        id for row in rows for e in effects_of(row) for id in (e.inflicts, *e.immune, *e.eases)
    }
    assert named - {"", "chosen"} <= AFFLICTIONS.default.keys()


def test_a_challenge_costs_dv_against_the_rest(game):
    armies(game, A=sheet("challenge"), B="10", C="10")
    game.play("battle start A vs B C\nbattle round A: on C 2  B: 2  C: 2")
    game.run("battle round A: on B 2  B: 2  C: 2")
    rolls = {e.army: (total(e.om), total(e.dv)) for e in game.events(AttackRolled)}
    assert rolls == {"A": (10, 20), "B": (10, 19), "C": (10, 20)}


def test_an_army_that_bleeds_to_death_makes_no_attack(game):
    duel(game, sheet("bleed"), "10 --hp 8")
    game.run("battle round A: 15  B: 2 morale 20")
    result = game.run("battle round A: 2  B: 20 bleed 3")
    assert (result["hp"], result["winners"]) == ({"A": 55, "B": 0}, ["A"])


def test_track_guards_against_an_ambush(game):
    duel(game, sheet("track"), ground="--ambush B")
    game.run("battle round A: 2  B: 2 ambush 19")
    assert [total(e.dv) for e in game.events(AttackRolled) if e.army == "B"] == [30, 20]


@pytest.mark.parametrize(
    "words",
    [
        "use rage from round 2",
        "rage from round 2",
        "użyj zdolności: szał od rundy 2",
        "użyj szału od rundy 2",
    ],
)
def test_standing_orders_say_when_to_use_an_ability(game, words):
    duel(game, sheet("rage"))
    game.run(f'army orders A "{words}"')
    used = []
    for _round in range(3):
        game.run(f"battle round {MISS}")
        used.append([e.ability for e in game.events(AbilityUsed)])
    assert used == [[], ["rage"], []]
    assert game.run("battle show")["battles"][0]["armies"][0]["fighting"]["in_use"] == ["rage"]


def test_an_order_holds_back_what_would_be_used_at_once(game):
    duel(game, sheet("weapon-specialisation"))
    game.run('army orders A "use weapon specialisation when the enemy is under 51 HP"')
    assert hp(game, HIT) == (55, 50)
    assert hp(game, HIT) == (55, 43)


def test_what_cannot_be_used_is_refused_before_any_die(game):
    duel(game, sheet("hex smite-evil --hp 20"))
    assert "lacks" in game.refused("battle round A: rage")
    assert "lacks" in game.refused('army orders A "use rage"')
    assert "against this target" in game.refused("battle round A: smite-evil")
    game.run("battle round A: use hex 2  B: 2")
    assert "already used" in game.refused("battle round A: hex")


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ('"Rzucanie czarów 3"', "spellcasting=3"),
        ('"ulubiony wróg (olbrzymy)"', "favoured-enemy=giant"),
        ("mobility=las", "mobility=forest"),
        ("flight", "flying"),
        ("bravery=1 bravery=4", "bravery=4"),
    ],
)
def test_an_ability_is_typed_as_it_is_shown(game, typed, stored):
    armies(game, A="3")
    game.run(f"army special A {typed}")
    assert game.run("army show A")["special"] == [stored]


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("spellcasting", "spellcasting=3"),
        ("spellcasting=many", "spellcasting=3"),
        ("rage=2", "alone"),
        ("immunity=poisn", "poison"),
        ("trampel", "trample"),
    ],
)
def test_a_badly_given_ability_says_how_to_give_it(game, typed, hint):
    armies(game, A="3")
    assert hint in game.refused(f"army special A {typed}")


def test_what_always_holds_is_on_the_sheet(game):
    armies(game, A=sheet("undead spellcasting=2 tactician rage"))
    shown = game.run("army show A")
    assert (shown["om"], shown["dv"], shown["tactic_slots"]) == (12, 24, 6)
    assert "nieumarli" in game.say("why army A dv", "pl")


def test_the_battle_says_what_the_game_master_must_apply(game):
    armies(game, A=sheet("wild-shape pounce"), B="10")
    assert "must apply wild shape." in game.say("battle start A vs B")
    assert "must apply wild shape." in game.say("battle show")


def test_a_special_rule_that_a_group_listed_itself_stays_a_note(game):
    (game.folder / "own.toml").write_text('realm.special-rules = ["flying", "undead"]')
    game.run("rules load own.toml")
    armies(game, A=sheet("undead"), B="10")
    assert game.run("army show A")["dv"] == 20
    assert "must apply undead" in game.say("battle start A vs B")


def test_a_group_adds_a_row_with_a_polish_name(game):
    game.play(
        """rules set realm.abilities.pikes.polish piki
        rules set realm.abilities.pikes.dv 3
        rules set realm.abilities.pikes.against mounted"""
    )
    duel(game, sheet("piki"), "10 --with mounts")
    assert hp(game, "A: 2  B: 15") == (51, 55)
    for language, name in (("pl", "piki"), ("en", "pikes")):
        for line in ("army show A", "why round A-1 1"):
            told = game.say(line, language)
            assert name in told
            assert "pikes|" not in told
    assert "mounted" in game.refused("rules set realm.abilities.pikes.against monted")


def test_fast_healing_is_whole_after_the_battle(game):
    duel(game, sheet("fast-healing=1 --hp 9"))
    game.run("battle end")
    assert game.run("army show A")["hp"] == 55


def test_cannibals_cost_less_in_a_turn_with_a_victory(game):
    game.run("kingdom add K --treasury 50 --income 0")
    duel(game, sheet("cannibalise --kingdom K"))
    game.play("battle end --winner A\nturn end\nturn end")
    assert game.run("kingdom show K")["treasury"] == 50 - 9 - 10


def test_a_round_is_told_with_its_abilities(game):
    duel(game, sheet("rage poison"))
    assert "A (rage) → B: 7 damage; B → A: a miss, suffers: poison." in game.say(
        "battle round A: rage 15  B: 2"
    )
    assert "3 HP lost to old wounds" in game.say("battle round A: 2  B: 2 bleed 3")
    rows = game.run('sql "SELECT army, what, name, damage FROM battle_abilities ORDER BY seq"')
    assert rows["rows"] == [
        ["A", "used", "rage", None],
        ["B", "afflicted", "poison", None],
        ["B", "bled", "poison", 3],
    ]


def test_brewers_buy_potions_with_no_building(game):
    game.run("kingdom add K --treasury 90 --population 9000 --income 1")
    recruit = "army recruit A --kingdom K --cr 2 --soldiers 100 --with potions"
    assert "alchemist" in game.refused(recruit)
    assert game.run(f"{recruit} --special brew-potion")["cost"] == 12


def test_disease_worsens_until_a_stability_check_cures_it(game):
    game.play("kingdom add K --treasury 99 --stability -40 --economy 40 --loyalty 40")
    duel(game, sheet("disease"), "10 --kingdom K")
    game.play(f"battle round {HIT}\nbattle end\nturn end\nturn end")
    shown = game.run("army show B")
    assert (shown["disease"], shown["om"], shown["dv"]) == (2, 8, 18)
    game.play("kingdom set K --stability 80 --unrest 0\nturn end")
    assert game.run("army show B")["disease"] is None


def test_divine_health_and_mercy_keep_disease_off(game):
    armies(game, A=sheet("disease"), B=sheet("divine-health mercy"), C="10", D="10")
    game.run("battle start A vs B C D")
    for target in "BCD":
        game.run(f"battle round A: on {target} 15  B: 2  C: 2  D: 2")
        assert bool(game.events(ArmyAfflicted)) == (target != "B")
    game.run("battle end")
    assert [game.run(f"army show {name}")["disease"] for name in "BCD"] == [None, None, 0]
    game.run("army cure D")
    assert "no disease" in game.refused("army cure D")


@pytest.mark.parametrize(
    ("special", "terrain", "cost"),
    [
        ("pounce", "sea", 2),
        ("amphibious", "sea", 1),
        ("earth-glide", "mountains", 1),
        ("teleportation", "marsh", 1),
    ],
)
def test_an_ability_may_change_how_an_army_marches(game, special, terrain, cost):
    game.play(f"map set 0101 --terrain plains\nmap set 0102 --terrain {terrain}")
    armies(game, A=sheet(special))
    assert game.run("map route 0101 0102 --army A")["cost"] == cost
