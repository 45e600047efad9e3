"""The turn that ends by itself: whom it waits for, and what holds it up."""

from msgspec import Struct

from kronika.campaign import Campaign
from kronika.core import KronikaError, World
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders.state import orders_of
from kronika.rulesets.realm.turns.commands import EndTurn
from kronika_projections.reports.incidents import waiting_in
from kronika_web.hosting.host_file import Hosting
from kronika_web.hosting.schedule import Schedule, invited, now, present_names


class Seat(Struct, frozen=True):
    kingdom: str
    invited: bool
    sent: bool  # it has orders for this turn
    ready: bool
    awaited: bool  # the turn does not end early without it


def seats(world: World, record: Hosting) -> list[Seat]:
    """A player with no link cannot mark himself ready, so his orders count as that."""
    linked, marked, found = invited(world, record), present_names(world, record.ready), []
    for kingdom in world.every(Kingdom):
        has_link, sent = kingdom.name in linked, orders_of(world, kingdom.name).text is not None
        ready = kingdom.name in marked if has_link else sent
        plays = not kingdom.dormant and (has_link or kingdom.mode == "player")
        found.append(Seat(kingdom.name, has_link, sent, ready, plays and not ready))
    return found


def chores(world: World) -> tuple[list[str], list[str]]:
    """What the turn's end would settle unasked: kingdoms whose events wait, and open battles."""
    events = (one.kingdom for one in waiting_in(world, world.every(Kingdom)))
    battles = (army.battle for army in world.every(Army) if army.battle)
    return list(dict.fromkeys(events)), list(dict.fromkeys(battles))


def is_due(world: World, record: Hosting) -> bool:
    choices = record.choices
    if record.held or record.paused:
        return False
    if choices.ends_at_deadline and record.deadline and record.deadline <= now():
        return True
    if choices.ends_when_ready and record.ready:
        return not any(seat.awaited for seat in seats(world, record))
    return False


def end_if_due(campaign: Campaign, seen: Hosting) -> None:
    """It is decided under both files' locks, and the log alone says whether it was done."""
    if not _may_end(campaign, seen):
        return
    schedule = Schedule(campaign)
    with schedule.change() as record:
        try:
            with campaign.batch():
                schedule.follow(record)
                if _may_end(campaign, record):
                    campaign.do(EndTurn(record.turn), line=f"turn end {record.turn}")
        except KronikaError as error:
            record.problem = error.cause
        schedule.follow(record)


def _may_end(campaign: Campaign, record: Hosting) -> bool:
    world = campaign.world()
    return is_due(world, record) and not (record.choices.waits_for_chores and any(chores(world)))
