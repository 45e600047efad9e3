"""`kingdom event`, `events` and `answer`: plagues, harvests and the rest."""

from typing import Literal

from kronika.core import BadInput, Command
from kronika.core.names import pick_id
from kronika.rulesets.realm.incidents import commands
from kronika_cli.handlers import Call, Reply, handler, task
from kronika_cli.parsing.declarations import argument, option, optional
from kronika_cli.parsing.log_line import line_words, spells, spells_as
from kronika_cli.parsing.options import READING

NAME = argument("The kingdom.", "KINGDOM")
EVENT = optional("Such as plague or good-weather.", "EVENT", completes="kingdom-event")
PLACE = option("Its settlement or hex.", "PLACE", flag="--in")


@handler(
    "kingdom event",
    "Aldor good-weather",
    "Aldor",
    'Aldor --accept --text "Rats leave the granaries."',
    "Aldor plague --in Highkeep --instead-of feud",
    "Aldor monster-attack --solved",
)
def event(
    name: str = NAME,
    event: str | None = EVENT,
    place: str | None = PLACE,
    text: str | None = option("Your own words, which the player will read.", "WORDS"),
    accept: bool = option("Play the event that waits."),
    dismiss: bool = option("Drop the event that waits. The player never learns of it."),
    solved: bool = option("The heroes have dealt with it, so it does nothing more."),
    instead_of: str | None = option("Drop this waiting event, and play yours.", "EVENT"),
    free: bool = option("Play it even if what it needs is lacking."),
) -> Command[None]:
    """Play an event now, draw one, or settle one that was drawn.

    With no event and no verdict, one is drawn from the tables. It waits for you, and is accepted
    at the turn's end if you leave it.
    """
    chosen: dict[Literal["accept", "dismiss", "solved"], bool]
    chosen = {"accept": accept, "dismiss": dismiss, "solved": solved}
    verdicts = [verdict for verdict in chosen if chosen[verdict]]
    if len(verdicts) + bool(instead_of or free) > 1 or (dismiss and text):
        raise BadInput.of("event-verdicts")
    if verdicts:
        return commands.SettleKingdomEvent(name, verdicts[0], event, place, text or "")
    if event:
        return commands.PlayKingdomEvent(name, event, place, text or "", instead_of, free)
    if place or text or instead_of or free:
        raise BadInput.of("event-unnamed")
    return commands.DrawKingdomEvent(name)


spells(
    commands.SettleKingdomEvent,
    lambda one: line_words(
        "kingdom event", one.kingdom, one.event, in_=one.place, text=one.text, **{one.verdict: True}
    ),
)
spells(commands.DrawKingdomEvent, lambda one: line_words("kingdom event", one.kingdom))
spells(
    commands.PlayKingdomEvent,
    lambda one: line_words(
        "kingdom event",
        one.kingdom,
        one.event,
        in_=one.place,
        text=one.text,
        instead_of=one.instead_of,
        free=one.free,
    ),
)


@handler("kingdom answer", "Aldor accept", "Aldor suppress --in Highkeep")
def answer(
    name: str = NAME,
    answer: str = argument(
        "accept an invitation, or suppress a demand.", completes=("accept", "suppress")
    ),
    event: str | None = EVENT,
    place: str | None = PLACE,
) -> commands.AnswerKingdomEvent:
    """Give a ruler's answer to an event. It takes effect at the turn's end."""
    words = {"przyjmij": "accept", "stłum": "suppress"}
    accepts = pick_id(answer, words.values(), words, "unknown-answer") == "accept"
    return commands.AnswerKingdomEvent(name, "offer" if accepts else "demand", event, place)


@task("kingdom events", "Aldor", "", takes=READING)
def events(call: Call, name: str | None = optional("By default, all.", "KINGDOM")) -> Reply:
    """List the events that wait, that go on and that have struck, with what they cost."""
    from kronika_projections.reports.incidents import kingdom_events

    return call.reply(kingdom_events(call.campaign, name, **call.view))


spells_as(
    commands.PlayKingdomEvent, "kingdom event KINGDOM EVENT --in=place --text --instead-of --free"
)
spells_as(commands.DrawKingdomEvent, "kingdom event KINGDOM")
spells(
    commands.AnswerKingdomEvent,
    lambda c: line_words(
        "kingdom answer",
        c.kingdom,
        "accept" if c.to == "offer" else "suppress",
        c.event,
        in_=c.place,
    ),
)
