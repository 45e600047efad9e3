"""A dispute that a player opens himself."""

from typing import Self

from msgspec.structs import replace

from kronika.core import PlayerCommand, Refusal, World
from kronika.core.names import MAX_NAME_LENGTH, numbered_names
from kronika.rulesets.common.disputes import Dispute, DisputeSubject, OpenDispute
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.battles.state import Battle
from kronika.rulesets.realm.kingdoms.state import Kingdom

LONGEST_COMPLAINT = 4000
MOST_OPEN = 10


class LodgeComplaint(PlayerCommand[None], frozen=True):
    """Open a dispute that only the kingdom and the game master can read.

    `battle` is one of its own, by the name that it knows: Spears-2. Leave `name` out.
    """

    topic = "kingdom.complain.1"

    kingdom: str
    complaint: str
    battle: str = ""
    name: str = ""

    def from_player(self, kingdom: str) -> Self:
        """A name of his own choosing would tell him whether it is taken."""
        return replace(self, kingdom=kingdom, name="")

    def accepted(self) -> Self:
        return replace(self, name="")

    def resolve(self, world: World) -> Self:
        stem = "-".join(world.get(Kingdom, self.kingdom).name.split())[: MAX_NAME_LENGTH - 6]
        free = (name for name in numbered_names(f"{stem}-", 1) if not world.find(Dispute, name))
        return replace(self, name=self.name or next(free))

    def decide(self, world: World) -> None:
        kingdom, complaint = world.get(Kingdom, self.kingdom).name, self.complaint.strip()
        if not 0 < len(complaint) <= LONGEST_COMPLAINT:
            raise Refusal.of("complaint-length", most=LONGEST_COMPLAINT)
        if world.viewer is not None:
            self._check_players(world, kingdom, complaint)
        about = DisputeSubject(None, Battle.kind, self.battle) if self.battle else DisputeSubject()
        OpenDispute(self.name, complaint, about, kingdom, (kingdom,)).decide(world)

    def _check_players(self, world: World, kingdom: str, complaint: str) -> None:
        waiting = [d.complaint for d in world.every(Dispute) if d.by == kingdom and not d.verdict]
        if complaint in waiting:
            raise Refusal.of("complaint-twice")
        if len(waiting) >= MOST_OPEN:
            raise Refusal.of("many-complaints", most=MOST_OPEN)
        if self.battle:
            army, _dash, number = self.battle.rpartition("-")
            if not (army and number.isdecimal() and world.find(Army, army)):
                raise Refusal.of("not-your-battle", name=self.battle)
