"""The tables that events are drawn from, and what an event is called."""

from kronika.core import HouseRule, Origin, Refusal, Rule, World
from kronika.core.i18n import N_, _, current_language, pgettext, speaking
from kronika.core.lazy_text import lazy_text
from kronika.core.names import pick_id
from kronika.core.own_names import own_words
from kronika.core.rules import GrownTable
from kronika.rulesets.realm.incidents.rows import ROWS, IncidentRow, incident_names
from kronika.rulesets.realm.incidents.steps import DEEDS, read_step
from kronika.rulesets.realm.kingdoms.columns import Positive
from kronika.rulesets.realm.kingdoms.names import aliases, called, statistic_names, work_names
from kronika.rulesets.realm.preset import preset_switch

_BETWEEN_NAMES = " / "
LISTS = ("always", "passed", "partly", "failed", "met", "unmet")


def _check_rows(rows: dict[str, IncidentRow]) -> None:
    for id, row in rows.items():
        terms = set()
        for column in LISTS:
            for text in getattr(row, column):
                if (step := read_step(text)) is None:
                    facts = {"row": id, "column": column, "text": text}
                    raise Refusal.of("bad-event-step", **facts, deeds=", ".join(DEEDS))
                terms.add(step.turns)
        if len(terms - {None}) > 1:
            raise Refusal.of("event-terms", row=id)
        if _BETWEEN_NAMES in row.name + row.polish:
            raise Refusal.of("event-name", row=id)
        judged = row.continues in ("any-failure", "all-failed", "two-passes")
        if (row.failed or row.partly or row.threatens or judged) and not row.checks:
            raise Refusal.of("event-checks", row=id)


EVENTS: GrownTable[IncidentRow] = GrownTable(
    "realm.events", Origin.BASE_GAME, N_("kingdom event"), dict[str, IncidentRow], ROWS, _check_rows
)
FIRST_ROLL = HouseRule(
    "realm.event-roll",
    Origin.BASE_GAME,
    N_("the first roll for an event, by each result's highest face"),
    dict[Positive, str],
    {
        2: "natural-blessing",
        4: "good-weather",
        25: "beneficial-kingdom",
        50: "dangerous-kingdom",
        75: "beneficial-settlement",
        96: "dangerous-settlement",
        97: "bandit-activity",
        98: "squatters",
        99: "monster-attack",
        100: "vandals",
    },
)
DRAW_EVENTS = preset_switch("draw-events", N_("an event that is due is drawn from the tables"))
PASSING = Rule("realm.passing-event", Origin.BASE_GAME, N_("kingdom event, for a time"))
SURROUNDINGS = Rule("realm.event-place", Origin.BASE_GAME, N_("where the event strikes"))


def title_of(id: str, row: IncidentRow) -> str:
    """What is stored to name it by, so that a group's own names need no table at hand."""
    if not (row.name or row.polish):
        return id
    with speaking("en"):
        english = row.name or called(incident_names, id)
    return f"{english}{_BETWEEN_NAMES}{row.polish or english}"


def incident_name(title: str) -> str:
    english, own, polish = title.partition(_BETWEEN_NAMES)
    if not own:
        return called(incident_names, title)
    return polish if current_language() == "pl" else english


lazy_incident = lazy_text("kingdom-event")(incident_name)


def pick_incident(world: World, word: str) -> str:
    rows = world.rule(EVENTS)
    return pick_id(word, rows, aliases(incident_names) | own_words(rows), "unknown-event")


def thing_names() -> dict[str, str]:
    """What a row can count besides buildings, improvements and a settlement's modifiers."""
    return {
        "building": pgettext("counted", "a building"),
        "calm": pgettext("counted", "no Unrest and no continuing event"),
        "economy-building": pgettext("counted", "a building that adds to Economy"),
        "free-lot": pgettext("counted", "a free lot"),
        "leader": pgettext("counted", "a leader"),
        "nearby-farm": pgettext("counted", "a farm nearby"),
        "nearby-harvest": pgettext("counted", "the harvest of farms nearby"),
        "squatted-lot": pgettext("counted", "squatted lots"),
        "trade-route": pgettext("counted", "trade routes"),
    }


def place_names() -> dict[str, str]:
    return {
        "settlement": pgettext("counted", "a settlement"),
        "hex": pgettext("counted", "a hex of the kingdom"),
        "improved-hex": pgettext("counted", "a hex with an improvement"),
        "free-hex": pgettext("counted", "an unclaimed hex beside the kingdom, fit for work"),
    }


def thing_name(word: str) -> str:
    return called(lambda: work_names() | statistic_names() | thing_names() | place_names(), word)


EVENTS.wording = PASSING.wording = lambda title: incident_name(title) if title else _(EVENTS.title)
SURROUNDINGS.wording = thing_name
