"""Every query that `Campaign.ask` takes, and the values that they are built from."""

from kronika.monastyr.board import ShowFights, ShowPools
from kronika.monastyr.odds import CompareActions, ShowRoundOdds, SimulateFight
from kronika.monastyr.orders import Order
from kronika.monastyr.reference import ShowReference
from kronika.realm.armies.design import ArmyDesign
from kronika.realm.armies.designing import ListUnitTypes
from kronika.realm.armies.views import ListArmies, QuoteArmy, ShowArmy, ShowKnownArmy
from kronika.realm.battles.board import ShowBattles
from kronika.realm.battles.ground import Ground
from kronika.realm.battles.instructing import ShowStandingOrders
from kronika.realm.battles.odds import FindBattleOdds
from kronika.realm.battles.state import NamedModifier
from kronika.realm.fog.queries import ShowKnowledge
from kronika.realm.land.costs import Movement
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
from kronika.wstega.board import ShowClashes
from kronika.wstega.odds import SimulateClashFight

__all__ = [
    "ArmyDesign",
    "CheckOrders",
    "CompareActions",
    "ExportCharacters",
    "FindArmyRoute",
    "FindBattleOdds",
    "FindRoute",
    "Ground",
    "ListArmies",
    "ListCharacters",
    "ListDisputes",
    "ListHexes",
    "ListKingdoms",
    "ListNotes",
    "ListOrders",
    "ListUnitTypes",
    "MakeOrdersTemplate",
    "Movement",
    "NamedModifier",
    "Order",
    "QuoteArmy",
    "ShowArmy",
    "ShowBattles",
    "ShowCharacter",
    "ShowClashes",
    "ShowDispute",
    "ShowFights",
    "ShowKingdom",
    "ShowKnowledge",
    "ShowKnownArmy",
    "ShowOrders",
    "ShowPools",
    "ShowReference",
    "ShowRoundOdds",
    "ShowRules",
    "ShowStandingOrders",
    "ShowTurn",
    "SimulateClashFight",
    "SimulateFight",
]
