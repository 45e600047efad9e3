"""A new name changes nothing but the name, and only from then on."""

import random
import re
import shutil
from importlib import import_module

import pytest

from kronika import Actor, Campaign, KronikaError
from kronika.commands import SubmitOrders
from kronika.core.open_bouts import Register
from kronika.core.words import split_line
from kronika.queries import ShowKingdom
from kronika.rulesets.characters.state import Character
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika_projections import connect, write_chronicle
from tests.game import SAMPLES

MARK = re.compile(r"Qz\d+", re.IGNORECASE)
REALM = """
map set 0101..0903 --terrain plains
kingdom add Aldor --treasury 90 --population 90000 --income 10
kingdom add Brevia --treasury 90 --population 90000 --income 10
kingdom war Aldor Brevia
kingdom claim Aldor 0101 --free
kingdom settle Aldor Highkeep 0101 --free
army add Spears --kingdom Aldor --cr 4 --soldiers 100 --hex 0101
army add Riders --kingdom Brevia --cr 4 --soldiers 100 --hex 0201
turn end
"""


def outcome(game, line):
    try:
        game.say(line)
    except KronikaError as error:
        return error.code.replace("former-name", "exists").rpartition("-")[2]
    return "done"


def rows(game, **view):
    """Every view but for the marks in its names, and what counts operations or events."""
    found = {}
    with connect(game.campaign, **view) as database:
        for (table,) in database.execute("SHOW TABLES").fetchall():
            if table not in ("operations", "commands", "turns", "voided_rolls"):
                kept = "COLUMNS(lambda c: c NOT IN ('seq', 'operation'))"
                every = database.execute(f"SELECT {kept} FROM {table}").fetchall()
                found[table] = sorted(MARK.sub("", repr(row)) for row in every)
    return found


@pytest.mark.parametrize(
    "areas", ["battles armies kingdoms land fog", "characters monastyr", "wstega"]
)
def test_play_by_old_names_goes_as_if_nothing_were_renamed(new_game, areas):
    rng, plain, renamed = random.Random(1), new_game(), new_game()
    players = [import_module(f"tests.players.{area}") for area in areas.split()]
    with plain.campaign.batch(), renamed.campaign.batch():
        for game in (plain, renamed):
            game.play("\n".join(player.SETUP for player in players))
        for number in range(120):
            world = plain.campaign.world()
            things = [one for kind in (Army, Kingdom, Character) for one in world.every(kind)]
            if rng.random() < 0.4:
                thing = rng.choice(things)
                renamed.say(f'{thing.kind} rename "{thing.name}" "{thing.name}Qz{number}"')
            line = same = rng.choice(players).next_line(rng, plain)
            for kind in ("fight", "clash", "battle"):
                for bout in renamed.campaign.world().get(Register, kind).open:
                    same = same.replace(MARK.sub("", bout), bout)
            assert outcome(renamed, same) == outcome(plain, line), line
    assert rows(renamed) == rows(plain)
    for kingdom in plain.campaign.world().every(Kingdom)[:1]:
        assert rows(renamed, as_kingdom=kingdom.name) == rows(plain, as_kingdom=kingdom.name)
        renamed.say(f"report --as {kingdom.name}")
        write_chronicle(renamed.campaign, as_kingdom=kingdom.name)
    lives = (write_chronicle(game.campaign).count('id="army-') for game in (plain, renamed))
    assert next(lives) == next(lives)
    assert renamed.campaign.verify().ok


def test_players_may_go_on_writing_the_old_names_for_a_whole_campaign(new_game, tmp_path):
    rng, plain, renamed = random.Random(1), new_game(), new_game()
    shutil.copytree(SAMPLES / "four-crowns", tmp_path, dirs_exist_ok=True)
    lines = filter(split_line, (tmp_path / "campaign.play").read_text("utf-8").splitlines())
    with plain.campaign.batch(), renamed.campaign.batch():
        for number, line in enumerate(lines):
            world = plain.campaign.world()
            if line.startswith("orders"):
                army, kingdom = (rng.choice(world.every(kind)) for kind in (Army, Kingdom))
                renamed.reply(f'army rename "{army.name}" "{army.name}Qz{number}"')
                for town in kingdom.settlements[:1]:
                    new = f'"{town.name}Qz{number}" --settlement "{town.name}"'
                    renamed.reply(f'kingdom rename "{kingdom.name}" {new}')
                if not renamed.campaign.world().get(Kingdom, kingdom.name).former_names:
                    renamed.reply(f'kingdom rename "{kingdom.name}" "{kingdom.name}Qz{number}"')
            for game in (plain, renamed):
                game.reply(line)
    assert rows(renamed) == rows(plain)
    assert all(kingdom.former_names for kingdom in renamed.campaign.world().every(Kingdom))


@pytest.fixture
def realm(game):
    game.play(REALM)
    return game


def test_the_past_keeps_its_names_and_statistics_follow_the_thing(realm):
    report = realm.say("report 1 --as Aldor")
    realm.play("""army rename Spears "Iron Guard"
        kingdom rename Aldor "Greater Aldor"
        battle start spears vs Riders
        battle run
        turn end""")
    assert realm.say('report 1 --as "Greater Aldor"') == report
    assert realm.run('army show "Iron Guard" --at turn:1')["name"] == "Spears"
    assert realm.run("army show Spears")["former_names"] == ["Spears"]
    query = "select distinct kingdom, about from ledger where about in ('Spears', 'Iron Guard')"
    assert realm.run(f'sql "{query}"')["rows"] == [["Greater Aldor", "Iron Guard"]]
    assert realm.run(f'sql "{query}" --at turn:1')["rows"] == [["Aldor", "Spears"]]
    assert "Iron Guard" in realm.say("stats armies Spears")
    assert realm.run("audit")["findings"] == []
    log = realm.say('log --army "Iron Guard"')
    assert "army add Spears" in log
    assert "battle run" in log
    assert "Spears" in realm.say('why army "Iron Guard" hp')
    assert "Iron Guard" in realm.say("why round Spears 1")
    lives = write_chronicle(realm.campaign, "text").partition("Armies")[2]
    assert re.search(r"Iron Guard.*Spears \(100 soldiers\).*called Iron Guard", lives, re.DOTALL)


def test_old_and_new_names_answer_in_orders(realm):
    realm.play("""army rename Spears "Iron Guard"
        kingdom rename Aldor Eldor
        kingdom rename Brevia Bravia
        kingdom rename Eldor Kingsgate --settlement Highkeep""")
    text = "Orders of Aldor\nSpears: march to 0102\nsend 3 BP to Brevia\nbuild house in Highkeep"
    with Campaign.open(realm.campaign.path, actor=Actor.player("Aldor")) as own:
        assert own.ask(ShowKingdom("Eldor"), as_kingdom="Eldor").name == "Eldor"
        assert own.do(SubmitOrders(text)).result.mistakes == ()
    realm.run("turn end")
    assert realm.run('army show "Iron Guard"')["hex"] == "0102"
    assert realm.run("kingdom show Eldor")["settlements"][0]["name"] == "Kingsgate"
    query = "select cause, about from ledger where cause in ('trade', 'building') order by seq"
    paid = [["building", "Kingsgate"], ["trade", "Bravia"], ["trade", "Eldor"]]
    assert realm.run(f'sql "{query}"')["rows"] == paid


def test_a_kingdom_learns_a_name_only_by_sight(realm):
    realm.play("""army override Riders --hex 0903 --why away
        army rename Spears "Iron Guard"
        kingdom rename Aldor Kingsgate --settlement 0101
        turn end""")
    for line in ("report", "army list", "state", "log", "map show", "chronicle --format text"):
        assert not re.search("Iron Guard|Kingsgate", realm.say(f"{line} --as Brevia")), line
    unknown = realm.refused("army show Nobody --as Brevia").replace("Nobody", "Iron Guard")
    assert realm.refused('army show "Iron Guard" --as Brevia') == unknown

    realm.play("army override Riders --hex 0201 --why back\nturn end")
    [seen] = realm.run("army list --as Brevia")["sightings"]
    assert seen["army"] == realm.run("army show Spears --as Brevia")["army"] == "Iron Guard"
    report = realm.say("report --as Brevia")
    assert "the army Spears is now called Iron Guard" in report
    assert "the settlement Highkeep is now called Kingsgate" in report
    with Campaign.open(realm.campaign.path, actor=Actor.player("Brevia")) as own:
        assert own.do(SubmitOrders("Riders: march to Highkeep")).result.mistakes == ()


def test_a_name_means_one_thing_for_good(realm):
    realm.play("""army rename Spears Guard
        kingdom rename Aldor Eldor
        kingdom claim Eldor 0102 --free
        kingdom rename Eldor Kingsgate --settlement Highkeep
        character add Ann --fencing 9 --skill 1 --endurance 9
        character rename Ann Anna""")
    for line, told in {
        "army rename Riders guard": "The name Guard is taken",
        "army rename Riders Spears": "Spears is a former name of Guard",
        "army add Spears --cr 1 --soldiers 100": "Spears is a former name of Guard",
        "army rename Guard Guard": "its name already",
        "army rename Guard a:b": "cannot hold",
        "kingdom add Aldor": "Aldor is a former name of Eldor",
        "kingdom settle Eldor Highkeep 0102": "Highkeep is a former name of Kingsgate",
        "kingdom rename Eldor 0303 --settlement Kingsgate": "already means",
        "kingdom rename Eldor Town --settlement Nowhere": "Kingsgate",
        "character add Ann --combat 1 --stamina 1": "Ann is a former name of Anna",
    }.items():
        assert told in realm.refused(line), line
    realm.run("army rename Guard Spears")
    assert realm.run("army show Guard")["former_names"] == ["Guard"]


def test_undo_and_amend_work_across_a_new_name(realm):
    before = realm.digest()
    realm.play("army rename Spears Guard\nundo")
    assert realm.digest() == before
    realm.play("""army add Guard --cr 1 --soldiers 100 --label other
        army rename Spears Gaurds --label typo
        battle start Gaurds vs Riders
        battle run Gaurds""")
    faces = realm.run('sql "select face from rolls"')["rows"]
    early = realm.run("amend other --before -- army rename Riders Guard")
    assert len(early["dropped"]) == 1
    for edit, name in (("-- army rename Spears Guards", "Guards"), ("--remove", "Spears")):
        realm.run(f"amend typo --apply {edit}")
        assert realm.run("army show Spears")["name"] == name
        assert f"battle start {name} vs Riders" in realm.say("log")
        assert realm.run('sql "select face from rolls"')["rows"] == faces


def test_a_kept_correction_to_a_name_is_right_today(game):
    game.play(f"""{REALM}
        army add Trols --kingdom Brevia --cr 6 --soldiers 100 --hex 0101 --label typo
        kingdom rename Brevia Bravai --label name
        turn end
        turn end""")
    report, purse = game.say("report 2 --as Brevia"), game.run("kingdom show Brevia")["treasury"]
    before = game.digest()
    add = "army add Trolls --kingdom Brevia --cr 4 --soldiers 100 --hex 0101"
    game.run(f"amend typo --keep --apply -- {add}")
    game.run("amend name --keep --apply -- kingdom rename Brevia Bravia")
    shown = game.run("army show Trols")
    assert (shown["name"], shown["kingdom"], shown["acr"]) == ("Trolls", "Bravia", "4")
    assert game.run("kingdom show Bravia")["treasury"] == purse + 4
    assert game.run('sql "select count(*) from armies"')["rows"] == [[3]]
    assert game.say("report 2 --as Bravia") == report
    game.play("undo\nundo")
    assert game.digest() == before


def test_the_digest_calls_a_kingdom_by_its_present_name(game):
    game.play("kingdom add Aldor --income 1\nturn end\nkingdom rename Aldor Aldoria")
    assert game.run("digest")["unreported"] == ["Aldoria"]
