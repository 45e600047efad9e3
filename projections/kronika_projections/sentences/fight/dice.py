"""A round's details: each declaration, die and modifier."""

from kronika.core.rules import total
from kronika.core.text import _, listed, ngettext
from kronika.monastyr.round_events import (
    ActionTried,
    Answered,
    Awaited,
    Declared,
    EnduranceTested,
    PoolRolled,
    RoundBegun,
    ShotTested,
    StrayRolled,
    TestCalled,
)
from kronika.monastyr.sheets import tell_action, tell_trait
from kronika_projections.narration import sentence, tell_faces, tell_trace


@sentence(RoundBegun, detail=True)
def round_begun(event: RoundBegun) -> str:
    if not event.engagement:
        return _("{fight}, free fighters, round {round}.", fight=event.fight, round=event.round)
    return _(
        "{fight}, engagement {number}, round {round}.",
        fight=event.fight,
        number=event.engagement,
        round=event.round,
    )


@sentence(Declared, detail=True)
def declared(event: Declared) -> str:
    text = f"{event.name}: {tell_action(event.action)}"
    if event.target:
        text = _("{action}, target: {name}", action=text, name=event.target)
    if event.traits:
        text += f" + {listed(map(tell_trait, event.traits))}"
    return f"{text}."


@sentence(PoolRolled, detail=True)
def pool_rolled(event: PoolRolled) -> str:
    dice = ngettext("{n} die", "{n} dice", event.dice)
    if len(event.pool) > 1:
        dice += f" ({tell_trace(event.pool)})"
    faces = tell_faces(event.throw) if event.throw else _("called out")
    if event.throw and event.paired:
        *plain, one, other = map(str, event.throw.faces)
        faces = faces.replace(" ".join([*plain, one, other]), " ".join([*plain, f"{one}/{other}"]))
    target = str(event.target)
    if event.penalty:
        target += f" ({event.target + event.penalty} - {event.penalty})"
    return _(
        "{name}, {dice}, target {target}, skill {skill}: {faces}. Count {count}.",
        name=event.name,
        dice=dice,
        target=target,
        skill=event.skill,
        faces=faces,
        count=f"{event.effective} ({tell_trace(event.count)})"
        if len(event.count) > 1
        else event.effective,
    )


@sentence(ActionTried, detail=True)
def action_tried(event: ActionTried) -> str:
    needed = str(max(0, total(event.difficulty)))
    if len(event.difficulty) > 1:
        needed += f" ({tell_trace(event.difficulty)})"
    if event.succeeded:
        verdict = _("success")
    else:
        reached = event.count >= total(event.difficulty)
        verdict = _("foiled by the defence") if reached else _("failure")
    return _(
        "{name}, {action}: count {count}, difficulty {needed}: {verdict}.",
        name=event.name,
        action=tell_action(event.action),
        count=event.count,
        needed=needed,
        verdict=verdict,
    )


@sentence(EnduranceTested, detail=True)
def endurance_tested(event: EnduranceTested) -> str:
    return _(
        "{name}, Endurance {target}: {faces}: {verdict}.",
        name=event.name,
        target=event.target,
        faces=tell_faces(event.throw) if event.throw else _("called out"),
        verdict=_("test passed") if event.passed else _("test failed"),
    )


@sentence(ShotTested, detail=True)
def shot_tested(event: ShotTested) -> str:
    return _(
        "{name} aims at {at}, target {target} ({aim}), skill {skill}: {faces}: {verdict}.",
        name=event.name,
        at=event.at,
        target=event.target,
        aim=tell_trace(event.aim),
        skill=event.skill,
        faces=tell_faces(event.throw),
        verdict=_("a hit") if event.hit else _("a miss"),
    )


@sentence(StrayRolled, detail=True)
def stray_rolled(event: StrayRolled) -> str:
    return _(
        "Stray shot, with {names} in the way: {faces}. It hits: {victim}.",
        names=listed(event.bystanders),
        faces=tell_faces(event.throw),
        victim=event.victim or _("nobody"),
    )


def _bookkeeping(event: TestCalled | Awaited | Answered) -> str:
    return ""


sentence(TestCalled, detail=True)(_bookkeeping)
sentence(Awaited, detail=True)(_bookkeeping)
sentence(Answered, detail=True)(_bookkeeping)
