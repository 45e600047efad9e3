"""How the game master's own readings of lines lie on a post."""

from collections import Counter

from msgspec.structs import replace

from kronika.rulesets.realm.orders.readings import (
    Aside,
    LineMeaning,
    OrderLine,
    PostReading,
    ReadLine,
)
from kronika.rulesets.realm.orders.reasons import MESSAGE

PASSED_ON = LineMeaning(asides=(Aside(MESSAGE),))
IGNORED = LineMeaning()

Address = tuple[int, int]  # a line's number, and which of the list's items that share it, from 1


def every_line(post: PostReading) -> dict[Address, ReadLine]:
    """From the top, with a line for each message that is no part of one."""
    apart = (
        ReadLine(message.line, message.text, (PASSED_ON,))
        for message in post.messages
        if not any(holds(line, message) for line in post.lines)
    )
    seen, found = Counter[int](), {}
    # Ordered so that ruling on a message, which makes a line of it, moves no address.
    for line in sorted((*post.lines, *apart), key=lambda one: (one.line, _is_message(one))):
        seen[line.line] += 1
        found[line.line, seen[line.line]] = line
    return found


def holds(line: ReadLine, message: OrderLine) -> bool:
    return line.line == message.line and any(map(passes_on, line.meanings))


def passes_on(meaning: LineMeaning) -> bool:
    return any(aside.why == MESSAGE for aside in meaning.asides)


def messages_of(post: PostReading) -> tuple[OrderLine, ...]:
    """What reaches the game master, once his own readings are counted."""
    messages = list(post.messages)
    for line in post.lines:
        if line.ruled is None:
            continue
        held = [message for message in messages if holds(line, message)]
        if not passes_on(line.ruled):
            messages = [message for message in messages if message not in held]
        elif not held:
            messages.append(OrderLine(line.line, line.text))
    return tuple(sorted(messages, key=lambda message: message.line))


def with_ruling(post: PostReading, address: Address, meaning: LineMeaning | None) -> PostReading:
    """None gives the line back to the reader."""
    if (old := every_line(post).get(address)) is None:
        return post
    new = replace(old, ruled=meaning)
    lines = [new if line is old else line for line in post.lines]
    if not any(line is new for line in lines):
        lines = sorted([*lines, new], key=lambda line: line.line)
    if post.unread:  # its reader would take a message that was left among the lines for an order
        lines = [line for line in lines if line.ruled or not line.meanings]
    return replace(post, lines=tuple(lines))


def carried_over(old: PostReading, new: PostReading) -> tuple[PostReading, list[ReadLine]]:
    """The new version with the rulings on its unchanged lines, and the lines that lost theirs.

    The same words are not the same line once they are read otherwise, as inside a quotation.
    """
    if not any(line.ruled for line in old.lines):
        return new, []
    free, lost = every_line(new), []
    for line in every_line(old).values():
        same = next((at for at, other in free.items() if _alike(line, other)), None)
        if same:
            del free[same]
            new = with_ruling(new, same, line.ruled) if line.ruled else new
        elif line.ruled:
            lost.append(line)
    return new, lost


def _is_message(line: ReadLine) -> bool:
    return line.meanings == (PASSED_ON,)


def _alike(one: ReadLine, other: ReadLine) -> bool:
    def gist(line: ReadLine) -> object:
        meaning = line.meanings[-1] if line.meanings else LineMeaning()
        return replace(meaning, mistake=None), meaning.mistake and meaning.mistake.code

    return one.text == other.text and gist(one) == gist(other)
