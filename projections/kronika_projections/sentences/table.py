from kronika.core.text import _, pgettext
from kronika.table.disputes import DisputeOpened, DisputeSettled, Verdict
from kronika.table.nonces import NonceGiven
from kronika.table.rolls import DiceRolled
from kronika_projections.narration import sentence, tell_faces


@sentence(DiceRolled)
def dice_rolled(event: DiceRolled) -> str:
    throw = event.throw
    who = f"{throw.roller}, " if throw.roller else ""
    dice = _("{count}d{sides}", count=len(throw.faces), sides=throw.sides)
    if not event.last:
        return f"{who}{dice}: {tell_faces(throw)}"
    if throw.first:
        return f"{who}{dice}: {tell_faces(throw)}; {event.notation} = {event.total}"
    return f"{who}{event.notation}: {tell_faces(throw)} = {event.total}"


@sentence(NonceGiven, tone="accent")
def nonce_given(event: NonceGiven) -> str:
    text = _("Nonce for turn {turn}: “{text}”", turn=event.turn, text=event.text)
    return f"{text} ({event.by})" if event.by else text


@sentence(DisputeOpened, tone="accent")
def dispute_opened(event: DisputeOpened) -> str:
    return _("Dispute {name} is opened: “{text}”", name=event.dispute, text=event.complaint)


def verdict_name(verdict: Verdict | None) -> str:
    return {
        None: pgettext("dispute", "open"),
        "rejected": pgettext("dispute", "complaint rejected"),
        "upheld": pgettext("dispute", "complaint upheld"),
        "compensated": pgettext("dispute", "compensation given"),
        "amended": pgettext("dispute", "history amended"),
    }[verdict]


@sentence(DisputeSettled, tone="accent")
def dispute_settled(event: DisputeSettled) -> str:
    return _(
        "Dispute {name}: {verdict}. “{text}”",
        name=event.dispute,
        verdict=verdict_name(event.verdict),
        text=event.reasons,
    )
