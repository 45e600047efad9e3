"""The commands that the sheets of the page give, with values for their fields."""

from hypothesis import strategies as st
from msgspec.structs import fields

from kronika import commands as c
from kronika.rulesets.characters.commands.statistics import CharacterStatistics
from kronika.rulesets.realm.pacts.state import PactTerms, Tribute

names = st.sampled_from(["Ann", "King's Landing", 'The "Bold"', "„Żuk”", "7"])
numbers, switch = st.integers(-3, 30), st.booleans()


def some(one, least=0):
    return st.lists(one, min_size=least, max_size=2).map(tuple)


pairs = st.tuples(st.just("armour"), numbers)
BY_TYPE = {
    str: names,
    int: numbers,
    bool: switch,
    str | None: st.none() | names,
    int | None: st.none() | numbers,
    bool | None: st.none() | switch,
    tuple[str, ...]: some(names, 1),
    tuple[tuple[str, int], ...]: some(pairs, 1),
    tuple[tuple[str, str], ...]: some(st.just(("forest", "1/2"))),
}


def values(kind, **own):
    """A strategy for each field, by its type unless it is given one."""
    return {
        one.name: own[one.name] if one.name in own else BY_TYPE[one.type] for one in fields(kind)
    }


def sheet(**own):
    return st.builds(CharacterStatistics, **values(CharacterStatistics, **own))


tributes = some(st.builds(Tribute, names, numbers, st.just("") | names))
one_name, nothing = st.tuples(names), st.none()
PARTICULAR = {
    c.WriteNote: {"kingdom": names},
    c.SetStance: {"stance": st.sampled_from(["war", "peace", "alliance"])},
    c.NameLeader: {"as_character": st.just(True)},
    c.AnswerKingdomEvent: {"to": st.sampled_from(["offer", "demand"])},
    c.OrderPatrol: {"by_charts": st.just(False)},
    c.OrderGuard: {"by_charts": st.just(False)},
    c.OrderFollow: {"by_charts": st.just(False)},
    c.AddPact: {"terms": st.builds(PactTerms, **values(PactTerms, tributes=tributes))},
    c.AddCharacter: {"statistics": sheet(lacks=st.just(()))},
    c.SetCharacter: {"statistics": sheet()},
    c.WoundCharacter: {"names": one_name, "endured": nothing, "faces": some(numbers)},
    c.ScarCharacter: {"names": one_name},
    c.SetRules: {
        "changes": st.sampled_from(
            [
                {"realm.sieges": True},
                {"realm.discounts": "each"},
                {"realm.buildings.inn": {"cost": 3, "needs": ["mill"]}},
                c.SetRules.of_preset("ultimate-campaign").changes,
            ]
        )
    },
}
PLAIN = """
    AddKingdom SetKingdom OverrideKingdom EnterBP ConquerHex AnnexKingdom RenameKingdom
    RenameSettlement FoundSettlement BuildWorks DemolishWorks IssueEdict MakeKingdomCheck SendBP
    SetSupply SetKingdomMode DismissLeader SetPolicy SetTie BuildEmbassy OpenTradeRoute
    PlayKingdomEvent DrawKingdomEvent UpgradeWorks DamageWorks RepairWorks DescribeSettlement
    MoveCapital DisbandArmy EquipArmy HandOverResources DiscardResources SellOffArmy RenameArmy
    GrantTactic ForgetTactic SetSpecialRules PayArrears CapRecovery OverrideArmy DescribeCommander
    RemoveCommander TransferCommander GrantBoon RemoveBoon SeekBoon RansomCommander ReserveArmy
    Forage CureArmy MergeArmies SplitArmy ReformArmy SetKingdomEffect SetArmyEffect BreakPact
    EndPact MakeSecretCheck ShowToSpies AddUnitType GiveDesign DeclineDesign RemoveUnitType
    HealCharacter SetCharacterStatus SetBlade ReloadGuns RenameCharacter ResetRules
    CedeHex SetHexes PaintHexes NamePlace SetFeature LinkHexes UnlinkHexes SetLayer
    RevealToKingdoms SetTurn GiveNonce WithdrawOrders ClaimHexes ReleaseHexes
"""


def sheet_commands(designs):
    own = {getattr(c, name): {} for name in PLAIN.split()} | PARTICULAR
    own[c.AddArmy] = {"design": designs, "status": st.just("ready")}
    return {kind: tuple(values(kind, **given).values()) for kind, given in own.items()}
