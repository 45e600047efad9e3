"""Entries and commands to bytes and back, through the registry of topics."""

from collections import ChainMap
from collections.abc import Callable
from functools import cache, lru_cache
from sys import intern
from typing import Any
from zlib import crc32

import msgspec
from msgspec.structs import replace

from kronika.core import (
    AGGREGATES,
    TOPICS,
    Aggregate,
    AnyEvent,
    BadInput,
    Command,
    Event,
    FileProblem,
    Stored,
    Value,
)
from kronika.core.model import UPCASTERS
from kronika.core.reasons import shape_reason
from kronika.core.ruleset import import_all, load_definitions, owner_of_topic
from kronika.journal.records import Entry, Move, MoveId, Operation, Position, Seal

# (stream, version, topic, bytes), exactly as SQLite holds it.
Row = tuple[str, int, str, bytes]
_Envelope = tuple[int, Position, int, str, Any]

encode = msgspec.json.Encoder(order="deterministic").encode
_LARGE_OPERATION = 500_000  # bytes
_decode_operation = msgspec.json.Decoder(Operation).decode


class DamagedLog(FileProblem):
    """Found in passing. `verify` can tell where the damage starts."""


class Unreadable(FileProblem):
    """The log is sound, but was written by code that is not installed here."""


def to_row(entry: Entry) -> Row:
    head = b"%b,%d," % (head_of(entry.move), entry.step)
    return entry.stream, entry.version, entry.body.topic, _state(head, encode(entry.body) + b"]")


def head_of(move: MoveId) -> bytes:
    """How each of its rows begins."""
    return b"[%d,[%d,%d]" % (move[0], *move[1])


def moved(row: Row, operation: int) -> Row:
    """The same row, as another operation would have written it."""
    stream, version, topic, state = row
    _check_row(stream, version, state)
    body = state.find(b"{")
    head = b"[%d%b" % (operation, state[state.find(b",") : body - 11])
    return stream, version, topic, _state(head, state[body:])


def _state(head: bytes, body: bytes) -> bytes:
    return b'%b"%08x",%b' % (head, crc32(body, crc32(head)), body)


def _check_row(stream: str, version: int, state: bytes) -> None:
    """A command reads only a few streams, so each row must vouch for itself."""
    if isinstance(state, bytes) and (body := state.find(b"{")) > 0:
        checksum = crc32(state[body:], crc32(state[: body - 11]))
        if state[body - 10 : body - 2] == b"%08x" % checksum:
            return
    raise damaged(f"{stream} {version}")


def to_entry(stream: str, version: int, topic: str, state: bytes) -> Entry:
    _check_row(stream, version, state)
    try:
        operation, position, step, _checksum, body = reader(topic)(state)
    except (msgspec.MsgspecError, ValueError, TypeError, RecursionError) as error:
        raise damaged(f"{stream} {version}: {error}") from error
    return Entry(stream, version, operation, position, step, body)


def to_event(row: Row) -> Entry:
    entry = to_entry(*row)
    if not isinstance(entry.body, Event):
        raise damaged(row[2])
    return entry


def operation_in(seal: Stored) -> Operation:
    if not isinstance(seal, Seal):
        raise damaged(seal.topic)
    try:
        if len(seal.operation) > _LARGE_OPERATION:
            return _large_operation(bytes(seal.operation))
        return _decode_operation(seal.operation)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise damaged(str(error)) from error


@lru_cache(maxsize=4)
def _large_operation(record: bytes) -> Operation:
    """An amendment of a long campaign is asked for often, and its moves name the same streams."""
    operation = _decode_operation(record)
    moves = (
        replace(move, reads=tuple(map(intern, move.reads)), writes=tuple(map(intern, move.writes)))
        for move in operation.moves
    )
    return replace(operation, moves=tuple(moves))


def command_in(move: Move) -> Command[Any]:
    try:
        command = _upcast(move.topic, msgspec.json.decode(move.command))
    except (msgspec.MsgspecError, RecursionError) as error:
        raise damaged(f"{move.topic}: {error}") from error
    if not isinstance(command, Command):
        raise damaged(move.topic)
    return command


def command_of(topic: str, fields: Any) -> Command[Any]:
    """One that is stored inside another."""
    move = Move(0, (0, 0), "", topic, msgspec.Raw(encode(fields)), (), (), (), 0)
    return command_in(move)


def event_of(topic: str, fields: Any) -> AnyEvent:
    """One that is stored inside a command."""
    try:
        event = _upcast(topic, fields)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise damaged(f"{topic}: {error}") from error
    if not isinstance(event, Event):
        raise damaged(topic)
    return event


def validated(request: Value) -> Any:
    """A copy that is known to fit its declared types, which constructors do not check."""
    try:
        return msgspec.json.decode(encode(request), type=type(request))
    except (msgspec.MsgspecError, TypeError, ValueError, OverflowError, RecursionError) as error:
        raise BadInput.of("bad-value", problem=shape_reason(error)) from error


def aggregate_of(stream: str) -> type[Aggregate] | None:
    """None for the journal's own streams."""
    kind = stream.partition("/")[0]
    if kind not in AGGREGATES and kind not in ("journal", "label"):
        load_definitions()
    return AGGREGATES.get(kind)


def damaged(detail: str) -> DamagedLog:
    return DamagedLog.of("damaged-log", detail=detail)


def is_retired(topic: str) -> bool:
    """Imports whatever defines the topic or its upcaster, and refuses one that nothing does."""
    known = ChainMap[str, Any](TOPICS, UPCASTERS)
    if topic not in known:
        if (owner := owner_of_topic(topic)) is None and not topic.startswith("journal."):
            raise Unreadable.of("rule-set-missing", name=topic.partition(".")[0], topic=topic)
        if owner:
            import_all(owner.topics[topic.partition(".")[0]])
    if topic not in known:
        load_definitions()
    if topic not in known:
        raise Unreadable.of("unknown-topic", topic=topic)
    return topic in UPCASTERS


def _upcast(topic: str, fields: Any) -> Stored:
    while is_retired(topic):
        topic, reshape = UPCASTERS[topic]
        fields = reshape(fields)
    return msgspec.convert(fields, TOPICS[topic], str_keys=True)


@cache
def reader(topic: str) -> Callable[[bytes], _Envelope]:
    if not is_retired(topic):
        shape: Any = tuple.__class_getitem__((int, Position, int, str, TOPICS[topic]))
        return msgspec.json.Decoder(shape).decode

    def read_retired(state: bytes) -> _Envelope:
        operation, position, step, checksum, fields = msgspec.json.decode(state, type=_Envelope)
        return operation, position, step, checksum, _upcast(topic, fields)

    return read_retired
