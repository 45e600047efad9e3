"""The characters, and each one's sheet."""

from kronika.core import World
from kronika.core.i18n import _
from kronika.rulesets.characters import terms
from kronika.rulesets.characters.commands.statistics import CharacterStatistics, statistics_from
from kronika.rulesets.characters.queries import ListCharacters, ShowCharacter
from kronika.rulesets.characters.ranges import in_brief, mobs_among
from kronika.rulesets.characters.state import Blade, Character, Severity, Status, Weapon
from kronika.rulesets.monastyr.traits import lookup
from kronika.rulesets.monastyr.traits.records import Trait
from kronika_web.request_context import RequestContext
from kronika_web.routes.sheets.choices import Choice, in_order
from kronika_web.routes.sheets.frame import draw
from kronika_web.routes.sheets.wording import capital

_ON_A_PAGE = 200


def characters(ctx: RequestContext) -> str:
    cast, start = ctx.ask(ListCharacters()).characters, max(0, ctx.number("from") or 0)
    shown = cast[start : start + _ON_A_PAGE]
    return draw(
        ctx,
        "characters",
        *(terms.tell_severity, terms.tell_statistic, terms.tell_status),
        cast=shown,
        mobs={in_brief(mob): mob for mob in mobs_among(who.name for who in shown) if len(mob) > 2},
        pages=range(0, len(cast), _ON_A_PAGE),
        # Of twenty numbered copies, one is template enough.
        templates=list(
            {
                who.name.rstrip("0123456789"): who.name
                for who in reversed(cast)
                if who.monastyr or who.wstega
            }.values()
        )[::-1],
        blank=CharacterStatistics(),
        lists=_lists(ctx.world, ""),
    )


def character(ctx: RequestContext) -> str:
    who = ctx.ask(ShowCharacter(ctx.text("name")))
    return draw(
        ctx,
        "character",
        *(terms.tell_severity, terms.tell_statistic),
        who=who,
        entered=statistics_from(ctx.world.get(Character, who.name)),
        others=[one.name for one in ctx.world.every(Character) if one.name != who.name],
        lists=_lists(ctx.world, who.name),
    )


def _lists(world: World, name: str) -> dict[str, object]:
    bosses = (who for who in world.every(Character) if who.wstega and not who.wstega.minion_of)
    return {
        "weapon": [(one.value, capital(terms.tell_weapon(one))) for one in Weapon],
        "status": [(one.value, capital(terms.tell_status(one))) for one in Status],
        "blade": [(one.value, capital(terms.tell_blade(one))) for one in Blade],
        "severity": [(one.value, capital(terms.tell_severity(one))) for one in Severity],
        "school": [
            Choice("none", _("No school")),
            *in_order(_trait(world, one) for one in lookup.SCHOOLS.values()),
        ],
        "has": in_order(_trait(world, one) for one in lookup.PROFICIENCIES.values()),
        "boss": [who.name for who in bosses if who.name != name],
    }


def _trait(world: World, trait: Trait) -> Choice:
    barred = trait.switch is not None and not world.rule(trait.switch)
    missing = _("A house rule has turned it off.") if barred else ""
    return Choice(trait.id, trait.name, "", lookup.tell_effect(trait), missing)
