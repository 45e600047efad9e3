"""The reader of each kind of group, and what is checked after any of them."""

from collections.abc import Callable

from kronika.rulesets.realm.orders.prose.frames import (
    affairs,
    armies,
    council,
    diplomacy,
    duties,
    edicts,
    goods,
    land,
    recruits,
)
from kronika.rulesets.realm.orders.prose.frames.frame import Found, Frame, Unsure, only_likely
from kronika.rulesets.realm.orders.prose.sentences.groups import Group
from kronika.rulesets.realm.orders.prose.words.terms import PLACES
from kronika.rulesets.realm.orders.readings import ParsedOrder

_READERS: dict[str, Callable[[Frame, Group], Found]] = {
    "answer": affairs.answers,
    "appoint": armies.appointments,
    "build": land.works,
    "capital": council.capitals,
    "cede": diplomacy.cessions,
    "claim": land.claims,
    "demolish": land.demolitions,
    "design": affairs.designs,
    "disband": armies.dismissals,
    "dismiss-leader": council.dismissals,
    "edict": edicts.edicts,
    "explore": land.explorations,
    "follow": duties.followers,
    "forage": duties.foragers,
    "gift": diplomacy.gifts,
    "give-design": affairs.given_designs,
    "goods": goods.goods_for,
    "guard": duties.guards,
    "halt": armies.halts,
    "in-battle": armies.tactics,
    "leader": council.appointments,
    "march": armies.marches_of,
    "merge": duties.mergers,
    "pact": affairs.pacts,
    "patrol": duties.patrols,
    "pay-arrears": armies.payments,
    "ransom": affairs.ransoms,
    "recruit": recruits.recruits,
    "repair": land.repairs,
    "reserve": duties.reserves,
    "retraction": lambda _frame, _group: iter(()),  # it bears on earlier lines
    "route": affairs.routes,
    "settle": land.settlements,
    "split": duties.splits,
    "spy": affairs.missions,
    "stance": diplomacy.stances,
    "tie": affairs.ties,
}
_PLACELESS = ("goods", "pay-arrears", "disband", "edict")
# In any other kind of order, such a word is left over.
_HEADS = {
    **dict.fromkeys(("build", "demolish", "repair"), ("work",)),
    **dict.fromkeys(("recruit", "give-design"), ("unit",)),
    "design": ("work", "unit"),
    "edict": ("edict",),
}


def read_frame(frame: Frame, group: Group) -> list[ParsedOrder | Unsure]:
    frame.resolve_places(group)
    found = list(_READERS[group.kind](frame, group))
    frame.said.remember(group)
    for one in found:
        if isinstance(one, ParsedOrder) and one.kind in ("hand-over", "recruit", "hire"):
            frame.said.armies = list(filter(None, [one.words("army") or one.words("name")]))
    if found and not group.act and group.kind == "goods" and group.of(*PLACES):
        return [only_likely(found)]  # "Kosynierzy bronią Lipnika" buys no weapons
    return [*found, Unsure("words")] if found and _has_leftovers(group) else found


def _has_leftovers(group: Group) -> bool:
    heads = _HEADS.get(group.kind, ())
    things = any(not t.after and t.kind not in heads for t in group.of("work", "unit", "edict"))
    goal = group.kind in _PLACELESS and any(t.after == "to" for t in group.of(*PLACES))
    return things or goal
