"""Sentences for a Wstęga fight."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from kronika.core.i18n import N_, _, listed
from kronika.rulesets.characters.ranges import as_ranges, in_brief
from kronika.rulesets.characters.state import Status
from kronika.rulesets.characters.terms import tell_status
from kronika.rulesets.wstega import events
from kronika.rulesets.wstega.events import ClashWound
from kronika.rulesets.wstega.state import Extension, ExtensionEffect, Fighter
from kronika_projections.document import Line, Span
from kronika_projections.narration.sentences import (
    says,
    sentence,
    tell_faces,
    tell_scores,
    tell_trace,
)

says(events.FightResumed, N_("The fight {fight} goes on."), tone="strong")
says(
    events.ClashFightStarted,
    lambda e: N_("Duel {fight}: {sides}.") if e.duel else N_("Fight {fight}: {sides}."),
    tone="strong",
    sides=lambda e: _sides(e.fighters),
)
says(
    events.FightersJoined,
    N_("Into the fight: {names}. Now {sides}."),
    names=lambda e: in_brief(e.names),
    sides=lambda e: _sides(e.fighters),
)
says(events.Regrouped, N_("New lineup: {sides}."), sides=lambda e: _sides(e.fighters))
says(
    events.FightersLeft,
    N_("Leaving the fight {fight}: {names}."),
    names=lambda e: in_brief(e.names),
)
says(
    events.OpeningTied,
    N_("A tie in the opening: {names}."),
    detail=True,
    names=lambda e: in_brief(e.tied),
)
says(
    events.OpeningDecided,
    N_("After the opening, best first: {names}."),
    detail=True,
    names=lambda e: ", ".join(e.ranking),
)
says(
    events.MinionStruck,
    N_("{name} strikes at once, {score} against {face}: {minion} ({outcome})."),
    tone="bad",
    name=lambda e: e.fighter,
    outcome=lambda e: _left_with(e.blow) if e.blow else _("covered, unhurt"),
)
says(events.WoundEscaped, N_("{by} lands a blow, but {target} is covered and escapes a wound."))
sentence(events.FightersGaveUp)(lambda e: f"{in_brief(e.names)}: {tell_status(e.status)}.")
sentence(events.AgilityThrown, detail=True)(lambda e: _thrown(e, e.fighter))
sentence(events.QuickTestThrown, detail=True)(lambda e: _thrown(e, e.fighter))


def tell_effect(extension: Extension) -> str:
    match extension.effect:
        case ExtensionEffect.BLOODBATH:
            return _("bloodbath")
        case ExtensionEffect.COVER:
            return _("cover for {name}", name=extension.ally)
        case ExtensionEffect.OTHER:
            return f"{extension.text} ({extension.ally})" if extension.ally else extension.text


def _units(fighters: Iterable[Fighter]) -> str:
    groups: dict[str, list[str]] = {}
    for fighter in fighters:
        groups.setdefault(fighter.unit, []).append(fighter.name)
    words = (
        _("a group ({names})", names=in_brief(names)) if names[1:] else names[0]
        for names in groups.values()
    )
    return ", ".join(as_ranges(words))


def _sides(fighters: Sequence[Fighter]) -> str:
    first, second = (_units(f for f in fighters if f.side == side) for side in (0, 1))
    return _("{first} against {second}", first=first, second=second)


@sentence(events.ClashFightEnded, tone="strong")
def ended(event: events.ClashFightEnded) -> str:
    over = _("The fight {fight} is over.", fight=event.fight)
    if event.winners:
        return f"{over} {_('Victory: {names}.', names=in_brief(event.winners))}"
    return over if event.called_off else f"{over} {_('Nobody is left standing.')}"


@sentence(events.InitiativeSettled)
def initiative_settled(event: events.InitiativeSettled) -> str:
    test = _("Agility: {scores}.", scores=tell_scores(event.best))
    if event.attacker is None:
        return f"{test} {_('A tie, to be thrown again.')}"
    return f"{test} {_('{name} attacks.', name=event.attacker)}"


def _thrown(
    event: events.AgilityThrown | events.QuickTestThrown | events.DieThrown, who: str
) -> str:
    return f"{who}: {tell_faces(event.throw)}; {tell_trace(event.pool)}."


@sentence(events.DieThrown, detail=True)
def die_thrown(event: events.DieThrown) -> str:
    who = f"{event.fighter} ({event.minion})" if event.minion else event.fighter
    return _thrown(event, _("{name}, opening", name=who) if event.opening else who)


def _left_with(blow: ClashWound) -> str:
    if blow.status is Status.STANDING:
        return _("Stamina {stamina}", stamina=blow.stamina)
    return tell_status(blow.status)


@sentence(events.TraitUsed)
def trait_used(event: events.TraitUsed) -> str:
    used = _("{name} uses a trait, +{dice} to the pool", name=event.fighter, dice=event.dice)
    return f"{used}: {event.text.rstrip('.')}." if event.text else f"{used}."


@sentence(events.ExtensionDeclared)
def extension_declared(event: events.ExtensionDeclared) -> str:
    name, effect = event.extension.fighter, tell_effect(event.extension)
    text = _("{name} extends the test: {effect}.", name=name, effect=effect)
    if event.against:
        sides = _("{first} against {second}", first=name, second=event.against)
        return f"{text} {_('A clash with full pools decides: {sides}.', sides=sides)}"
    quick = _("A quick test decides, at difficulty {number}.", number=event.difficulty)
    return f"{text} {quick}"


@sentence(events.ExtensionSettled)
def extension_settled(event: events.ExtensionSettled) -> Line:
    scores = _("{first} against {second}", first=event.score, second=event.needed)
    if event.passed:
        effect = tell_effect(event.extension)
        return Line(_("{scores}, success: {effect}.", scores=scores, effect=effect), "good")
    return Line(_("{scores}, failure.", scores=scores))


@sentence(events.ClashOverridden, tone="warning")
def overridden(event: events.ClashOverridden) -> str:
    text = _("The game master sets the dice aside: {reason}.", reason=event.reason.rstrip("."))
    return f"{text} {_('{name} attacks.', name=event.attacker)}" if event.attacker else text


@sentence(events.ClashSettled)
def settled(event: events.ClashSettled) -> Line:
    scores = tell_scores((score.name, score.score) for score in event.ranking)
    title = _("Clash {round}", round=event.round)
    spans = [Span(title, "strong"), Span(f": {scores}." if scores else ".")]
    if any(a.score == b.score and a.side != b.side for a, b in pairwise(event.ranking)):
        spans.append(Span(f" {_('Of equal dice, the later wins.')}"))
    spans += [Span(f" {text}", "bad") for text in _wounds(event)] or [Span(f" {_('No wounds.')}")]
    return Line([*spans, *(Span(f" {text}") for text in _aftermath(event))])


def _wounds(event: events.ClashSettled) -> Iterator[str]:
    groups = {score.name for score in event.ranking if score.group}
    for by, blows in groupby(event.blows, key=lambda blow: blow.by):
        targets: dict[str, list[ClashWound]] = {}
        for blow in blows:
            targets.setdefault(blow.to, []).append(blow)
        told = (
            f"{name}{f' ×{len(hits)}' * (len(hits) > 1)} ({_left_with(hits[-1])})"
            for name, hits in targets.items()
        )
        name = _("{name}'s group", name=by) if by in groups else by
        yield _("{name} wounds {targets}.", name=name, targets=listed(told))


def _aftermath(event: events.ClashSettled) -> Iterator[str]:
    for push in event.pushes:
        yield _("{name} pushes back {target}.", name=push.by, target=push.target)
    for name, stamina in event.regenerated:
        yield _("{name} regenerates to Stamina {stamina}.", name=name, stamina=stamina)
    if event.favoured:
        yield _("{name}: +{dice} to the next Agility test.", name=event.favoured, dice=event.bonus)
