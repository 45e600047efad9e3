from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated

from msgspec.structs import replace
from typer import Argument, Option

from kronika.characters.terms import tell_gun, tell_severity, tell_status
from kronika.core.rules import total
from kronika.core.text import N_, _, current_language
from kronika.monastyr.answers import POLISH_CHOICES
from kronika.monastyr.awaited import Awaited
from kronika.monastyr.board import (
    Board,
    FighterView,
    FightView,
    PoolsView,
    ShowFenceFights,
    ShowFencePools,
)
from kronika.monastyr.pools import Pool
from kronika.monastyr.reference import ListFenceTraits, Reference
from kronika.monastyr.scene import in_brief
from kronika.monastyr.sheets import tell_trait
from kronika_cli.commands.fence import WhichFight, app
from kronika_cli.commands.fence.parts import POLISH_KEYWORDS, Parts, read_orders
from kronika_cli.handlers import Call, Reply, Task, shows
from kronika_cli.options import READING
from kronika_cli.words import join_words
from kronika_projections.document import Block, Heading, Line, Span, Table
from kronika_projections.narration import tell_modifier, tell_term, tell_trace
from kronika_projections.sentences.fight.rounds import tell_question
from kronika_projections.sentences.fight.setting import tell_conditions


@app.command(
    "show",
    help=N_("Show who faces whom, everyone's dice and target, and what waits."),
    epilog="fence show\nfence show Mutiny --actions",
)
def show(
    fight: WhichFight = "",
    actions: Annotated[
        bool, Option("--actions", help=N_("Also list what each fighter may declare."))
    ] = False,
) -> Task:
    def ask(call: Call) -> Reply:
        board = call.ask(ShowFenceFights(fight))
        return Reply(board, lambda: board_blocks(board, actions=actions))

    return Task(ask, READING)


@app.command(
    "pools",
    help=N_("Show the dice that these declarations would throw."),
    epilog="fence pools Anna: full-attack M1-5: full-defence",
)
def pools(parts: Parts = None) -> ShowFencePools:
    return ShowFencePools(read_orders(parts))


@app.command(
    "traits",
    help=N_("List the actions, schools and proficiencies."),
    epilog="fence traits\nfence traits feint",
)
def traits(
    word: Annotated[str, Argument(help=N_("Only those whose id or name holds this."))] = "",
) -> ListFenceTraits:
    return ListFenceTraits(word)


def board_blocks(board: Board, *, actions: bool = False) -> Iterator[Block]:
    if not board.fights:
        yield Line(_("No fight is under way."))
    for fight in board.fights:
        yield from _fight(fight, actions)


shows(Board)(board_blocks)


def _fight(fight: FightView, actions: bool) -> Iterator[Block]:
    yield Heading(_("Fight {name}", name=fight.name))
    if conditions := tell_conditions(fight.conditions):
        yield Line(_("Conditions: {list}.", list=conditions))
    groups = [(str(e.number), str(e.round), e.fighters) for e in fight.engagements]
    groups.append((_("reserve"), "", fight.reserve))
    rows = [
        [*((label, round_) if index == 0 else ("", "")), *_row(names, who)]
        for label, round_, fighters in groups
        for index, (names, who) in enumerate(_alike(fighters))
    ]
    columns = [
        _("Engagement"),
        _("Round"),
        _("Who"),
        "",
        _("Dice"),
        _("Target number"),
        _("Skill"),
        "",
    ]
    yield Table(columns, rows)
    for status in dict.fromkeys(fight.fallen.values()):
        names = in_brief(name for name, his in fight.fallen.items() if his is status)
        yield Line(f"{tell_status(status).capitalize()}: {names}.", "muted")
    yield from (Line(tell_pending(pending), "warning") for pending in fight.pending)
    for names, who in (pair for *_labels, group in groups for pair in _alike(group) if actions):
        yield Line(f"{names}: {', '.join([*who.actions, *(f'with {t}' for t in who.traits)])}")


def _alike(fighters: Sequence[FighterView]) -> Iterator[tuple[str, FighterView]]:
    """Those who differ only in name share a row, which keeps a mob's board short."""
    rows: dict[FighterView, list[str]] = {}
    for who in fighters:
        rows.setdefault(replace(who, name=""), []).append(who.name)
    return ((in_brief(names), view) for view, names in rows.items())


def _row(names: str, who: FighterView) -> list[object]:
    role = {"attacker": Span(_("initiative"), "accent"), "defender": _("defence"), "free": ""}
    pool = who.pool
    notes = [
        *map(tell_severity, who.wounds),
        *([_("penalty {value}", value=who.penalty)] if who.penalty else []),
        *(tell_term(f"{die.value:+}", tell_modifier(die)) for die in who.bonus),
        *([_("a tie hits")] if who.tie_hits else []),
        *([] if who.armed else [_("no blade")]),
        *(_("{gun} loaded", gun=tell_gun(gun)) for gun in who.loaded),
        *(_("{gun} empty", gun=tell_gun(gun)) for gun in who.empty),
        *(_("spent: {trait}", trait=tell_trait(id)) for id in who.spent),
    ]
    name = Span(names, "strong" if who.player else "plain")
    return [name, role[who.role], _dice(pool), pool.target, pool.skill, ", ".join(notes)]


def _dice(pool: Pool) -> str:
    dice = _("{count} + a pair", count=pool.dice - 1) if pool.paired else str(pool.dice)
    if pool.automatic:
        return _("{dice}, {count} automatic", dice=dice, count=total(pool.automatic))
    return dice


def tell_pending(pending: Awaited) -> str:
    """What waits, with what the table must know to give it, and the line to type."""
    if pending.question:
        what = tell_question(pending.question) + "".join(f" ({name})" for name in pending.targets)
    elif pending.type == "shot":
        what = _(
            "Shooting test at {target}, target number {number}",
            target=pending.targets[0],
            number=pending.target_number,
        )
    else:
        what = tell_question("endurance")
    usage = " | ".join(map(_to_type, pending.options)) or f"{_to_type(pending.type)} ..."
    line = join_words(["fence", "answer", f"{pending.name}:"])
    return f"{pending.name}: {what}. `{line} {usage}`"


def _to_type(id: str) -> str:
    return (POLISH_KEYWORDS | POLISH_CHOICES).get(id, id) if current_language() == "pl" else id


@shows(PoolsView)
def _pools(view: PoolsView) -> Iterator[Block]:
    rows = [
        [
            in_brief(name for name, _pool in same),
            _dice(pool),
            pool.target,
            pool.skill,
            tell_trace(pool.trace),
        ]
        for pool, same in groupby(view.pools.items(), lambda item: item[1])
    ]
    yield Table([_("Who"), _("Dice"), _("Target number"), _("Skill"), ""], rows)


@shows(Reference)
def _reference(reference: Reference) -> Iterator[Block]:
    titles = {
        "action": _("Fencing actions"),
        "other-action": _("Other actions"),
        "school": _("Schools"),
        "proficiency": _("Proficiencies"),
    }
    for kind, entries in groupby(reference.entries, lambda entry: entry.kind):
        yield Heading(titles[kind], 2)
        for entry in entries:
            text = f" ({entry.name}): {entry.text}"
            if kind == "other-action":
                free, engaged = ("-" if n is None else n for n in (entry.free, entry.engaged))
                text += " " + _(
                    "Difficulty {free}; engaged, {engaged}.", free=free, engaged=engaged
                )
            off = [] if entry.allowed else [Span(f" {_('Switched off.')}", "warning")]
            yield Line([Span(entry.id, "strong"), Span(text), *off])
    yield Line(_("A is the best attacker's count, and D the best defender's."), "muted")
