"""Forms that show present values, and write only what was changed.

Beside such a control, a hidden `was.CONTROL` holds what it showed.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from kronika.core import BadInput, Command, KronikaError
from kronika.core.errors import at_fault
from kronika.core.i18n import _
from kronika_projections.document import Block, Line
from kronika_projections.views.presenters import present
from kronika_web.forms.command_form import Fields, Submission

Form = Callable[[Submission], Iterable[Block]]
_WAS = "was."


def shown(sent: Submission, control: str) -> list[str]:
    return sent.texts(_WAS + control)


def changed(sent: Submission) -> list[str]:
    return [one for one in _edited(sent) if sorted(sent.texts(one)) != sorted(shown(sent, one))]


def in_place(form: Form, *, whole: bool = False, may_be_empty: Collection[str] = ()) -> Form:
    """The form gets only the changed controls, unless its command takes the `whole` sheet."""

    def carry_out(sent: Submission) -> Iterable[Block]:
        if not (changes := changed(sent)):
            return unchanged()
        same = set() if whole else set(_edited(sent)) - set(changes)
        kept = [pair for pair in sent.fields.multi_items() if pair[0] not in same]
        for control in (one for one in changes if not sent.texts(one)):
            if shown(sent, control) == ["on"] and control not in sent.fields:
                kept.append((control, "off"))  # a browser does not send an empty checkbox
            elif control.partition("=")[0] not in may_be_empty:
                with at_fault(control):
                    raise BadInput.of("empty-field")
        return form(replace(sent, fields=Fields(kept)))

    return carry_out


def each_change(command: Callable[[Submission, str], Command[Any]]) -> Form:
    """A command for each changed control: all of them are played, or none."""

    def carry_out(sent: Submission) -> Iterable[Block]:
        blocks: list[Block] = []
        with sent.campaign.batch():
            for control in changed(sent):
                try:
                    blocks += play(sent, command(sent, control))
                except KronikaError as error:
                    error.field = control
                    raise
        return blocks or unchanged()

    return carry_out


def giving(command: Callable[[Submission], Command[Any]]) -> Form:
    """For a form whose controls are not its command's fields."""
    return lambda sent: play(sent, command(sent))


def play(sent: Submission, command: Command[Any]) -> Iterator[Block]:
    if sent.previewing:
        yield from present(sent.campaign.preview(command))
    else:
        line = sent.language.spell(command)
        yield from present(sent.campaign.do(command, why=sent.why(), line=line))


def needed(sent: Submission, control: str) -> str:
    if not sent.text(control):
        with at_fault(control):
            raise BadInput.of("empty-field")
    return sent.text(control)


def keyed(sent: Submission, control: str) -> Iterator[tuple[str, str]]:
    """Each control named `control=KEY` that is filled in: its key, and its text."""
    for name in sent.fields:
        if name.startswith(f"{control}=") and sent.text(name):
            yield name.partition("=")[2], sent.text(name)


def _edited(sent: Submission) -> list[str]:
    return [name.removeprefix(_WAS) for name in sent.fields if name.startswith(_WAS)]


def unchanged() -> list[Block]:
    return [Line(_("Nothing was changed, so nothing was written."))]
