"""The commands that the boards give between rounds, with values for their fields."""

from hypothesis import strategies as st

from kronika import commands as c
from kronika.rulesets.monastyr.state import FenceConditions
from kronika.rulesets.realm.battles.commands.lineup import BattleGround
from kronika.rulesets.realm.battles.state import BattleModifier
from kronika.rulesets.wstega.commands.wounds import ClashChoice
from tests.cli.sheet_commands import names, numbers, some, switch

crowd, anyone, nobody = some(names, 1), some(names), st.just(())
or_none, reasons = st.just("") | names, st.sampled_from(["Luck", "A cocked die"])
unsaid = st.none() | switch
units = some(names | st.sampled_from(["Ann+Old Tom", "Gob1-5+"]), 1)
statistics = st.sampled_from(["om", "dv", "damage", "morale"])
modifiers = some(st.tuples(names, st.builds(BattleModifier, statistics, numbers, or_none)))
forts = some(st.tuples(names, numbers))
ground = st.builds(BattleGround, some(st.just("fog")), forts, anyone, anyone, anyone, modifiers)

FIGHT_COMMANDS = {
    c.StartFenceFight: (
        *(crowd, crowd),
        st.builds(FenceConditions, numbers, *[switch] * 3, *[anyone] * 3, switch),
        *(anyone, or_none, some(st.builds(c.Facing, names, names))),
    ),
    c.SetFenceConditions: (or_none, st.none() | numbers, *[unsaid] * 4, *[anyone] * 6),
    c.EndFenceFight: (or_none,),
    c.EngageFighters: (crowd, crowd),
    c.JoinFenceFight: (crowd, names),
    c.MoveToReserve: (crowd, or_none),
    c.LeaveFenceFight: (crowd, st.sampled_from(["fled", "surrendered"])),
    c.OverrideFence: (names, st.just("wound"), st.sampled_from(["", "light"]), reasons, unsaid),
    c.StartClashFight: (units, units, or_none),
    c.StartDuel: (names, names, or_none),
    c.JoinClashFight: (units, names, switch),
    c.RegroupClashFight: (units,),
    c.LeaveClashFight: (crowd, st.sampled_from(["standing", "fled", "surrendered"])),
    c.FightOn: (names,),
    c.EndClashFight: (),
    c.StrikeMinion: (names, names),
    c.UseClashTrait: (names, or_none),
    c.ThrowForNonPlayers: (),
    c.ExtendClashTest: (
        names,
        st.sampled_from(["cover", "cuts the purse"]),
        st.sampled_from(["", "Old Tom"]),
        *(st.none() | numbers, some(numbers), or_none),
    ),
    c.OverrideClash: (reasons, some(st.builds(ClashChoice, names, anyone)), or_none),
    c.StartBattle: (crowd, crowd, ground, st.none() | st.just("0101")),
    c.JoinBattle: (crowd, names, st.builds(BattleGround, nobody, forts, anyone, anyone)),
    c.SetBattleGround: (ground, switch, or_none),
    c.KeepRange: (numbers, or_none),
    c.EndBattle: (or_none, st.none() | names, st.just("") | reasons),
    c.OverrideBattle: (names, reasons, st.none() | numbers, st.none() | st.just("routed")),
}
