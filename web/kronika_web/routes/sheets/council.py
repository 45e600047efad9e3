"""A kingdom's council: each role with its holder, or with what its vacancy costs."""

from typing import NamedTuple

from kronika.core import World
from kronika.core.i18n import _
from kronika.rulesets.characters.state import Character, Status
from kronika.rulesets.realm.council import offices
from kronika.rulesets.realm.council.rules import ROLES, RULER, Role, ability_names, role_name
from kronika.rulesets.realm.kingdoms.queries import KingdomSheet, LeaderSheet
from kronika.rulesets.realm.kingdoms.state import ATTRIBUTES, Kingdom, Leader
from kronika_projections.narration.realm.council import tell_bonus
from kronika_web.request_context import RequestContext
from kronika_web.routes.sheets.frame import draw
from kronika_web.routes.sheets.wording import tell_row

_WHILE_HELD = ("abilities", "adds", "half", "stands-in", "calms")


class Seat(NamedTuple):
    role: str
    row: Role
    leader: Leader  # with no name, if the seat is empty
    sheet: LeaderSheet | None
    reach: int  # how many attributes its holder chooses
    vacancy: str


def council(ctx: RequestContext, sheet: KingdomSheet) -> str:
    kingdom = ctx.world.get(Kingdom, sheet.name)
    living = (who.name for who in ctx.world.every(Character) if who.status is not Status.DEAD)
    return draw(
        ctx,
        "council",
        *(ability_names, tell_bonus),
        role_name=role_name,
        kingdom=sheet,
        entered=kingdom,
        attributes=ATTRIBUTES,
        seats=[one for role in ctx.world.rule(ROLES) for one in _seats(ctx.world, sheet, role)],
        people=list(dict.fromkeys((*(one.person for one in kingdom.leaders), *living))),
        may_wed=[one.role for one in sheet.leaders].count(RULER) == 1,
    )


def _seats(world: World, sheet: KingdomSheet, role: str) -> list[Seat]:
    kingdom, row = world.get(Kingdom, sheet.name), world.rule(ROLES)[role]
    reach = 0 if row.adds else offices.reach_of(world, kingdom, role)
    vacancy = tell_row(row, _WHILE_HELD) or _("costs nothing")
    empty = Seat(role, row, Leader(""), None, reach, vacancy)
    return [
        empty._replace(leader=kingdom.leader_named(one.person) or empty.leader, sheet=one)
        for one in sheet.leaders
        if one.role == role
    ] or [empty]
