"""Which events a kingdom may know of, and how much of each.

Every type of event has a line in `AUDIENCES`. One that has none is the game master's alone.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any, Literal, assert_never

from msgspec.structs import replace

from kronika.core import AnyEvent, BadInput, Refusal
from kronika.core.i18n import _
from kronika.core.names import fold
from kronika.journal.log import Log
from kronika.journal.references import Reference, find_operation
from kronika.journal.timeline import Happening
from kronika.rulesets.realm.armies.events import ArmyMoved, MarchOrdered
from kronika.rulesets.realm.battles import events as battles
from kronika.rulesets.realm.battles.engine.field import Standing
from kronika.rulesets.realm.battles.standing_orders import StandingOrders
from kronika.rulesets.realm.fog.known_state import battle_alias

Audience = Literal[
    "everyone",
    "owner",  # the kingdom in the event's `kingdom` field
    "parties",  # that kingdom, and the `other`
    "battlefield",  # the owner, and every kingdom in the event's battle
    "addressees",  # of a note
    "game-master",
]


_FENCING = ("character", "fight", "fence", "clash")


def _each(audience: Audience, family: str, names: str) -> dict[str, Audience]:
    return {f"{family}.{name}": audience for name in names.split()}


# By topic, without its version. `family.*` can only close a whole family.
AUDIENCES: dict[str, Audience] = {
    **_each("everyone", "turn", "ended set"),
    **_each("everyone", "rule", "changed"),
    **_each("everyone", "unit", "designed withdrawn"),
    **_each("everyone", "table", "nonce-given"),
    **_each("game-master", "table", "rolled dispute-opened dispute-settled"),
    **_each("everyone", "kingdom", "stance-changed"),
    **_each("parties", "kingdom", "stance-offered supply-changed"),
    **_each("addressees", "kingdom", "noted"),
    **_each(
        "owner",
        "kingdom",
        """added adjusted overridden edict-issued treasury-changed checked event-rolled
        unrest-changed unrest-rolled limit-used limits-renewed enlisted discharged loss-suffered
        hex-gained hex-lost land-worked settled razed built demolished districts-changed""",
    ),
    **_each(
        "owner",
        "army",
        """added recruited disbanded deserted readied turn-closed upkeep-missed arrears-paid
        resource-gained resource-lost commander-appointed tactic-learnt tactic-forgotten
        special-rules-set strength-changed morale-changed recovery-capped potion-used
        number-overridden place-overridden statistic-overridden status-overridden
        march-ordered moved standoff-reached battle-joined battle-left""",
    ),
    **_each("battlefield", "army", "damaged healed routed destroyed engine-lost"),
    **_each("owner", "march", "explored stopped"),
    **_each("owner", "battle", "standing-orders-given orders-taken tactic-drawn"),
    **_each(
        "battlefield",
        "battle",
        """started armies-arrived ground-set morale-checked walls-battered attack-rolled
        round-fought army-found-absent overridden ended""",
    ),
    **_each("owner", "orders", "submitted withdrawn opened failed message-sent"),
    **_each("owner", "fog", "charted sighted encountered encounter-reported"),
    # A kingdom learns of the map through its own events, and through the fog's.
    **{f"{family}.*": "game-master" for family in ("hex", "register")},
    **{f"{family}.*": "game-master" for family in _FENCING},
}


def audience_of(kind: type[AnyEvent]) -> Audience | None:
    """None if nobody has decided."""
    family = kind.topic.partition(".")[0]
    return AUDIENCES.get(kind.topic.rpartition(".")[0]) or AUDIENCES.get(f"{family}.*")


def known_events(
    happening: Happening,
    kingdoms: Collection[str] = (),
    *,
    public_battles: bool = False,
    with_fights: bool = False,
) -> list[AnyEvent]:
    """The events that every one of `kingdoms` may know; with none, that the public may.

    Give the names as they were entered. `public_battles` is the house rule of that name.
    `with_fights` discloses characters and their fights, which no kingdom learns of by itself. The
    events are for reading only: what is hidden in one is blanked, so it can no longer be folded.
    """
    events, readers = happening.events, frozenset(kingdoms)
    fields = _battlefields(events)
    known = []
    for event in events:
        witnesses = _witnesses(event, fields)
        if with_fights and event.topic.partition(".")[0] in _FENCING:
            known.append(event)
        elif witnesses is None or (readers and readers <= witnesses):
            known.append(_redacted(event, readers))
        elif public_battles and isinstance(event, battles.BattleEnded):
            known.append(_as_hearsay(event))
    return known


def _battlefields(events: Sequence[AnyEvent]) -> dict[str, set[str | None]]:
    """The kingdoms in each battle, as far as these events show."""
    fields: dict[str, set[str | None]] = defaultdict(set)
    for event in events:
        if isinstance(event, battles.BattleEvent):
            fields[event.battle].update(_kingdoms_in(event))
    return fields


def _kingdoms_in(event: battles.BattleEvent) -> Iterator[str | None]:
    for field in ("armies", "entries", "deeds"):
        yield from (part.kingdom for part in getattr(event, field, ()))
    if isinstance(event, battles.ArmyInBattle):
        yield event.kingdom


def _witnesses(event: Any, fields: dict[str, set[str | None]]) -> set[str | None] | None:
    """None stands for everyone."""
    match audience := audience_of(type(event)):
        case "everyone":
            return None
        case "owner":
            return {event.kingdom}
        case "parties":
            return {event.kingdom, event.other}
        case "battlefield":
            return {getattr(event, "kingdom", None), *fields.get(event.battle, ())}
        case "addressees":
            return None if event.audience == "public" else {event.kingdom}
        case "game-master" | None:
            return set()
        case _:
            assert_never(audience)


def _redacted(event: Any, readers: frozenset[str]) -> AnyEvent:
    changes: dict[str, Any] = {}
    if getattr(event, "battle", None):
        changes["battle"] = battle_alias(event.battle)
    if isinstance(event, MarchOrdered | ArmyMoved):
        changes["route"] = ()  # it was chosen with the whole map at hand
    if isinstance(event, battles.BattleStarted | battles.ArmiesArrived):
        changes["armies"] = tuple(
            army if readers == {army.kingdom} else _as_seen(army) for army in event.armies
        )
    if isinstance(event, battles.BattleStarted | battles.ArmiesArrived | battles.GroundSet):
        changes["entries"] = tuple(
            replace(e, bout=0, standing=_in_plain_sight(e.standing)) for e in event.entries
        )
    if isinstance(event, battles.RoundFought):
        changes["standings"] = tuple(map(_in_plain_sight, event.standings))
    if isinstance(event, battles.ArmyInBattle) and (throw := getattr(event, "throw", None)):
        changes["throw"] = replace(throw, slot=replace(throw.slot, bout=0))
    redacted: AnyEvent = replace(event, **changes) if changes else event
    return redacted


def _as_seen(army: battles.Muster) -> battles.Muster:
    """An enemy's plans and reserves show only once they are used."""
    return replace(army, morale=(), resources=(), tactics=(), special=(), orders=StandingOrders())


def _in_plain_sight(standing: Standing) -> Standing:
    return Standing(
        standing.hp, standing.fate, fortification=standing.fortification, engines=standing.engines
    )


def _as_hearsay(event: battles.BattleEnded) -> battles.BattleEnded:
    armies = tuple(replace(army, hp=0) for army in event.armies)
    return replace(event, battle=battle_alias(event.battle), armies=armies)


def check_known_moment(log: Log, at: Reference | None) -> None:
    """A kingdom's question may not count operations, nor be told of other labels."""
    text = fold(str(at))
    if text.removeprefix("#").isdecimal():
        raise BadInput.of("numbered-moment")
    if at is not None and ":" not in text:
        try:
            find_operation(log, at)
        except Refusal as error:
            raise error.advising(_("Give turn:N, or a label.")) from None
