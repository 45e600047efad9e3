"""Big fights, physical dice and overrides, as a game master meets them."""

import pytest

from kronika import Campaign
from kronika.rulesets.monastyr.events import (
    EnduranceTested,
    Engaged,
    Overridden,
    PoolRolled,
    RoundPlayed,
)
from kronika.rulesets.monastyr.queries import ShowFenceFights
from tests.game import SAMPLES
from tests.monastyr.bouts import STATS, begin, check

MOB = f"""
    character add Ann --player {STATS} --has disarm --has ambidexterity --shooting 12
    character add Bob --player {STATS}
    character add M --count 7 --minor --fencing 10 --skill 2 --endurance 10
    fence start Ann Bob vs M1-7 --reserve M6-7 --name Mutiny
"""


def layout(game):
    [fight] = game.run("fence show")["fights"]
    groups = [*(known["fighters"] for known in fight["engagements"]), fight["reserve"]]
    return [" ".join(who["name"] for who in group) for group in groups]


def test_the_mob_is_dealt_out_and_regrouped(table):
    table.play(MOB)
    assert layout(table) == ["Ann M1 M2 M3", "Bob M4 M5", "M6 M7"]
    table.run("fence round Bob: ks=0 M4-5: ks=1")
    assert table.run("fence join M6 vs Bob")["initiative"] == ["Ann", "M4", "M5", "M6"]
    assert table.run("fence round Bob: ks=1 M4-6: ks=1")["round"] == 2
    table.run("fence engage Ann vs M1 M4")
    assert layout(table) == ["Ann M1 M4", "Bob M5 M6", "M2 M3 M7"]
    table.run(f"character add Cyd {STATS}")
    assert table.run("fence join Cyd vs M6")["initiative"] == ["Ann", "M5", "M6"]
    assert layout(table) == ["Ann M1 M4", "Bob M5", "M6 Cyd", "M2 M3 M7"]


def test_the_line_to_read_aloud(table):
    table.play(MOB + "fence round Ann: on M3 ks=3 M1-3: ks=2")
    line = "fence round Ann: on M3 ks=3 M1-3: ks=2"
    assert table.say(line).strip() == (
        "Ann 3 v 2: M3 light wound, the second, out. Ann keeps the initiative."
    )
    line = "fence round Ann: pełny atak ks=1 wytrwałość zdany M1-3: ks=2"
    assert " ".join(table.say(line, "pl").split()) == (
        "Ann 1 do 2 (Pełny Atak): Ann – rana lekka (riposta), PT 1. M1 i M2 przejmują Inicjatywę."
    )


def test_those_who_fall_alike_share_a_clause(table):
    table.play(MOB + "fence set --perilous")
    assert table.say("fence round Ann: ks=1 M1-3: ks=0 M2: ks=1").strip() == (
        "Ann 1 v 1: M1 and M3 out (accident). Ann keeps the initiative."
    )


def test_what_waits_is_told_with_its_target_and_the_words_to_type(table):
    table.play(MOB + "fence set --wait --half-dark")
    told = table.say("fence round Ann: ks=3 M1-3: ks=1", "pl")
    assert "Ann: wybiera cios (M1). `fence answer Ann: rana | wytrącenie`" in told
    table.run("fence answer Ann: wytrącenie")
    told = table.say("fence round Ann: shoot on M3 ks=2 M2-3: ks=1")
    assert "Ann: Shooting test at M3, target number 6. `fence answer Ann: shot ...`" in told


def test_the_board_gives_one_row_to_all_who_are_alike(table):
    table.play(MOB + "fence round Ann: on M2 ks=2 M1-3: ks=1")
    assert "M1 and M3" in table.say("fence show")


def test_faces_counts_and_rolls_mix(table):
    table.play(MOB)
    table.run("fence round Ann: 3,14,20 M1: ks=1")
    rolls = {roll.name: roll.throw and roll.throw.sources[0] for roll in table.events(PoolRolled)}
    assert rolls == {"Ann": "typed", "M1": None, "M2": "rolled", "M3": "rolled"}


def test_surrender_ends_the_fight_and_abilities_come_back(table):
    table.play(MOB + "fence round Ann: with ambidexterity finisher ks=4 M1-3: ks=0")
    assert table.run("fence surrender M1-7")["ended"]
    assert [table.run(f"character show M{n}")["status"] for n in (1, 2)] == ["out", "surrendered"]
    assert "M1 cannot fight" in table.refused("fence start Ann vs M1")
    assert table.run("fence start Ann vs M2")["fight"] == "Ann-2"
    check(table, "pools Ann: with ambidexterity -> Ann 4d")


def test_a_kept_correction_can_leave_a_roll_waiting(game):
    round = "fence round Ann: ks=0 M1-3: ks=1"
    game.play(MOB + f"fence set --wait\n{round} --label x\nroll d6")
    game.run(f"amend x --keep --after --apply -- {round}")
    assert [item.name for item in game.campaign.ask(ShowFenceFights()).fights[0].pending] == ["Ann"]
    assert game.run("fence answer Ann: endurance 13 14 1")["penalty"] == {"Ann": 3}


def test_a_roll_waits_blocks_only_its_engagement_and_survives_closing(game):
    game.play(MOB + "fence set --wait\nfence round Ann: ks=0 M1-3: ks=1")
    result = game.run("fence round Ann: ks=0 M1-3: ks=1")
    assert (result["penalty"]["Ann"], result["pending"][0]["type"]) == (0, "endurance")
    assert "Ann" in game.refused("fence round M1:")
    assert "waits" in game.refused("fence end")
    assert game.run("fence round Bob: ks=1 M4-5: ks=1")["round"] == 1
    with Campaign.open(game.campaign.path) as reopened:
        assert [item.name for item in reopened.ask(ShowFenceFights()).fights[0].pending] == ["Ann"]
    assert game.run("fence answer Ann: endurance 13 14 1")["penalty"] == {"Ann": 3}
    assert game.events(EnduranceTested)[0].round == 2
    assert game.run("fence round Ann: ks=1 M1-3: ks=1")["round"] == 3


@pytest.mark.parametrize(
    "script",
    [
        "Ann: ks=3 M1-3: ks=1; answer Ann: disarm -> M1 out, no wound",
        "Ann: ks=3 M1-3: ks=1; answer Ann: rana -> M1 light",
        "Ann: ks=3 M1-3: ks=1; answer -> M1 light",
        "Ann: ks=3 M1-3: ks=1; answer Ann: flee -> !wound, disarm",
        "Ann: ks=2 M1-3: ks=1 -> M1 light",
        "Ann: shoot ks=2 M1-3: ks=1; answer Ann: shot 1 2 3 -> M1 light",
        "Ann: shoot ks=2 M1-3: ks=1; answer Ann: strzał 20 20 20 stray 3 -> M3 light",
        "set --perilous; Ann: ks=0 M1-3: ks=1; Ann: -> !waits",
        "set --perilous; Ann: ks=0 M1-3: ks=1; answer Ann: out -> Ann out",
        "answer Ann: endurance pass -> !No such roll",
    ],
)
def test_a_choice_or_shot_waits(table, script):
    table.play(MOB + "fence set --wait")
    check(table, script)


def test_a_program_roll_is_the_same_whether_or_not_it_waited(table):
    def endurance(options, *lines):
        with table.campaign.writer.transaction(keep=False):
            begin(table, bob="--player", start=f"Ann vs Bob {options}")
            for line in ("fence round Ann: ks=1 Bob: ks=0", *lines):
                table.run(line)
            return table.events(EnduranceTested)[0].throw

    assert endurance("") == endurance("--wait", "fence answer")


def test_the_program_plays_a_round_or_only_the_minors(table):
    table.play(MOB + "character add Boy --minor --fencing 8 --skill 0 --endurance 8")
    assert "no such engagement" in table.refused("fence run --minors")
    table.run("fence engage Boy vs M6")
    table.run("fence run --minors --rounds 1")
    assert [played.engagement for played in table.events(RoundPlayed)] == [3]
    table.run("fence run --rounds 1")
    assert [played.engagement for played in table.events(RoundPlayed)][:2] == [1, 2]
    assert "M7" in layout(table)[-1]


@pytest.mark.parametrize("crowd", [2, 5])
def test_a_run_sends_in_the_reserve_up_to_the_crowd(table, crowd):
    table.play(f"""
        character add Ann --fencing 18 --skill 5 --endurance 18 --dice 6
        character add M --count 6 --minor --fencing 5 --skill 0 --endurance 10
        rules set monastyr.crowd {crowd}
        fence start Ann vs M1-6 --reserve M2-6
    """)
    assert table.run("fence run")["winners"] == ["Ann"]
    assert max(len(e.attackers + e.defenders) for e in table.events(Engaged)) == crowd + 1


def test_a_stalemate_is_reported(table):
    begin(table, ann="--dice 2", bob="--dice 2", start="Ann vs Bob --ground 2")
    result = table.run("fence run")
    assert (result["stalemate"], result["ended"]) == (True, False)


def test_one_fight_is_undone_without_another(game):
    game.play(f"character add F --count 4 {STATS}")
    game.play("fence start F1 vs F2 --label first\nfence start F3 vs F4")
    assert "Several fights" in game.refused("fence run")
    assert "F3" in game.refused("fence round F1: F3:")
    game.play("fence round F1:\nfence round F3:\nundo first --cascade")
    [fight] = game.run("fence show")["fights"]
    assert (fight["name"], fight["engagements"][0]["round"]) == ("F3-1", 2)


@pytest.mark.parametrize(
    ("line", "status", "wounds", "penalty"),
    [
        ("wound none", "standing", [], 0),
        ("wound heavy", "standing", ["heavy"], 3),
        ("rana ciężka --failed", "standing", ["heavy"], 6),
        ("wound light --failed", "standing", ["light"], 3),
        ("new-wound mortal", "out", ["light", "mortal"], 1),
        ("penalty 13", "out", ["light"], 13),
        ("status dead", "dead", ["light"], 1),
    ],
)
def test_an_override_is_on_the_record(table, line, status, wounds, penalty):
    begin(table)
    table.run("fence round Ann: ks=1 Bob: ks=0 endurance pass")
    assert "--why" in table.refused(f"fence override Bob {line}")
    assert "Reason: Fate" in table.say(f"fence override Bob {line} --why Fate")
    bob = table.run("character show Bob")
    assert (bob["status"], bob["wounds"], bob["penalty"]) == (status, wounds, penalty)


def test_statistics_follow_overridden_wounds(game):
    begin(game)
    game.play("fence round Ann: ks=1 Bob: ks=0 endurance pass\n" * 3)
    game.play("""
        fence override Bob wound heavy --why one
        fence override Bob wound none --why two
        fence override Bob wound scratch --why three
        fence round Ann: ks=1 Bob: ks=0 endurance fail
    """)
    rows = game.run('sql "select severity, penalty from wounds order by seq"')["rows"]
    assert rows == [["light", 1], ["scratch", 0], ["light", 3]]
    assert game.run("character show Bob")["wounds"] == [severity for severity, _ in rows]


def test_a_count_and_the_initiative_are_overridden(table):
    begin(table)
    check(table, "Ann: 20 20 20 count=2 Bob: ks=1 -> !--why")
    check(table, "Ann: 20 20 20 count=2 Bob: ks=1 --why Luck -> Ann=2, Bob light")
    assert [(e.before, e.after, e.why) for e in table.events(Overridden)] == [("0", "2", "Luck")]
    check(table, "override Bob initiative --why Wave; Bob: ks=0 Ann: ks=0 -> initiative Bob")


def test_the_board(table):
    table.play(MOB + "fence round Ann: finisher with ambidexterity ks=1 M1-3: ks=0")
    ann, mutineer, *_rest = table.run("fence show")["fights"][0]["engagements"][0]["fighters"]
    assert (ann["spent"], ann["loaded"], ann["traits"]) == (["ambidexterity"], ["pistol"], [])
    assert ("full-defence" in ann["actions"], "attack" in ann["actions"]) == (True, False)
    assert (mutineer["pool"]["dice"], mutineer["pool"]["target"]) == (4, 10)
    assert "M1-3" in table.say("fence show --actions", "pl")
    assert "Finta" in table.say("fence traits finta", "pl")


@pytest.mark.parametrize(
    "script",
    [
        "Ann: ful-attack -> !full-attack",
        "Ann: ks=4 -> !3 dice",
        "Ann: ks=1 1 2 3 -> !both",
        "Ann: 1 2 3/4 -> !pair",
        "Ann: ks=1 Ann: ks=2 -> !twice",
        "Ann: attack hold -> !one action",
        "Ann: on -> !needs something",
        "Ann: on M4 -> !not facing M4",
        "Ann: with spin -> !spin",
        "Ann: endurance 1 2 -> !3 dice",
        "Ann: step-2 -> !while engaged",
        "Ann: Bob: -> !different engagements",
        "M6: -> !in no engagement",
        "M1: disengage -> !initiative",
        "M5-1: -> !range",
        "start Ann vs M6 -> !already in the fight Mutiny",
        "end; start Ann vs Ann -> !twice",
        "end; start Ann vs Bob --name mutiny -> !already been",
        "end; start Ann vs Bob --above M1 -> !M1 is not in",
        "set --ground 3 -> !1 or 2",
        "engage Ann vs Bob -> !other side",
        "engage Ann Bob vs M1 M2 -> !one fighter against",
        "run --rounds 0 -> !1000",
        "override Ann wound light --why x -> !no wound",
    ],
)
def test_refusals_name_the_cause(table, script):
    table.play(MOB)
    check(table, script)


@pytest.mark.parametrize("seed", "abc")
def test_the_mutiny_takes_few_lines_and_plays_out(new_game, seed):
    script = (SAMPLES / "mutiny.play").read_text("utf-8")
    lines = [line for line in script.splitlines() if line and not line.startswith("#")]
    assert [line.startswith("fence round") for line in lines].index(True) <= 10
    assert new_game(seed).play(script)["ended"]


def test_the_elf_flees(table):
    assert table.play((SAMPLES / "elf-fight.play").read_text("utf-8"))["out"] == ["Elf"]


def test_a_start_takes_pairings_and_deals_out_the_rest(table):
    table.play(MOB.partition("fence start")[0])
    start = "fence start Ann Bob vs M1-7 --reserve M7 --facing"
    for facing, cause in {
        "Ann:Bob": "cannot face",
        "Ann:M7": "and in reserve",
        "Ann:M1-2 --facing M2:Bob": "two engagements",
        "Ann": "who faces whom",
    }.items():
        assert cause in table.refused(f"{start} {facing}")
    assert "In reserve: M7." in table.say(f"{start} Bob:M1-2 --facing bob:M5")
    assert layout(table) == ["Ann M3 M4 M6", "Bob M1 M2 M5", "M7"]


def test_faces_as_people_run_them_together(table):
    table.play(MOB)
    assert "Put spaces between the faces" in table.refused("fence round Ann: 3.7.12")
    assert "write ks=2" in table.refused("fence round Ann: 2")
    table.run("fence round Ann: 3-7-12")
    assert table.events(PoolRolled)[0].throw.faces == (3, 7, 12)
