"""A small realm, and readings built by hand, so that a test does not hang on the reader."""

from kronika.rulesets.realm.orders.commands import SubmitOrders
from kronika.rulesets.realm.orders.readings import (
    Argument,
    Aside,
    Doubt,
    LineMeaning,
    OrderLine,
    ParsedOrder,
    PostReading,
    ReadLine,
)

SETUP = """
map set 0101..0606 --terrain plains
kingdom add Aldor --treasury 30 --population 10000 --income 0 --supply armour
kingdom add Brevia --treasury 30 --population 10000 --income 0
kingdom add "Ziemia i Morze" --treasury 30 --population 10000 --income 0
kingdom claim Aldor 0101..0202 --free
kingdom claim Brevia 0401..0502 --free
kingdom settle Aldor Lipnik 0101 --free
unit add Pikemen --cr 2
army add Spears --kingdom Aldor --cr 3 --soldiers 100 --hex 0101 --commander 2
army add Guard --kingdom Aldor --cr 3 --soldiers 100 --hex 0102
army override Spears --upkeep 0 --why setup
army override Guard --upkeep 0 --why setup
"""


def order(kind, *flags, **roles):
    """A role is its words, or its words and its count."""
    parts = (Argument(role, *((it,) if isinstance(it, str) else it)) for role, it in roles.items())
    return ParsedOrder(kind, (*parts, *map(Argument, flags)))


def gift(amount, *flags, to="Brevia"):
    return order("send", *flags, kingdom=to, bp=("", amount))


WAR, PEACE = order("war", kingdom="Brevią"), order("alliance", kingdom="Brevia")


def meaning(*parts):
    def of(kind):
        return tuple(part for part in parts if isinstance(part, kind))

    return LineMeaning(of(ParsedOrder), asides=of(Aside), doubts=of(Doubt))


def post(*lines, kingdom="Aldor", **options):
    """Each line is an order, or its text followed by what it holds."""
    told = [line if isinstance(line, tuple) else (line.kind, line) for line in lines]
    read = tuple(ReadLine(n, text, (meaning(*held),)) for n, (text, *held) in enumerate(told, 1))
    messages = (
        OrderLine(at.line, at.text) for at in read if Aside("message") in at.meanings[0].asides
    )
    text = "\n".join(line.text for line in read)
    return SubmitOrders(text, kingdom, reading=PostReading(read, tuple(messages)), **options)


def send(game, *lines, **options):
    return game.campaign.do(post(*lines, **options)).result


def treasury(game, kingdom="Aldor"):
    return game.run(f"kingdom show {kingdom}")["treasury"]
