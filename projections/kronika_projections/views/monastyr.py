"""The fencing board, pools and odds, for people."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from kronika.core import total
from kronika.core.i18n import _, current_language, on_page
from kronika.core.words import join_words
from kronika.rulesets.characters.ranges import in_brief
from kronika.rulesets.characters.terms import tell_gun, tell_severity, tell_status
from kronika.rulesets.monastyr import queries
from kronika.rulesets.monastyr.commands.answers import POLISH_CHOICES, AnswerResult
from kronika.rulesets.monastyr.commands.rounds import RoundResult
from kronika.rulesets.monastyr.engine.pools import Pool
from kronika.rulesets.monastyr.notation import POLISH_KEYWORDS
from kronika.rulesets.monastyr.odds import ActionComparison, FightOdds, RoundOdds
from kronika.rulesets.monastyr.state import PendingView
from kronika.rulesets.monastyr.traits.lookup import A_AND_D, tell_action, tell_trait
from kronika_projections.document import Block, Facts, Heading, Line, Span, Table, percent, roughly
from kronika_projections.narration.monastyr import tell_conditions, tell_question
from kronika_projections.narration.sentences import tell_modifier, tell_term, tell_trace
from kronika_projections.views.presenters import shows


def board_blocks(board: queries.FenceBoard, *, actions: bool = False) -> Iterator[Block]:
    if not board.fights:
        yield Line(_("No fight is under way."))
    for fight in board.fights:
        yield from _fight(fight, actions)


shows(queries.FenceBoard)(board_blocks)


def _fight(fight: queries.FightView, actions: bool) -> Iterator[Block]:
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
    throw = [_("Dice"), _("Target number"), _("Skill")]
    yield Table([_("Engagement"), _("Round"), _("Who"), "", *throw, ""], rows)
    for status in dict.fromkeys(fight.fallen.values()):
        names = in_brief(name for name, his in fight.fallen.items() if his is status)
        yield Line(f"{tell_status(status).capitalize()}: {names}.", "muted")
    yield from (Line(tell_pending(pending), "warning") for pending in fight.pending)
    for names, who in (pair for *_labels, group in groups for pair in _alike(group) if actions):
        yield Line(f"{names}: {', '.join([*who.actions, *(f'with {t}' for t in who.traits)])}")


def _alike(fighters: Sequence[queries.FighterView]) -> Iterator[tuple[str, queries.FighterView]]:
    """Those who differ only in name share a row, which keeps a mob's board short."""
    rows: dict[queries.FighterView, list[str]] = {}
    for who in fighters:
        rows.setdefault(replace(who, name=""), []).append(who.name)
    return ((in_brief(names), view) for view, names in rows.items())


def _row(names: str, who: queries.FighterView) -> list[object]:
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


def tell_pending(pending: PendingView) -> str:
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
    if on_page():
        return f"{pending.name}: {what}."
    usage = " | ".join(map(_to_type, pending.options)) or f"{_to_type(pending.type)} ..."
    line = join_words(["fence", "answer", f"{pending.name}:"])
    return f"{pending.name}: {what}. `{line} {usage}`"


def _to_type(id: str) -> str:
    return (POLISH_KEYWORDS | POLISH_CHOICES).get(id, id) if current_language() == "pl" else id


@shows(queries.PoolsView)
def _pools(view: queries.PoolsView) -> Iterator[Block]:
    rows = [
        [in_brief(names), _dice(pool), pool.target, pool.skill, tell_trace(pool.trace)]
        for pool, names in groupby(view.pools, view.pools.__getitem__)
    ]
    yield Table([_("Who"), _("Dice"), _("Target number"), _("Skill"), ""], rows)


@shows(queries.TraitReference)
def _reference(reference: queries.TraitReference) -> Iterator[Block]:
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
    yield Line(_(A_AND_D), "muted")


def _after_round(result: RoundResult | AnswerResult) -> Iterator[Block]:
    yield from (Line(tell_pending(pending), "muted") for pending in result.pending)


shows(RoundResult)(_after_round)
shows(AnswerResult)(_after_round)


@shows(RoundOdds)
def _round(odds: RoundOdds) -> Iterator[Block]:
    tables = {
        _("Action succeeds"): odds.succeeds,
        _("Wounded"): odds.wounded,
        _("Mortally"): odds.mortal,
        _("Disarmed"): odds.disarmed,
        _("Accident"): odds.accident,
    }
    shown = {title: t for title, t in tables.items() if t is odds.wounded or any(t.values())}
    rows = [[name, *(_percent(t.get(name)) for t in shown.values())] for name in odds.wounded]
    yield Table([_("Who"), *shown], rows)
    yield Line(_("The initiative passes: {chance}.", chance=_percent(odds.initiative_passes)))


@shows(ActionComparison)
def _comparison(comparison: ActionComparison) -> Iterator[Block]:
    rows = comparison.actions
    columns: dict[str, list[float | None]] = {
        _("Succeeds"): [row.succeeds for row in rows],
        _("Wounds a foe"): [row.wounds for row in rows],
        _("Mortally"): [row.kills for row in rows],
        _("Disarms"): [row.disarms for row in rows],
        _("Is wounded"): [row.wounded for row in rows],
        _("Initiative"): [row.initiative for row in rows],
    }
    shown = {title: chances for title, chances in columns.items() if any(chances)}
    yield Table(
        [comparison.name, _("Dice"), *shown],
        [
            [" + ".join(filter(None, (tell_action(row.action), tell_trait(row.trait)))), row.dice]
            + [_percent(chances[index]) for chances in shown.values()]
            for index, row in enumerate(rows)
        ],
    )


@shows(FightOdds)
def _fight_odds(odds: FightOdds) -> Iterator[Block]:
    yield Heading(_("Who will win?"))
    yield Facts(
        [
            (_("Victory: {names}", names=in_brief(odds.first)), roughly(odds.first_wins)),
            (_("Victory: {names}", names=in_brief(odds.second)), roughly(odds.second_wins)),
            (_("No victor"), roughly(odds.draw)),
            (_("Rounds, on average"), round(odds.rounds)),
        ]
    )
    rows = [[name, roughly(odds.wounded[name]), roughly(odds.falls[name])] for name in odds.falls]
    yield Table([_("Who"), _("Wounded"), _("Falls")], rows)
    yield Line(
        _(
            "Simulated fights: {runs}, fenced plainly. Each chance is good to ±{margin}, "
            "19 times in 20. --runs narrows that.",
            runs=odds.runs,
            margin=_percent(odds.margin),
        ),
        "muted",
    )


def _percent(chance: float | None) -> str:
    return "" if chance is None else percent(chance)
