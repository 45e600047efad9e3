import os
import random
import re

import pytest

from kronika.commands import SubmitOrders
from kronika.core.world import World
from kronika.rulesets.realm.armies.events import ArmyMoved
from kronika.rulesets.realm.battles.events import BattleEnded, WallsBattered
from kronika.rulesets.realm.kingdoms.effects import stance_between
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.state import Hex
from kronika.rulesets.realm.orders.events import OrderFailed, OrdersOpened
from tests.game import SAMPLES, Game
from tests.soundness import check_ledgers, check_sql_agrees, check_things_agree, played_after

FOLDER = SAMPLES / "four-crowns"


def played(folder, seed):
    game = Game(folder / "four-crowns.kronika", seed)
    game.say(f'play "{FOLDER / "campaign.play"}"')
    return game


@pytest.fixture(scope="module")
def crowns(tmp_path_factory):
    game = played(tmp_path_factory.mktemp("crowns"), "four-crowns")
    yield game
    game.campaign.close()


def history(game, kind):
    log = game.campaign.log
    return [entry.body for entry in log.events(1, log.head()) if isinstance(entry.body, kind)]


def test_it_plays_to_its_end_with_other_dice(tmp_path, crowns):
    other = played(tmp_path, "another seed")
    assert other.run("turn show")["turn"] == 25
    assert other.digest() != crowns.digest()
    other.campaign.close()


def test_only_the_disputed_claims_fail(crowns):
    files = list(FOLDER.glob("orders/*/*.txt"))
    assert len(history(crowns, OrdersOpened)) == len(files) - 1  # one is replaced
    failed = {(order.turn, order.text) for order in history(crowns, OrderFailed)}
    assert failed == {(7, "claim 0804"), (7, "zajmij 0804")}


def test_engines_open_the_walls_of_both_towns(crowns):
    breached = {walls.target for walls in history(crowns, WallsBattered) if walls.after == 0}
    assert breached >= {"Highmoor Guard", "Żelazna Rota"}
    siege = history(crowns, BattleEnded)[-1]
    assert siege.hex == "1005"
    assert "Queen's Own" in siege.winners


def test_battles_end_in_different_ways(crowns):
    battles = history(crowns, BattleEnded)
    assert "stalemate" in {battle.ending for battle in battles}
    fates = {army.fate for battle in battles for army in battle.armies}
    assert "destroyed" in fates
    assert fates & {"routed", "withdrawn"}


def test_an_army_crosses_the_strait_and_takes_the_port(crowns):
    paths = [move.path for move in history(crowns, ArmyMoved) if move.army == "Gull Company"]
    assert paths[paths.index(("1406", "1306")) + 1] == ("1306", "1206")
    world = World(crowns.campaign.replay())
    assert world.get(Hex, "1306").terrain == "sea"
    assert world.get(Hex, "1206").owner == "Seaholm"


def test_the_kingdoms_build_and_end_at_peace(crowns):
    world = World(crowns.campaign.replay())
    towns = {town.name: town for k in world.every(Kingdom) for town in k.settlements}
    assert all(towns[name].buildings for name in ("Stonegate", "Grobla", "Northlight"))
    assert "military-academy" in towns["Highmoor"].buildings
    assert stance_between(world, "Arden", "Żarnów") == "peace"


def test_the_readme_names_the_scripts_labels():
    script = (FOLDER / "campaign.play").read_text(encoding="utf-8")
    readme = (SAMPLES / "README.md").read_text(encoding="utf-8").partition("## Srebrna")[0]
    rows = "".join(re.findall(r"^\| \d.*", readme, re.MULTILINE))
    assert re.findall(r"`(.+?)`", rows) == re.findall(r"--label (\S+)", script)


def test_a_report_dates_nothing_after_its_own_turn(crowns):
    assert re.search(r"Solec \(1206\) – Żarnów\.", crowns.say("report 17 --as Seaholm"))


def test_orders_can_be_taken_out_and_all_later_play_stands(crowns):
    """A seeded handful, or all of them with KRONIKA_EVERY_ORDER=1."""
    campaign = crowns.campaign
    sent = [move for move in campaign.timeline().moves() if move.topic == SubmitOrders.topic]
    assert len(sent) == len(list(FOLDER.glob("orders/*/*.txt")))
    chosen = sent if os.environ.get("KRONIKA_EVERY_ORDER") else random.Random(0).sample(sent, 5)
    views = [f'sql "from {view} order by all"' for view in ("battles", "marches", "recruitments")]
    published, facts = [crowns.run(view) for view in views], played_after(campaign)
    before, changed = crowns.digest(), 0
    for move in chosen:
        crowns.run(f"amend {move.operation} --remove --keep --apply")
        assert played_after(campaign) == facts, move.line
        assert [crowns.run(view) for view in views] == published, move.line
        check_things_agree(campaign)
        check_ledgers(campaign)
        check_sql_agrees(campaign)
        changed += crowns.digest() != before
        with campaign.rehearsal():
            crowns.run("turn end")
        crowns.run("undo")
        assert crowns.digest() == before
    assert changed
