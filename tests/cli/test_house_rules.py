import pytest

from kronika.rulesets.common.house_rules import SetRules


def terrain(game, flags=""):
    return game.run(f"rules realm.terrain {flags}")["rules"][0]["value"]


def test_a_change_is_an_event_with_a_before_and_after(game):
    game.run("map set 0101 0102 --terrain forest --label before")
    assert game.say("rules set realm.terrain.forest.cost 3") == (
        "House rule from now on: realm.terrain.forest.cost = 3.\n"
    )
    assert game.run("map route 0101 0102")["cost"] == 3
    assert game.run("map route 0101 0102 --at before")["cost"] == 2
    assert [rule["id"] for rule in game.run("rules --changed")["rules"]] == ["realm.terrain"]


def test_a_table_can_be_extended_and_reset(game):
    default = terrain(game)
    (game.folder / "house.toml").write_text("[realm.Terrain.tundra]\ncost = 2\n")
    game.run("rules load house.toml")
    assert terrain(game).keys() - default.keys() == {"tundra"}
    game.run("rules reset realm.terrain")
    assert terrain(game) == default


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("realm.terain.forest.cost 3", "no house rule"),
        ("realm.terrain.forest.cost many", "cost"),
        ("realm.terrain.forest.cost -1", "cost"),
        ("realm.terrain.forest.colour green", "colour"),
    ],
)
def test_values_are_validated(game, change, message):
    assert message in game.refused(f"rules set {change}")


def test_every_rule_reads_back_its_default_and_can_be_shown(game):
    rules = game.run("rules")["rules"]
    assert len(rules) > 20
    for rule in rules:
        assert rule["id"] in game.say(f"rules {rule['id']}", "pl")
    assert game.campaign.do(SetRules({r["id"]: r["default"] for r in rules})).events == ()
