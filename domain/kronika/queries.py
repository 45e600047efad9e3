"""Every query that `Campaign.ask` takes, and the values that they are built from."""

from kronika.monastyr.board import ShowFenceFights, ShowFencePools
from kronika.monastyr.odds import CompareFenceActions, FindFenceOdds, SimulateFenceFight
from kronika.monastyr.orders import FenceDeclaration
from kronika.monastyr.reference import ListFenceTraits
from kronika.realm.armies.design import ArmyDesign
from kronika.realm.armies.designing import ListUnitTypes
from kronika.realm.armies.views import ListArmies, QuoteArmy, ShowArmy, ShowKnownArmy
from kronika.realm.battles.board import ShowBattles
from kronika.realm.battles.ground import BattleGround
from kronika.realm.battles.instructing import ShowStandingOrders
from kronika.realm.battles.odds import FindBattleOdds
from kronika.realm.battles.state import BattleModifier
from kronika.realm.fog.queries import ShowKnowledge
from kronika.realm.land.costs import ArmyMovement
from kronika.realm.land.queries import FindRoute, ListHexes
from kronika.realm.marches.orders import FindArmyRoute
from kronika.realm.orders.submitting import CheckOrders, ListOrders, ShowOrders
from kronika.realm.orders.template import MakeOrdersTemplate
from kronika.realm.statecraft.notes import ListNotes
from kronika.realm.statecraft.views import ListKingdoms, ShowKingdom
from kronika.realm.turns.outlook import ShowTurn
from kronika.roster.importing import ExportCharacters
from kronika.roster.views import ListCharacters, ShowCharacter
from kronika.table.disputes import ListDisputes, ShowDispute
from kronika.table.house_rules import ShowRules
from kronika.wstega.board import ShowClashFights
from kronika.wstega.odds import SimulateClashFight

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
    "ListDisputes",
    "ListFenceTraits",
    "ListHexes",
    "ListKingdoms",
    "ListNotes",
    "ListOrders",
    "ListUnitTypes",
    "MakeOrdersTemplate",
    "QuoteArmy",
    "ShowArmy",
    "ShowBattles",
    "ShowCharacter",
    "ShowClashFights",
    "ShowDispute",
    "ShowFenceFights",
    "ShowFencePools",
    "ShowKingdom",
    "ShowKnowledge",
    "ShowKnownArmy",
    "ShowOrders",
    "ShowRules",
    "ShowStandingOrders",
    "ShowTurn",
    "SimulateClashFight",
    "SimulateFenceFight",
]
