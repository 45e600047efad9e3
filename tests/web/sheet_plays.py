"""A campaign with something on every sheet, and what each of their forms plays in it."""

WORLD = """
rules preset ultimate-campaign
map set 0101..0604 --terrain plains
kingdom add "Iron Vale" --treasury 500 --population 50000 --economy 30 --supply armour
kingdom add Brevia --treasury 60 --income 12
kingdom add Cairn --treasury 60 --income 12
kingdom claim "Iron Vale" 0101..0304 --free
kingdom claim Brevia 0501..0502 --free
kingdom claim Cairn 0604 --free
kingdom settle "Iron Vale" "King's Landing" 0101 --free
kingdom settle "Iron Vale" Ford 0202 --free
kingdom settle Brevia Stonegate 0501 --free
kingdom build "Iron Vale" house 0101 --count 2 --free
kingdom build "Iron Vale" library 0101 --free
kingdom build "Iron Vale" barracks 0101 --free
kingdom build "Iron Vale" temple 0101 --free
kingdom damage "Iron Vale" temple 0101
kingdom leader "Iron Vale" ruler Ada --bonus 3 --attribute loyalty
kingdom leader "Iron Vale" treasurer Bede --bonus 2 --leadership
kingdom leader "Iron Vale" grand-diplomat Cora --bonus 2
kingdom effect "Iron Vale" Thieves crime=2 --in Ford
kingdom override "Iron Vale" lore 9
kingdom tie "Iron Vale" Brevia treaty --favours Brevia
kingdom war "Iron Vale" Cairn
map explore 0501 --kingdom "Iron Vale"
pact add "Iron Vale" Brevia --name Amity --non-aggression
unit add Shadows --cr 3 --kingdom "Iron Vale"
army add "Iron Guard" --kingdom "Iron Vale" --cr 4 --soldiers 100 --hex 0101 --hp 5 \
    --with weapons --with siege-engines=2 \
    --tactic shield-wall --special immunity=poison --special flying --move-cost forest=1
army commander "Iron Guard" Orla --charisma 2 --level 6 --ranks 5 --boon triage
army orders "Iron Guard" "cautious; withdraw under 5 HP"
army override "Iron Guard" --dv 19 --why banners
army effect "Iron Guard" Blessed om=1
army add Pikes --kingdom "Iron Vale" --cr 4 --soldiers 100 --hex 0101
army add Raiders --kingdom "Iron Vale" --cr 2 --soldiers 100 --hex 0604
army add Ogres --cr 6 --soldiers 100 --hex 0202
army add Levy --kingdom "Iron Vale" --cr 1 --soldiers 100
army disband Levy
character add Anna --player --fencing 15 --skill 4 --endurance 13 --cloak --has disarm \
    --school agaria
character wound Anna light pass
character wound Anna scratch pass
character scar Anna cheek
character add M --count 3 --minor --fencing 9 --skill 1 --endurance 9
character add Troll --combat 3 --stamina 4
character wound Troll
rules set realm.terrain.forest.cost 3
"""
VALE, GUARD, PIKES = "kingdom?name=Iron+Vale", "army?name=Iron+Guard", "army?name=Pikes"
COUNCIL, TOWN, DEALINGS, EVENTS = (
    f"{VALE}&part={part}" for part in ("council", "settlements", "dealings", "events")
)
ANNA, TROLL, INN = (
    "character?name=Anna",
    "character?name=Troll",
    "rules?rule=realm.buildings&row=inn",
)
PAGES = [
    *("kingdoms", VALE, COUNCIL, TOWN, f"{TOWN}&town=0202", DEALINGS, EVENTS, "units"),
    *(f"kingdom?name=Cairn&part={part}" for part in ("", "council", "settlements", "events")),
    *("units?name=Iron+Vale", "armies", GUARD, "army?name=Ogres", "army?name=Levy"),
    *("characters", ANNA, TROLL, "rules", "rules?subject=monastyr", "rules?q=forest", INN),
]
# The page, the form, what is typed (with the button, if it is not the first), and the log's lines.
# In those, K is the kingdom and G its guard.
PLAYED = [
    (
        "kingdoms",
        "add-kingdom",
        {"name": "New March", "treasury": "10 000", "economy": "12", "supplies": "mounts"},
        'kingdom add "New March" --treasury 10000 --supply mounts '
        "--economy 12 --government autocracy",
    ),
    (VALE, "treasury", {"amount": "7", "reason": "a hoard"}, 'kingdom bp K 7 "a hoard"'),
    (VALE, "treasury", {"amount": "-7", "reason": "flood", "": "Take"}, "kingdom bp K -7 flood"),
    (
        VALE,
        "edicts",
        {"taxes": "2", "militarism": "warlike"},
        "kingdom edict K taxes 2\nkingdom edict K militarism warlike",
    ),
    (
        VALE,
        "sheet",
        {"unrest": "3", "alignment": "lawful-good"},
        "kingdom set K --unrest 3 --alignment lawful-good",
    ),
    ("kingdom?name=Brevia", "sheet", {"income": ""}, "kingdom set Brevia --full"),
    (VALE, "player", {"mode": "dormant"}, "kingdom mode K dormant"),
    (VALE, "rename", {"new": "King's Vale"}, 'kingdom rename K "King\'s Vale"'),
    (
        VALE,
        "overrides",
        {"lore": "", "loyalty": "4"},
        "kingdom override K loyalty 4\nkingdom override K lore --clear",
    ),
    (
        VALE,
        "effect",
        {"name": "Good harvest", "change=economy": "+2", "turns": "3"},
        'kingdom effect K "Good harvest" economy=2 --turns 3',
    ),
    (VALE, "lift-1", {}, "kingdom effect K Thieves --in 0202 --lift"),
    (
        VALE,
        "recruit",
        {"name": "Bows", "unit": "Shadows", "with": "ranged", "special": "darkvision"},
        "army recruit Bows --kingdom K --soldiers 100 --unit Shadows --with ranged "
        "--hex 0101 --special darkvision",
    ),
    (
        COUNCIL,
        "seat-5",
        {"person": "Anna", "ability=str": "3"},
        "kingdom leader K general Anna --ability str=3",
    ),
    (
        COUNCIL,
        "seat-1",
        {"attributes": "economy"},
        "kingdom leader K ruler Ada --bonus 3 --attribute economy",
    ),
    (
        COUNCIL,
        "seat-12",
        {"leadership": [], "absent": "on"},
        "kingdom leader K treasurer Bede --bonus 2 --no-leadership --absent",
    ),
    (
        COUNCIL,
        "seat-12",
        {"person": "Dan"},
        "kingdom leader K treasurer Dan --bonus 2 --leadership",
    ),
    (COUNCIL, "seat-12", {"bonus": ""}, "kingdom leader K treasurer Bede --bonus 0 --leadership"),
    (COUNCIL, "seat-12", {"": "Has died"}, "kingdom dismiss K Bede --died"),
    (
        COUNCIL,
        "seat-12",
        {"free": "on", "": "Dismiss from the council"},
        "kingdom dismiss K Bede --free",
    ),
    (COUNCIL, "wed", {"person": "Eve"}, "kingdom leader K ruler Eve --wed"),
    (COUNCIL, "policies", {"forfeit": "Ford 0304"}, "kingdom policy K forfeit Ford 0304"),
    (TOWN, "build", {"what": "inn"}, "kingdom build K inn 0101"),
    (
        TOWN,
        "build",
        {"what": "pier", "free": "on", "count": "2"},
        "kingdom build K pier 0101 --count 2 --free",
    ),
    (
        TOWN,
        "upgrade",
        {"upgrade": "library>academy"},
        "kingdom upgrade K library 0101 --to academy",
    ),
    (TOWN, "repair", {}, "kingdom repair K temple 0101"),
    (TOWN, "harm", {"what": "house"}, "kingdom demolish K house 0101"),
    (TOWN, "harm", {"what": "house", "": "Damage"}, "kingdom damage K house 0101"),
    (
        TOWN,
        "harm",
        {"what": "house", "": "Destroy, leaving rubble"},
        "kingdom damage K house 0101 --destroy",
    ),
    (TOWN, "rename-0101", {"new": "High Keep"}, 'kingdom rename K "High Keep" --settlement 0101'),
    (TOWN, "describe-0101", {"water": "2"}, "kingdom describe K 0101 --water 2"),
    (TOWN, "found", {"name": "Old Mill", "hex": "0303"}, 'kingdom settle K "Old Mill" 0303'),
    (f"{TOWN}&town=0202", "capital", {}, "kingdom capital K 0202"),
    (f"{TOWN}&town=0202", "raze", {}, "kingdom demolish K settlement 0202"),
    (DEALINGS, "relation-1", {"stance": "war"}, "kingdom war K Brevia"),
    (
        DEALINGS,
        "relation-1",
        {"tie": "treaty+Iron Vale"},
        "kingdom tie K Brevia treaty --favours K",
    ),
    (DEALINGS, "relation-2", {"stance": "peace"}, "kingdom peace K Cairn"),
    (DEALINGS, "residence-1", {}, "kingdom embassy K Brevia mansion"),
    (DEALINGS, "annex", {"other": "Cairn"}, "kingdom annex K Cairn"),
    (DEALINGS, "send", {"amount": "5"}, "kingdom send K Brevia 5"),
    (DEALINGS, "supply", {"resources": ["mounts", "potions"]}, "kingdom supply K mounts potions"),
    (DEALINGS, "supply-1", {}, "kingdom supply K armour --stop"),
    (
        DEALINGS,
        "trade",
        {"kind": "raw-materials", "free": "on"},
        'kingdom trade K raw-materials 0501 --bp 5 --from "King\'s Landing" --free',
    ),
    (
        DEALINGS,
        "new-pact",
        {"parties": ["Iron Vale", "Cairn"], "payer-1": "Cairn", "amount-1": "4", "last-turn": "9"},
        "pact add K Cairn --until 9 --tribute Cairn=4",
    ),
    (DEALINGS, "pact-1", {}, "pact end Amity"),
    (DEALINGS, "pact-1", {"kingdom": "Brevia"}, "pact break Amity Brevia"),
    (DEALINGS, "spies", {"secrets": ["sheet", "treasury"]}, "spy show K Brevia sheet treasury"),
    (
        DEALINGS,
        "secret-check",
        {"against": "Cairn", "face": "12"},
        "spy check K economy 12 --against Cairn",
    ),
    (EVENTS, "note", {"text": "A comet"}, 'kingdom note "A comet" --to K'),
    (
        EVENTS,
        "note",
        {"text": "Lo", "readers": ["Iron Vale", "+everyone"]},
        "kingdom note Lo --public",
    ),
    (EVENTS, "note", {"text": "Lo", "readers": "+nobody"}, "kingdom note Lo"),
    (EVENTS, "draw", {}, "kingdom event K"),
    (EVENTS, "event", {"event": "good-weather"}, "kingdom event K good-weather"),
    (EVENTS, "check", {"attribute": "loyalty"}, "kingdom check K loyalty"),
    (
        "units?name=Cairn",
        "new-unit",
        {"name": "Wolf Riders", "cr": "2", "needs=stable": "2", "special=spellcasting": "3"},
        'unit add "Wolf Riders" --cr 2 --special spellcasting=3 --needs stable=2 --kingdom Cairn',
    ),
    ("units", "share", {"kingdom": "Brevia"}, "unit give Shadows Brevia"),
    ("units", "withdraw", {"name": "Shadows"}, "unit remove Shadows"),
    (
        "armies",
        "add-army",
        {"name": "Wild Men", "cr": "3", "hp": "9", "tactics": "shield-wall"},
        'army add "Wild Men" --soldiers 100 --cr 3 --hp 9 --tactic shield-wall',
    ),
    (PIKES, "equip", {"with": "ranged"}, "army equip Pikes ranged=1"),
    (
        PIKES,
        "equip",
        {"with=siege-engines": "2", "free": "on"},
        "army equip Pikes siege-engines=2 --free",
    ),
    (GUARD, "unload", {"with": "weapons", "taker": "Pikes"}, "army give G weapons=1 --to Pikes"),
    (
        GUARD,
        "unload",
        {"with=siege-engines": "1", "": "Discard it"},
        "army discard G siege-engines=1",
    ),
    (GUARD, "teach", {"tactic": "dirty-fighters"}, "army teach G dirty-fighters"),
    (GUARD, "forget-1", {}, "army forget G shield-wall"),
    (
        GUARD,
        "abilities",
        {"special": ["rage"]},
        "army special G rage immunity=poison --move-cost forest=1",
    ),
    (GUARD, "commander", {"level": "7"}, "army commander G Orla --charisma 2 --level 7 --ranks 5"),
    (GUARD, "boon", {"boon": "bonus-tactic=taunt"}, "army boon G bonus-tactic=taunt"),
    (
        GUARD,
        "boon",
        {"boon": "defensive", "": "His next victory wins it"},
        "army boon G defensive --next",
    ),
    (GUARD, "boon-1", {}, "army boon G triage --remove"),
    (GUARD, "transfer", {"to": "Pikes"}, "army transfer G --to Pikes"),
    (GUARD, "dismiss", {"double-pay": "on"}, "army dismiss G --double-pay"),
    (GUARD, "standing", {"words": "reckless"}, "army orders G reckless"),
    (GUARD, "standing", {"": "Take them away"}, "army orders G --clear"),
    (GUARD, "patrol", {"hexes": "0102 0103"}, "army patrol G 0102 0103"),
    (GUARD, "guard", {}, "army guard G 0101"),
    (GUARD, "follow", {"leader": "Pikes"}, "army follow G Pikes"),
    (
        GUARD,
        "state",
        {"hp": "22", "hex": "", "why": "priests"},
        "army override G --hp 22 --hex none --why priests",
    ),
    (
        "army?name=Levy",
        "state",
        {"status": "ready", "why": "back"},
        "army override Levy --status ready --why back",
    ),
    (
        GUARD,
        "overrides",
        {"dv": "", "om": "9", "why": "x"},
        "army override G --om 9 --clear dv --why x",
    ),
    (GUARD, "rest", {"cap": "0"}, "army recovery G 0"),
    (GUARD, "lift-1", {}, "army effect G Blessed --lift"),
    (GUARD, "rename", {"new": "Old Guard"}, 'army rename G "Old Guard"'),
    (GUARD, "merge", {}, "army merge G Pikes"),
    (GUARD, "split", {"new": "Left Wing"}, 'army split G "Left Wing"'),
    (GUARD, "deed-1", {}, "army reserve G"),
    (GUARD, "deed-2", {}, "army reform G"),
    ("army?name=Raiders", "deed-1", {}, "kingdom conquer K 0604"),
    (GUARD, "disband", {}, "army disband G"),
    (GUARD, "disband", {"": "Send it home, and sell its equipment for half"}, "army sell-off G"),
    (
        "characters",
        "add-fencer",
        {
            "name": "Mutineer",
            "count": "20",
            "fencing": "9",
            "skill": "1",
            "endurance": "9",
            "minor": "on",
        },
        "character add Mutineer --count 20 --minor --fencing 9 --skill 1 "
        "--endurance 9 --weapon rapier --school none",
    ),
    (
        "characters",
        "add-fighter",
        {"name": "Old Imp", "count": "1", "minion-of": "Troll"},
        'character add "Old Imp" --minion-of Troll',
    ),
    (
        "characters",
        "copy",
        {"template": "Troll", "name": "Ogre", "count": "2"},
        "character add Ogre --count 2 --no-player --no-minor --combat 3 "
        "--stamina 4 --agility 1 --regeneration 0",
    ),
    (
        "characters",
        "cast",
        {"names": ["M1", "M3"], "status": "surrendered", "": "Set the status"},
        "character status M1 M3 surrendered",
    ),
    (
        ANNA,
        "sheet",
        {"fencing": "16", "cloak": [], "has": "spin"},
        "character set Anna --fencing 16 --has spin --no-cloak --lacks disarm",
    ),
    (
        ANNA,
        "sheet",
        {"has": [], "school": "none"},
        "character set Anna --school none --lacks disarm",
    ),
    (ANNA, "sheet", {"combat": "2", "stamina": "3"}, "character set Anna --combat 2 --stamina 3"),
    (
        ANNA,
        "wound",
        {"severity": "heavy", "faces": "4, 17 9", "by": "M1"},
        "character wound Anna heavy 4 17 9 --by M1",
    ),
    (ANNA, "wound", {"endured": "off"}, "character wound Anna light fail"),
    (ANNA, "heal-light", {}, "character heal Anna --wound light"),
    (ANNA, "heal-scars", {}, "character heal Anna --scars"),
    (ANNA, "scar", {"text": "the brow"}, 'character scar Anna "the brow"'),
    (ANNA, "status", {"status": "dead"}, "character status Anna dead"),
    (ANNA, "blade", {"blade": "broken"}, "character blade Anna broken"),
    (ANNA, "rename", {"new": "Anna the Bold"}, 'character rename Anna "Anna the Bold"'),
    (TROLL, "stamina", {"stamina": "2"}, "character wound Troll --stamina 2"),
    (TROLL, "stamina", {"": "Regains"}, "character heal Troll --stamina 1"),
    (
        "rules",
        "rules",
        {"realm.census": [], "realm.anarchy": "25"},
        "rules set realm.census false\nrules set realm.anarchy 25",
    ),
    (
        "rules?subject=monastyr",
        "rules",
        {"monastyr.shot-wound": "heavy"},
        "rules set monastyr.shot-wound heavy",
    ),
    (
        "rules?rule=realm.ways",
        "row",
        {"realm.ways.highway": "0,5", "realm.ways.road": "1,5"},
        'rules set realm.ways "{""road"":1.5,""highway"":0.5}"',
    ),
    (
        INN,
        "row",
        {"realm.buildings.inn.cost": "12", "realm.buildings.inn.needs": "mill"},
        'rules set realm.buildings.inn "{""cost"":12,""needs"":[""mill""]}"',
    ),
    ("rules?rule=realm.terrain", "usual", {}, "rules reset realm.terrain"),
]
