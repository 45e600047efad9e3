from collections import Counter

from kronika.core.text import N_, _
from kronika.core.world import World
from kronika.journal.digest import digest, live_state
from kronika_cli.handlers import CAMPAIGN, Call, Reply, Task, commands
from kronika_cli.options import PAST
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
    help=N_("Sum up the campaign, with a digest that is equal exactly when the game's state is."),
    epilog="state --at turn:1",
)
def state() -> Task:
    def run(call: Call) -> Reply:
        replay = call.replay()
        things = [thing for _stream, thing in live_state(replay)]
        counts = Counter(thing.kind for thing in things)
        turn, hashed = World(replay).turn, digest(replay)

        def describe(kind: str) -> str:
            names = [thing.name for thing in things if thing.kind == kind and kind in _NAMED]
            shown = names[:_MOST_NAMES] + ["…"] * (len(names) > _MOST_NAMES)
            return f"{counts[kind]}: {', '.join(shown)}" if names else str(counts[kind])

        facts = [(_(title), describe(kind)) for kind, title in _LISTED.items() if counts[kind]]
        return Reply(
            {"digest": hashed, "turn": turn, "counts": dict(counts)},
            lambda: [
                Heading(_("{path}, turn {turn}", path=call.campaign.path.name, turn=turn)),
                Facts([*facts, (_("Digest"), hashed)]),
            ],
        )

    return Task(run, PAST)
