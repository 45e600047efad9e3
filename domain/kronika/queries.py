"""Every query that `Campaign.ask` takes, and the values that they are built from."""

from kronika.rulesets.characters.commands.creation import ExportCharacters
from kronika.rulesets.characters.queries import ListCharacters, ShowCharacter
from kronika.rulesets.common.disputes import ListDisputes, ShowDispute
from kronika.rulesets.common.house_rules import ShowRules
from kronika.rulesets.monastyr.engine.declarations import FenceDeclaration
from kronika.rulesets.monastyr.odds import CompareFenceActions, FindFenceOdds, SimulateFenceFight
from kronika.rulesets.monastyr.queries import ListFenceTraits, ShowFenceFights, ShowFencePools
from kronika.rulesets.realm.armies.design import ArmyDesign
from kronika.rulesets.realm.armies.queries import (
    ListArmies,
    ListUnitTypes,
    QuoteArmy,
    ShowArmy,
    ShowKnownArmy,
)
from kronika.rulesets.realm.battles.commands.lineup import BattleGround
from kronika.rulesets.realm.battles.commands.orders import ShowStandingOrders
from kronika.rulesets.realm.battles.odds.query import FindBattleOdds
from kronika.rulesets.realm.battles.queries import ShowBattles
from kronika.rulesets.realm.battles.state import BattleModifier
from kronika.rulesets.realm.commanders.queries import ListCommanders
from kronika.rulesets.realm.edicts.queries import ShowDealings
from kronika.rulesets.realm.fog.queries import ShowKnowledge
from kronika.rulesets.realm.kingdoms.queries import ListKingdoms, ListNotes, ShowKingdom
from kronika.rulesets.realm.land.queries import FindRoute, ListHexes
from kronika.rulesets.realm.land.routes import ArmyMovement
from kronika.rulesets.realm.marches.queries import FindArmyRoute
from kronika.rulesets.realm.orders.queries import CheckOrders, ListOrders, ShowOrders
from kronika.rulesets.realm.orders.template import MakeOrdersTemplate
from kronika.rulesets.realm.pacts.queries import ListPacts, ShowPact
from kronika.rulesets.realm.spies.queries import ListSpyReports
from kronika.rulesets.realm.turns.queries import ShowTurn
from kronika.rulesets.wstega.odds import SimulateClashFight
from kronika.rulesets.wstega.queries import ShowClashFights

__all__ = [
    "ArmyDesign",
    "ArmyMovement",
    "BattleGround",
    "BattleModifier",
    "CheckOrders",
    "CompareFenceActions",
    "ExportCharacters",
    "FenceDeclaration",
    "FindArmyRoute",
    "FindBattleOdds",
    "FindFenceOdds",
    "FindRoute",
    "ListArmies",
    "ListCharacters",
    "ListCommanders",
    "ListDisputes",
    "ListFenceTraits",
    "ListHexes",
    "ListKingdoms",
    "ListNotes",
    "ListOrders",
    "ListPacts",
    "ListSpyReports",
    "ListUnitTypes",
    "MakeOrdersTemplate",
    "QuoteArmy",
    "ShowArmy",
    "ShowBattles",
    "ShowCharacter",
    "ShowClashFights",
    "ShowDealings",
    "ShowDispute",
    "ShowFenceFights",
    "ShowFencePools",
    "ShowKingdom",
    "ShowKnowledge",
    "ShowKnownArmy",
    "ShowOrders",
    "ShowPact",
    "ShowRules",
    "ShowStandingOrders",
    "ShowTurn",
    "SimulateClashFight",
    "SimulateFenceFight",
]
