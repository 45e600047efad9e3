"""A request as the routes get it, once its body has been read within limits."""

import hashlib
from collections.abc import AsyncGenerator
from pathlib import PureWindowsPath
from typing import NamedTuple
from urllib.parse import parse_qsl

import anyio
from starlette.datastructures import ImmutableMultiDict, QueryParams
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request

from kronika.core import BadInput

LARGEST_FORM = 1_000_000
LARGEST_UPLOAD = 32_000_000
LARGEST_PLAYERS_FORM = 200_000
_MOST_FILES = 100
_MOST_FIELDS = 20_000
_LONGEST_SILENCE = 30  # seconds


class TooLarge(BadInput):
    """The body is over its limit."""


class Upload(NamedTuple):
    control: str
    name: str  # as the browser gave it, so it is to be shown and never opened
    content: bytes


class _WithUploads(ImmutableMultiDict[str, str]):
    uploads: list[Upload]


class Incoming(NamedTuple):
    page: str
    posted: bool
    query: QueryParams
    fields: ImmutableMultiDict[str, str]
    theme: str


def uploads(fields: ImmutableMultiDict[str, str], control: str) -> list[Upload]:
    """The files that were chosen in one control of a form."""
    sent = fields.uploads if isinstance(fields, _WithUploads) else []
    return [one for one in sent if one.control == control]


async def read_request(request: Request, *, from_player: bool) -> Incoming:
    posted, fields = request.method == "POST", ImmutableMultiDict[str, str]()
    if posted and request.headers.get("content-type", "").startswith("multipart/form-data"):
        if from_player:
            raise BadInput.of("no-uploads")
        fields = await _multipart(request)
    elif posted:
        limit = LARGEST_PLAYERS_FORM if from_player else LARGEST_FORM
        body = b"".join([chunk async for chunk in _chunks(request, limit)])
        pairs = parse_qsl(body.decode(errors="replace"), keep_blank_values=True)
        fields = ImmutableMultiDict(pairs)
    theme = request.cookies.get("kronika-theme", "")
    return Incoming(request.path_params["page"], posted, request.query_params, fields, theme)


async def _chunks(request: Request, limit: int) -> AsyncGenerator[bytes, None]:
    size, stream = 0, request.stream()
    while True:
        with anyio.move_on_after(_LONGEST_SILENCE) as wait:
            chunk = await anext(stream, None)
        if wait.cancelled_caught:
            raise BadInput.of("broken-form")
        if chunk is None:
            return
        if (size := size + len(chunk)) > limit:
            raise TooLarge.of("too-large", kilobytes=limit // 1000)
        yield chunk


async def _multipart(request: Request) -> _WithUploads:
    parser = MultiPartParser(
        request.headers,
        _chunks(request, LARGEST_UPLOAD),
        max_files=_MOST_FILES,
        max_fields=_MOST_FIELDS,
        max_part_size=LARGEST_UPLOAD,
    )
    try:
        form = await parser.parse()
    except MultiPartException as error:
        raise BadInput.of("broken-form") from error
    pairs, files = list[tuple[str, str]](), list[Upload]()
    for control, value in form.multi_items():
        if isinstance(value, str):
            pairs.append((control, value))
        elif value.filename:
            files.append(Upload(control, PureWindowsPath(value.filename).name, await value.read()))
            # With the digest, another file of the same name is not taken for a double click.
            digest = hashlib.sha256(files[-1].content).hexdigest()
            pairs += [(control, files[-1].name), ("upload-digest", digest)]
    await form.close()
    fields = _WithUploads(pairs)
    fields.uploads = files
    return fields
