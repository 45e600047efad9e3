"""Commanders and their fates; reserves; merging, splitting and reforming armies."""

import pytest

from kronika.rulesets.realm.commanders.events import BoonDrawn, BoonGained, CommanderFell
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders.events import OrderFailed
from tests.soundness import check_ledgers, check_sql_agrees, check_things_agree

SETUP = """
map set 0101..0303 --terrain plains
kingdom add Aldor --treasury 100 --population 90000 --income 0
kingdom add Brevia --treasury 100 --population 9000 --income 0
kingdom add Corin
kingdom claim Aldor 0101 --free
kingdom settle Aldor Lipnik 0101 --free
army add Spears --kingdom Aldor --cr 6 --soldiers 100 --hex 0101
army add Foes --kingdom Brevia --cr 6 --soldiers 100 --hex 0303
"""


@pytest.fixture
def game(game):
    game.play(SETUP)
    return game


def show(game, name="Spears", *keys):
    shown = game.run(f"army show {name}")
    return tuple(shown[key] for key in keys)


def treasury(game, kingdom="Aldor"):
    return game.run(f"kingdom show {kingdom}")["treasury"]


def post(game, text):
    (game.folder / "post.txt").write_text(text, "utf-8")
    game.run("orders submit post.txt --kingdom Aldor")
    game.run("turn end")
    return [str(event.refusal) for event in game.events(OrderFailed)]


def lose(game, dead=0, captured=100):
    game.play(
        f"""rules set realm.commanders-fates true
        rules set realm.fate-table.dead {dead}
        rules set realm.fate-table.captured {captured}
        army commander Spears Orla --charisma 2 --level 4 --boon defensive
        battle start Spears vs Foes
        battle override Spears --hp 0 --why overrun"""
    )


@pytest.mark.parametrize(
    ("sheet", "bonus", "leadership", "most"),
    [
        ("", 0, 1, 1),
        ("--charisma 3 --level 9 --ranks 9 --leadership", 4, 15, 2),
        ("--charisma -1 --level 2 --role general", 0, 1, 2),
        ("--level 12 --ranks 5 --role ruler", 2, 12, 3),
    ],
)
def test_a_sheet_gives_the_bonus_and_the_room_for_boons(game, sheet, bonus, leadership, most):
    game.run(f"army commander Spears Orla {sheet}")
    (one,) = game.run("army commanders")["commanders"]
    assert (one["bonus"], one["leadership"], one["most_boons"]) == (bonus, leadership, most)


def test_a_sheet_keeps_what_is_left_out_until_another_name_comes(game):
    game.play("army appoint Spears 3 Orla\narmy commander Spears --ranks 5 --boon triage")
    game.run("army commander Spears orla --level 4")
    assert show(game, "Spears", "commander", "officer") == (
        4,
        {"charisma": 3, "level": 4, "ranks": 5, "boons": ["triage"]},
    )
    game.run("army commander Spears Bran")
    assert show(game, "Spears", "commander", "officer") == (0, {})


def test_a_boon_needs_leadership_and_room(game):
    assert "Leadership 5" in game.refused("army boon Spears defensive")
    game.run("army boon Spears lazaret")
    assert "already" in game.refused("army boon Spears triage --free")
    assert "limit is 1" in game.refused("army boon Spears merciless")
    game.play("army boon Spears defensive --free\narmy boon Spears triage --remove")
    assert show(game, "Spears", "dv", "officer") == (18, {"boons": ["defensive"]})


def test_a_leader_has_one_boon_of_his_role_whatever_his_leadership(game):
    game.run("army commander Spears Orla --role warden --ranks 10")
    assert "Leadership 6" in game.refused("army boon Spears flexible")
    game.run("army boon Spears defensive")
    assert "Leadership 6" in game.refused("army boon Spears loyalty")


def test_an_army_with_no_commander_loses_morale_unless_paid_double(game):
    game.play("army dismiss Spears\nturn end")
    assert (show(game, "Spears", "morale"), treasury(game)) == ((-1,), 94)
    game.play("army dismiss Spears --double-pay\nturn end")
    assert (show(game, "Spears", "morale"), treasury(game)) == ((-1,), 82)
    game.play("army commander Spears Orla\nturn end")
    assert (show(game, "Spears", "morale"), treasury(game)) == ((-1,), 76)


@pytest.mark.parametrize(
    ("dead", "captured", "foes", "fate"),
    [
        (100, 100, "", "dead"),
        (0, 100, "", "captured"),
        (0, 100, "mindless", "dead"),
        (0, 0, "mindless", "escaped"),
    ],
)
def test_a_lost_armys_commander_meets_his_fate(game, dead, captured, foes, fate):
    game.run(f"army special Foes {foes}")
    lose(game, dead, captured)
    (fell,) = game.events(CommanderFell)
    assert (fell.fate, fell.throw.sides) == (fate, 100)


def test_without_the_switch_no_fate_is_rolled(game):
    game.play("army appoint Spears 2 Orla\nbattle start Spears vs Foes")
    game.run("battle override Spears --hp 0 --why overrun")
    assert game.events(CommanderFell) == []


def test_a_captive_is_ransomed_and_leads_again(game):
    lose(game)
    game.run("army add Guard --kingdom Aldor --cr 1 --soldiers 100")
    assert "ransom of 6 BP" in game.refused("army transfer Spears --to Guard")
    assert post(game, "wykup Orla\nGuard: mianuj dowódcę Orla") == []
    assert (treasury(game), treasury(game, "Brevia")) == (100 - 6 - 1, 100 + 6 - 6)
    assert show(game, "Guard", "commander_name", "commander", "dv") == ("Orla", 2, 13)
    assert [one["army"] for one in game.run("army commanders")["commanders"]] == ["Guard"]
    check_ledgers(game.campaign)


def test_a_second_ransom_costs_morale(game):
    lose(game)
    game.play(
        """army ransom Spears
        army add Guard --kingdom Aldor --cr 1 --soldiers 100
        army add Levy --kingdom Aldor --cr 1 --soldiers 100
        army transfer Spears --to Guard"""
    )
    assert "ransomed twice" not in game.say("why army Guard morale")
    game.play(
        """battle start Guard vs Foes
        battle override Guard --hp 0 --why overrun
        army ransom Guard
        army transfer Guard --to Levy"""
    )
    assert "ransomed twice" in game.say("why army Levy morale")


def test_only_his_kingdom_and_his_captor_learn_of_a_captive(game):
    lose(game)
    game.run("turn end")
    query = 'sql "SELECT change, ransom FROM commander_changes"'
    known = {name: game.run(f"{query} --as {name}")["rows"] for name in ("Brevia", "Corin")}
    assert known == {"Brevia": [["captured", 6]], "Corin": []}
    assert "order: “ransom Orla”" in game.say("report 1 --as Aldor")
    assert "Orla: in captivity" in game.say("report 1 --as Brevia")
    assert "Orla" not in game.say("report 1 --as Corin")
    assert game.run("army commanders --as Brevia") == {"commanders": []}
    game.run("chronicle --output story.html")
    assert "in captivity (Brevia)" in (game.folder / "story.html").read_text("utf-8")


@pytest.mark.parametrize("sought", ["", "bonus-tactic=taunt"])
def test_a_victory_wins_the_boon_that_is_sought_or_a_random_one(game, sought):
    game.play("rules set realm.boons-won true\nkingdom add Dor --loyalty 60")
    game.run("army add Host --kingdom Dor --cr 1 --soldiers 100")
    game.play(f"army boon Host {sought} --next" * bool(sought))
    game.play("battle start Host vs Foes\nbattle end --winner Host")
    (gained,), drawn = game.events(BoonGained), game.events(BoonDrawn)
    open_to_all = ("hold-the-line", "live-off-the-land", "merciless", "sharpshooter", "triage")
    assert [one.choices for one in drawn] == ([] if sought else [open_to_all])
    assert gained.boon == (sought or drawn[0].boon)
    game.play("battle start Host vs Foes\nbattle end --winner Host")
    assert game.events(BoonGained) == []


def test_living_off_the_land_halves_upkeep_and_speed_for_a_turn(game):
    assert "live off the land" in game.refused("army forage Spears")
    game.play("army boon Spears live-off-the-land\narmy equip Spears ranged --free")
    assert post(game, "Spears: furażuj\nSpears: march to 0301") == []
    assert (treasury(game), *show(game, "Spears", "hex")) == (96, "0201")
    game.run("turn end")
    assert (treasury(game), *show(game, "Spears", "hex")) == (89, "0301")


def test_a_large_army_cannot_live_off_one_hex_twice(game):
    game.play("army disband Spears\narmy add Host --kingdom Aldor --cr 2 --soldiers 500 --hex 0101")
    game.run("army boon Host live-off-the-land")
    paid = []
    for march in ("", "", "army march Host 0102"):
        before = treasury(game)
        game.play(f"army forage Host\n{march}\nturn end")
        paid.append(before - treasury(game))
    assert paid == [3, 6, 3]


def test_a_reserve_pays_a_quarter_until_it_marches(game):
    assert "barracks" in game.refused("army reserve Spears")
    game.run("kingdom build Aldor barracks --free")
    assert post(game, "Spears: do rezerwy") == []
    assert treasury(game) == 98
    assert "in reserve" in game.say("why upkeep Aldor")
    game.play("army march Spears 0102\nturn end")
    assert (treasury(game), *show(game, "Spears", "reserve")) == (92, "")


@pytest.mark.parametrize(
    ("sheet", "building", "fits"),
    [
        ("199", "barracks", True),
        ("200", "barracks", False),
        ("999", "garrison", True),
        ("1000", "garrison", False),
        ("50", "temple", False),
        ("50 --special devout", "temple", True),
    ],
)
def test_quarters_go_by_size_class(game, sheet, building, fits):
    game.run(f"kingdom build Aldor {building} --free")
    game.run(f"army add Host --kingdom Aldor --cr 3 --hex 0101 --soldiers {sheet}")
    if fits:
        game.run("army reserve Host")
        assert show(game, "Host", "reserve") == (building,)
    else:
        assert "quarter" in game.refused("army reserve Host")


def test_one_building_quarters_one_army_while_it_stands(game):
    game.play("kingdom build Aldor barracks --free\narmy reserve Spears")
    game.run("army add Guard --kingdom Aldor --cr 1 --soldiers 100 --hex 0101")
    assert "no free quarters" in game.refused("army reserve Guard")
    game.play("kingdom demolish Aldor barracks\nturn end")
    assert (treasury(game), *show(game, "Spears", "reserve")) == (93, "")


def test_merging_keeps_only_what_both_had(game):
    army = "--kingdom Aldor --cr 4 --hex 0101 --with armour --tactic shield-wall"
    game.play(
        f"""army add One {army} --soldiers 100 --morale 3 --with ranged --with siege-engines
        army add Two {army} --soldiers 150 --hp 11 --tactic taunt --with siege-engines=2
        army appoint One 2 Orla"""
    )
    assert post(game, "One: połącz z Two") == []
    keys = "soldiers", "acr", "morale", "resources", "tactics", "commander_name"
    assert show(game, "One", *keys) == (
        *(200, "6", 1, {"armour": 1, "siege-engines": 3}, ["shield-wall"], "Orla"),
    )
    game.play("undo\narmy merge One Two")
    assert show(game, "One", "hp", "max_hp") + show(game, "Two", "status") == (24, 33, "disbanded")
    check_things_agree(game.campaign)
    check_sql_agrees(game.campaign)


@pytest.mark.parametrize(
    ("other", "why"),
    [
        ("--kingdom Aldor --cr 5 --soldiers 100 --hex 0101", "one kind"),
        ("--kingdom Aldor --cr 6 --soldiers 200 --hex 0101", "100 and 200"),
        ("--kingdom Aldor --cr 6 --soldiers 100 --hex 0102", "one hex"),
        ("--kingdom Brevia --cr 6 --soldiers 100 --hex 0101", "one kingdom"),
    ],
)
def test_only_like_armies_merge(game, other, why):
    game.run(f"army add Other {other}")
    assert why in game.refused("army merge Spears Other")


def test_splitting_gives_each_half_everything(game):
    game.play("army equip Spears armour siege-engines=3 --free\narmy teach Spears taunt")
    game.play("army override Spears --hp 22 --why wounds\narmy split Spears Pikes")
    keys = "soldiers", "acr", "hp", "morale", "tactics", "resources"
    assert [show(game, name, *keys) for name in ("Spears", "Pikes")] == [
        (50, "4", 14, -1, ["taunt"], {"armour": 1, "siege-engines": count}) for count in (2, 1)
    ]
    check_things_agree(game.campaign)
    check_sql_agrees(game.campaign)


def test_a_player_splits_an_army_and_marches_the_new_one(game):
    assert post(game, "Spears: split off Pikes\nPikes: march to 0102") == []
    names = {army["name"]: army["hex"] for army in game.run("army list --kingdom Aldor")["armies"]}
    assert sorted(names.values()) == ["0101", "0102"]


def test_reforming_takes_half_hp_or_less(game):
    game.run("army override Spears --hp 17 --why wounds")
    assert "16 HP or fewer" in game.refused("army reform Spears")
    game.play("army override Spears --hp 16 --why wounds\narmy reform Spears")
    assert show(game, "Spears", "soldiers", "hp", "max_hp", "morale") == (50, 22, 22, -1)


def test_no_army_is_made_below_the_ladder_or_in_battle(game):
    game.run("army add Few --cr 1/8 --soldiers 100")
    assert "1/8" in game.refused("army split Few Fewer")
    game.run("battle start Spears vs Foes")
    assert "battle" in game.refused("army split Spears Pikes")


def test_a_disbanded_armys_resources_sell_for_half(game):
    game.run("army equip Spears armour weapons --free")
    assert post(game, "Spears: sell off and disband") == []
    assert (treasury(game), *show(game, "Spears", "status")) == (107, "disbanded")


@pytest.mark.parametrize("how", ["", "--keep"])
def test_an_amendment_reaches_through_a_split_and_a_reserve(game, how):
    game.run("army add Host --kingdom Aldor --cr 4 --soldiers 200 --hex 0101")
    added = game.campaign.log.head()
    game.play(
        "kingdom build Aldor barracks --free\narmy split Host Wing\narmy reserve Wing\nturn end"
    )
    line = "army add Host --kingdom Aldor --cr 4 --soldiers 200 --hex 0101 --commander-name Orla"
    game.run(f"amend {added} {how} --apply --why slip {line}")
    assert show(game, "Host", "soldiers", "commander_name") == (100, "Orla")
    check_things_agree(game.campaign)
    check_ledgers(game.campaign)


@pytest.mark.parametrize("words", ["split off 50 soldiers", "podziel na Lewe i Prawe"])
def test_an_uneven_split_is_not_taken_for_a_name(game, words):
    post(game, f"Spears: {words}")
    assert show(game, "Spears", "soldiers") == (100,)


def test_an_unnamed_half_is_numbered(game):
    assert post(game, "Split Spears in two.") == []
    assert show(game, '"Spears 1"', "soldiers") == (50,)


def test_a_leader_takes_an_army_and_a_boon_of_his_role(game):
    game.run("kingdom leader Aldor warden Orla --ability cha=2 --free")
    assert post(game, "Spears: mianuj dowódcę Orlę\nSpears: następny atut sztuka obrony") == []
    assert show(game, "Spears", "commander_name", "commander", "dv") == ("Orla", 3, 18)


def test_a_leader_who_dies_or_is_captured_leaves_his_role(game):
    def leaders():
        found = game.campaign.world().get(Kingdom, "Aldor").leaders
        return [(one.role, one.absent) for one in found if one.role]

    game.run("kingdom leader Aldor general Orla --bonus 2 --free")
    lose(game)
    assert leaders() == [("general", True)]
    game.play(
        """army ransom Spears
        army add Guard --kingdom Aldor --cr 1 --soldiers 100
        army transfer Spears --to Guard"""
    )
    assert leaders() == [("general", False)]
    game.play("rules set realm.fate-table.dead 100\nbattle start Guard vs Foes")
    game.run("battle override Guard --hp 0 --why overrun")
    assert leaders() == []
