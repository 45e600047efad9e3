"""An amendment changes no face that can still be used, and no name that later play relies on."""

import random
import re
from collections import Counter
from contextlib import suppress
from importlib import import_module

import pytest

from kronika import KronikaError
from kronika.core import Roll
from kronika.core.dice import origins_in
from kronika.history.audit import audit
from kronika.history.receipts import check_receipt, issue_receipt

REALM = """
map set 0101..0503 --terrain plains
kingdom add Aldor --treasury 90 --population 90000 --economy 20 --loyalty 20 --stability 20
kingdom add Brevia --treasury 90 --population 90000 --income 10
kingdom war Aldor Brevia
"""
RUNS = ("turn.end", "battle.run", "fight.run", "clash.run")
FENCERS = "\n".join(
    f"character add {name} --fencing 13 --skill 3 --endurance 12 --combat 2 --stamina 9"
    for name in ("Ann", "Bob", "Cy")
)


def dice_by_occasion(campaign):
    """Each live die under a key that holds no slot's count of bouts, and no bout's name."""
    found = {}
    for happening in campaign.timeline().happenings():
        throws = [e.thrown() for e in happening.events if isinstance(e, Roll) and e.thrown()]
        for who in {(one.slot.actor, one.slot.bout > 0) for one in throws}:
            own = [one for one in throws if (one.slot.actor, one.slot.bout > 0) == who]
            if len({one.slot.bout for one in own}) > 1:
                continue
            # A command's only round is known by the command, and one of several by its number.
            several, seen = len({one.slot.round for one in own}) > 1, Counter()
            if who[1] and not several and happening.move.topic.startswith(RUNS):
                continue
            for slot in dict.fromkeys(one.slot for one in own):
                what = (slot.round * several, re.sub(r"\d+$", "", slot.purpose))
                seen[what] += 1
                for one in (one for one in own if one.slot == slot):
                    for index, die in enumerate(
                        zip(one.faces, one.sources, strict=True), one.first
                    ):
                        place = (who, several, what, seen[what], index, one.sides)
                        found[happening.move.position, *place] = die
    return found


def slots_rolled_twice(campaign):
    rolled = Counter()
    for happening in campaign.timeline().happenings():
        origins, move = origins_in(happening.events), happening.move
        throws = [e.thrown() for e in happening.events if isinstance(e, Roll) and e.thrown()]
        for one in (one for one in throws if "rolled" in one.sources):
            rolled[move.turn, move.reroll, origins.get(one.slot, one.slot), one.first] += 1
    return [slot for slot, times in rolled.items() if times > 1]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("areas", ["battles kingdoms crowded", "monastyr characters", "wstega"])
def test_no_amendment_changes_a_face_and_a_preview_lists_every_drop(game, areas, seed):
    rng, campaign = random.Random(seed), game.campaign
    players = [import_module(f"tests.players.{area}") for area in areas.split()]

    def line():
        return rng.choice(players[:1] + players).next_line(rng, game)

    def play(lines):
        for _ in range(lines):
            with suppress(KronikaError):
                game.reply(line())

    compared = 0
    with campaign.batch():
        game.play("\n".join(player.SETUP for player in players))
        opening = campaign.log.head()
        play(50)
        for _ in range(14):
            moves = list(campaign.timeline().moves((opening, 0)))
            target = rng.choice(moves[: len(moves) * 2 // 3 + 1]).position
            edit = rng.choice(["--remove", "--remove", "--die 1=1", f"--before -- {line()}"])
            words, before = f"{target[1] or target[0]} {edit}", dice_by_occasion(campaign)
            try:
                preview = game.run(f"amend {words}")
                applied = game.run(f"amend --apply --drop {words}")
            except KronikaError:
                continue
            assert preview["dropped"] == applied["dropped"], words
            after = dice_by_occasion(campaign)
            shared = [key for key in before.keys() & after.keys() if key[0] != target]
            assert [key for key in shared if before[key] != after[key]] == [], words
            compared += len(shared)
            play(4)
            assert slots_rolled_twice(campaign) == [], words
    assert compared > 50


def faces(game, where="true"):
    query = f"select roller, purpose, face, source from rolls where {where} order by seq, die"
    return game.run(f'sql "{query}"')["rows"]


@pytest.mark.parametrize("name", ["Trolls", "Ogres"])
@pytest.mark.parametrize("seed", "abc")
def test_a_corrected_name_changes_no_die_and_later_commands_follow_it(new_game, seed, name):
    game = new_game(seed)
    game.play(f"""{REALM}
        army add Spears --kingdom Aldor --cr 4 --soldiers 100 --hex 0303
        army add Trols --cr 4 --soldiers 100 --hex 0303 --label typo
        battle start Trols vs Spears
        battle round Trols: aggressive 7 Spears: 12
        turn end""")
    queries = ("select face, source from rolls", "select winners = ['Spears'] from battles")
    before = [sorted(game.run(f'sql "{query}"')["rows"]) for query in queries]
    game.run(f"amend typo --apply -- army add {name} --cr 4 --soldiers 100 --hex 0303")
    assert [sorted(game.run(f'sql "{query}"')["rows"]) for query in queries] == before
    assert f"battle round {name}: aggressive 7 Spears: 12" in game.say("log")
    check = check_receipt(issue_receipt(game.campaign, 1))
    assert (check.problems, check.unchecked) == ((), 2)  # the two typed dice


def test_a_corrected_kingdom_keeps_its_checks_and_its_orders(game, tmp_path):
    (tmp_path / "orders.txt").write_text("Orders of Aldr\nclaim 0102\n")
    add = "--treasury 30 --economy 20 --loyalty 20 --stability 20"
    game.play(f"""map set 0101..0103 --terrain plains
        kingdom add Aldr {add} --label typo
        kingdom claim Aldr 0101 --free
        kingdom check Aldr loyalty
        orders submit orders.txt --kingdom Aldr
        turn end""")
    before = [row[1:] for row in faces(game)]
    game.run(f"amend typo --apply -- kingdom add Aldor {add}")
    assert [row[1:] for row in faces(game)] == before
    assert game.campaign.world().source.load("kingdom/aldor").hexes == ("0101", "0102")


def test_a_check_keeps_its_die_when_an_earlier_one_goes(game):
    game.play(f"{REALM}\nkingdom check Aldor loyalty --label first\nkingdom check Aldor economy")
    second = faces(game)[1][2]
    game.run("amend first --remove --apply")
    assert [row[2] for row in faces(game)] == [second]
    game.run("kingdom check Aldor economy")
    assert slots_rolled_twice(game.campaign) == []


def test_a_receipt_vouches_for_dice_that_an_inserted_battle_renumbered(game):
    game.play(f"""{REALM}
        army add Spears --kingdom Aldor --cr 5 --soldiers 100 --hex 0101
        army add Riders --kingdom Brevia --cr 5 --soldiers 100 --hex 0301
        army add Rats --cr 1/2 --soldiers 100 --hex 0102
        turn end
        army march Spears 0201
        army march Riders 0201
        turn end
        amend turn:1 --before --apply -- army march Spears 0102""")
    for readers in (None, ("Brevia",)):
        check = check_receipt(issue_receipt(game.campaign, 2, readers))
        assert (check.problems, check.unchecked) == ((), 0)
        assert check.checked > 2


def test_an_open_battle_does_not_take_the_dice_of_the_next(game):
    game.play(f"""{REALM}
        army add Spears --kingdom Aldor --cr 9 --soldiers 100 --hex 0101
        army add Riders --kingdom Brevia --cr 7 --soldiers 100 --hex 0201
        army add Rats --cr 1/2 --soldiers 100 --hex 0101
        battle start Spears vs Rats
        battle run --label skirmish
        army march Riders 0101
        turn end""")
    query = "sql \"select round, army, face from attacks where 'Riders' in (army, target)\""
    before = sorted(game.run(query)["rows"])
    game.run("amend skirmish --remove --apply")
    assert sorted(game.run(query)["rows"]) == before != []


@pytest.mark.parametrize("word", ["fence", "clash"])
def test_a_fight_keeps_its_name_when_others_come_and_go(game, word):
    game.play(f"""{FENCERS}
        {word} start Ann vs Cy --label early
        {word} end --label its-end
        {word} start Ann vs Bob
        {word} end""")
    its_end = game.campaign.log.head() - 2
    assert game.run("amend early --remove --apply --drop")["dropped"] == [its_end]
    assert game.run('sql "select fight from fights"')["rows"] == [["Ann-2"]]


def test_a_fight_s_end_follows_when_its_sides_are_swapped(game):
    game.play(f"{FENCERS}\nfence start Ann vs Bob --label start\nfence end")
    assert game.run("amend start --apply -- fence start Bob vs Ann")["dropped"] == []


def test_unnamed_recruits_keep_their_names(game, tmp_path):
    (tmp_path / "levy.txt").write_text("recruit 100 Pikes\n")
    game.play(f"""{REALM}
        unit add Pikes --cr 1
        orders submit levy.txt --kingdom Brevia --label first
        turn end
        orders submit levy.txt --kingdom Brevia
        turn end
        army override "Pikes 1" --hex 0101 --why placed
        army override "Pikes 2" --hex 0303 --why placed""")
    first_placed = game.campaign.log.head() - 1
    assert game.run("amend first --remove --apply --drop")["dropped"] == [first_placed]
    assert game.run('sql "select army, hex from armies"')["rows"] == [["Pikes 2", "0303"]]
    game.run("amend turn:1 --before --apply -- orders submit levy.txt --kingdom Brevia")
    assert game.run('army show "Pikes 2"')["hex"] == "0303"


@pytest.mark.parametrize("seed", [9, 12])
def test_a_clash_that_is_taken_up_again_lends_no_face_to_its_first_part(game, seed):
    test_no_amendment_changes_a_face_and_a_preview_lists_every_drop(game, "wstega", seed)


@pytest.mark.parametrize(
    "change", ["undo x", "amend x --remove --apply", "amend x --before --apply -- roll d6"]
)
def test_a_loose_roll_that_is_no_longer_in_sequence_is_no_finding(game, change):
    game.play(f"roll d20 --label x\nroll 2d20\n{change}\nroll d20")
    assert "newer-code" not in [one.kind for one in audit(game.campaign.timeline())]


def test_a_turn_s_end_that_had_one_round_left_keeps_each_round_s_faces(game):
    game.play(f"""{REALM}
        army add Spears --kingdom Aldor --cr 5 --soldiers 100 --hex 0101
        army add Riders --kingdom Brevia --cr 5 --soldiers 100 --hex 0101""")
    game.run("battle start Spears vs Riders")
    fought = len({row[0] for row in _attacks(game, "battle run")})
    game.run("undo")
    game.run(f"battle run --rounds {fought - 1} --label most")
    before = _attacks(game, "turn end")
    assert _attacks(game, "amend most --remove --apply") == before
    assert slots_rolled_twice(game.campaign) == []


def _attacks(game, line):
    game.run(line)
    return game.run('sql "select round, army, face from attacks order by all"')["rows"]
