"""Alignment and leaders."""

import pytest

from kronika.rulesets.realm.council.rules import ROLES
from kronika.rulesets.realm.kingdoms.events import CheckMade, UnrestChanged
from kronika.rulesets.realm.kingdoms.state import ATTRIBUTES

COUNCIL = [id for id in ROLES.default if id not in ("consort", "heir", "viceroy")]
SETUP = """
rules preset ultimate-campaign
map set 0101..1111 --terrain plains
kingdom add Aldor --treasury 100 --economy 60 --loyalty 60 --stability 60
kingdom add Brevia --income 1
kingdom claim Aldor 0101 --free
kingdom settle Aldor Keep 0101 --free
fog reveal 0101..0303 --to Aldor
""" + "".join(f"kingdom leader Aldor {id} Old-{id} --bonus 0 --free\n" for id in COUNCIL)


@pytest.fixture
def realm(founded):
    with founded.campaign.rehearsal():
        yield founded


def sheet(game):
    return game.run("kingdom show Aldor")


def gains(game):
    return tuple(
        sheet(game)[attribute] - 60 + (attribute == "stability") for attribute in ATTRIBUTES
    )


def unrest(game, cause):
    return sum(e.unrest - e.before for e in game.events(UnrestChanged) if e.cause == cause)


@pytest.mark.parametrize(
    ("alignment", "expected"),
    [
        ("LG", (2, 2, 0)),
        ("true-neutral", (0, 0, 4)),
        ('"chaotyczny zły"', (2, 2, 0)),
        ("none", (0, 0, 0)),
    ],
)
def test_each_half_of_an_alignment_counts(realm, alignment, expected):
    realm.run(f"kingdom set Aldor --alignment {alignment}")
    assert gains(realm) == expected


@pytest.mark.parametrize("id", ROLES.default)
def test_a_leader_adds_his_best_ability_and_the_feat_after_halving(realm, id):
    row = ROLES.default[id]
    scores = f"--ability {row.abilities[0]}=1 --ability {row.abilities[-1]}=5"
    realm.run(f"kingdom leader Aldor {id} Ada {scores} --leadership --free")
    bonus = 3 if row.half else 6
    assert gains(realm) == tuple(bonus * (one == (row.adds or "economy")) for one in ATTRIBUTES)


@pytest.mark.parametrize("id", COUNCIL)
def test_a_vacancy_costs_what_its_row_says(realm, id):
    row = ROLES.default[id]
    realm.run(f"kingdom leader Aldor {id} Old-{id} --absent")
    assert gains(realm) == (row.economy, row.loyalty, row.stability)
    realm.run("turn end")
    assert unrest(realm, "vacancy") == row.unrest


def test_what_vacancies_stop(realm):
    realm.play("kingdom edict Aldor holidays 4\nkingdom edict Aldor taxes 3")
    for id in ("ruler", "councilor", "treasurer"):
        realm.run(f"kingdom dismiss Aldor {id} --free")
    assert (gains(realm), sheet(realm)["upkeep"]) == ((-4, -2 + 1, 0), 2 + 8)
    for line in ("claim Aldor 0102", "build Aldor road 0101"):
        assert "ruler" in realm.refused(f"kingdom {line}")
    realm.run("turn end")
    assert "taxes" not in [check.purpose for check in realm.events(CheckMade)]


def test_a_ruler_reaches_further_as_the_kingdom_grows(realm):
    realm.run(
        "kingdom leader Aldor ruler Ada --bonus 3 --attribute loyalty --attribute economy --free"
    )
    assert gains(realm) == (0, 3, 0)
    realm.run("kingdom claim Aldor 0101..0506 --free")
    assert gains(realm) == (3, 3, 0)
    realm.run("kingdom claim Aldor 0101..1110 --free")
    assert gains(realm) == (3, 3, 3)


def test_wedded_rulers_both_add_while_one_is_present(realm):
    realm.run("kingdom leader Aldor ruler Ada --bonus 2 --wed --absent")
    assert (gains(realm), sheet(realm)["vacancies"]) == ((2, 0, 0), [])
    assert "two rulers" in realm.refused("kingdom leader Aldor consort Bede")


def test_an_heir_stands_in(realm):
    realm.play("""
        kingdom leader Aldor heir Ada --bonus 0
        kingdom dismiss Aldor ruler --died
        kingdom claim Aldor 0102
        kingdom override Aldor loyalty 0
        kingdom override Aldor control-dc 99
        turn end
    """)
    [check] = (one for one in realm.events(CheckMade) if one.purpose == "regency")
    assert (unrest(realm, "vacancy"), unrest(realm, "regency"), check.passed) == (0, 1, False)


@pytest.mark.parametrize(
    ("line", "raised", "bonus"),
    [
        ("dismiss Aldor general", 1, 0),
        ("leader Aldor ruler Ada", 2, -4),
        ("leader Aldor viceroy Old-general", 0, 4),
    ],
)
def test_leaving_a_role(realm, line, raised, bonus):
    realm.run(f"kingdom {line}")
    assert sheet(realm)["unrest"] == raised
    realm.run("turn end")
    [check] = (one for one in realm.events(CheckMade) if one.purpose == "office")
    assert sum(t.value for t in check.trace if t.rule == "realm.changes-of-office") == bonus


def test_a_failed_check_leaves_the_role_vacant_for_one_turn(realm):
    realm.play("kingdom override Aldor loyalty 0\nkingdom leader Aldor magister Ada --bonus 5")
    realm.run("turn end")
    assert (gains(realm)[0], sheet(realm)["vacancies"]) == (-4, ["magister"])
    realm.run("turn end")
    assert (gains(realm)[0], sheet(realm)["vacancies"]) == (5, [])


def test_the_enforcer_acts_only_when_told_and_may_cost_loyalty_for_good(realm):
    realm.play("kingdom set Aldor --unrest 8 --loyalty 0\nturn end")
    assert unrest(realm, "enforcer") == 0
    realm.play('orders submit --kingdom Aldor --text "represje: tak"\nturn end')
    assert unrest(realm, "enforcer") == -1
    realm.run("turn end")
    assert sheet(realm)["loyalty"] == -2


def test_a_duel_empties_a_throne_even_under_a_new_name(game):
    game.play(f"""{SETUP}
        character add Ada --fencing 10 --skill 1 --endurance 10
        character add Bob --fencing 10 --skill 1 --endurance 10
        kingdom leader Aldor ruler ada --bonus 3 --free
        character rename Ada Adela
        fence start Bob vs Adela
        fence round Bob: ks=3 Adela: ks=0
        character status Adela dead
        turn end
    """)
    assert (sheet(game)["vacancies"], unrest(game, "vacancy")) == (["ruler"], 4)
    assert "Adela has died" in game.say("report --as Aldor")
    assert "Adela" not in game.say("report --as Brevia")
    assert "dead" in game.refused("kingdom leader Aldor ruler Adela")


def test_a_player_names_whom_he_likes_but_no_bonus(realm):
    realm.run("kingdom leader Aldor heir Ada --ability cha=4 --ability int=2")
    lines = ("stanowisko mistrz szpiegów: Ada", "focus spymaster: Stability", "leader heir: Eve")
    realm.run("orders submit --kingdom Aldor " + " ".join(f'--text "{line}"' for line in lines))
    realm.run("turn end")
    found = {
        one["person"]: (one["role"], one["bonus"], one["attributes"])
        for one in sheet(realm)["leaders"]
    }
    assert found["Ada"] == ("spymaster", 2, ["stability"])
    assert found["Eve"] == ("heir", 0, ["loyalty"])


def test_a_kept_correction_of_a_leader_books_the_taxes_that_he_would_have_raised(game):
    game.play(SETUP)
    game.run("kingdom leader Aldor magister Ada --bonus 0 --free --label ada")
    game.play("turn end\nturn end")
    before = sheet(game)
    game.run("amend ada --keep --apply -- kingdom leader Aldor magister Ada --bonus 6 --free")
    after = sheet(game)
    assert (after["economy"] - before["economy"], after["treasury"] - before["treasury"]) == (6, 4)


def test_a_leader_who_takes_an_army_brings_his_role_and_his_charisma(realm):
    realm.play("""
        kingdom leader Aldor general Cora --ability cha=3 --free
        army add Spears --kingdom Aldor --cr 3 --soldiers 100
        army commander Spears Cora
    """)
    assert realm.run("army show Spears")["commander"] == 3 + 1


def test_the_digest_lists_a_players_leader_until_he_has_a_bonus(realm):
    realm.play('orders submit --kingdom Aldor --text "leader heir: Ada"\nturn end')
    assert "no bonus entered: Ada (heir)" in realm.say("digest")
    assert "`kingdom leader Aldor heir Ada --bonus N`" in realm.say("digest")
    realm.run("kingdom leader Aldor heir Ada --bonus 0")
    assert realm.run("digest")["unrated"] == {}
