"""Sentences for a kingdom's leaders."""

from collections.abc import Iterable

from kronika.core.i18n import N_, _
from kronika.rulesets.realm.council import events
from kronika.rulesets.realm.council.rules import role_name
from kronika.rulesets.realm.kingdoms.names import statistic_names
from kronika_projections.narration.sentences import says, sentence

_LEAVES = {
    "steps-down": N_("{kingdom}: {person} steps down as {role}."),
    "new-role": N_("{kingdom}: {person} leaves the role of {role} for another."),
    "death": N_("{kingdom}: {person} has died, and the role of {role} is vacant."),
}


def tell_bonus(bonus: int, attributes: Iterable[str]) -> str:
    return ", ".join(f"{statistic_names()[id]} {bonus:+}" for id in attributes)


@sentence(events.LeaderNamed)
def leader_named(event: events.LeaderNamed) -> str:
    leader = event.leader
    facts = [tell_bonus(event.bonus, event.attributes), *[_("absent")] * leader.absent]
    facts += [_("hex {hex}", hex=leader.hex)] * bool(leader.hex)
    text = N_("{kingdom}: {person} takes the role of {role} ({facts}).")
    if len(facts) == 1 and not (leader.bonuses or leader.abilities or event.bonus):
        text = N_("{kingdom}: {person} takes the role of {role}.")  # his bonus is yet to come
    return _(
        text if event.new else N_("{kingdom}: {role}, {person}: {facts}."),
        kingdom=event.kingdom,
        person=leader.person,
        role=role_name(leader.role),
        facts="; ".join(facts),
    )


says(
    events.LeaderLeft, lambda e: _LEAVES[e.cause], tone="warning", role=lambda e: role_name(e.role)
)
says(
    events.RolesUnsettled,
    lambda e: (
        N_("{kingdom}: vacant for a turn, whoever holds it: {roles}.")
        if e.roles
        else N_("{kingdom}: the council has settled down.")
    ),
    roles=lambda e: ", ".join(map(role_name, e.roles)),
)
