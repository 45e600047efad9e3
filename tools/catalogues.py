"""Keeps the translations: `python tools/catalogues.py` updates and compiles them.

There is one .po file for each source folder, and they compile into one catalogue a language.
"""

import ast
import re
import sys
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ("domain", "projections", "cli", "web")
TRANSLATED = ("pl",)

Key = tuple[str | None, str | tuple[str, ...]]


def key_of(message: Message) -> Key:
    return message.context, message.id if isinstance(message.id, str) else tuple(message.id)


def messages_in(path: Path) -> Iterator[Key]:
    # Babel's extractor reads tokens, and takes the key in `_(titles["key"])` for a message.
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        match node:
            case ast.Call(ast.Name("_" | "N_"), [ast.Constant(str(text))]):
                yield None, text
            case ast.Call(ast.Name("ngettext"), [ast.Constant(one), ast.Constant(many), _]):
                yield None, (one, many)
            case ast.Call(ast.Name("pgettext"), [ast.Constant(context), ast.Constant(text)]):
                yield context, text
            # The shell's help: see kronika_cli/parsing/declarations.py.
            case ast.Call(
                ast.Name("argument" | "optional" | "option"), [ast.Constant(str(text)), *_]
            ) | ast.Call(ast.Name("first_word"), [_, _, ast.Constant(str(text))]):
                yield None, text
            case ast.FunctionDef(decorator_list=[*_, ast.Call(ast.Name("handler" | "task"))]):
                if help := ast.get_docstring(node):
                    yield None, "\n".join(" ".join(part.split()) for part in help.split("\n\n"))


def messages_in_template(path: Path) -> Iterator[Key]:
    # Imported here: the build only compiles, and has no Jinja.
    from jinja2 import Environment, nodes

    for call in Environment().parse(path.read_text("utf-8")).find_all(nodes.Call):
        match call.node, call.args:
            case nodes.Name(name="_"), [nodes.Const(value=text)]:
                yield None, text
            case nodes.Name(name="ngettext"), [nodes.Const(value=one), nodes.Const(value=many), _]:
                yield None, (one, many)
            case nodes.Name(name="pgettext"), [nodes.Const(value=where), nodes.Const(value=text)]:
                yield where, text


def messages_in_errors(path: Path) -> Iterator[Key]:
    for row in tomllib.loads(path.read_text("utf-8")).values():
        for text in filter(None, map(row.get, ("cause", "hint", "page_cause", "page_hint"))):
            if not isinstance(text, str):
                yield None, tuple(text)
            elif re.search(r"\w", re.sub(r"\{\w+\}", "", text)):
                yield None, text


def _area(path: Path) -> str:
    """The folder, as deep as an area of a rule set."""
    return ".".join([part for part in path.parts[:-1] if part != "rulesets"][:3])


def source_messages() -> dict[Key, list[str]]:
    """Each message, with the catalogues of the source folders that use it."""
    found: dict[Key, list[str]] = defaultdict(list)
    for source in SOURCES:
        for path in sorted((ROOT / source).rglob("*.py")):
            area = _area(path.relative_to(ROOT / source))
            for key in messages_in(path):
                found[key].append(area)
        for path in sorted((ROOT / source).rglob("errors.toml")):
            for key in messages_in_errors(path):
                found[key].append(f"{_area(path.relative_to(ROOT / source))}.errors")
        for path in sorted((ROOT / source).glob("*/templates/**/*.html")):
            for key in messages_in_template(path):
                found[key].append(f"{path.relative_to(ROOT / source).parts[0]}.templates")
    return found


def translations(language: str) -> Iterator[tuple[str, Message]]:
    for path in sorted((ROOT / "locale" / language).glob("*.po")):
        with path.open("rb") as file:
            catalogue = read_po(file, locale=language, abort_invalid=True)
        yield from ((path.stem, message) for message in catalogue if message.id)


def is_translated(message: Message) -> bool:
    return all(message.string) if message.pluralizable else bool(message.string)


def update(language: str) -> list[tuple[str, Key]]:
    """Rewrite the .po files to match the source, and return what is still untranslated."""
    by_progress = sorted(translations(language), key=lambda entry: is_translated(entry[1]))
    known = {key_of(message): (area, message) for area, message in by_progress}
    catalogues: dict[str, Catalog] = defaultdict(lambda: Catalog(locale=language))
    missing = []
    for key, areas in source_messages().items():
        area, old = known.get(key, (areas[0], None))
        area = area if area in areas else areas[0]
        catalogues[area].add(key[1], old.string if old else None, context=key[0])
        if old is None or not is_translated(old):
            missing.append((area, key))
    folder = ROOT / "locale" / language
    for path in folder.glob("*.po"):
        if path.stem not in catalogues:
            path.unlink()
    for area, catalogue in catalogues.items():
        (folder / f"{area}.po").write_bytes(_as_po(catalogue))
    return missing


def _as_po(catalogue: Catalog) -> bytes:
    # Babel's own header carries the time, and would change every file on every run.
    header = (
        'msgid ""\nmsgstr ""\n'
        f'"Language: {catalogue.locale}\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n'
        f'"Plural-Forms: {catalogue.plural_forms}\\n"\n\n'
    )
    for message in catalogue:
        message.flags.clear()
    body = BytesIO()
    write_po(body, catalogue, width=0, omit_header=True, sort_output=True)
    return header.encode() + body.getvalue().rstrip() + b"\n"


def compile_all() -> None:
    for language in TRANSLATED:
        catalogue = Catalog(locale=language, fuzzy=False)
        for _area, message in translations(language):
            if is_translated(message):
                catalogue.add(message.id, message.string, context=message.context)
        target = ROOT / "domain" / "kronika" / "locale" / f"{language}.mo"
        target.parent.mkdir(exist_ok=True)
        with target.open("wb") as file:
            write_mo(file, catalogue)


if __name__ == "__main__":
    if sys.argv[1:] != ["compile"]:
        for language in TRANSLATED:
            for area, (_context, text) in update(language):
                print(f"untranslated in locale/{language}/{area}.po: {text!r}")
    compile_all()
