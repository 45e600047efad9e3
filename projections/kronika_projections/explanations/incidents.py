"""What a kingdom event would do, from its row, for the game master who must settle it."""

from collections.abc import Iterator

from kronika.core.i18n import _, listed, ngettext
from kronika.rulesets.realm.incidents.rows import IncidentRow
from kronika.rulesets.realm.incidents.rules import LISTS, thing_name
from kronika.rulesets.realm.incidents.steps import Amount, Step, read_step
from kronika.rulesets.realm.lasting.rules import kingdom_changes, passing_changes
from kronika_projections.document import Facts


def effects_of(row: IncidentRow) -> Facts:
    return Facts(list(_effects(row)))


def _effects(row: IncidentRow) -> Iterator[tuple[str, str]]:
    if row.checks:
        asked = _("To suppress it") if row.continues == "demand" else _("Checks")
        yield asked, listed([thing_name(one) for one in row.checks])
    answered = {"offer": _("If taken up"), "demand": _("If it is suppressed, it ends, with")}
    titles = {
        "always": _("In any case") if row.checks else _("Effects"),
        "passed": answered.get(row.continues or "", _("If passed")),
        "partly": _("If partly failed"),
        "failed": _("If failed"),
        "met": _("If the people get their wish"),
        "unmet": _("If they do not"),
    }
    for column in LISTS:
        if steps := [step for text in getattr(row, column) if (step := read_step(text))]:
            yield titles[column], "; ".join(map(_tell_step, steps))
    courses = {
        "any-failure": _("until every check passes"),
        "all-failed": _("until a check passes"),
        "two-passes": _("until it is passed twice running"),
        "demand": _("until it is met or suppressed"),
    }
    if row.continues in courses:
        yield _("It returns each turn"), courses[row.continues]


def _tell_step(step: Step) -> str:
    told = [_deed(step)]
    if step.per:
        told.append(_("for each: {thing}", thing=thing_name(step.per)))
    if step.given:
        told.append(_("needs: {thing}", thing=thing_name(step.given)))
    if step.turns:
        told.append(ngettext("for {n} turn", "for {n} turns", step.turns))
    return f"{told[0]} ({', '.join(told[1:])})" if told[1:] else told[0]


def _deed(step: Step) -> str:
    amount, things = _amount(step.amount), " / ".join(thing_name(word) for word, _n in step.words)
    statistics = kingdom_changes() | passing_changes() | {"bp": _("BP"), "unrest": _("Unrest")}
    if step.what in statistics:
        return f"{statistics[step.what]} {'−' if step.amount.sign < 0 else '+'}{amount}"
    return {
        "damage": _("buildings damaged: {amount}", amount=amount),
        "destroy": _("buildings destroyed: {amount}", amount=amount),
        "wreck": _("what is threatened is destroyed"),
        "kill-leader": _("the leader's life is at stake"),
        "lose-hex": _("a hex is lost, from Unrest {amount} on", amount=amount),
        "settlers": _("settlers take a hex"),
        "gift": _("a gift, which the dice pick from: {things}", things=things)
        if step.words[1:]
        else _("a gift: {things}", things=things),
        "wish": _("the people wish for: {things}", things=things),
        "demand": _(
            "the dice pick a thing that the people want built, or now and then pulled down"
        ),
        "spread": _("it spreads"),
        "tell": _("something for you to play out"),
    }[step.what]


def _amount(amount: Amount) -> str:
    if not amount.dice:
        return str(amount.more)
    dice = f"{amount.dice}{_('d{sides}', sides=amount.sides)}"
    dice += f"{amount.more:+}" if amount.more else ""
    return _("{dice} or more", dice=dice) if amount.open else dice
