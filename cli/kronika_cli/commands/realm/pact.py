"""`pact`: what kingdoms have agreed on, and who kept his word."""

from collections.abc import Iterable

from kronika.core import BadInput
from kronika.core.notation import number
from kronika.rulesets.realm.pacts.commands import AddPact, BreakPact, EndPact
from kronika.rulesets.realm.pacts.queries import ListPacts, ShowPact
from kronika.rulesets.realm.pacts.state import PactTerms, Tribute
from kronika_cli.handlers import REALM, first_word, handler
from kronika_cli.parsing.declarations import Words, argument, option, optional
from kronika_cli.parsing.log_line import line_words, spells, spells_as

first_word("pact", REALM, "Pacts between kingdoms: their words, tribute, and who broke them.")

PACT = argument("The pact.", "PACT")


def _tribute(word: str) -> Tribute:
    names, equals, amount = word.rpartition("=")
    if not equals:
        raise BadInput.of("needs-number", text=word, usage=f"{word}=N")
    payer, _colon, payee = names.partition(":")
    return Tribute(payer, number(amount), payee)


@handler(
    "pact add",
    "Aldor Brevia --non-aggression --until 12 --tribute Brevia=5",
    'Aldor Brevia Cairn --secret --name "The Three Crowns" --words "The north is split in three."',
)
def add(
    parties: Words = argument("Two or more.", "KINGDOM..."),
    words: str = option("What it says.", "TEXT"),
    secret: bool = option("Only its parties know of it."),
    non_aggression: bool = option("War between its parties breaks it."),
    until: int | None = option("Its last turn.", "TURN"),
    tribute: Words = option(
        "BP paid every turn, by default to each other party. Can be repeated.", "PAYER[:PAYEE]=N"
    ),
    name: str | None = option("By default, its parties and the turn.", "TEXT"),
) -> AddPact:
    """Record a pact that kingdoms have agreed on. It holds at once."""
    tributes = tuple(map(_tribute, tribute))
    return AddPact(parties, PactTerms(words, secret, non_aggression, until, tributes), name)


@handler("pact break", "Aldor-Brevia-3 Brevia")
def break_(name: str = PACT, kingdom: str = argument("Who broke it.", "KINGDOM")) -> BreakPact:
    """Record that a kingdom has broken a pact, which ends it."""
    return BreakPact(name, kingdom)


@handler("pact end", "Aldor-Brevia-3")
def end(name: str = PACT) -> EndPact:
    """End a pact with no blame, or strike out an offer."""
    return EndPact(name)


@handler("pact list", "", "Aldor", "--broken")
def list_(
    kingdom: str | None = optional("Only this kingdom's.", "KINGDOM"),
    broken: bool = option("Only those that were broken."),
) -> ListPacts:
    """List the pacts, past and present, with who broke them."""
    return ListPacts(kingdom, broken)


@handler("pact show", "Aldor-Brevia-3")
def show(name: str = PACT) -> ShowPact:
    """Show a pact."""
    return ShowPact(name)


def _spelt_pact(c: AddPact) -> Iterable[str]:
    terms = c.terms
    tributes = tuple(f"{t.payer}:{t.payee}".rstrip(":") + f"={t.amount}" for t in terms.tributes)
    return line_words(
        "pact add",
        *c.parties,
        words=terms.words,
        secret=terms.secret,
        non_aggression=terms.non_aggression,
        until=terms.last_turn,
        tribute=tributes,
        name=c.name,
    )


spells(AddPact, _spelt_pact)
spells_as(BreakPact, "pact break NAME KINGDOM")
spells_as(EndPact, "pact end NAME")
