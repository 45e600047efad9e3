"""Players' posts, from files. One that cannot be taken does not hold up the others."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatch

from kronika.core import KronikaError
from kronika.formats.text import decode_text, read_within_limit
from kronika_cli.handlers import Call, Reply
from kronika_cli.session import error_json, exit_status
from kronika_projections.document import Block, Line


def post_files(call: Call, patterns: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(name for pattern in patterns for name in _matching(call, pattern)))


def read_post_file(call: Call, name: str) -> str:
    if name != "-":
        return call.read_text(name)
    call.path(name)  # refuses wherever files are out of reach, and standard input with them
    return decode_text(read_within_limit(sys.stdin.buffer, name), name)


class BadFiles(dict[str, KronikaError]):
    """Why each was not taken."""

    @contextmanager
    def noting(self, file: str) -> Iterator[None]:
        try:
            yield
        except KronikaError as error:
            self[file] = naming(file, error)

    def added_to(self, reply: Reply, result: dict[str, object]) -> Reply:
        """They come last, where they are seen."""

        def blocks() -> Iterator[Block]:
            yield from reply.blocks()
            yield from (Line(str(error), "bad") for error in self.values())

        refused = [{"file": file, **error_json(error)} for file, error in self.items()]
        first = error_json(next(iter(self.values()))) if self else {}
        status = max([reply.status, *map(exit_status, self.values())])
        return Reply(result | {"refused": refused} | first, blocks, status)


def naming(file: str, error: KronikaError) -> KronikaError:
    if file not in error.cause or file == "-":
        error.cause = f"{file}: {error.cause}"
    return error


def _matching(call: Call, pattern: str) -> Sequence[str]:
    """Neither a script nor a Windows shell expands `orders/*.txt`."""
    if "*" not in pattern or not (path := call.path(pattern)).parent.is_dir():
        return [pattern]
    found = sorted(file.name for file in path.parent.iterdir() if fnmatch(file.name, path.name))
    return [pattern.removesuffix(path.name) + name for name in found] or [pattern]
