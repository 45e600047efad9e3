"""Passages: each joins two hexes that do not touch."""

from collections.abc import Iterable
from typing import Self

from kronika.core import Part, World
from kronika.core.i18n import N_
from kronika.rulesets.realm.land.labels import neighbours, position
from kronika.rulesets.realm.land.layers import THE_MAP, OfTheMap


class Passage(Part, frozen=True):
    first: str  # the lower label
    second: str
    hidden: bool = False  # armies walk past it

    @classmethod
    def between(cls, one: str, other: str, *, hidden: bool = False) -> Self:
        first, second = sorted((one, other), key=position)
        return cls(first, second, hidden)

    @property
    def ends(self) -> tuple[str, str]:
        return self.first, self.second

    def beyond(self, label: str) -> str:
        return self.second if label == self.first else self.first


class Passages(OfTheMap, frozen=True):
    kind = "passages"
    noun = N_("passages")

    passages: tuple[Passage, ...] = ()


def revised(
    old: Iterable[Passage], new: Iterable[Passage] = (), gone: Iterable[Passage] = ()
) -> tuple[Passage, ...]:
    by_ends = {one.ends: one for one in (*old, *new)}
    return tuple(by_ends[ends] for ends in sorted(by_ends.keys() - {one.ends for one in gone}))


def passages(world: World) -> tuple[Passage, ...]:
    return world.get(Passages, THE_MAP).passages


def adjoining(world: World, label: str, ways: Iterable[Passage] | None = None) -> tuple[str, ...]:
    """A hex's neighbours, and what its passages lead to: all of them, or those among `ways`."""
    ways = passages(world) if ways is None else ways
    beyond = (one.beyond(label) for one in ways if label in one.ends)
    return tuple(sorted({*neighbours(world, label), *beyond}, key=position))
