from collections import Counter

from kronika.core.model import Aggregate
from kronika.core.text import N_, _
from kronika.core.world import World
from kronika.journal.digest import digest, live_state
from kronika_cli.handlers import CAMPAIGN, Call, Reply, Task, commands
from kronika_cli.options import READING
from kronika_cli.progress import progress_bar
from kronika_projections.document import Facts, Heading

app = commands(CAMPAIGN)

_LISTED = {
    "character": N_("Characters"),
    "fight": N_("Fights under way"),
    "clash": N_("Clashes under way"),
    "kingdom": N_("Kingdoms"),
    "army": N_("Armies"),
    "battle": N_("Battles under way"),
    "hex": N_("Hexes"),
    "rule": N_("House rules"),
}
_NAMED = ("character", "kingdom", "army", "rule")
_MOST_NAMES = 12


@app.command(
    "state",
    help=N_("Sum up the campaign, with a hash for telling whether two states are the same."),
    epilog="state --at turn:1",
)
def state() -> Task:
    def run(call: Call) -> Reply:
        world = call.world()
        things, hashed = _all(call) if world.viewer is None else (_known(world), None)
        counts, turn = Counter(thing.kind for thing in things), world.turn

        def describe(kind: str) -> str:
            names = [thing.name for thing in things if thing.kind == kind and kind in _NAMED]
            shown = names[:_MOST_NAMES] + ["…"] * (len(names) > _MOST_NAMES)
            return f"{counts[kind]}: {', '.join(shown)}" if names else str(counts[kind])

        facts = [(_(title), describe(kind)) for kind, title in _LISTED.items() if counts[kind]]
        title = world.viewer or call.campaign.path.name
        return Reply(
            {"digest": hashed, "turn": turn, "counts": dict(counts)},
            lambda: [
                Heading(_("{path}, turn {turn}", path=title, turn=turn)),
                Facts([*facts, (_("Digest"), hashed)] if hashed else facts),
            ],
        )

    return Task(run, READING)


def _all(call: Call) -> tuple[list[Aggregate], str]:
    with progress_bar(_("Replaying")) as progress:
        state = live_state(call.campaign.log, call.replay().moment, progress)
    return [thing for _stream, thing in state], digest(state)


def _known(world: World) -> list[Aggregate]:
    """A kingdom gets no digest: it would change with what others do in secret."""
    from kronika.realm.fog.view import known_streams

    things = map(world.source.load, known_streams(world))
    return [thing for thing in things if thing and thing.tracked and not thing.is_empty()]
