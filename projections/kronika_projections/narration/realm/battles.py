"""Sentences for battles."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from kronika.core import AnyEvent, total
from kronika.core.i18n import N_, _, listed, ngettext, pgettext
from kronika.rulesets.realm.armies.abilities import AFFLICTIONS
from kronika.rulesets.realm.armies.talents import talent_name
from kronika.rulesets.realm.battles import events
from kronika.rulesets.realm.battles.engine.recorder import DIE_NAMES
from kronika.rulesets.realm.battles.rules import CONDITIONS, STANDARD, STRATEGIES, WITHDRAW
from kronika.rulesets.realm.battles.standing_orders import tactic_name, tell_orders
from kronika.rulesets.realm.battles.state import BattleModifier, Ending, Fate, Participant
from kronika_projections.narration.sentences import (
    completion,
    filled,
    says,
    sentence,
    tell_faces,
    tell_modifier,
    tell_scores,
    tell_trace,
)

_ENDINGS: dict[Ending, str] = {
    "victory": N_("Victory: {armies}."),
    "nobody-left": N_("Nobody holds the field."),
    "stalemate": N_("Stalemate: under their orders, no army can damage another."),
    "round-limit": N_("Stalemate: the limit of rounds is reached."),
    "called-off": N_("It is called off, with no winner."),
}


says(events.ArmyFoundAbsent, N_("{army}: no longer on the field."), tone="warning")
says(
    events.WallsBattered,
    N_("{army} → {target}: siege engines roll {faces}; fortification {before} → {after}."),
    faces=lambda e: tell_faces(e.throw),
)
says(
    events.TacticDrawn,
    N_("{army}: d{sides} {face} picks the lesson, {tactic}."),
    detail=True,
    sides=lambda e: e.throw.sides,
    face=lambda e: tell_faces(e.throw),
    tactic=lambda e: tactic_name(e.tactic),
)


says(events.RangeKept, N_("The ranged phase lasts to the end of round {until}."), tone="accent")
says(
    events.AbilityUsed,
    N_("{army}: {ability}!"),
    detail=True,
    ability=lambda e: talent_name(e.ability),
)
says(
    events.AbilityRolled,
    N_("{army}, {ability}: d4 {faces}."),
    detail=True,
    ability=lambda e: talent_name(e.ability),
    faces=lambda e: tell_faces(e.throw),
)
says(
    events.ArmyAfflicted,
    N_("{by} → {army}: {affliction}."),
    detail=True,
    affliction=lambda e: AFFLICTIONS.name(e.affliction),
)
says(
    events.WoundsBled,
    N_("{army}, {affliction}: d{sides} {face}; {damage}."),
    detail=True,
    affliction=lambda e: AFFLICTIONS.name(e.affliction),
    sides=lambda e: e.throw.sides,
    face=lambda e: tell_faces(e.throw),
    damage=lambda e: _damage(e.damage),
)


def tell_fate(fate: Fate) -> str:
    return {
        "fighting": pgettext("fate", "on the field"),
        "routed": pgettext("fate", "routed"),
        "withdrawn": pgettext("fate", "withdrawn"),
        "destroyed": pgettext("fate", "destroyed"),
    }[fate]


def tell_ending(ending: Ending, winners: Iterable[str]) -> str:
    return _(_ENDINGS[ending], armies=listed(winners))


def tell_battle(name: str, hex: str | None) -> str:
    """By its place, if it has one."""
    return _("Battle in hex {hex}", hex=hex) if hex else _("Battle {name}", name=name)


def tell_conditions(conditions: Iterable[str]) -> str:
    return ", ".join(map(CONDITIONS.name, conditions))


def _modifier(modifier: BattleModifier) -> str:
    name = {"om": "OM", "dv": "DV", "damage": _("damage"), "morale": _("Morale")}
    return f"{modifier.label} {name[modifier.statistic]} {modifier.value:+}".strip()


def tell_ground(entry: Participant) -> list[str]:
    walls = entry.standing.fortification
    return [
        *[f"{_('fortification')} {walls:+}"] * bool(walls),
        *[_("favourable terrain")] * entry.terrain,
        *[_("battlefield advantage")] * entry.advantage,
        *[_("ambush")] * entry.ambusher,
        *map(_modifier, entry.modifiers),
    ]


def _side(event: events.BattleStarted | events.ArmiesArrived, side: int) -> str:
    return listed(
        f"{army.army} ({', '.join([f'ACR {army.acr}', f'HP {army.hp}', *tell_ground(entry)])})"
        for army, entry in zip(event.armies, event.entries, strict=True)
        if army.side == side
    )


@sentence(events.BattleStarted, tone="strong")
def started(event: events.BattleStarted) -> str:
    title = tell_battle(event.battle, event.hex)
    # Readers who share no name for it are given only that of its first army.
    if event.hex and event.battle != event.armies[0].army:
        title += f" ({event.battle})"
    setting = ", ".join(filter(None, (title, tell_conditions(event.conditions))))
    first, second = _side(event, 0), _side(event, 1)
    return _("{battle}: {first} vs {second}.", battle=setting, first=first, second=second)


@sentence(events.ArmiesArrived, tone="strong")
def arrived(event: events.ArmiesArrived) -> str:
    armies = _side(event, event.armies[0].side)
    return _("Reinforcements for {ally}: {armies}.", ally=event.ally, armies=armies)


@sentence(events.GroundSet, tone="accent")
def ground_set(event: events.GroundSet) -> str:
    held = (
        f"{e.army}: {', '.join(tell_ground(e))}"
        for e in event.entries
        if e.fighting and tell_ground(e)
    )
    ground = "; ".join(filter(None, (tell_conditions(event.conditions), *held)))
    return _("The battlefield from now on: {ground}.", ground=ground or _("nothing special"))


@sentence(events.StandingOrdersGiven)
def standing_orders_given(event: events.StandingOrdersGiven) -> str:
    return tell_standing_orders(event.army, tell_orders(event.orders))


def tell_standing_orders(army: str, orders: str) -> str:
    if not orders:
        return _("{army}: no standing orders.", army=army)
    return _("{army}, standing orders: {orders}.", army=army, orders=orders)


def _strategy(id: str) -> str:
    return tell_modifier(STRATEGIES.gives(0, id))


def _posture(strategy: str, tactic: str) -> str:
    return ", ".join([_strategy(strategy)] * bool(strategy) + [tactic_name(tactic)])


@sentence(events.OrdersTaken, detail=True)
def orders_taken(event: events.OrdersTaken) -> str:
    wanted = _posture(event.wanted_strategy, event.wanted_tactic)
    done = _posture(event.strategy, event.tactic)
    if wanted == done:
        return f"{event.army}: {done}."
    return _("{army}: ordered {wanted}; in fact {done}.", army=event.army, wanted=wanted, done=done)


@sentence(events.MoraleChecked, detail=True)
def morale_checked(event: events.MoraleChecked) -> str:
    roll = filled(
        N_("{army}, {check}: d20 {face} {bonus} ({trace}) = {total}"),
        event,
        check=_(DIE_NAMES[event.purpose]),
        face=tell_faces(event.throw),
        bonus=f"{total(event.bonus):+}",
        trace=tell_trace(event.bonus),
    )
    verdicts = (
        _("{needed} needed, passed", needed=need)
        if event.total >= need
        else _("{needed} needed, failed", needed=need)
        for need in event.needs
    )
    return "; ".join((roll, *verdicts)) + "."


@sentence(events.AttackRolled, detail=True)
def attack_rolled(event: events.AttackRolled) -> str:
    outcome = pgettext("attack", "a hit") if event.hit else pgettext("attack", "a miss")
    if event.damage_trace:
        outcome = f"{_damage(event.damage)} ({tell_trace(event.damage_trace)})"
    if event.hp_lost < event.damage:
        outcome += ", " + _("{hp} HP lost", hp=event.hp_lost)
    return filled(
        N_(
            "{army} → {target}, {attack}: d20 {face} + OM {om} ({om_trace}) = {total}"
            " against DV {dv} ({dv_trace}); {outcome}."
        ),
        event,
        attack=_(DIE_NAMES[event.purpose]),
        face=tell_faces(event.throw),
        om=total(event.om),
        om_trace=tell_trace(event.om),
        total=event.throw.total + total(event.om),
        dv=total(event.dv),
        dv_trace=tell_trace(event.dv),
        outcome=outcome,
    )


def _damage(points: int) -> str:
    return ngettext("{n} damage", "{n} damage", points)


def _act(deed: events.Deed) -> str:
    return {
        "hit": _damage(deed.damage),
        "miss": pgettext("attack", "a miss"),
        "potion": pgettext("order", "potions"),
        "feint": _("no attack"),
        "hold": _("no attack"),
        "off-balance": _("no attack after a natural 1"),
        "out-of-range": _("out of range"),
        "afraid": _("no attack, for fear"),
        "ability": _("no attack"),
    }[deed.act]


def _deed(deed: events.Deed) -> str:
    remarks = [
        deed.ambushed and _("caught in an ambush"),
        deed.bled and _("{hp} HP lost to old wounds", hp=deed.bled),
        _act(deed),
        deed.fumbled and _("a natural 1"),
        deed.disobeyed and _("the new order fails"),
        deed.suffered
        and _(
            "suffers: {afflictions}", afflictions=", ".join(map(AFFLICTIONS.name, deed.suffered))
        ),
        deed.last_damage is not None and f"{_('last attack')}: {_damage(deed.last_damage)}",
        deed.tactic == WITHDRAW
        and deed.fate != "withdrawn"
        and _("the withdrawal comes to nothing"),
        deed.routed and _("then its ranks break"),
        deed.parting_damage and _("{hp} HP lost in flight", hp=deed.parting_damage),
        deed.fate == "withdrawn" and _("a successful withdrawal"),
    ]
    posture = [_strategy(deed.strategy)] * (deed.strategy not in ("", STANDARD))
    posture += [tactic_name(deed.tactic)] * bool(deed.tactic)
    posture += map(talent_name, deed.used)
    who = f"{deed.army} ({', '.join(posture)})" if posture else deed.army
    whom = f" → {deed.target}" if deed.act in ("hit", "miss") else ""
    return f"{who}{whom}: {', '.join(str(remark) for remark in remarks if remark)}"


@completion(events.RoundFought)
def with_hp_lost(event: events.RoundFought, earlier: Iterable[AnyEvent]) -> events.RoundFought:
    """A deed keeps damage as it was rolled, which may be more than its target had left."""
    deeds = {deed.army: deed for deed in event.deeds}
    for one in earlier:
        if isinstance(one, events.RoundFought | events.BattleStarted):
            break
        if isinstance(one, events.AttackRolled) and (spare := one.damage - one.hp_lost):
            if one.purpose == "attack":
                deeds[one.army] = replace(deeds[one.army], damage=one.hp_lost)
            elif one.purpose == "parting":
                fled = deeds[one.target]
                deeds[one.target] = replace(fled, parting_damage=fled.parting_damage - spare)
    return replace(event, deeds=tuple(deeds.values()))


@sentence(events.RoundFought)
def round_fought(event: events.RoundFought) -> str:
    return tell_round(event)


def tell_round(event: events.RoundFought, apart_from: Sequence[events.Deed] = ()) -> str:
    """`apart_from` is another version of it, and what the two share is then left out."""
    same, same_hp = set(map(_deed, apart_from)), {(deed.army, deed.hp) for deed in apart_from}
    deeds = "; ".join(text for text in map(_deed, event.deeds) if text not in same)
    hp = tell_scores((d.army, d.hp) for d in event.deeds if (d.army, d.hp) not in same_hp)
    title = N_("Round {round}, at range") if event.phase == "ranged" else N_("Round {round}")
    return ". ".join(filter(None, (filled(title, event), deeds, hp and f"HP: {hp}"))) + "."


@sentence(events.ResultOverridden, tone="accent")
def overridden(event: events.ResultOverridden) -> str:
    ruling = filled(
        N_("The game master rules: {army}, {fate}, {hp} HP."), event, fate=tell_fate(event.fate)
    )
    return f"{ruling} {_('Reason: {why}', why=event.why)}" if event.why else ruling


@sentence(events.BattleEnded, tone="strong")
def ended(event: events.BattleEnded) -> str:
    text = ngettext(
        "{battle} ends after {n} round.",
        "{battle} ends after {n} rounds.",
        event.round,
        battle=tell_battle(event.battle, event.hex),
    )
    return f"{text} {tell_ending(event.ending, event.winners)}"
