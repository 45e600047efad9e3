"""What the page needs of the command language. Whoever starts the server supplies it."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from kronika.campaign import Campaign
from kronika.core import Command
from kronika_projections.document import Block


class CommandLanguage(Protocol):
    """No line that it is given can reach a file."""

    def run(self, campaign: Campaign, words: Sequence[str]) -> list[Block]: ...

    def play_sample(self, campaign: Campaign, name: str) -> None:
        """One of the scripts that come with the program."""

    def spell(self, command: Command[Any]) -> str: ...

    def complete(self, campaign: Campaign, line: str) -> list[tuple[str, str]]:
        """Longer lines, each with a hint."""

    def panels(self) -> Mapping[str, list[tuple[str, str]]]:
        """The commands that need no terminal, each with its summary."""

    def describe(self, command: str) -> Mapping[str, object]:
        """Its `name`, `help`, `examples` and `parameters`, for templates/command.html."""

    def words_of(
        self, command: str, fields: Sequence[tuple[str, str]], names: Sequence[str]
    ) -> list[str]:
        """What the form that was drawn from `describe` says. `names` need no quotes in it."""
