"""What must hold of any campaign's present, however it was corrected."""

from kronika.core import Payment
from kronika.core.corrections import BookCorrection, KeepAsPublished
from kronika.journal.replay import END_OF_TIME
from kronika.rulesets.characters.state import Character
from kronika.rulesets.monastyr.state import Fight
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.battles.state import Battle
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.state import Hex
from kronika.rulesets.wstega.state import Clash
from kronika_projections import connect


def played_after(campaign, position=(0, 0), up_to=END_OF_TIME):
    """Every later command with its events, but for the corrections' own."""
    return [
        (one.move.position, one.move.line, one.events)
        for one in campaign.timeline().happenings(position, up_to)
        if one.move.topic not in (BookCorrection.topic, KeepAsPublished.topic)
    ]


def check_things_agree(campaign):
    """Wherever two things record the same fact."""
    world = campaign.world()
    armies = [army for army in world.every(Army) if not army.gone]
    hexes = world.every(Hex)
    kingdoms = {kingdom.name: kingdom for kingdom in world.every(Kingdom)}
    assert {army.kingdom for army in armies} | {hex.owner for hex in hexes} <= {*kingdoms, None}
    assert {army.hex for army in armies} <= {hex.name for hex in hexes} | {None}
    for name, kingdom in kingdoms.items():
        serving = sorted((a.name, a.troops.soldiers) for a in armies if a.kingdom == name)
        assert sorted((one.army, one.soldiers) for one in kingdom.armies) == serving
        held = [hex for hex in hexes if hex.owner == name]
        assert set(kingdom.hexes) == {hex.name for hex in held}
        towns = {(town.hex, town.name) for town in kingdom.settlements}
        assert towns == {(hex.name, hex.settlement) for hex in held if hex.settlement}
    for kind, fighters, field in (
        (Battle, armies, "battle"),
        (Fight, world.every(Character), "fight"),
        (Clash, world.every(Character), "clash"),
    ):
        under_way = {bout.name for bout in world.every(kind) if not bout.is_empty()}
        assert {bout.name for bout in world.under_way(kind)} == under_way
        assert {getattr(one, field) for one in fighters} <= under_way | {"", None}
    for fight in world.under_way(Fight):
        for name in (name for one in fight.engagements for name in one.fighters):
            assert world.get(Character, name).fight == fight.name


def check_ledgers(campaign):
    """Every entry's balance follows from those before it, and the last is the treasury."""
    balances = {}
    for happening in campaign.timeline().happenings():
        for entry in (event for event in happening.events if isinstance(event, Payment)):
            name = campaign.world().present_name(Kingdom, entry.kingdom)
            balances[name] = balances.get(name, 0) + entry.amount
            assert entry.balance == balances[name], entry
    treasuries = {kingdom.name: kingdom.treasury for kingdom in campaign.world().every(Kingdom)}
    assert dict.fromkeys(balances, 0) | treasuries == dict.fromkeys(treasuries, 0) | balances


def check_sql_agrees(campaign):
    world = campaign.world()
    with connect(campaign) as database:

        def rows(query):
            return set(database.execute(query).fetchall())

        kingdoms = world.every(Kingdom)
        latest = "FROM kingdom_turns WHERE turn = (SELECT max(turn) FROM turns)"
        assert rows(f"SELECT kingdom, treasury, unrest, hexes {latest}") >= {
            (one.name, one.treasury, one.unrest, len(one.hexes)) for one in kingdoms
        }
        assert rows("SELECT army, kingdom, soldiers, hp, morale, hex FROM armies") == {
            (one.name, one.kingdom, one.troops.soldiers, one.hp, one.morale, one.hex)
            for one in world.every(Army)
        }
        assert rows("SELECT character, status FROM characters") == {
            (one.name, one.status) for one in world.every(Character)
        }
