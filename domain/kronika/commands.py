"""Every command that `Campaign.do` takes, and the values that they are built from."""

from kronika.characters.character import Wound
from kronika.monastyr.answers import AnswerFence
from kronika.monastyr.fight import FenceConditions
from kronika.monastyr.orders import FenceDeclaration
from kronika.monastyr.overrides import OverrideFence
from kronika.monastyr.regrouping import (
    EngageFighters,
    JoinFenceFight,
    LeaveFenceFight,
    MoveToReserve,
)
from kronika.monastyr.rounds import PlayFenceRound
from kronika.monastyr.running import RunFenceFight
from kronika.monastyr.starting import EndFenceFight, SetFenceConditions, StartFenceFight
from kronika.realm.armies.design import ArmyDesign
from kronika.realm.armies.designing import AddUnitType, RemoveUnitType
from kronika.realm.armies.equipping import DiscardResources, EquipArmy, HandOverResources
from kronika.realm.armies.importing import ImportArmies, RosterLine
from kronika.realm.armies.keeping import (
    AppointCommander,
    CapRecovery,
    ForgetTactic,
    GrantTactic,
    PayArrears,
    SetSpecialRules,
)
from kronika.realm.armies.overriding import OverrideArmy
from kronika.realm.armies.raising import AddArmy, DisbandArmy, RecruitArmy
from kronika.realm.battles.declarations import BattleDeclaration
from kronika.realm.battles.fighting import PlayBattleRound, RunBattle
from kronika.realm.battles.ground import BattleGround, SetBattleGround
from kronika.realm.battles.instructing import GiveStandingOrders
from kronika.realm.battles.overriding import EndBattle, OverrideBattle
from kronika.realm.battles.starting import JoinBattle, StartBattle
from kronika.realm.battles.state import BattleModifier
from kronika.realm.fog.revealing import RevealToKingdoms, ShareKnowledge
from kronika.realm.land.editing import NamePlace, SetHexes
from kronika.realm.land.importing import ImportMap, MapHex, MapRemark
from kronika.realm.marches.exploring import ExploreHex
from kronika.realm.marches.orders import HaltArmy, OrderMarch
from kronika.realm.orders.submitting import SubmitOrders, WithdrawOrders
from kronika.realm.statecraft.borders import AnnexKingdom, ClaimHexes, ConquerHex, ReleaseHexes
from kronika.realm.statecraft.diplomacy import OfferStance, SetStance
from kronika.realm.statecraft.founding import AddKingdom, OverrideKingdom, SetKingdom
from kronika.realm.statecraft.governing import IssueEdict, MakeKingdomCheck
from kronika.realm.statecraft.notes import WriteNote
from kronika.realm.statecraft.settlements import FoundSettlement
from kronika.realm.statecraft.trade import EnterBP, SendBP, SetSupply
from kronika.realm.statecraft.works import BuildWorks, DemolishWorks
from kronika.realm.turns.ending import EndTurn, SetTurn
from kronika.roster.adding import AddCharacter
from kronika.roster.advancing import AdvanceCharacter, LearnTrait, SetCharacter
from kronika.roster.entries import ReloadGuns, ScarCharacter, SetBlade, SetCharacterStatus
from kronika.roster.health import HealCharacter, WoundCharacter
from kronika.roster.importing import CharacterRecord, ImportCharacters
from kronika.roster.statistics import CharacterStatistics
from kronika.table.disputes import DisputeSubject, OpenDispute, SettleDispute
from kronika.table.house_rules import ResetRules, SetRules
from kronika.table.nonces import GiveNonce
from kronika.table.rolls import RollDice
from kronika.wstega.declaring import ExtendClashTest, UseClashTrait
from kronika.wstega.duels import DuelDice, ThrowDuelInitiative
from kronika.wstega.ending import EndClashFight, LeaveClashFight
from kronika.wstega.overriding import OverrideClash
from kronika.wstega.running import RunClashFight, ThrowForNonPlayers
from kronika.wstega.settling import ClashChoice, SettleClash
from kronika.wstega.starting import (
    FightOn,
    JoinClashFight,
    RegroupClashFight,
    StartClashFight,
    StartDuel,
)
from kronika.wstega.throwing import ClashDie, ThrowClashDice
from kronika.wstega.wounding import StrikeMinion

__all__ = [
    "AddArmy",
    "AddCharacter",
    "AddKingdom",
    "AddUnitType",
    "AdvanceCharacter",
    "AnnexKingdom",
    "AnswerFence",
    "AppointCommander",
    "ArmyDesign",
    "BattleDeclaration",
    "BattleGround",
    "BattleModifier",
    "BuildWorks",
    "CapRecovery",
    "CharacterRecord",
    "CharacterStatistics",
    "ClaimHexes",
    "ClashChoice",
    "ClashDie",
    "ConquerHex",
    "DemolishWorks",
    "DisbandArmy",
    "DiscardResources",
    "DisputeSubject",
    "DuelDice",
    "EndBattle",
    "EndClashFight",
    "EndFenceFight",
    "EndTurn",
    "EngageFighters",
    "EnterBP",
    "EquipArmy",
    "ExploreHex",
    "ExtendClashTest",
    "FenceConditions",
    "FenceDeclaration",
    "FightOn",
    "ForgetTactic",
    "FoundSettlement",
    "GiveNonce",
    "GiveStandingOrders",
    "GrantTactic",
    "HaltArmy",
    "HandOverResources",
    "HealCharacter",
    "ImportArmies",
    "ImportCharacters",
    "ImportMap",
    "IssueEdict",
    "JoinBattle",
    "JoinClashFight",
    "JoinFenceFight",
    "LearnTrait",
    "LeaveClashFight",
    "LeaveFenceFight",
    "MakeKingdomCheck",
    "MapHex",
    "MapRemark",
    "MoveToReserve",
    "NamePlace",
    "OfferStance",
    "OpenDispute",
    "OrderMarch",
    "OverrideArmy",
    "OverrideBattle",
    "OverrideClash",
    "OverrideFence",
    "OverrideKingdom",
    "PayArrears",
    "PlayBattleRound",
    "PlayFenceRound",
    "RecruitArmy",
    "RegroupClashFight",
    "ReleaseHexes",
    "ReloadGuns",
    "RemoveUnitType",
    "ResetRules",
    "RevealToKingdoms",
    "RollDice",
    "RosterLine",
    "RunBattle",
    "RunClashFight",
    "RunFenceFight",
    "ScarCharacter",
    "SendBP",
    "SetBattleGround",
    "SetBlade",
    "SetCharacter",
    "SetCharacterStatus",
    "SetFenceConditions",
    "SetHexes",
    "SetKingdom",
    "SetRules",
    "SetSpecialRules",
    "SetStance",
    "SetSupply",
    "SetTurn",
    "SettleClash",
    "SettleDispute",
    "ShareKnowledge",
    "StartBattle",
    "StartClashFight",
    "StartDuel",
    "StartFenceFight",
    "StrikeMinion",
    "SubmitOrders",
    "ThrowClashDice",
    "ThrowDuelInitiative",
    "ThrowForNonPlayers",
    "UseClashTrait",
    "WithdrawOrders",
    "Wound",
    "WoundCharacter",
    "WriteNote",
]
