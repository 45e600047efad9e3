"""Every command that `Campaign.do` takes, and the values that they are built from."""

from kronika.core.corrections import BookCorrection, KeepAsPublished
from kronika.rulesets.characters.commands.advancement import (
    AdvanceCharacter,
    LearnTrait,
    SetCharacter,
)
from kronika.rulesets.characters.commands.condition import (
    HealCharacter,
    ReloadGuns,
    ScarCharacter,
    SetBlade,
    SetCharacterStatus,
    WoundCharacter,
)
from kronika.rulesets.characters.commands.creation import (
    AddCharacter,
    CharacterRecord,
    ImportCharacters,
)
from kronika.rulesets.characters.commands.renaming import RenameCharacter
from kronika.rulesets.characters.commands.statistics import CharacterStatistics
from kronika.rulesets.characters.state import Wound
from kronika.rulesets.common.dice import GiveNonce, RollDice
from kronika.rulesets.common.disputes import DisputeSubject, OpenDispute, SettleDispute
from kronika.rulesets.common.house_rules import ResetRules, SetRules
from kronika.rulesets.monastyr.commands.answers import AnswerFence
from kronika.rulesets.monastyr.commands.fights import (
    EndFenceFight,
    Facing,
    SetFenceConditions,
    StartFenceFight,
)
from kronika.rulesets.monastyr.commands.lineup import (
    EngageFighters,
    JoinFenceFight,
    LeaveFenceFight,
    MoveToReserve,
)
from kronika.rulesets.monastyr.commands.overrides import OverrideFence
from kronika.rulesets.monastyr.commands.rounds import PlayFenceRound
from kronika.rulesets.monastyr.commands.runs import RunFenceFight
from kronika.rulesets.monastyr.engine.declarations import FenceDeclaration
from kronika.rulesets.monastyr.state import FenceConditions
from kronika.rulesets.realm.armies.commands.camp import CureArmy, Forage, ReserveArmy
from kronika.rulesets.realm.armies.commands.care import (
    AppointCommander,
    CapRecovery,
    ForgetTactic,
    GrantTactic,
    PayArrears,
    SetSpecialRules,
)
from kronika.rulesets.realm.armies.commands.equipment import (
    DiscardResources,
    EquipArmy,
    HandOverResources,
    SellOffArmy,
)
from kronika.rulesets.realm.armies.commands.overrides import OverrideArmy
from kronika.rulesets.realm.armies.commands.recruitment import (
    AddArmy,
    DisbandArmy,
    ImportArmies,
    RecruitArmy,
    RosterLine,
)
from kronika.rulesets.realm.armies.commands.reorganisation import MergeArmies, ReformArmy, SplitArmy
from kronika.rulesets.realm.armies.commands.units import AddUnitType, RemoveUnitType
from kronika.rulesets.realm.armies.design import ArmyDesign
from kronika.rulesets.realm.battles.commands.lineup import (
    BattleGround,
    JoinBattle,
    KeepRange,
    SetBattleGround,
    StartBattle,
)
from kronika.rulesets.realm.battles.commands.orders import GiveStandingOrders
from kronika.rulesets.realm.battles.commands.rounds import (
    EndBattle,
    OverrideBattle,
    PlayBattleRound,
    RunBattle,
)
from kronika.rulesets.realm.battles.engine.declarations import BattleDeclaration
from kronika.rulesets.realm.battles.given_rounds import GivenRound
from kronika.rulesets.realm.battles.state import BattleModifier
from kronika.rulesets.realm.commanders.commands import (
    DescribeCommander,
    GrantBoon,
    RansomCommander,
    RemoveBoon,
    RemoveCommander,
    SeekBoon,
    TransferCommander,
)
from kronika.rulesets.realm.council.commands import DismissLeader, NameLeader
from kronika.rulesets.realm.designs.commands import DeclineDesign, GiveDesign
from kronika.rulesets.realm.edicts.commands import (
    BuildEmbassy,
    LeaveTie,
    OfferTie,
    OpenTradeRoute,
    SendExplorers,
    SetTie,
)
from kronika.rulesets.realm.fog.commands import RevealToKingdoms, ShareKnowledge
from kronika.rulesets.realm.incidents.commands import (
    AnswerKingdomEvent,
    DrawKingdomEvent,
    PlayKingdomEvent,
    SettleKingdomEvent,
)
from kronika.rulesets.realm.kingdoms.commands.complaints import LodgeComplaint
from kronika.rulesets.realm.kingdoms.commands.diplomacy import (
    EnterBP,
    OfferStance,
    SendBP,
    SetStance,
    SetSupply,
)
from kronika.rulesets.realm.kingdoms.commands.government import (
    AddKingdom,
    IssueEdict,
    MakeKingdomCheck,
    OverrideKingdom,
    SetKingdom,
    SetPolicy,
    WriteNote,
)
from kronika.rulesets.realm.kingdoms.commands.land import (
    AnnexKingdom,
    CedeHex,
    ClaimHexes,
    ConquerHex,
    ReleaseHexes,
)
from kronika.rulesets.realm.kingdoms.commands.modes import SetKingdomMode
from kronika.rulesets.realm.kingdoms.commands.towns import (
    DamageWorks,
    DescribeSettlement,
    MoveCapital,
    RepairWorks,
    UpgradeWorks,
)
from kronika.rulesets.realm.kingdoms.commands.works import (
    BuildWorks,
    DemolishWorks,
    FoundSettlement,
)
from kronika.rulesets.realm.land.commands import (
    ImportMap,
    MapHex,
    MapRemark,
    NamePlace,
    PaintHexes,
    SetFeature,
    SetHexes,
)
from kronika.rulesets.realm.land.passages import Passage
from kronika.rulesets.realm.land.underground import LinkHexes, SetLayer, UnlinkHexes
from kronika.rulesets.realm.lasting.commands import SetArmyEffect, SetKingdomEffect
from kronika.rulesets.realm.marches.commands import ExploreHex, HaltArmy, OrderMarch
from kronika.rulesets.realm.marches.duties import OrderFollow, OrderGuard, OrderPatrol
from kronika.rulesets.realm.orders.commands import SubmitOrders, WithdrawOrders
from kronika.rulesets.realm.orders.interpretation import InterpretLine
from kronika.rulesets.realm.pacts.commands import AddPact, BreakPact, EndPact
from kronika.rulesets.realm.pacts.state import PactTerms, Tribute
from kronika.rulesets.realm.renaming import RenameArmy, RenameKingdom, RenameSettlement
from kronika.rulesets.realm.spies.commands import MakeSecretCheck, ShowToSpies
from kronika.rulesets.realm.turns.commands import EndTurn, SetTurn
from kronika.rulesets.wstega.commands.declarations import (
    ExtendClashTest,
    OverrideClash,
    UseClashTrait,
)
from kronika.rulesets.wstega.commands.fights import (
    EndClashFight,
    FightOn,
    JoinClashFight,
    LeaveClashFight,
    RegroupClashFight,
    StartClashFight,
    StartDuel,
)
from kronika.rulesets.wstega.commands.runs import RunClashFight, ThrowForNonPlayers
from kronika.rulesets.wstega.commands.throws import (
    ClashDie,
    DuelDice,
    ThrowClashDice,
    ThrowDuelInitiative,
)
from kronika.rulesets.wstega.commands.wounds import ClashChoice, SettleClash, StrikeMinion

__all__ = [
    "AddArmy",
    "AddCharacter",
    "AddKingdom",
    "AddPact",
    "AddUnitType",
    "AdvanceCharacter",
    "AnnexKingdom",
    "AnswerFence",
    "AnswerKingdomEvent",
    "AppointCommander",
    "ArmyDesign",
    "BattleDeclaration",
    "BattleGround",
    "BattleModifier",
    "BookCorrection",
    "BreakPact",
    "BuildEmbassy",
    "BuildWorks",
    "CapRecovery",
    "CedeHex",
    "CharacterRecord",
    "CharacterStatistics",
    "ClaimHexes",
    "ClashChoice",
    "ClashDie",
    "ConquerHex",
    "CureArmy",
    "DamageWorks",
    "DeclineDesign",
    "DemolishWorks",
    "DescribeCommander",
    "DescribeSettlement",
    "DisbandArmy",
    "DiscardResources",
    "DismissLeader",
    "DisputeSubject",
    "DrawKingdomEvent",
    "DuelDice",
    "EndBattle",
    "EndClashFight",
    "EndFenceFight",
    "EndPact",
    "EndTurn",
    "EngageFighters",
    "EnterBP",
    "EquipArmy",
    "ExploreHex",
    "ExtendClashTest",
    "Facing",
    "FenceConditions",
    "FenceDeclaration",
    "FightOn",
    "Forage",
    "ForgetTactic",
    "FoundSettlement",
    "GiveDesign",
    "GiveNonce",
    "GiveStandingOrders",
    "GivenRound",
    "GrantBoon",
    "GrantTactic",
    "HaltArmy",
    "HandOverResources",
    "HealCharacter",
    "ImportArmies",
    "ImportCharacters",
    "ImportMap",
    "InterpretLine",
    "IssueEdict",
    "JoinBattle",
    "JoinClashFight",
    "JoinFenceFight",
    "KeepAsPublished",
    "KeepRange",
    "LearnTrait",
    "LeaveClashFight",
    "LeaveFenceFight",
    "LeaveTie",
    "LinkHexes",
    "LodgeComplaint",
    "MakeKingdomCheck",
    "MakeSecretCheck",
    "MapHex",
    "MapRemark",
    "MergeArmies",
    "MoveCapital",
    "MoveToReserve",
    "NameLeader",
    "NamePlace",
    "OfferStance",
    "OfferTie",
    "OpenDispute",
    "OpenTradeRoute",
    "OrderFollow",
    "OrderGuard",
    "OrderMarch",
    "OrderPatrol",
    "OverrideArmy",
    "OverrideBattle",
    "OverrideClash",
    "OverrideFence",
    "OverrideKingdom",
    "PactTerms",
    "PaintHexes",
    "Passage",
    "PayArrears",
    "PlayBattleRound",
    "PlayFenceRound",
    "PlayKingdomEvent",
    "RansomCommander",
    "RecruitArmy",
    "ReformArmy",
    "RegroupClashFight",
    "ReleaseHexes",
    "ReloadGuns",
    "RemoveBoon",
    "RemoveCommander",
    "RemoveUnitType",
    "RenameArmy",
    "RenameCharacter",
    "RenameKingdom",
    "RenameSettlement",
    "RepairWorks",
    "ReserveArmy",
    "ResetRules",
    "RevealToKingdoms",
    "RollDice",
    "RosterLine",
    "RunBattle",
    "RunClashFight",
    "RunFenceFight",
    "ScarCharacter",
    "SeekBoon",
    "SellOffArmy",
    "SendBP",
    "SendExplorers",
    "SetArmyEffect",
    "SetBattleGround",
    "SetBlade",
    "SetCharacter",
    "SetCharacterStatus",
    "SetFeature",
    "SetFenceConditions",
    "SetHexes",
    "SetKingdom",
    "SetKingdomEffect",
    "SetKingdomMode",
    "SetLayer",
    "SetPolicy",
    "SetRules",
    "SetSpecialRules",
    "SetStance",
    "SetSupply",
    "SetTie",
    "SetTurn",
    "SettleClash",
    "SettleDispute",
    "SettleKingdomEvent",
    "ShareKnowledge",
    "ShowToSpies",
    "SplitArmy",
    "StartBattle",
    "StartClashFight",
    "StartDuel",
    "StartFenceFight",
    "StrikeMinion",
    "SubmitOrders",
    "ThrowClashDice",
    "ThrowDuelInitiative",
    "ThrowForNonPlayers",
    "TransferCommander",
    "Tribute",
    "UnlinkHexes",
    "UpgradeWorks",
    "UseClashTrait",
    "WithdrawOrders",
    "Wound",
    "WoundCharacter",
    "WriteNote",
]
