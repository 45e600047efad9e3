"""Why words of a post are not carried out. The keys are stored, and so are permanent."""

from kronika.core.i18n import N_, _

MESSAGE = "message"

ASIDES = {
    MESSAGE: N_("passed on to the game master"),
    "quote": N_("quoted text"),
    "struck": N_("struck out"),
    "comment": N_("a comment"),
    "report": N_("a part of a report"),
    "condition": N_("it depends on what others do"),
    "plan": N_("a plan for later"),
    "past": N_("it tells of the past"),
    "question": N_("a question"),
    "negation": N_("it says what is not to be done"),
    "retracted": N_("a later line takes it back"),
    "speech": N_("somebody's words in a story"),
    "story": N_("it holds no order"),
    "heading": N_("a heading"),
    "sum": N_("a sum of costs"),
    "unchanged": N_("it changes nothing"),
}
DOUBTS = {
    "maybe": N_("It may be an order, or only talk of one."),
    "tense": N_("It may be an order, or tell of what has happened."),
    "choice": N_("It leaves a choice open."),
    "retracted": N_("A later line may take it back."),
    "which": N_("It can be read in more than one way."),
    "part": N_("A part of the order is missing."),
    "unit": N_("It names no unit type that the kingdom can recruit."),
    "away": N_("The army is not in that place."),
    "words": N_("Some of its words were not understood."),
    "condition": N_("Its condition is not one that Kronika can check."),
}


def tell_aside(why: str) -> str:
    return _(ASIDES.get(why, ASIDES["story"]))


def tell_doubt(why: str) -> str:
    return _(DOUBTS.get(why, DOUBTS["maybe"]))
