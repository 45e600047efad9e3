"""The page itself, and the offline file that holds it with some of its parts."""

import base64
import gzip
from collections.abc import Iterator, Mapping, Sequence

import msgspec
from markupsafe import Markup

from kronika.core.i18n import _
from kronika.core.names import MAX_NAME_LENGTH, WORDS_OF_THE_LANGUAGE
from kronika.rulesets.realm.armies.queries import ListArmies, ListUnitTypes
from kronika.rulesets.realm.edicts.queries import ShowDealings
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.kingdoms.names import edict_names
from kronika.rulesets.realm.kingdoms.queries import ListKingdoms, ShowKingdom
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders.plans import Contested, OrdersPlan
from kronika.rulesets.realm.orders.readings import Argument
from kronika.rulesets.realm.orders.state import orders_of, repeats_of
from kronika.rulesets.realm.orders.template import orders_template
from kronika.rulesets.realm.orders.wording import tell_order
from kronika.rulesets.realm.pacts.queries import ListPacts
from kronika.rulesets.realm.spies.queries import ListSpyReports
from kronika_projections.explanations.realm import explain_upkeep
from kronika_projections.rendering.html import policy_hash
from kronika_projections.reports.holdings import kingdom_lines
from kronika_projections.views.presenters import present
from kronika_projections.views.realm.fog import sighting_table
from kronika_projections.views.realm.kingdoms import diplomacy_table, kingdom_facts
from kronika_web.markup import asset, document_html, render, sheet_html
from kronika_web.player import parts
from kronika_web.player.catalogue import catalogue_after
from kronika_web.player.lines import TEXT, line_of, message_line
from kronika_web.player.marches import roads_of
from kronika_web.player.parts import PARTS, Fold
from kronika_web.player.view import PlayerView
from kronika_web.player.words import script_words

STYLES = ("table.css", "player.css")
SCRIPTS = ("map.js", "player.js", "player_reckoning.js", "player_orders.js", "player_map.js")
_RECENT = 5  # turns whose reports, maps and ledgers a file holds
_EARLIER_MAPS = 3
_ROOM_FOR_MAPS = 200_000  # packed


def page_values(view: PlayerView, *, offline: bool) -> dict[str, object]:
    """All of the page that follows from the kingdom's knowledge alone."""
    world, name, ended = view.world, view.kingdom, view.ended_turns
    others = [other for other in kingdom_names(world) if other != name]
    header = [_("Kingdom: {name}", name=name), _("Turn: {turn}", turn=world.turn)]
    plan, sent = OrdersPlan(world, name, Contested()), orders_of(world, name).text or ""
    data = {
        "kingdom": name,
        "turn": world.turn,
        "header": header * offline,
        "sent": sent,
        "home": plan.names.home,
        "edicts": edict_names(),
        "longestName": MAX_NAME_LENGTH,
        "catalogue": catalogue_after(plan),
        "roads": roads_of(world, name),
        "letters": [
            message_line(),
            *(line_of("letter", Argument("kingdom", other), TEXT) for other in others),
        ],
        "reserved": sorted(WORDS_OF_THE_LANGUAGE),
        "words": script_words(),
    }
    return {
        "name": name,
        "turn": world.turn,
        "data": _embedded(data),
        "news": parts.report_folds(view, ended[-1], offers=offline) if ended else [],
        "atlas": parts.map_of(world),
        "sheets": list(_sheets(view)),
        "towns": world.get(Kingdom, name).settlements,
        "others": others,
        "sent": sent,
        "repeats": [tell_order(repeat.order) for repeat in repeats_of(world, name)],
        "blank": orders_template(world, name).rstrip(),
    }


def _sheets(view: PlayerView) -> Iterator[Fold]:
    world, name = view.world, view.kingdom
    sheet = ShowKingdom(name).answer(world)
    yield Fold(name, document_html(kingdom_lines(sheet, details=False)), open=True)
    yield Fold(_("Where each figure comes from"), document_html([kingdom_facts(sheet)]), False)
    yield Fold(
        _("What is due this turn"), parts.explained(explain_upkeep(view.explainer(), name)), False
    )
    armies, foreign = ListArmies().answer(world), ListKingdoms().answer(world).foreign
    yield from (Fold(army.name, sheet_html(army), open=False) for army in armies.armies)
    if armies.sightings:
        yield Fold(_("Foreign armies"), document_html([sighting_table(armies.sightings)]), False)
    if foreign:
        yield Fold(_("Other kingdoms"), document_html([diplomacy_table(foreign)]), False)
    pacts, spied = ListPacts(name).answer(world), ListSpyReports(name).answer(world)
    dealings, units = ShowDealings(name).answer(world), ListUnitTypes().answer(world)
    more: list[tuple[str, object, object]] = [
        (_("Pacts"), pacts, pacts.pacts),
        (_("Ties and trade"), dealings, dealings.ties + dealings.offers + dealings.routes),
        (_("Spies"), spied, spied.reports or spied.missions),
        (_("Unit types"), units, units.units),
    ]
    yield from (Fold(title, document_html(present(it)), False) for title, it, rows in more if rows)


def _chapters(view: PlayerView) -> list[range]:
    """The latest first."""
    return [parts.chapter_turns(view, last) for last in view.ended_turns[:: -parts.CHAPTER]]


def online_turns(view: PlayerView) -> dict[str, object]:
    """The turns for which each part can be asked."""
    ended = view.ended_turns
    return {"turns": ended[::-1], "maps": list(ended[:-1]), "chapters": _chapters(view)}


def offline_page(view: PlayerView) -> str:
    """It holds no clock time and no operation's number, and its size does not grow with age."""
    ended = view.ended_turns
    recent = ended[-_RECENT:]
    counting = {turn: parts.begin_statistics(view, turn) for turn in ended[-1:]}
    wanted = [(part, turn) for part in ("report", "ledger") for turn in recent]
    wanted += [(part, turn) for part in ("dice", "chronicle") for turn in ended[-1:]]
    packed = {f"{part}?turn={turn}": _packed(PARTS[part](view, turn)) for part, turn in wanted}
    packed |= {f"statistics?turn={turn}": _packed(wait()) for turn, wait in counting.items()}
    maps = dict(_maps(view, recent))
    packed |= {f"map?turn={turn}": markup for turn, markup in maps.items()}
    style, script = ("\n".join(map(asset, names)) for names in (STYLES, SCRIPTS))
    return render(
        "player/page",
        **page_values(view, offline=True),
        turns=recent[::-1],
        maps=sorted(maps),
        chapters=_chapters(view)[:1],
        desk=None,
        theme="",
        packed=_embedded(packed),
        style=Markup(style),
        script=Markup(script),
        policy=f"default-src 'none'; img-src data:; style-src {policy_hash(style)}; "
        f"script-src {policy_hash(script)}",
    )


def _maps(view: PlayerView, recent: Sequence[int]) -> Iterator[tuple[int, str]]:
    """The latest, then some from all the campaign, while there is room."""
    earlier, room = view.ended_turns[:-_RECENT], _ROOM_FOR_MAPS
    for turn in (*recent[-2::-1], *earlier[:: -(-len(earlier) // _EARLIER_MAPS) or 1]):
        markup = _packed(parts.past_map(view, turn))
        if (room := room - len(markup)) < 0:
            return
        yield turn, markup


def _packed(markup: str) -> str:
    return base64.b64encode(gzip.compress(markup.encode(), mtime=0)).decode()


def _embedded(value: Mapping[str, object]) -> Markup:
    """JSON in which no name can close the element that holds it."""
    return Markup(msgspec.json.encode(value).decode().replace("<", "\\u003c"))
