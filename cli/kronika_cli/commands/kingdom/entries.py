"""What the game master enters."""

from collections.abc import Iterator
from typing import Annotated

from typer import Argument, Context, Option

from kronika.core.errors import BadInput
from kronika.core.text import N_, _
from kronika.realm.statecraft.founding import AddKingdom, OverrideKingdom, SetKingdom
from kronika.realm.statecraft.notes import ListNotes, NoteList, WriteNote
from kronika.realm.statecraft.trade import EnterBP
from kronika_cli.commands.kingdom import Name, app
from kronika_cli.handlers import Call, shows
from kronika_projections.document import Block, Line
from kronika_projections.sentences.kingdom.affairs import tell_note

Population = Annotated[
    int | None, Option(metavar="N", help=N_("Its people, without those on built lots."))
]
Income = Annotated[
    int | None,
    Option(metavar="BP", help=N_("A fixed income a turn. The kingdom then makes no checks.")),
]
Start = Annotated[
    int | None, Option(metavar="N", help=N_("What leaders and alignment give to this attribute."))
]
Unrest = Annotated[int | None, Option(metavar="N", help=N_("Its Unrest."))]


@app.command(
    "add",
    help=N_("Enter a kingdom, new or under way."),
    epilog="kingdom add Aldor --treasury 100 --population 10000 --income 10 --supply armour\n"
    "kingdom add Brevia --treasury 50 --economy 12 --loyalty 10 --stability 11",
)
def add(
    name: Name,
    treasury: Annotated[int, Option(metavar="BP", help=N_("The opening balance."))] = 0,
    population: Population = None,
    militarism: Annotated[
        str, Option(metavar="ID", help=N_("pacifist, peaceful, normal, aggressive or warlike."))
    ] = "normal",
    income: Income = None,
    supply: Annotated[
        list[str] | None, Option(metavar="RESOURCE", help=N_("A resource that it gets by trade."))
    ] = None,
    economy: Start = None,
    loyalty: Start = None,
    stability: Start = None,
    unrest: Unrest = None,
) -> AddKingdom:
    start = (economy or 0, loyalty or 0, stability or 0, unrest or 0)
    return AddKingdom(
        name, treasury, population or 0, militarism, income, tuple(supply or ()), *start
    )


@app.command(
    "set",
    help=N_("Change what was entered for a kingdom."),
    epilog="kingdom set Aldor --unrest 3 --population 12000\nkingdom set Aldor --full --economy 14",
)
def set_(
    name: Name,
    population: Population = None,
    income: Income = None,
    economy: Start = None,
    loyalty: Start = None,
    stability: Start = None,
    unrest: Unrest = None,
    full: Annotated[
        bool, Option("--full", help=N_("Drop the fixed income, and play by the full rules."))
    ] = False,
) -> SetKingdom:
    return SetKingdom(name, population, income, economy, loyalty, stability, unrest, full)


@app.command(
    "override",
    help=N_("Fix a kingdom's derived statistic, whatever the rules give."),
    epilog='kingdom override Aldor loyalty 12 --why "the regency"\n'
    "kingdom override Aldor loyalty --clear",
)
def override(
    ctx: Context,
    name: Name,
    statistic: Annotated[
        str,
        Argument(
            help=N_(
                "economy, loyalty, stability, control-dc, upkeep, population, lore, "
                "soldier-limit or elite-limit."
            )
        ),
    ],
    value: Annotated[int | None, Argument(help=N_("Its value from now on."))] = None,
    clear: Annotated[bool, Option("--clear", help=N_("Let the rules give it again."))] = False,
) -> OverrideKingdom:
    if clear == (value is not None):
        raise BadInput(_("Give either a value or --clear."))
    return OverrideKingdom(name, statistic, value, Call.of(ctx).options.why or "")


@app.command(
    "bp",
    help=N_("Add BP to a treasury, or take them, with a reason."),
    epilog='kingdom bp Aldor 12 "the dragon\'s hoard"\nkingdom bp Aldor -5 --why flood',
)
def bp(
    ctx: Context,
    name: Name,
    amount: Annotated[int, Argument(help=N_("BP; negative to take them."))],
    reason: Annotated[list[str] | None, Argument(help=N_("What it is for."))] = None,
) -> EnterBP:
    return EnterBP(name, amount, " ".join(reason or ()) or Call.of(ctx).options.why or "")


@app.command(
    "note",
    help=N_("Write a note for this turn. Unless addressed, it is yours alone."),
    epilog='kingdom note "A comet hangs over the north." --public\n'
    'kingdom note "Your spy is back." --to Aldor',
)
def note(
    text: Annotated[list[str], Argument(help=N_("The note's words."))],
    to: Annotated[
        str | None, Option(metavar="KINGDOM", help=N_("For this kingdom's eyes only."))
    ] = None,
    public: Annotated[bool, Option("--public", help=N_("For all the players."))] = False,
    turn: Annotated[
        int | None, Option(metavar="N", help=N_("Add it to the report of a turn that has ended."))
    ] = None,
) -> WriteNote:
    return WriteNote(" ".join(text), to, public, turn)


@app.command("notes", help=N_("Read the notes."), epilog="kingdom notes\nkingdom notes --turn 3")
def notes(
    turn: Annotated[int | None, Option(metavar="N", help=N_("Only this turn's."))] = None,
) -> ListNotes:
    return ListNotes(turn)


@shows(NoteList)
def _notes(found: NoteList) -> Iterator[Block]:
    if not found.notes:
        yield Line(_("There are no notes."))
    for entry in found.notes:
        told = tell_note(entry.audience, entry.kingdom, entry.text)
        yield Line(_("Turn {turn}. {note}", turn=entry.turn, note=told))
