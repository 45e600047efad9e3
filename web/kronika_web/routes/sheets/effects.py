"""What an ability, a boon or an affliction does, in sentences that are made from its row."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from kronika.core.i18n import N_, _, listed
from kronika.rulesets.realm.armies.ability_rows import (
    Ability,
    Affliction,
    Amount,
    Effect,
    effects_of,
)
from kronika_web.routes.sheets.wording import capital, word

K = TypeVar("K")
V = TypeVar("V")

# A word of `when` or `against`, whole or by what stands before its colon.
_CIRCUMSTANCES = {
    "chosen": N_("of the chosen kind"),
    "half-hp": N_("with half its HP or less"),
    "idle": N_("in a round without its attack"),
    "mounted": N_("on mounts"),
    "terrain:chosen": N_("on the chosen terrain"),
    "roll:attack": N_("in an ordinary attack"),
    "roll:parting": N_("in a parting attack"),
    "roll:ambush": N_("against an attempt at ambush"),
    "roll:siegebreaker": N_("in an attack on siege engines"),
    "roll:last": N_("in its last attack"),
    "tactic": N_("with the tactic “{name}”"),
    "condition": N_("in the conditions “{name}”"),
    "terrain": N_("on the terrain “{name}”"),
    "using": N_("while using “{name}”"),
    "begins": N_("in the first round of “{name}”"),
    "object-of": N_("marked by “{name}”"),
    "suffers": N_("under the affliction “{name}”"),
}
_SAID_AS_THEY_ARE = frozenset(
    """at-range in-melee first-melee in-ambush after-feint fortified attacking defending on-land
    on-water""".split()  # noqa: SIM905
)
_AMOUNTS = {
    "acr": N_("+ACR"),
    "half-acr": N_("+½ ACR"),
    "minus-half-acr": N_("-½ ACR"),
    "rank": N_("+its level"),
    "half-rank": N_("+½ its level"),
}
_CHECKS = {
    "morale": N_("of every kind"),
    "rout": N_("against rout"),
    "fear": N_("against fear"),
    "resist": N_("against afflictions"),
    "tactic": N_("to change tactics"),
    "withdraw": N_("to withdraw"),
    "pursuit": N_("to stop a withdrawal"),
}
# The rest are by column. Only a cell that differs from its default is told.
_BONUSES = {
    "om": N_("OM {amount}"),
    "dv": N_("DV {amount}"),
    "foe_om": N_("the foe's OM {amount}"),
    "foe_dv": N_("the foe's DV {amount}"),
    "damage": N_("damage {amount}"),
    "heal": N_("HP {amount}"),
    "potion": N_("HP from potions {amount}"),
    "tactics": N_("room for tactics {amount}"),
}
_CELLS = {
    "damage_dice": N_("damage +{value}d4"),
    "deals": N_("deals {value}% of its damage"),
    "takes": N_("takes {value}% of the damage"),
    "die": N_("1d{value} damage as the round starts"),
    "inflicts": N_("inflicts {value}"),
    "immune": N_("immune to {value}"),
    "counts_as": N_("counts as {value}"),
    "bars": N_("rules out {value}"),
    "rerolls_rout": N_("a second try at a failed check against rout"),
    "revives": N_("survives 0 HP if no enemy outlives the round"),
    "forages": N_("lives off the land"),
    "frightens": N_("no attack, and any failed Morale check is a rout"),
    "infects": N_("the army falls ill"),
    "stacks": N_("adds up with each hit"),
}
# What holds whatever the circumstances, by column and value.
_NOTES: dict[tuple[str, object], str] = {
    ("last_attack", True): N_("Destroyed or routed in melee, it makes one last attack."),
    ("use", "at-once"): N_("It is used with no order."),
    ("use", "on-order"): N_("It waits for an order."),
    ("forgoes_attack", True): N_("It takes the place of an attack."),
    ("lasts", "battle"): N_("It lasts to the battle's end."),
    ("check", "fear"): N_("A Morale check against fear averts it."),
    ("check", "resist"): N_("A Morale check averts it."),
    ("comes", "on-the-target"): N_("It needs no hit, and counts at once."),
    ("moves", "flying"): N_("The army marches as fliers do."),
    ("moves", "aquatic"): N_("The army can march through water."),
    ("moves", "burrowing"): N_("The army marches underground."),
    ("after_battle", "heals"): N_("After a battle it regains all its HP."),
    ("after_battle", "cures"): N_("After a battle it cures one army of its side."),
    ("after_battle", "feeds"): N_("Its upkeep is lower in a turn with a victory."),
    ("after_battle", "spawns"): N_("After a victory it regains HP from the enemy's fallen."),
    ("by_hand", True): N_("The game master applies it."),
}


def tell_effects(row: Effect) -> str:
    """Empty for a row that does nothing but be named by others."""
    told = list(filter(None, map(_effect, effects_of(row))))
    told[1:] = (_("Besides, {effect}", effect=one) for one in told[1:])
    return " ".join([*(f"{capital(one)}." for one in told), *_notes(row)])


def _effect(effect: Effect) -> str:
    if not (gains := "; ".join(_gains(effect))):
        return ""
    (own, not_own), (foes, not_foes) = _parted(effect.when), _parted(effect.against)
    holds = [*map(_circumstance, own), *_against(listed(map(_circumstance, foes)))]
    if effect.leadership:
        holds.insert(0, _("from Leadership {score}", score=effect.leadership))
    fails = [*map(_circumstance, not_own), *_against(_circumstance("|".join(not_foes)))]
    text = f"{', '.join(holds)}: {gains}" if holds else gains
    return _("{effect}, but not {case}", effect=text, case=_either(fails)) if fails else text


def _parted(words: Iterable[str]) -> tuple[list[str], list[str]]:
    """Those that must be true, and those that must not."""
    denied = [one for one in words if one.startswith("not-") and "|" not in one]
    return [one for one in words if one not in denied], [one[4:] for one in denied]


def _against(foe: str) -> list[str]:
    return [_("against a foe {kind}", kind=foe)] if foe else []


def _either(cases: Iterable[str]) -> str:
    return f" {_('or')} ".join(cases)


def _circumstance(id: str) -> str:
    kind, _colon, name = id.partition(":")
    if "|" in id or not id:
        return _either(map(_circumstance, filter(None, id.split("|"))))
    if id.startswith("not-"):
        return _("not {case}", case=_circumstance(id[4:]))
    if text := _CIRCUMSTANCES.get(id) or (name and _CIRCUMSTANCES.get(kind)):
        return _(text, name=word(name))
    return word(id) if id in _SAID_AS_THEY_ARE else _("with the quality “{name}”", name=word(id))


def _gains(effect: Effect) -> Iterator[str]:
    for column, text in _BONUSES.items():
        if amount := getattr(effect, column):
            yield _(text, amount=_amount(amount))
    for amount, checks in _by_value(effect.checks).items():
        yield _("Morale checks {kinds}: {amount}", kinds=_checks(checks), amount=_amount(amount))
    if effect.passes:
        yield _("passes all Morale checks {kinds}", kinds=_checks(effect.passes))
    for share, ids in _by_value(effect.cuts).items():
        text = {100: N_("ignores {value}"), 0: N_("does nothing about {value}")}.get(share, "")
        yield _(
            text or N_("takes {share}% off the effect of {value}"), share=share, value=_names(ids)
        )
    for id, amount in effect.eases.items():
        yield _(
            "resistance to damage from {value} {amount}", value=_names([id]), amount=_amount(amount)
        )
    plain = type(effect)()
    for column, text in _CELLS.items():
        if (value := getattr(effect, column, None)) != getattr(plain, column, None):
            words = [value] if isinstance(value, str) else value
            yield _(text, value=_names(words) if isinstance(words, list | tuple) else value)


def _notes(row: Effect) -> Iterator[str]:
    yield from (_(text) for (key, value), text in _NOTES.items() if getattr(row, key, 0) == value)
    if isinstance(row, Ability):
        if row.use and row.times:
            times = N_("Once a battle.") if row.times == 1 else N_("{count} times a battle.")
            yield _(times, count=row.times)
        if row.includes:
            yield _("With it comes: {abilities}.", abilities=_names(row.includes))
        if row.supplies:
            yield _("It needs no building to buy {goods}.", goods=_names(row.supplies))
    if isinstance(row, Affliction) and row.immune_after:
        yield _("Passed checks after which an army is immune: {count}.", count=row.immune_after)


def _by_value(cells: Mapping[K, V]) -> dict[V, list[K]]:
    found = defaultdict[V, list[K]](list)
    for key, value in cells.items():
        found[value].append(key)
    return found


def _amount(amount: Amount) -> str:
    return f"{amount:+}" if isinstance(amount, int) else _(_AMOUNTS[amount])


def _checks(checks: Iterable[str]) -> str:
    return listed(_(_CHECKS[one]) for one in checks)


def _names(ids: Iterable[str]) -> str:
    own = {
        "chosen": _("what is chosen"),
        "tactics": _("any tactic"),
        "strategies": _("any other strategy"),
    }
    return listed(own.get(id) or word(id) for id in ids)
