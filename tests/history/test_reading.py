"""`log`, `diff`, `why` and `audit`."""

import pytest

from kronika.rulesets.realm.armies import rules
from kronika_projections.views.differences import difference_lines


def numbers(game, flags):
    return [one["operation"] for one in game.run(f"log {flags}")["operations"]]


def test_log_filters(war):
    war.play("roll 1d6 --author Ola\nkingdom bp Cyrna 1 gift\nundo")
    assert numbers(war, "--turn 2") == [10, 11, 12]
    assert numbers(war, "--army spears --turn 2") == [10, 12]
    assert numbers(war, "--fight Spears") == [12]
    assert numbers(war, "--kingdom Cyrna --turn 4") == []
    assert numbers(war, "--kingdom Cyrna --turn 4 --voided") == [15, 16]
    assert numbers(war, "--kind recruited") == numbers(war, '--kind "army recruit"') == [6]
    assert numbers(war, "--kind undo") == [16]
    assert numbers(war, "--author ola") == [14]
    assert numbers(war, "--limit 2 --before 5") == [3, 4]
    assert numbers(war, "--limit 0") == list(range(1, 15))
    assert numbers(war, "--at raised --limit 1") == [6]
    assert "Did you mean Aldor" in war.refused("log --kingdom Aldr")


def test_log_by_character(duel):
    duel.play(
        "character add Cyd --fencing 9 --skill 1 --endurance 9\nfence round Ann: ks=1 Bob: ks=1"
    )
    assert numbers(duel, "--character bob") == [2, 3, 5]


def test_diff_between_any_two_moments(war):
    def changed(line):
        return {
            (d["name"], d["field"]): (d["before"], d["after"]) for d in war.run(line)["differences"]
        }

    assert changed("diff 5 raised")["Aldor", "treasury"] == (60, 53)
    assert changed("diff raised 5")["Spears", ""] == (True, False)
    assert changed("diff turn:3") == {}
    war.run(
        "amend 1 --apply -- "
        "kingdom add Aldor --treasury 61 --population 12000 --income 12 --supply armour"
    )
    assert changed("diff turn:3") == {}
    assert changed("diff turn:3 --as-recorded").keys() == {("Aldor", "treasury")}


def test_why_a_wound_gives_each_die_and_the_source_of_each_rule(duel):
    duel.run("fence round Ann: full-attack 1 2 3 20  Bob: 1 18 19 endurance 4 15 16")
    duel.run("fence round Ann: ks=1  Bob: ks=1")
    told = duel.say("why wound Bob")
    for expected in ("1 2 3 20", "1 18 19", "4 15 16", "+ 1 Full Attack", "printed", "operation 4"):
        assert expected in told
    assert "operation 5" not in told
    assert "no wound 1" in duel.refused("why wound Ann")


def test_why_a_wound_in_a_clash(game):
    game.play("""
        character add Ann --combat 3 --stamina 5
        character add Bob --combat 1 --stamina 5
        clash start Ann vs Bob
        clash throw Ann: 9  Bob: 4
        clash settle
    """)
    topics = [e["topic"] for cause in game.run("why wound Bob")["causes"] for e in cause["events"]]
    assert topics.count("clash.die-thrown.1") == 2
    assert "character.stamina-lost.1" in topics


def test_why_marks_a_house_rule_only_from_when_it_was_made(war):
    war.play("rules set realm.resources.armour.dv 3\narmy equip Lurkers ranged --label before")
    war.run("army add Guard --kingdom Aldor --cr 3 --soldiers 100 --with armour --with weapons")

    def sources(line):
        terms = [term for one in war.run(line)["sums"] for term in one["terms"]]
        return {t["citation"]["title"]: t["citation"]["changed_in_turn"] for t in terms}

    assert sources("why army Guard")["armour"] == 4
    assert sources("why army Guard")["weapons"] is None
    assert "house rule since turn 4" in war.say("why army Guard dv")
    war.run("rules set realm.base-dv 12")
    assert not any(rule["house_rule"] for rule in war.run("why battle Spears")["rules"])


@pytest.mark.parametrize("at", ["raised", "turn:1", "turn:2", "turn:3"])
def test_explanations_add_up_at_any_moment(war, at):
    army = war.run(f"army show Spears --at {at}")
    sums = {one["title"]: one for one in war.run(f"why army Spears --at {at}")["sums"]}
    for title, key in (("OM", "om"), ("DV", "dv"), ("Upkeep", "upkeep")):
        assert sum(term["value"] for term in sums[title]["terms"]) == army[key]
    opening, received, paid = (
        one["total"] for one in war.run(f"why treasury Cyrna --at {at}")["sums"]
    )
    assert opening + received - paid == war.run(f"kingdom show Cyrna --at {at}")["treasury"]


@pytest.mark.parametrize(
    "line",
    [
        "battle Spears",
        "round Spears 1",
        "treasury Aldor",
        "upkeep Aldor",
        "army Spears hp",
        "kingdom Aldor loyalty",
    ],
)
def test_why_as_a_kingdom_names_no_operation_and_nothing_hidden(war, line):
    told = war.say(f"why {line} --as Aldor")
    assert not any(word in told for word in ("operation", "Cyrna", "Lurkers", "Riders-1"))
    assert war.say(f"why {line} --as Aldor", "pl") != told


@pytest.mark.parametrize(
    "line", ["battle Lurkers", "battle Riders-1", "treasury Cyrna", "army Lurkers", "12"]
)
def test_why_as_a_kingdom_refuses_others_affairs(war, line):
    assert war.refused(f"why {line} --as Aldor")


def findings(game, flags=""):
    return [(one["kind"], one["operation"]) for one in game.run(f"audit {flags}")["findings"]]


def test_the_audit_of_plain_play_is_clean(war):
    assert findings(war) == []


def test_the_audit_tells_house_rules_from_newer_code(war, monkeypatch):
    war.run("rules set realm.base-dv 12")
    assert findings(war, "--turn 2") == [("house-rule", 12)]
    monkeypatch.setattr(rules.BASE_DV, "default", 11)
    assert findings(war, "--turn 2") == [("newer-code", 12)]


def test_the_audit_lists_interventions(duel):
    duel.play("""
        fence round Ann: attack
        undo
        fence round Ann: full-attack
        roll 1d6 --reroll --why cocked
        roll 1d6 3 --label typed
        amend typed --die 1=4 --apply
        army add Orcs --cr 3 --soldiers 100
        army override Orcs --hp 1 --why plague
        dice nonce geese
        army add Trolls --cr 3 --soldiers 100
    """)
    assert findings(duel) == [
        ("voided-rolls", 4),
        ("changed-after-dice", 6),
        ("reroll", 7),
        ("corrected-die", 8),
        ("override", 11),
        ("after-nonce", 13),
    ]


def test_playing_the_same_again_is_no_change_after_the_dice(duel):
    duel.play("fence round Ann: attack\nundo\nfence round Ann: attack")
    assert findings(duel) == [("voided-rolls", 4)]


def test_the_audit_shows_orders_slipped_into_a_past_turn(war):
    war.run('amend ford --before --apply --why late -- army orders Riders "withdraw"')
    [finding] = war.run("audit")["findings"]
    assert (finding["kind"], finding["turn"], finding["why"]) == ("amendment", 2, "late")
    assert findings(war, "--turn 1") == []
    war.run("undo")
    # The battle is back as it was rolled, so none of its dice were undone.
    assert findings(war) == [("undone", 14)]


def test_the_audit_shows_an_undo_that_took_back_no_dice(war):
    war.play('kingdom bp Aldor 5 gift\nundo --why "wrong kingdom"')
    assert findings(war) == [("undone", 14)]
    assert "wrong kingdom" in war.say("audit", "pl")


def test_a_corrected_die_stays_with_the_amendment_that_corrected_it(war):
    war.run("amend ford --die 1=20 --apply --why cocked")
    war.run("amend 1 --apply -- kingdom add Aldor --treasury 70 --population 12000 --income 12")
    found = {one["kind"]: one["by"] for one in war.run("audit")["findings"]}
    assert found == {"corrected-die": 14, "amendment": 15}


def test_the_log_lists_an_inserted_command_in_the_turn_that_it_joined(war):
    war.run("amend ford --before --apply -- army orders Riders withdraw")

    def listed(flags):
        return [one["operation"] for one in war.run(f"log {flags}")["operations"]]

    assert listed("--turn 2") == [10, 11, 12, 14]
    assert listed("--turn 2 --army Riders") == [11, 12, 14]
    assert listed("--turn 2 --before 14") == [10, 11, 12]
    assert listed("--turn 4") == []
    assert listed("--at ford")[-1] == 14
    assert listed("--at turn:1")[-1] == 9


def test_a_diff_says_what_changed_in_words(war):
    war.play('kingdom war Cyrna Aldor\narmy orders Lurkers "withdraw under 5 HP"')
    said = war.say("diff turn:1")
    assert "relations Aldor, Cyrna" in said
    assert "withdraw under 5 HP" in said
    assert "What has been seen differs for: Aldor and Brevia." in said
    assert "changed" not in said


def test_a_diff_of_a_fight_shows_its_engagements(duel):
    duel.run("fence round Ann: ks=1 Bob: ks=2")
    rows = [line.split() for line in duel.say("diff 3").splitlines()]
    assert any(row[-5:] == ["engagement", "1,", "round", "0", "1"] for row in rows)


def test_cited_buildings_are_named_in_the_readers_language(war):
    war.play("""
        kingdom claim Cyrna 0909 --free
        kingdom settle Cyrna Keep 0909 --free
        kingdom build Cyrna castle Keep --free
    """)
    said = war.say("why kingdom Cyrna loyalty", "pl")
    assert "zamek" in said
    assert "(castle)" not in said


def test_a_rounds_dice_follow_its_line_and_a_preset_is_no_house_rule(game):
    game.play("""
        rules preset ultimate-campaign
        army add Riders --cr 9 --soldiers 100 --with mounts
        army add Foot --cr 9 --soldiers 100
        battle start Riders vs Foot
        battle round Riders: 12 Foot: 3
        battle round Riders: 14 Foot: 5
    """)
    said = game.say("why battle Riders")
    marks = [said.index(words) for words in ("Round 1.", "d20 12", "Round 2.", "d20 14")]
    assert marks == sorted(marks)
    assert "preset Ultimate Campaign" in said
    assert "house rule since" not in said


def test_what_came_and_went_is_told_in_words(game):
    game.play("""
        kingdom add Aldor --treasury 60 --population 12000 --income 12
        army add Foot --kingdom Aldor --cr 3 --soldiers 100
        army add Riders --kingdom Aldor --cr 3 --soldiers 100 --label spare
    """)
    changed, log = game.campaign.amend("spare", remove=True).differences, game.campaign.log
    told = [line.plain() for line in difference_lines(changed, log)]
    assert "Aldor: armies – no longer: Riders (100)." in told
    assert "among others: Riders (100)" in game.say("amend spare --remove")
