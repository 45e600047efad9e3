"""Every command that `Campaign.do` takes, and the values that they are built from."""

from kronika.characters.character import Wound
from kronika.monastyr.answers import AnswerPending
from kronika.monastyr.fight import Conditions
from kronika.monastyr.orders import Order
from kronika.monastyr.overrides import Override
from kronika.monastyr.regrouping import EngageFighters, JoinEngagement, LeaveFight, MoveToReserve
from kronika.monastyr.rounds import PlayRound
from kronika.monastyr.running import RunFight
from kronika.monastyr.starting import EndFight, SetConditions, StartFight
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
from kronika.realm.battles.declarations import Declaration
from kronika.realm.battles.fighting import FightRound, RunBattle
from kronika.realm.battles.ground import Ground, SetGround
from kronika.realm.battles.instructing import GiveStandingOrders
from kronika.realm.battles.overriding import EndBattle, OverrideResult
from kronika.realm.battles.starting import JoinBattle, StartBattle
from kronika.realm.battles.state import NamedModifier
from kronika.realm.fog.revealing import Reveal, ShareKnowledge
from kronika.realm.land.editing import NamePlace, SetHexes
from kronika.realm.land.importing import ImportMap, MapHex, Remark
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
from kronika.realm.statecraft.works import Build, Demolish
from kronika.realm.turns.ending import EndTurn, SetTurn
from kronika.roster.adding import AddCharacter
from kronika.roster.advancing import AdvanceCharacter, ChangeCharacter, LearnTrait
from kronika.roster.entries import ReloadGuns, ScarCharacter, SetBlade, SetCharacterStatus
from kronika.roster.health import HealCharacter, WoundCharacter
from kronika.roster.importing import CharacterRecord, ImportCharacters
from kronika.roster.statistics import Statistics
from kronika.table.disputes import OpenDispute, SettleDispute, Subject
from kronika.table.house_rules import ResetRules, SetRules
from kronika.table.nonces import GiveNonce
from kronika.table.rolls import RollDice
from kronika.wstega.declaring import ExtendClashTest, UseClashTrait
from kronika.wstega.duels import AgilityDice, ThrowDuelInitiative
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
    "AgilityDice",
    "AnnexKingdom",
    "AnswerPending",
    "AppointCommander",
    "ArmyDesign",
    "Build",
    "CapRecovery",
    "ChangeCharacter",
    "CharacterRecord",
    "ClaimHexes",
    "ClashChoice",
    "ClashDie",
    "Conditions",
    "ConquerHex",
    "Declaration",
    "Demolish",
    "DisbandArmy",
    "DiscardResources",
    "EndBattle",
    "EndClashFight",
    "EndFight",
    "EndTurn",
    "EngageFighters",
    "EnterBP",
    "EquipArmy",
    "ExploreHex",
    "ExtendClashTest",
    "FightOn",
    "FightRound",
    "ForgetTactic",
    "FoundSettlement",
    "GiveNonce",
    "GiveStandingOrders",
    "GrantTactic",
    "Ground",
    "HaltArmy",
    "HandOverResources",
    "HealCharacter",
    "ImportArmies",
    "ImportCharacters",
    "ImportMap",
    "IssueEdict",
    "JoinBattle",
    "JoinClashFight",
    "JoinEngagement",
    "LearnTrait",
    "LeaveClashFight",
    "LeaveFight",
    "MakeKingdomCheck",
    "MapHex",
    "MoveToReserve",
    "NamePlace",
    "NamedModifier",
    "OfferStance",
    "OpenDispute",
    "Order",
    "OrderMarch",
    "Override",
    "OverrideArmy",
    "OverrideClash",
    "OverrideKingdom",
    "OverrideResult",
    "PayArrears",
    "PlayRound",
    "RecruitArmy",
    "RegroupClashFight",
    "ReleaseHexes",
    "ReloadGuns",
    "Remark",
    "RemoveUnitType",
    "ResetRules",
    "Reveal",
    "RollDice",
    "RosterLine",
    "RunBattle",
    "RunClashFight",
    "RunFight",
    "ScarCharacter",
    "SendBP",
    "SetBlade",
    "SetCharacterStatus",
    "SetConditions",
    "SetGround",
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
    "StartFight",
    "Statistics",
    "StrikeMinion",
    "Subject",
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
