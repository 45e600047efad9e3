import pytest

from kronika import BadInput
from kronika.rulesets.realm.armies import statistics

SPEARS = "army recruit Spears --kingdom Aldor --cr 3 --soldiers 500 --hex 0101"


def faces(game, where="true"):
    return game.run(
        f'sql "select roller, purpose, face from rolls where {where} order by seq, die"'
    )["rows"]


def test_a_preview_writes_nothing_and_matches_the_amendment(war):
    head, line = war.campaign.log.head(), f"amend raised -- {SPEARS} --with armour"
    preview = war.run(line)
    assert (preview["applied"], war.campaign.log.head()) == (False, head)
    applied = war.run(f"{line} --apply")
    assert applied["differences"] == preview["differences"] != []
    assert war.run("army show Spears")["dv"] == 18


def test_an_amended_campaign_is_the_one_that_would_have_been_played(war, new_game):
    lines = [one["line"] for one in war.run("log --limit 99")["operations"]]
    war.run(f"amend raised --apply -- {SPEARS} --with armour")
    other = new_game()
    other.play("\n".join(line.replace(SPEARS, f"{SPEARS} --with armour") for line in lines))
    assert (war.digest(), faces(war)) == (other.digest(), faces(other))


def test_nothing_is_dropped_unasked(war):
    preview = war.run("amend raised --remove")
    assert preview["dropped"] == [10]
    message = war.refused("amend raised --remove --apply")
    assert "army march Spears" in message
    assert "--drop" in message
    before = war.digest()
    war.run("amend raised --remove --apply --drop")
    assert war.run("log 10")["fate"] == "dropped"
    assert war.run("state")["turn"] == 4
    war.run("undo")
    assert war.digest() == before


def test_play_that_reads_nothing_changed_is_not_written_again(war):
    war.run("kingdom bp Cyrna 1 gift --label gift")
    war.play("kingdom bp Aldor 1 gift\nroll 1d6\nkingdom bp Cyrna 1 gift")
    revised = war.run("amend gift --apply -- kingdom bp Cyrna 2 gift")["revised"]
    assert [one["operation"] for one in revised] == [14, 17]


def test_both_versions_stay_readable(war):
    war.run(f"amend raised --apply -- {SPEARS} --with armour")
    versions = war.run("log raised")["versions"]
    assert [(one["live"], "armour" in one["line"]) for one in versions] == [
        (False, False),
        (True, True),
    ]
    assert war.run("kingdom show Aldor --at raised")["treasury"] == 12
    assert war.run("kingdom show Aldor --at raised --as-recorded")["treasury"] == 53


def test_one_die_is_corrected_and_stays_so_through_a_later_amendment(duel):
    duel.run("fence round Ann: 1 2 20  Bob: 1 18 20 endurance fail --label misread")
    assert "no die showing 17" in duel.refused("amend misread --die Bob:17=13")
    assert "cannot show 21" in duel.refused("amend misread --die Bob:18=21")
    duel.run("amend misread --die bob:18=13 --apply")
    assert duel.run("character show Bob")["wounds"] == []
    duel.run("amend 2 --apply -- character add Bob --fencing 14 --skill 2 --endurance 12")
    assert [row[2] for row in faces(duel, "roller = 'Bob'")] == [1, 13, 20]


def test_a_rolled_die_of_one_battle_round_is_corrected(war):
    before = faces(war, "event like 'battle%'")
    war.run(f"amend ford --die 1={before[0][2] % 19 + 2} --apply")
    after = faces(war, "event like 'battle%'")
    assert (after[0][2], after[1]) == (before[0][2] % 19 + 2, before[1])


def test_a_new_declaration_keeps_the_faces_and_rolls_only_the_extra_die(duel):
    duel.run("fence round Ann: 5 6 7  Bob: 1 2 3 --label plain")
    duel.run("amend plain --apply -- fence round Ann: full-attack")
    assert [row[2] for row in faces(duel, "roller = 'Ann'")][:3] == [5, 6, 7]
    assert len(faces(duel, "roller = 'Ann'")) == 4


def test_an_inserted_round_leaves_later_rounds_their_faces(duel):
    duel.run("fence round Ann: hold  Bob: full-defence --label first")
    recorded = faces(duel)
    duel.run("amend first --before --apply -- fence round Ann: ks=1  Bob: full-defence")
    assert faces(duel)[4:] == recorded
    assert faces(duel)[:4] != recorded[3:]


def test_an_inserted_command_can_be_amended_and_undone_by_its_amendment(war):
    number = war.run("amend raised --before --apply -- kingdom bp Aldor 5 gift")["operation"]
    war.run(f"amend {number} --apply -- kingdom bp Aldor 7 gift")
    assert war.run("kingdom show Aldor --at raised")["treasury"] == 60
    assert "amended again" in war.refused(f"undo {number}")
    assert war.play("undo\nundo\nkingdom show Aldor --at raised")["treasury"] == 53


def test_one_kingdoms_orders_of_a_past_turn_are_replaced(war):
    amend = "amend turn:1 --before --apply -- orders submit --kingdom Brevia"
    war.run(f'{amend} --text "send 9 BP to Cyrna"')
    war.run(f'{amend} --text "send 4 BP to Aldor"')
    trades = war.run(
        "sql \"select turn, kingdom, amount from ledger where cause = 'trade' order by 2\""
    )
    assert trades["rows"] == [[1, "Aldor", 4], [1, "Brevia", -4]]


def test_a_preview_does_not_show_the_dice_of_a_battle_still_being_fought(game):
    game.play("""
        army add Spears --cr 9 --soldiers 100
        army add Orcs --cr 9 --soldiers 100
        battle start Spears vs Orcs
        battle round Spears: 11  Orcs: 11 --label first
    """)
    preview = game.run("amend first -- battle run")
    assert (preview["needs_dice"], preview["revised"], preview["differences"]) == (True, [], [])


def test_what_newer_code_would_change_is_shown_apart(war, monkeypatch):
    line = "amend 1 -- kingdom add Aldor --treasury 61 --population 12000 --income 12"
    assert not any(one["code_changed"] for one in war.run(line)["revised"])
    monkeypatch.setattr(statistics.rules.BASE_DV, "default", 11)
    assert [one["operation"] for one in war.run(line)["revised"] if one["code_changed"]] == [6, 12]
    assert "Changed by newer code" in war.say(line)


@pytest.mark.parametrize(
    "line",
    ["raised -- state", "raised --remove --die 1=2", "raised --before", "raised --before --after"],
)
def test_wrong_calls(war, line):
    assert war.refused(f"amend {line}", BadInput)


def test_the_preview_leaves_out_payments_whose_balance_alone_changes(war):
    line = "amend 2 -- kingdom add Brevia --treasury 70 --population 12000 --income 12"
    said = war.say(line)
    assert "opening balance 70" in said
    assert "upkeep" not in said
    assert "upkeep" in war.say(f"{line.replace(' -- ', ' -v -- ')}")


def test_the_preview_lists_players_orders_that_would_fail(war):
    war.play("turn end\n" * 8 + 'orders submit --kingdom Cyrna --text "Lurkers: disband"\nturn end')
    said = war.say("amend 8 --remove").partition("orders that would now fail")[2]
    assert "Turn 12. Cyrna: the order in line 1, “Lurkers: disband”, fails." in said


def test_replaced_orders_are_compared_line_by_line(war):
    war.run(
        'orders submit --kingdom Cyrna --text "GM: hello" --text "Lurkers: disband" --label sent'
    )
    said = war.say(
        'amend sent -- orders submit --kingdom Cyrna --text "GM: hello" --text "GM: we stay"'
    )
    assert "- Lurkers: disband\n  + GM: we stay" in said
    assert "orders of Cyrna, turn 4" in said


@pytest.mark.parametrize("die", ["x", "Spears=3", "Spears:x=3", "1=", "=3"])
def test_a_malformed_die_is_shown_the_two_forms(war, die):
    assert "Bob:18=13" in war.refused(f"amend ford --die {die}")
