"""Whatever the builder writes, the real reader takes as it was meant, at the price shown."""

import random
import re
from collections import Counter

import pytest

from kronika import speaking
from kronika.core import NotKnown
from kronika.core.i18n import _
from kronika.rulesets.realm.armies.rules import resource_name
from kronika.rulesets.realm.kingdoms.commands.works import pick_work
from kronika.rulesets.realm.kingdoms.names import called, militarism_names, stance_names, work_names
from kronika.rulesets.realm.marches.commands import OrderMarch
from kronika_web.player.catalogue import catalogue_after
from kronika_web.player.draft import Draft
from tests.game import Game

# Names that hold words of the orders, and towns with discounts, rubble, a ruin and damage.
LANDS = """
kingdom add "Land of Plenty" --treasury 260 --population 40000 --economy 30 --loyalty 30 \
    --stability 30 --supply armour --supply mounts
kingdom add "War and Peace" --treasury 9 --income 1
kingdom add Żarnów --treasury 9 --income 1
map set 0101..1209 --terrain plains
map set 0201..0205 0807 --terrain forest
map set 0501..0503 0903 --terrain hills
map set 0604 0705 --terrain mountains
map set 0107..0309 --terrain sea
map set 0401..0406 --terrain plains --road
map feature river 0303 0304
map link 0101 1001
kingdom claim "Land of Plenty" 0101..0906 --free
fog reveal 0101..1008 --to "Land of Plenty" --terrain-only
fog reveal 0407 0507 1002 --to "Land of Plenty"
kingdom settle "Land of Plenty" "King's Landing" 0303 --free
kingdom settle "Land of Plenty" "Dom nad Drogą" 0206 --free
kingdom settle "Land of Plenty" "Road to Market" 0505 --free
kingdom settle "Land of Plenty" "Fort 2 (Old)" 0802 --free
map feature ruin 0802
kingdom build "Land of Plenty" house 0303 0206 0505 --count 2 --free
kingdom build "Land of Plenty" academy 0303 --free
kingdom build "Land of Plenty" shop 0303 0505 --free
kingdom build "Land of Plenty" smithy 0303 --free
kingdom build "Land of Plenty" temple 0505 0206 --free
kingdom damage "Land of Plenty" temple 0505
kingdom damage "Land of Plenty" temple 0206 --destroy
unit add Pikemen --cr 2
unit add "Men at Arms" --cr 6
unit add "Łucznicy z Puszczy" --cr 3
army add "War Dogs" --kingdom "Land of Plenty" --cr 3 --soldiers 100 --hex 0303
army add "Marsz na Wschód" --kingdom "Land of Plenty" --cr 4 --soldiers 200 --hex 0906
army add "If We Build" --kingdom "Land of Plenty" --cr 4 --soldiers 50 --hex 0101 --special flying
army add GM --kingdom "Land of Plenty" --cr 2 --soldiers 100 --hex 0401
orders submit --kingdom Żarnów --text "pact with Land of Plenty, non-aggression"
turn end
"""
SEEDS = 40
KINGDOM = "Land of Plenty"
NAMES = [
    *("Men in Black", "Straż z Gór", "build a road", "Not Now", "Legion 13", "Dom", "Pikemen"),
    *("Maybe or Never", "Queen's Own", "Co turę", "Halt", "Nowa Osada na Wzgórzu", "Plan B"),
]
LETTERS = [
    "We attack at dawn.\n\nrecruit 100 Pikemen\ntaxes 4",
    "[quote]You wrote: peace?",
    "Oto nasze warunki:",
    "if you do not pay us 10 BP, war, every turn",
    'He said "no" # and // more <s>x</s> ~~gone~~ **bold**',
    "hi",
    "„Zbuduj 2 domy”, a potem marsz na 0303 i",
]
# Clicks as a player does, and tells what each click showed and wrote.
CLICKS = """([draws, names, letters]) => {
  const $ = (id) => document.getElementById(id);
  const pick = (items) => items[Math.floor(draws.pop() * items.length)];
  const set = (field, value, event) => {
    field.value = value;
    field.dispatchEvent(new Event(event, { bubbles: true }));
  };
  const any = (id) => set($(id), pick([...$(id).options]).value, "change");
  const lists = { town: ["town"], land: ["plot"], recruit: ["size", "muster"], equip: ["army"],
    edict: ["edict"], abroad: ["neighbour"] };
  const clicks = [];
  set($("text"), Player.data.header.join("\\n"), "input");
  for (let n = 0; n < 22; n++) {
    const menu = pick(["town", "town", "town", "land", "land", "recruit", "equip", "edict",
      "march", "letter", "abroad"]);
    const before = $("text").value.split("\\n");
    let click = { menu };
    if (menu === "letter") {
      any("addressee");
      set($("letter"), pick(letters), "input");
      click.to = $("addressee").selectedOptions[0].text;
      if (clicks.some((one) => one.to === click.to)) continue;
      $("add-letter").click();
    } else if (menu === "march") {
      any("army");
      $("to-map").click();
      const tiles = [...document.querySelectorAll("#land [data-hex]:not([data-army])")];
      const way = [pick(tiles), pick(tiles)].slice(pick([0, 1]));
      for (const tile of way) tile.dispatchEvent(new MouseEvent("click", { bubbles: true }));
      const army = Player.data.roads.armies.find((one) => one.army === $("army").value);
      const hexes = $("way").value.split(" ");
      click = { menu, army: army.army, way: hexes, shown: $("route").textContent,
        route: Reckoning.route(army, hexes) };
      $("order-march").click();
      $("no-march").click();
    } else {
      for (const one of document.querySelectorAll("#builder > details")) {
        one.open = one.id === `menu-${menu}`;
      }
      $("hired").checked = draws.pop() < 0.3;
      lists[menu].forEach(any);
      const stall = $(`menu-${menu}`).querySelector(".stall");
      const sure = [...stall.querySelectorAll(".offer:enabled")].filter(
        (one) => !/about|ok\\./.test(one.children[1].textContent));
      if (!sure.length) continue;
      const button = pick(sure);
      set(stall.querySelector("input"), (click.name = pick(names)), "input");
      click.title = button.children[0].textContent;
      click.price = Number(button.children[1].textContent.match(/\\d+/) ?? 0);
      click.chosen = [...lists[menu].map((id) => $(id).value), $("hired").checked];
      button.click();
    }
    click.line = $("text").value.split("\\n").find((line) => line && !before.includes(line));
    if (click.line) clicks.push(click);
  }
  const rows = [...$("lines").children].map((li) => [li.firstChild.firstChild.data, li.className]);
  return { text: $("text").value, clicks, rows, left: $("left").textContent };
}"""


@pytest.fixture(scope="module", params=["", "rules preset ultimate-campaign"])
def lands(request, tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("lands") / "game.kronika")
    game.play(LANDS + request.param)
    yield game
    game.session.close()


def meant(click):
    """What the click asked for, in the terms of `done`."""
    title, chosen = click.get("title"), click.get("chosen")
    match click["menu"]:
        case "march":
            return click["army"], *click["way"]
        case "letter":
            return (click["to"],)
        case "recruit":
            return title, click["name"], *chosen
        case "abroad":
            return title, chosen[0]
        case "edict":
            return chosen[0], title.partition(":")[0]
    return title, chosen[0], *[click["name"]] * (title == _("a new settlement"))


def done(command, world):
    """What a command of the plan does."""

    def work(words):
        return called(work_names, pick_work(world, words))

    match type(command).__name__:
        case "OrderMarch":
            return command.army, *command.waypoints
        case "SendLetter":
            return (command.to,)
        case "RecruitArmy":
            design = command.design
            return design.unit, command.name, str(design.soldiers), command.hex, command.mercenary
        case "IssueEdict":
            levels = militarism_names()
            return command.edict, levels.get(command.level, command.level)
        case "OfferStance":
            return stance_names()[command.stance], command.other
        case "AcceptPact":
            return _("accept the pact {name}", name=command.name), "Żarnów"
        case "EquipArmy":
            return *(resource_name(id) for id, n in command.resources if n == 1), command.name
        case "BuildWorks":
            return work(command.what), *command.places * command.count
        case "UpgradeWorks":
            return f"{work(command.old)} → {work(command.new)}", *command.places
        case "RepairWorks":
            return _("repair: {building}", building=work(command.what)), *command.places
        case "FoundSettlement":
            return _("a new settlement"), command.hex, command.name
        case "ClaimHexes":
            return _("hex claim"), *command.hexes
        case "ExploreHex" | "SendExplorers":
            return _("exploration"), command.hex
    raise AssertionError(command)


def check_march(click, world):
    try:
        plan = OrderMarch(click["army"], tuple(click["way"]), True).decide(world.scratch())
    except NotKnown:
        assert click["route"] is None
        return
    route = click["route"]
    assert (route["cost"], route["path"]) == (plan.cost, list(plan.path[1:]))
    assert route["stops"] == list(plan.stops)
    assert f"{plan.cost:g}" in click["shown"].replace(",", ".")


@pytest.mark.parametrize("language", ["en", "pl"])
def test_clicks_in_the_offline_file_are_read_as_meant_at_the_price_shown(page, lands, language):
    lands.say(f'handout --as "{KINGDOM}" --output {language}.html', language)
    page.goto((lands.folder / f"{language}.html").as_uri())
    world, menus, flagged = lands.campaign.world(as_kingdom=KINGDOM), Counter(), 0
    for seed in range(SEEDS):
        chance = random.Random(f"{language} {seed}")
        built = page.evaluate(CLICKS, [[chance.random() for _n in range(400)], NAMES, LETTERS])
        text, shown = built["text"], dict(built["rows"])
        with speaking(language):
            draft = Draft(world, KINGDOM, text)
            rows, lines = draft.lines(), text.split("\n")
            clicks = {one["line"]: one for one in built["clicks"] if one["line"] in lines}
            for line, click in clicks.items():
                number = lines.index(line) + 1
                deeds = [one.command for one in draft.plan.accepted if one.line.line == number]
                if click["menu"] == "march":
                    check_march(click, world)
                if shown[line] == "unsure" or click.get("route", True) is None:
                    flagged += 1
                    continue
                menus[click["menu"]] += 1
                to_master = click.get("to") == _("The game master")
                status = "message" if to_master else "order"
                assert (rows[number].status, rows[number].price) == (
                    status,
                    click.get("price", 0),
                ), (line, rows[number].said, text)
                if to_master:
                    assert deeds == []
                else:
                    assert [done(one, world) for one in deeds] == [meant(click)], (line, text)
                if click["menu"] == "letter" and deeds:
                    assert line.partition(": ")[2].strip("„”") == deeds[0].text.strip("„”")
            if not re.search(r"about|ok\.", built["left"]):
                assert f" {draft.plan.names.kingdom.treasury} BP" in f" {built['left']}", text
    assert len(menus) == 8
    assert flagged < menus.total() / 5


@pytest.mark.parametrize("language", ["en", "pl"])
def test_a_catalogue_made_after_a_draft_prices_the_next_line_exactly(lands, language):
    """So it is on a server, where each click can build on all before it."""
    world, chance, lines = lands.campaign.world(as_kingdom=KINGDOM), random.Random(language), []
    names = iter(NAMES)
    with speaking(language):
        draft = Draft(world, KINGDOM, "")
        for _click in range(8):
            catalogue = catalogue_after(draft.plan)
            offer = chance.choice(
                [
                    o
                    for o in catalogue.offers
                    if not o.blind and o.ways[0].price <= catalogue.treasury
                ]
            )
            hex = chance.choice(catalogue.musters if offer.menu == "recruit" else offer.places)
            name = next(names)
            lines.append(offer.line.format(hex=hex, town=catalogue.towns.get(hex), name=name))
            row = (draft := Draft(world, KINGDOM, "\n".join(lines))).lines()[len(lines)]
            assert (row.status, row.price) == ("order", offer.ways[0].price), (lines, row.said)
