"""Who sits on the council, and where."""

from kronika.rulesets.realm.orders.prose.frames.frame import Found, Frame, Unsure, of_kind, order
from kronika.rulesets.realm.orders.prose.sentences.groups import Group, is_capital, paired


def appointments(frame: Frame, group: Group) -> Found:
    # "Marszałek: Bzdura!" is what he says.
    spoken = not (group.act or group.of("will")) and frame.text.rstrip().endswith((".", "!"))
    unsure = group.of("unknown") or (spoken and len(group.of("role")) == 1)
    for role, people in paired(group, of_kind("role"), of_kind("name")):
        ways = [order("leader", role=role.value, name=frame.person(group, p)) for p in people]
        if len(ways) == 1 and not unsure:
            yield ways[0]
        else:
            yield Unsure("which" if len(ways) > 1 else "maybe", [[way] for way in ways])


def dismissals(_frame: Frame, group: Group) -> Found:
    return (order("dismiss-leader", role=role.value) for role in group.of("role"))


def capitals(_frame: Frame, group: Group) -> Found:
    towns = (town for town in group.of("town") if town.after != "from" and not is_capital(town))
    return (order("capital", place=town.value) for town in towns)
