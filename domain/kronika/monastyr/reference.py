"""The actions and traits in brief, to look up at the table."""

from typing import Literal

from kronika.core.errors import Refusal
from kronika.core.model import Query, Value
from kronika.core.names import fold_id, suggestion
from kronika.core.text import _
from kronika.core.world import World
from kronika.monastyr.records import Action, OtherAction, Trait
from kronika.monastyr.sheets import ACTIONS, SCHOOLS, TRAITS

Kind = Literal["action", "other-action", "school", "proficiency"]


class ReferenceEntry(Value, frozen=True):
    kind: Kind
    id: str
    name: str
    text: str
    allowed: bool
    free: int | None = None  # an other action's difficulties
    engaged: int | None = None


class Reference(Value, frozen=True):
    entries: tuple[ReferenceEntry, ...]


class ListFenceTraits(Query[Reference], frozen=True):
    """The actions, schools and proficiencies whose id or name holds `word`."""

    word: str = ""

    def answer(self, world: World) -> Reference:
        key = fold_id(self.word)
        records: list[Action | OtherAction | Trait] = [*ACTIONS.values(), *TRAITS.values()]
        found = [r for r in records if key in fold_id(f"{r.id} {r.title} {r.polish}")]
        if not found:
            raise Refusal(
                _("No action or trait is called “{name}”.", name=self.word),
                suggestion(self.word, (record.id for record in records)),
            )
        return Reference(tuple(_entry(world, record) for record in found))


def _entry(world: World, record: Action | OtherAction | Trait) -> ReferenceEntry:
    trait = record if isinstance(record, Trait) else TRAITS.get(record.trait)
    allowed = trait is None or trait.switch is None or world.rule(trait.switch)
    facts = (record.id, record.name, _(record.text), allowed)
    if isinstance(record, OtherAction):
        return ReferenceEntry("other-action", *facts, record.free, record.engaged)
    if isinstance(record, Action):
        return ReferenceEntry("action", *facts)
    return ReferenceEntry("school" if record.id in SCHOOLS else "proficiency", *facts)
