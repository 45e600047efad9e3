"""The story, turn by turn, with an account of each battle and fight."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from kronika.core import AnyEvent
from kronika.core.i18n import _, listed, ngettext
from kronika.rulesets.characters.ranges import in_brief
from kronika.rulesets.characters.state import Status
from kronika.rulesets.characters.terms import tell_status
from kronika.rulesets.realm.battles.events import Muster, Survivor, WallsBattered
from kronika.rulesets.realm.kingdoms.state import Note
from kronika_projections.chronicle import parts
from kronika_projections.chronicle.annals import Annals, Item
from kronika_projections.chronicle.episodes import BattleEpisode, FightEpisode
from kronika_projections.chronicle.headlines import summed_up
from kronika_projections.document import Line, Span, Table, Tone, counted
from kronika_projections.narration.realm.battles import tell_conditions, tell_ending, tell_fate
from kronika_projections.narration.sentences import tell


def title_of(episode: BattleEpisode | FightEpisode) -> str:
    if isinstance(episode, FightEpisode):
        first, second = in_brief(episode.side(0)), in_brief(episode.side(1))
        return _("{first} against {second}", first=first, second=second)
    if episode.place:
        return _("The battle of {place}", place=episode.place)
    if episode.hex:
        return _("The battle in hex {hex}", hex=episode.hex)
    first, second = (listed(a.army for a in episode.armies() if a.side == n) for n in (0, 1))
    return _("{first} against {second}", first=first, second=second)


def battle_account(battle: BattleEpisode) -> parts.Section:
    setting = [
        _("hex {hex}", hex=battle.hex) if battle.place else "",
        tell_conditions(battle.conditions),
        _rounds(battle.rounds),
        battle.name if battle.musters else "",  # one known by hearsay has no name of its own
    ]
    end = battle.end
    body: list[parts.Part] = [
        *([parts.Vignette(battle.turn, battle.hex)] if battle.hex else []),
        _armies(battle),
        *_course(battle),
        Line(tell_ending(end.ending, end.winners) if end else _("It is not over yet."), "strong"),
        *_folded(battle),
    ]
    return parts.Section("episode", title_of(battle), body, battle.anchor, _joined(setting))


def _armies(battle: BattleEpisode) -> Table:
    def row(army: Muster | Survivor) -> list[object]:
        muster = battle.musters.get(army.army)
        fate = army.fate if isinstance(army, Survivor) else "fighting"
        figures = ["", ""]
        if muster:
            hp = battle.hp.get(army.army, muster.hp)
            figures = [str(muster.soldiers), f"{muster.hp}\u00a0→\u00a0{hp}"]
        return [
            str(army.side + 1),
            Span(army.army, "strong"),
            army.kingdom or "",
            *figures * bool(battle.musters),
            Span(tell_fate(fate), "plain" if fate == "fighting" else "bad"),
        ]

    figures = [_("Soldiers"), "HP"] * bool(battle.musters)
    columns = [_("Side"), _("Army"), _("Kingdom"), *figures, _("Fate")]
    return Table(columns, [row(army) for army in battle.armies()])


def _course(battle: BattleEpisode) -> Iterator[Line]:
    moments = [(round, _turning_point(event)) for round, event in battle.turning_points]
    if blow := battle.hardest:
        told = _(
            "The hardest blow: {army} → {target}, damage {damage}.",
            army=blow.army,
            target=blow.target,
            damage=blow.hp_lost,
        )
        walls = sum(
            isinstance(e, WallsBattered) for r, e in battle.turning_points if r <= blow.round
        )
        moments.insert(walls, (blow.round, told))
    return _by_round(moments)


def _turning_point(event: AnyEvent) -> str:
    if isinstance(event, WallsBattered):
        return _("{army}: the engines bring the walls down.", army=event.army)
    return tell(event).plain()


def _by_round(moments: Sequence[tuple[int, str]]) -> Iterator[Line]:
    for round in sorted({round for round, _told in moments}):
        told = " ".join(told for at, told in moments if at == round)
        date = [Span(_("Round {round}", round=round) + ". ", "muted")] * bool(round)
        yield Line([*date, Span(told)])


def fight_account(fight: FightEpisode, mobs: Mapping[str, str]) -> parts.Section:
    game = "Wstęga" if fight.game == "wstega" else "Monastyr"
    body: list[parts.Part] = [
        _fighters(fight, mobs),
        *_by_round(list(_moments(fight, mobs))),
        Line(_outcome(fight), "strong"),
        *_folded(fight),
    ]
    setting = _joined([game, _rounds(fight.rounds), fight.name])
    return parts.Section("episode", title_of(fight), body, fight.anchor, setting)


def _fighters(fight: FightEpisode, mobs: Mapping[str, str]) -> Table:
    """A mob takes one row."""
    groups: dict[tuple[int, bool, str], list[str]] = {}
    for name, side in sorted(fight.sides.items(), key=lambda pair: pair[1]):
        groups.setdefault((side, name in mobs, mobs.get(name, name)), []).append(name)
    dealt = Counter(hurt.by for hurt in fight.hurts)
    taken = Counter(hurt.target for hurt in fight.hurts)
    return Table(
        [_("Side"), _("Who"), _("Wounds dealt"), _("Wounds taken"), _("Fate")],
        [
            [
                str(side + 1),
                Span(in_brief(names), "plain" if minor else "strong"),
                sum(dealt[name] for name in names),
                sum(taken[name] for name in names),
                fates([fight], names),
            ]
            for (side, minor, _kind), names in groups.items()
        ],
    )


def fates(fights: Sequence[FightEpisode], names: Sequence[str]) -> Span:
    """How these fighters came out of the last of the fights that each was in."""
    last = {
        name: fight.falls[name].status if name in fight.falls else Status.STANDING
        for fight in fights
        for name in names
        if name in fight.sides
    }
    counts = Counter(last.values())
    tone: Tone = "plain" if Status.STANDING in counts else "bad"
    return Span(counted((tell_status(status), n) for status, n in counts.items()), tone)


def _moments(fight: FightEpisode, mobs: Mapping[str, str]) -> Iterator[tuple[int, str]]:
    for hurt in [hurt for hurt in fight.hurts if hurt.by][:1]:
        yield hurt.round, _("First blood: {name} → {target}.", name=hurt.by, target=hurt.target)
    for name, fall in fight.falls.items():
        if name in mobs:
            continue
        fate = f"{name}: {tell_status(fall.status)}"
        told = _("{fate}, at the hand of {name}", fate=fate, name=fall.by) if fall.by else fate
        yield fall.round, f"{told}."


def _outcome(fight: FightEpisode) -> str:
    if not fight.over:
        return _("It is not over yet.")
    if fight.winning_side is None:
        return _("Neither side has won.")
    return _("Victory: {names}.", names=in_brief(fight.side(fight.winning_side)))


def _rounds(count: int) -> str:
    return ngettext("{n} round", "{n} rounds", count) if count else ""


def _joined(words: Sequence[str]) -> str:
    return " · ".join(filter(None, words))


def _folded(episode: BattleEpisode | FightEpisode) -> list[parts.Fold]:
    return [parts.Fold(_("Round by round"), episode.lines)] if episode.lines else []


def story(annals: Annals) -> Iterator[parts.Section]:
    chapters = annals.chapters
    for turns in annals.spans():
        chapter = chapters[turns[0]]
        loud = chapter.notes or chapter.items
        body: list[parts.Part] = [
            *map(_quoted, chapter.notes),
            *(_told(item, annals) for item in chapter.items),
            *([] if loud else [Line(_("Nothing of note is recorded."), "muted")]),
            *summed_up(event for turn in turns for event in chapters[turn].routine),
        ]
        title = parts.tell_turns(turns[0], turns[-1])
        yield parts.Section("turn", title, body, parts.turn_anchor(turns[0]))


def _quoted(note: Note) -> parts.Quotation:
    labels = {
        "public": "",
        "kingdom": _("In private: {kingdom}", kingdom=note.kingdom),
        "game-master": _("The game master's own note"),
    }
    return parts.Quotation(note.text, labels[note.audience])


def _told(item: Item, annals: Annals) -> parts.Part:
    if isinstance(item, BattleEpisode):
        return battle_account(item)
    if isinstance(item, FightEpisode):
        return fight_account(item, annals.mobs)
    return Line(item.line.spans(), indent=1)
