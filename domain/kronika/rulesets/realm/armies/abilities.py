"""The tables of special abilities, of commanders' boons, and of what abilities inflict."""

from msgspec.structs import replace

from kronika.core.i18n import N_
from kronika.rulesets.realm.armies.ability_rows import (
    CHOSEN,
    Ability,
    Affliction,
    Boon,
    Effect,
    check_words,
)
from kronika.rulesets.realm.battles.rules import NamedTable

_MELEE, _RANGE = ("in-melee",), ("at-range",)
_WEATHER = ("fog", "rain", "snow", "sandstorm", "severe-wind", "strong-wind")
_UNSEEN = ("darkness", "dim-light", "invisibility", *_WEATHER)
_NO_ARMOUR = {"armour": 100, "magic-armour": 100}
_NO_WALLS = {"fortification": 100}


def _alike(row: Ability, **polish: str) -> dict[str, Ability]:
    return {id.replace("_", "-"): replace(row, polish=name) for id, name in polish.items()}


_ATTACK = {
    **_alike(
        Ability(om=1),
        animal_companion="zwierzęcy towarzysz",
        eidolon="eidolon",
        pounce="doskok",
        powerful_charge="potężna szarża",
        trample="tratowanie",
        hunters_bond="więź łowcy",
    ),
    **_alike(Ability(damage=1), rake="drapanie", rend="rozdzieranie"),
    "shield-ally": Ability("osłona sojusznika", dv=1),
    "mount": Ability("rumak", om=1, dv=1),
    "favoured-enemy": Ability("ulubiony wróg", om=1, against=(CHOSEN,), given_with="ability"),
    "mobility": Ability(
        "mobilność",
        when=(f"terrain:{CHOSEN}",),
        against=("not-mobile",),
        om=1,
        counts_as=("mobile",),
        given_with="terrain",
    ),
    "sneak-attack": Ability(
        "ukradkowy atak", om=1, when=("in-ambush|tactic:expert-flankers|after-feint",)
    ),
    "flurry-of-blows": Ability(
        "grad ciosów",
        om=1,
        when=("first-melee",),
        also={"later": Effect(om=2, when=(*_MELEE, "not-first-melee"))},
    ),
    "combat-style": Ability(
        "styl walki",
        om=1,
        when=_MELEE,
        use="at-once",
        lasts="battle",
        group="style",
        includes=("ranged-style",),
    ),
    "ranged-style": Ability(
        "styl strzelecki", om=1, when=_RANGE, use="on-order", lasts="battle", group="style"
    ),
    "weapon-specialisation": Ability("specjalizacja w broni", om=2, use="at-once"),
    "challenge": Ability(
        "wyzwanie",
        use="at-once",
        lasts="battle",
        also={
            "the-one": Effect(om=2, against=("object-of:challenge",)),
            "the-rest": Effect(dv=-1, against=("not-object-of:challenge",)),
        },
    ),
    "order": Ability("zakon", dv=1, against=("object-of:challenge",), includes=("challenge",)),
    "smite-evil": Ability(
        "ugodzenie zła",
        om=2,
        when=_MELEE,
        against=("evil",),
        use="at-once",
        also={"unholy": Effect(om=2, against=("evil", "undead|outsider"))},
    ),
    "rage": Ability(
        "szał",
        om=2,
        dv=-1,
        checks={"fear": 1, "rout": 1},
        bars=(
            *("cautious-combat", "shield-wall", "expert-flankers", "sniper-support", "withdraw"),
            *("hold-the-line", "cautious", "defensive"),
        ),
        use="on-order",
        lasts="battle",
    ),
    "spellcaster": Ability("czarujący", counts_as=("magic",)),
    "spellcasting": Ability(
        "rzucanie czarów", om="rank", dv="rank", given_with="number", includes=("spellcaster",)
    ),
    "ki-pool": Ability("pula ki", counts_as=("magic",)),
    **_alike(
        Ability(damage_dice=1, counts_as=("ranged",)), breath_weapon="zionięcie", bomb="bomby"
    ),
    "rock-throwing": Ability(
        "miotanie głazów", counts_as=("ranged",), also={"rocks": Effect(damage=4, when=_RANGE)}
    ),
}
_AFFLICTING = {
    **_alike(
        Ability(inflicts="bleeding", when=_MELEE),
        bleed="krwawienie",
        burn="podpalenie",
        ability_damage="osłabianie",
        ability_drain="wysysanie cech",
        discovery="odkrycie",
        rogue_talent="talent łotrzyka",
    ),
    "poison": Ability("trucizna", inflicts="poison", when=_MELEE),
    "paralysis": Ability("paraliż", inflicts="paralysis"),
    **_alike(
        Ability(inflicts="stun"),
        petrification="petryfikacja",
        stunning_fist="ogłuszająca pięść",
        whirlwind="trąba powietrzna",
    ),
    "vortex": Ability("wir", inflicts="stun", against=("on-water",)),
    "trip": Ability("przewracanie", foe_dv=-1, when=_MELEE),
    "energy-drain": Ability("wysysanie energii", inflicts="drain"),
    "grab": Ability("pochwycenie", inflicts="hold", when=_MELEE),
    "fear": Ability("strach", inflicts="fear"),
    "unnatural-aura": Ability("nienaturalna aura", inflicts="fear", against=("animal|mounted",)),
    "disease": Ability("choroba", inflicts="disease"),
}
_JUDGEMENT = Ability(when=("not-suffers:fear",), use="on-order", times=0, group="judgement")
_CHANNEL = Ability(om="minus-half-acr", heal="acr", use="on-order", times=0)
_HEALING = {
    "alchemy": Ability("alchemia", heal="acr", use="on-order", forgoes_attack=True),
    "hex": Ability("urok", heal="half-acr", use="on-order"),
    "brew-potion": Ability("warzenie mikstur", supplies=("potions",)),
    **_alike(
        Ability(
            damage_dice=1,
            when=(*_MELEE, "not-using:healing-channel"),
            against=("undead",),
            includes=("healing-channel",),
        ),
        channel_positive="pozytywna energia",
        lay_on_hands="nakładanie rąk",
    ),
    "healing-channel": replace(_CHANNEL, polish="leczenie energią"),
    "channel-negative": Ability(
        "negatywna energia",
        damage_dice=1,
        when=(*_MELEE, "not-using:dark-healing"),
        against=("not-undead", "not-construct"),
        includes=("dark-healing",),
    ),
    "dark-healing": replace(_CHANNEL, polish="mroczne leczenie", when=("undead",)),
    "judgement": replace(
        _JUDGEMENT,
        polish="osąd",
        damage=1,
        use="at-once",
        includes=("judgement-of-protection", "judgement-of-healing", "judgement-of-smiting"),
    ),
    "judgement-of-protection": replace(_JUDGEMENT, polish="osąd ochrony", dv=1),
    "judgement-of-healing": replace(_JUDGEMENT, polish="osąd leczenia", heal="half-acr"),
    "judgement-of-smiting": replace(_JUDGEMENT, polish="osąd ugodzenia", counts_as=("magic",)),
    "fast-healing": Ability(
        "szybkie leczenie", heal="half-rank", given_with="number", after_battle="heals"
    ),
    "regeneration": Ability(
        "regeneracja", heal="half-rank", given_with="number", after_battle="heals", revives=True
    ),
    "mercy": Ability("łaska", after_battle="cures"),
}
_DEFENCE = {
    "spell-resistance": Ability("odporność na czary", dv=6, against=("spellcaster",)),
    "evasion": Ability(
        "uchylanie", when=("defending",), cuts={"spellcasting": 50, "breath-weapon": 50}
    ),
    "rock-catching": Ability(
        "łapanie głazów",
        dv=1,
        when=_RANGE,
        also={"rocks": Effect(dv=1, when=_RANGE, against=("rock-throwing|siege-engines",))},
    ),
    "poison-resistance": Ability(
        "odporność na trucizny", eases={"poison": "half-rank"}, given_with="number"
    ),
    "bravery": Ability("męstwo", checks={"fear": "rank", "rout": "rank"}, given_with="number"),
    "inspire-courage": Ability("inspirowanie odwagi", om=1, checks={"fear": 2, "rout": 2}),
    "aura-of-courage": Ability("aura odwagi", immune=("fear",), passes=("rout",)),
    "mindless": Ability("bezmyślność", passes=("morale",), bars=("tactics", "strategies")),
    "undead": Ability("nieumarli", dv=2, immune=("disease", "fear", "paralysis", "poison")),
    "construct": Ability("konstrukty", immune=("disease", "fear", "paralysis", "poison")),
    "plant": Ability("rośliny", immune=("fear", "paralysis", "poison")),
    "divine-health": Ability("boskie zdrowie", immune=("disease",)),
    "immunity": Ability("niewrażliwość", immune=(CHOSEN,), given_with="affliction"),
    "significant-defence": Ability("potężna obrona", dv=10, against=("not-magic",)),
    **_alike(
        Ability(includes=("significant-defence",)),
        damage_reduction="redukcja obrażeń",
        resistance="odporność na energię",
    ),
    "incorporeal": Ability(
        "bezcielesność",
        cuts=_NO_ARMOUR,
        passes=("withdraw",),
        counts_as=("mobile",),
        also={
            "mundane": Effect(takes=0, against=("not-magic",)),
            "magic": Effect(takes=50, against=("magic",)),
            "mobility": Effect(om=1, against=("not-mobile",)),
        },
    ),
    "swarm": Ability(
        "rój",
        cuts=_NO_ARMOUR,
        passes=("withdraw",),
        also={
            "mundane": Effect(takes=50, against=("not-magic",)),
            "magic": Effect(takes=150, against=("magic",)),
            "harmless": Effect(deals=0, against=("incorporeal|significant-defence",)),
        },
    ),
    "invisibility": Ability(
        "niewidzialność",
        foe_om=-2,
        foe_dv=-2,
        also={"unseen": Effect(passes=("withdraw",), against=("not-blindsight",))},
    ),
}
_SENSES = {
    "darkvision": Ability("widzenie w ciemności"),  # the conditions' `dark` column serves it
    "low-light-vision": Ability("widzenie w półmroku", cuts={"dim-light": 100}),
    "blindsight": Ability("ślepowidzenie", cuts=dict.fromkeys(_UNSEEN, 100)),
    **_alike(
        Ability(cuts=dict.fromkeys(_UNSEEN, 50)),
        blindsense="ślepozmysł",
        scent="węch",
        tremorsense="wyczuwanie drgań",
    ),
    "light-sensitivity": Ability(
        "wrażliwość na światło", om=-1, dv=-1, when=("condition:bright-light",)
    ),
    "light-blindness": Ability("światłowstręt", om=-2, dv=-2, when=("condition:bright-light",)),
    "favoured-terrain": Ability("ulubiony teren", cuts={"terrain": 50, "advantage": 50}),
    "track": Ability(
        "tropienie",
        checks={"pursuit": "acr"},
        cuts={"fog": 50},
        also={"wary": Effect(dv="acr", when=("roll:ambush",))},
    ),
    "trap-sense": Ability("wyczucie pułapek", om="half-acr", when=("roll:siegebreaker",)),
}
_BELOW = ("not-burrowing", "not-earth-glide")
_MOVEMENT = {
    "flying": Ability(
        "latający",
        cuts={"city-wall": 100},
        also={"aloft": Effect(takes=0, when=(*_MELEE, "idle"), against=("not-flying",))},
        moves="flying",
        optional=True,
    ),
    "climb": Ability("wspinaczka", cuts={"fortification": 25, "moat": 0}),
    "burrowing": Ability(
        "podziemny",
        against=("fortified",),
        cuts=_NO_WALLS,
        use="at-once",
        lasts="battle",
        forgoes_attack=True,
        moves="burrowing",
        also={"below": Effect(takes=0, when=("begins:burrowing",), against=_BELOW)},
        optional=True,
    ),
    "earth-glide": Ability("przenikanie ziemi", cuts=_NO_WALLS, moves="burrowing"),
    "teleportation": Ability("teleportacja", cuts=_NO_WALLS, passes=("withdraw",), moves="flying"),
    "aquatic": Ability(
        "wodny",
        om=1,
        dv=1,
        against=("on-water",),
        also={"ashore": Effect(om=-2, when=("not-amphibious",), against=("on-land",))},
        moves="aquatic",
        optional=True,
    ),
    "amphibious": Ability("ziemnowodny", cuts={"moat": 100}, moves="aquatic"),
}
_OTHERS = {
    "tactician": Ability("taktyk", tactics=1),
    "ferocity": Ability("zajadłość", om=-4, last_attack=True, when=("roll:last",)),
    "cannibalise": Ability("ludożerstwo", after_battle="feeds"),
    "create-spawn": Ability("tworzenie pomiotu", after_battle="spawns"),
    # These only say what the soldiers are, for other rows to name.
    **_alike(
        Ability(),
        armour_training="wprawa w pancerzu",
        animal="zwierzęta",
        devout="duchowni",
        dragon="smoki",
        evil="źli",
        giant="olbrzymy",
        humanoid="humanoidy",
        outsider="przybysze",
    ),
    **_alike(
        Ability(by_hand=True),
        create_sandstorm="wywołanie burzy piaskowej",
        wild_shape="dziki kształt",
    ),
}

ABILITIES: NamedTable[Ability] = NamedTable(
    "realm.abilities",
    N_("special ability"),
    dict[str, Ability],
    "unknown-special-rule",
    _ATTACK | _AFFLICTING | _HEALING | _DEFENCE | _SENSES | _MOVEMENT | _OTHERS,
    {
        "flight": "flying",
        "burrow": "burrowing",
        "favored-enemy": "favoured-enemy",
        "favored-terrain": "favoured-terrain",
        "significant-defense": "significant-defence",
        "weapon-specialization": "weapon-specialisation",
        "armor-training": "armour-training",
        "cannibalize": "cannibalise",
        "judgment": "judgement",
        # As they stand after "użyj".
        "szału": "rage",
        "alchemii": "alchemy",
        "uroku": "hex",
        "wyzwania": "challenge",
        "ugodzenia zła": "smite-evil",
        "osądu": "judgement",
    },
)

BOONS: NamedTable[Boon] = NamedTable(
    "realm.boons",
    N_("commander's boon"),
    dict[str, Boon],
    "unknown-boon",
    {
        "bloodied": Boon(
            "niezłomność",
            om=1,
            when=("half-hp",),
            leadership=4,
            also={"greater": Effect(om=1, when=("half-hp",), leadership=10)},
            roles=("ruler",),
        ),
        "bonus-tactic": Boon(
            "dodatkowa taktyka", given_with="tactic", roles=("general", "royal-enforcer")
        ),
        "defensive": Boon("sztuka obrony", dv=2, leadership=5, roles=("grand-diplomat", "warden")),
        "flexible": Boon(
            "elastyczność",
            checks={"tactic": 5},
            leadership=6,
            also={"greater": Effect(checks={"tactic": 5}, leadership=12)},
            roles=("general", "magister"),
        ),
        "hit-and-run": Boon(
            "wojna podjazdowa",
            checks={"withdraw": 2},
            when=("at-range|first-melee",),
            leadership=5,
            also={
                "greater": Effect(
                    checks={"withdraw": 2}, when=("at-range|first-melee",), leadership=10
                )
            },
            roles=("marshal", "spymaster"),
        ),
        "hold-the-line": Boon(
            "utrzymanie szyku", rerolls_rout=True, roles=("high-priest", "warden")
        ),
        "live-off-the-land": Boon("furażowanie", forages=True, roles=("high-priest", "marshal")),
        "loyalty": Boon(
            "wierność",
            checks={"morale": 2},
            leadership=6,
            also={"greater": Effect(checks={"morale": 2}, leadership=12)},
            roles=(
                *("ruler", "consort", "heir", "councilor"),
                *("magister", "treasurer", "viceroy", "warden"),
            ),
        ),
        "merciless": Boon(
            "bezwzględność",
            checks={"pursuit": 1},
            also={"last-blow": Effect(om=1, against=("roll:parting|tactic:withdraw",))},
            roles=("general", "grand-diplomat", "royal-enforcer", "spymaster"),
        ),
        "sharpshooter": Boon(
            "strzelec wyborowy",
            om=2,
            when=("ranged",),
            against=("fortified",),
            roles=("general", "marshal", "royal-enforcer", "spymaster"),
        ),
        "triage": Boon(
            "lazaret",
            om=-4,
            heal="half-acr",
            potion="half-acr",
            use="on-order",
            roles=("high-priest", "marshal"),
        ),
    },
    {"lojalność": "loyalty", "lazaretu": "triage"},
)

AFFLICTIONS: NamedTable[Affliction] = NamedTable(
    "realm.afflictions",
    N_("affliction"),
    dict[str, Affliction],
    "unknown-affliction",
    {
        "bleeding": Affliction("jątrzące się rany", die=6),
        "poison": Affliction("trucizna", die=6),
        "paralysis": Affliction("paraliż", dv=-1, lasts="battle", stacks=True),
        "stun": Affliction("oszołomienie", dv=-1, lasts="battle", stacks=True),
        "drain": Affliction("wyssana energia", om=-1, dv=-1, lasts="battle"),
        "fear": Affliction("strach", check="fear", frightens=True),
        "disease": Affliction("choroba", lasts="battle", infects=True),
        "hold": Affliction(
            "pochwycenie", checks={"rout": -2, "withdraw": -2}, comes="on-the-target"
        ),
        "taunt": Affliction(
            "prowokacja",
            om=-2,
            dv=-2,
            against=("object-of:taunt",),
            comes="on-the-target",
            check="resist",
            immune_after=2,
        ),
    },
    {},
)

ABILITIES.check = lambda rows: check_words(rows, rows)
BOONS.check = lambda rows: check_words(rows, ABILITIES.default)
AFFLICTIONS.check = lambda rows: check_words(rows, ABILITIES.default)
