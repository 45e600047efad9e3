"""A campaign opened as a player gives him his kingdom's knowledge, and nothing else."""

from contextlib import ExitStack

import msgspec
import pytest

import kronika_projections as views
from kronika import Actor, BadInput, Campaign, KronikaError, Refusal, commands, queries
from kronika.core import Command, PlayerCommand
from kronika.history import copies
from kronika_projections import why
from kronika_projections.statistics.topics import TOPICS
from kronika_projections.views.disputes import dispute_write_up
from tests.fog.test_secrecy import ROWS, plain, twin  # noqa: F401

SETUP = """
    kingdom add Aldor --treasury 50 --income 5
    kingdom add Brevia --treasury 50 --income 5
    map set 0101..0901 --terrain plains
    kingdom claim Aldor 0101 --free
    army add Spears --kingdom Aldor --cr 3 --soldiers 100 --hex 0101 --label raised
    turn end
    orders submit --kingdom Brevia --text "message: a secret"
"""


@pytest.fixture
def enter():
    with ExitStack() as stack:

        def enter(game, kingdom="aldor"):
            actor = Actor.player(kingdom) if kingdom else Actor.public()
            return stack.enter_context(Campaign.open(game.campaign.path, actor=actor))

        yield enter


@pytest.fixture
def player(game, enter):
    game.play(SETUP)
    return enter(game)


def code_of(call, *arguments, **options):
    with pytest.raises(KronikaError) as caught:
        call(*arguments, **options)
    return caught.value.code


def test_a_player_sends_and_withdraws_his_own_orders(game, player):
    order = commands.SubmitOrders("Spears: halt")
    preview, sent = player.preview(order), player.do(order)
    assert (preview.result, preview.events) == (sent.result, sent.events)
    assert (sent.operation, sent.result.kingdom) == (0, "Aldor")
    assert [event.topic.rpartition(".")[0] for event in sent.events] == ["orders.submitted"]
    assert game.run("orders show Aldor")["text"] == "Spears: halt"
    assert game.run("log --limit 1")["operations"][0]["author"] == "aldor"
    player.do(commands.WithdrawOrders("Aldor"))
    assert game.run("orders")["missing"] == ["Aldor"]


def test_a_player_is_refused_all_else_and_nothing_is_written(game, player, enter, tmp_path):
    head, copy = game.campaign.log.head(), tmp_path / "copy"
    order = commands.SubmitOrders("Spears: halt")
    for door in (player, enter(game, None)):
        attempts = [
            (door.do, commands.EndTurn()),
            (door.preview, commands.EnterBP("Aldor", 9, "found")),
            (lambda door=door: door.do(order, label="raised"),),
            (lambda door=door: door.do(order, reroll=True, why="luck"),),
            (door.undo,),
            (door.undo_round, "Nobody"),
            (door.redo,),
            (door.amend, 1),
            (lambda door=door: door.amend(1, apply=True),),
            (door.verify,),
            (door.digest,),
            (door.replay,),
            (getattr, door, "log"),
            (getattr, door, "secret"),
            (views.record_sent, door, views.turn_report(door)),
            *((call, door, copy) for call in (copies.backup, copies.export_log, copies.fork)),
        ]
        assert {code_of(*attempt) for attempt in attempts} == {"game-master-only"}
    assert code_of(enter(game, None).do, order) == "game-master-only"
    for foreign in (commands.SubmitOrders("x", "Brevia"), commands.WithdrawOrders("Brevia")):
        assert code_of(player.do, foreign) == "not-your-kingdom"
    with pytest.raises(Refusal):
        player.do(commands.SubmitOrders("Orders of Brevia\nmessage: we give up"))
    assert game.campaign.log.head() == head
    assert not list(tmp_path.glob("*copy*"))


def test_a_players_commands_are_a_short_list():
    kinds = [getattr(commands, name) for name in commands.__all__]
    his = {kind for kind in kinds if isinstance(kind, type) and issubclass(kind, Command)}
    his = {kind for kind in his if issubclass(kind, PlayerCommand)}
    assert his == {
        commands.SubmitOrders,
        commands.WithdrawOrders,
        commands.GiveNonce,
        commands.LodgeComplaint,
    }


def test_a_player_asks_only_as_himself_and_only_by_turn(player):
    own = queries.ShowKingdom("Aldor")
    assert player.ask(own, as_kingdom="ALDOR", at="turn:1").treasury == player.ask(own).treasury
    assert code_of(player.ask, queries.ShowKingdom("Brevia")) == "foreign-kingdom"
    for call, arguments in ((player.ask, [own]), (views.query, [player, "from ledger"])):
        assert code_of(call, *arguments, as_kingdom="Brevia") == "not-your-kingdom"
        moments = (1, "#1", "raised", "guessed")
        assert {code_of(call, *arguments, at=at) for at in moments} == {"players-moment"}


def test_a_player_of_no_kingdom_is_not_the_game_master(game, player, enter):
    assert code_of(enter(game, "Nobody").ask, queries.ListKingdoms()) == "unknown-kingdom"
    with pytest.raises(BadInput):
        Campaign.open(game.campaign.path, actor=Actor.player(None))


def test_strict_orders_are_judged_by_what_he_knows(game, player):
    game.play("kingdom claim Brevia 0201 --free")
    order = commands.SubmitOrders("claim 0201", "Aldor", strict=True)
    assert code_of(game.campaign.do, order) == "orders-mistaken"
    verdict = player.do(order).result
    assert (verdict.mistakes, len(verdict.warnings)) == ((), 1)
    assert (
        code_of(player.do, commands.SubmitOrders("Spears: dance", strict=True)) == "orders-mistaken"
    )


def everything(door):
    """What each typed call gives this actor, or how it refuses."""
    orders = "recruit 100 Militia as Ghosts1\nclaim 1001\nScouts: march to 1301\nGhosts1: halt"
    subjects = [why.Operation(1), why.Wound("Spy1"), why.Treasury("Aldor"), why.Upkeep("Brevia")]
    for name in ("Spears", "Spears-1", "Scouts", "Ghosts1", "Ghosts1-1"):
        subjects += [why.Bout(name), why.Round(name), why.Army(name)]
    calls = {
        **{str(one): lambda one=one: why.explain(door, one) for one in subjects},
        **{one: lambda one=one: views.statistic(door, one) for one in TOPICS},
        "report": lambda: views.turn_report(door, 2, details=True),
        "digest": lambda: views.turn_digest(door),
        "sql": lambda: views.query(door, ROWS),
        "notebook": lambda: views.connect(door).execute(ROWS).fetchall(),
        "chronicle": lambda: views.write_chronicle(door, "text", rounds=True),
        "dispute": lambda: dispute_write_up(door, "quarrel", everything=True),
        "armies": lambda: door.ask(queries.ListArmies()),
        "strict": lambda: door.preview(commands.SubmitOrders(orders, strict=True)),
        "orders": lambda: sent(door, orders),
    }
    found = {}
    for name, call in calls.items():
        try:
            found[name] = repr(call())
        except KronikaError as error:
            found[name] = error.code, str(error)
    return found


def sent(door, orders):
    with door.rehearsal():
        return msgspec.json.encode(door.do(commands.SubmitOrders(orders)))


@pytest.mark.parametrize("kingdom", ["Aldor", None])
def test_hidden_play_changes_no_typed_answer(plain, twin, enter, kingdom):  # noqa: F811
    expected = everything(enter(plain, kingdom))
    assert expected == everything(enter(twin(8), kingdom))
    assert expected["digest"][0] == "game-master-only"
    for name in ("report", "sql", "notebook", "chronicle", "armies"):
        assert ("Spears" in expected[name]) == bool(kingdom)


@pytest.mark.parametrize(
    "text", ["war with Brevia", "send 5 BP to Brevia", "Spears: march to 0601"]
)
def test_what_he_cannot_check_is_no_mistake_of_his(player, text):
    verdict = player.do(commands.SubmitOrders(text)).result
    assert verdict.ok
    assert verdict == player.ask(queries.CheckOrders(text))


def test_he_neither_gets_nor_sets_the_reading_or_the_logs_line(game, player):
    good = game.campaign.preview(commands.SubmitOrders("Spears: halt", "Aldor")).events[0].reading
    outcome = player.do(
        commands.SubmitOrders("Spears: qqq", reading=good), line="kingdom bp Aldor 500"
    )
    assert good.lines
    assert not outcome.result.ok
    assert outcome.events[0].reading is None
    assert "500" not in game.run("log")["operations"][-1]["line"]
    assert code_of(getattr, player, "writer") == "game-master-only"
