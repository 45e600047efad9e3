"""Troubles that users of other tools have reported with undo, rule changes and receipts."""

import shutil

from kronika import Campaign
from kronika.commands import EndTurn, RollDice
from kronika.history.receipts import check_against_log, read_receipt


def counts(game, *views):
    return game.run(f'sql "select {", ".join(f"(select count(*) from {v})" for v in views)}"')[
        "rows"
    ][0]


def test_a_mistake_found_fifty_actions_later_costs_none_of_them(war):
    war.play("kingdom bp Aldor 1 tolls\nturn end\n" * 25)
    before = war.run("kingdom show Aldor")["treasury"]
    line = "kingdom add Aldor --treasury 90 --population 12000 --income 12 --supply armour"
    assert war.run(f"amend 1 --apply -- {line}")["dropped"] == []
    assert war.run("kingdom show Aldor")["treasury"] == before + 30
    assert war.run("state")["turn"] == 29


def test_undone_moves_do_not_vanish(duel):
    duel.play('fence round Ann: attack\nundo --author Ola --why "Bob was away"')
    [finding] = duel.run("audit")["findings"]
    assert (finding["author"], finding["why"]) == ("Ola", "Bob was away")
    assert "undone by 5" in duel.say("log --voided")


def test_a_rule_changed_in_turn_10_leaves_turns_1_to_9(war):
    war.play("turn end\n" * 6)

    def past():
        digests = [war.campaign.digest(f"turn:{turn}") for turn in range(1, 10)]
        return (
            digests,
            war.say("why battle Spears"),
            war.run('sql "from ledger where turn < 10 order by seq"'),
        )

    before = past()
    war.play("rules set realm.base-dv 15\nrules set realm.sizes.100.steps 3\nturn end")
    assert past() == before


def test_ten_rounds_of_undo_and_redo_apply_nothing_twice(duel):
    duel.run("fence round Ann: ks=3  Bob: 18 19 20 endurance 1 2 3")
    before = duel.digest(), counts(duel, "wounds", "rolls")
    for _ in range(10):
        duel.play("undo\nredo")
    assert (duel.digest(), counts(duel, "wounds", "rolls")) == before
    assert duel.run("character show Bob")["penalty"] == 1


def test_roll_wound_morale_and_rout_are_undone_together(game):
    game.play("""
        army add Knights --cr 6 --soldiers 100
        army add Ogres --cr 8 --soldiers 100 --hp 9
        battle start Knights vs Ogres
    """)
    views = ("rolls", "attacks", "morale_checks", "army_changes", "armies where status = 'routed'")
    before = game.run("army show Ogres"), counts(game, *views)
    game.run("battle round Knights: 17 parting 14  Ogres: 2 morale 14")
    assert all(now > then for now, then in zip(counts(game, *views), before[1], strict=True))
    game.run("undo")
    assert (game.run("army show Ogres"), counts(game, *views)) == before


def test_an_older_copy_played_differently_fails_against_the_receipt(war):
    older = shutil.copy(war.campaign.path, war.folder / "older.kronika")
    war.run("turn end")
    receipt = read_receipt(war.say("receipt"), "receipt")
    assert list(check_against_log(receipt, war.campaign.log)) == []
    with Campaign.open(older) as reloaded:
        reloaded.do(RollDice("1d6"))
        reloaded.do(EndTurn())
        assert "at operation 14" in next(check_against_log(receipt, reloaded.log))
