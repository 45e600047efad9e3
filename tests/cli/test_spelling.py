"""A spelt command, read as a line, is the same command."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kronika.core.words import split_line
from kronika.rulesets.common.disputes import DisputeSubject, OpenDispute, SettleDispute
from kronika.rulesets.monastyr.commands.answers import AnswerFence
from kronika.rulesets.monastyr.commands.rounds import PlayFenceRound
from kronika.rulesets.monastyr.commands.runs import RunFenceFight
from kronika.rulesets.monastyr.engine.declarations import FenceDeclaration
from kronika.rulesets.monastyr.traits.lookup import ACTIONS, PROFICIENCIES
from kronika.rulesets.realm.armies.commands.recruitment import RecruitArmy
from kronika.rulesets.realm.armies.design import ArmyDesign
from kronika.rulesets.realm.battles.commands.orders import GiveStandingOrders
from kronika.rulesets.realm.battles.commands.rounds import PlayBattleRound, RunBattle
from kronika.rulesets.realm.battles.engine.declarations import BattleDeclaration
from kronika.rulesets.realm.incidents.commands import SettleKingdomEvent
from kronika.rulesets.realm.kingdoms.commands.complaints import LodgeComplaint
from kronika.rulesets.realm.kingdoms.commands.diplomacy import OfferStance
from kronika.rulesets.realm.marches.commands import HaltArmy, OrderMarch
from kronika.rulesets.realm.orders.commands import SubmitOrders
from kronika.rulesets.realm.orders.interpretation import InterpretLine
from kronika.rulesets.realm.turns.commands import EndTurn
from kronika.rulesets.wstega.commands.fights import RegroupClashFight
from kronika.rulesets.wstega.commands.runs import RunClashFight
from kronika.rulesets.wstega.commands.throws import (
    ClashDie,
    DuelDice,
    ThrowClashDice,
    ThrowDuelInitiative,
)
from kronika.rulesets.wstega.commands.wounds import ClashChoice, SettleClash
from kronika.rulesets.wstega.engine import ClashCommand
from kronika_cli.handlers import Call
from kronika_cli.parsing import log_line
from kronika_cli.parsing.log_line import spell
from kronika_cli.parsing.options import split_options
from kronika_cli.parsing.router import every_command, parse, route
from tests.cli.fight_commands import FIGHT_COMMANDS
from tests.cli.sheet_commands import sheet_commands
from tests.game import Game


def several(one, least=0):
    return st.lists(one, min_size=least, max_size=3).map(tuple)


def maybe(one):
    return st.none() | one


names = st.sampled_from(
    ["Ann", "Old Tom", "O'Neill", 'The "Bold"', "Mściwój", "„Żuk”", "a=b", "7", "–x", "N#1", "a\\b"]
)
or_none = st.just("") | names
prose = st.text("ab ż\"„'#=:-\\\n", min_size=1)
texts = prose.filter(lambda text: not text.startswith("-"))
message_lines = prose | st.sampled_from(["", "--json", "-v", "-5", "--", "—as Aldor", "# x"])
numbers = st.integers(-3, 30)
faces = several(numbers, 1)
hexes = st.sampled_from(["0101", "12.07"])
ids = st.sampled_from(["armour", "siege-engines"])
follow_ups = {
    "endurance": maybe(faces | st.sampled_from(["pass", "fail"])),
    "shot": maybe(faces),
    "stray": maybe(numbers),
}
fencers = st.builds(
    FenceDeclaration,
    names,
    action=st.sampled_from(["", *ACTIONS]),
    target=or_none,
    traits=several(st.sampled_from(list(PROFICIENCIES))),
    faces=maybe(faces),
    pair=maybe(st.tuples(numbers, numbers)),
    successes=maybe(numbers),
    near=maybe(several(names)),
    **follow_ups,
)
answers = st.builds(FenceDeclaration, names, choice=st.sampled_from(["", "disarm"]), **follow_ups)
armies = st.builds(
    BattleDeclaration,
    names,
    several(st.sampled_from(["aggressive", "shield-wall", "potion"])),
    maybe(names),
    st.tuples(
        several(st.tuples(st.sampled_from(["attack", "order", "morale"]), st.tuples(numbers))),
        several(st.tuples(st.sampled_from(["siege", "siegebreaker", "withdraw"]), faces)),
    ).map(lambda both: both[0] + both[1]),
)
designs = st.builds(
    ArmyDesign,
    numbers,
    maybe(st.just("1/3")),
    maybe(names),
    *[maybe(numbers)] * 2,
    maybe(st.just("2")),
    several(st.tuples(ids, numbers)),
    maybe(numbers),
    several(ids),
    several(st.tuples(ids, st.just("1.5"))),
)
kingdoms = st.sampled_from([(), ("Old Tom",), ("Ann", "Old Tom")])
verdicts = st.sampled_from(["upheld", "amended"])
COMMANDS = {
    OpenDispute: (names, texts, st.just(DisputeSubject(1)), or_none | st.just("-v"), kingdoms),
    SettleDispute: (names, verdicts, texts, several(st.integers(1, 2))),
    PlayFenceRound: (several(fencers),),
    AnswerFence: (several(answers),),
    RunFenceFight: (or_none, maybe(numbers), st.booleans()),
    ThrowDuelInitiative: (several(st.builds(DuelDice, names, several(numbers))),),
    ThrowClashDice: (several(st.builds(ClashDie, names, maybe(numbers))),),
    SettleClash: (several(st.builds(ClashChoice, names, several(names), several(names))),),
    RunClashFight: (maybe(numbers),),
    PlayBattleRound: (several(armies),),
    RunBattle: (or_none, maybe(numbers)),
    RecruitArmy: (names, names, designs, st.booleans(), maybe(hexes), several(ids)),
    OrderMarch: (names, several(hexes, 1)),
    HaltArmy: (names,),
    GiveStandingOrders: (names, st.just("") | texts),
    SubmitOrders: (
        several(message_lines, 1).map("\n".join),
        maybe(names),
        maybe(numbers),
        st.booleans(),
    ),
    InterpretLine: (
        names,
        st.integers(1, 30),
        maybe(numbers),
        maybe(several(message_lines, 1).map("\n".join)),
        *[st.booleans()] * 3,
        maybe(numbers),
    ),
    SettleKingdomEvent: (
        names,
        st.sampled_from(["accept", "solved"]),
        maybe(st.just("plague")),
        maybe(names),
        st.just("") | texts,
    ),
    EndTurn: (numbers,),
    **sheet_commands(designs),
    **FIGHT_COMMANDS,
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("spelling") / "game.kronika")
    game.play('kingdom add Ann\nkingdom add "Old Tom"')

    def read(line):
        options, words = split_options(split_line(line))
        return parse(*route(words), Call(game.session, options, None))

    yield read
    game.session.close()


@pytest.mark.parametrize("kind", COMMANDS)
@settings(max_examples=60)
@given(st.data())
def test_a_spelt_command_reads_back(read, kind, data):
    named = not getattr(kind, "fighter_field", "") or kind not in FIGHT_COMMANDS
    takes_fight = issubclass(kind, ClashCommand) and named and kind is not RegroupClashFight
    fight = {"fight": or_none} if takes_fight else {}
    command = data.draw(st.builds(kind, *COMMANDS[kind], **fight))
    assert read(spell(command)) == command


def test_every_built_in_spelling_is_tried():
    assert list(every_command())  # which imports every handler
    spelt = {kind for kind in log_line._SPELLINGS if kind.__module__.startswith("kronika.")}
    # Only a player gives this one. The log shows it as the `dispute open` that it comes to.
    assert spelt - {LodgeComplaint} == set(COMMANDS)


def test_an_overridden_count_carries_its_reason(read):
    command = PlayFenceRound((FenceDeclaration("Ann", count=0),), "A cocked die")
    assert spell(command) == 'fence round Ann: count=0 --why "A cocked die"'
    assert read(spell(command)) == command


def test_an_argument_that_looks_like_an_option_gains_a_space(read):
    assert read(spell(SettleDispute("ford", "upheld", "--json"))).reasons == " --json"


def test_a_command_with_no_spelling_is_shown_as_it_is():
    assert spell(OfferStance("A", "B", "war")).startswith("OfferStance(kingdom='A', other='B'")
