"""Biographies of kingdoms, armies and heroes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from kronika.core import World
from kronika.core.i18n import _, pgettext
from kronika.rulesets.characters.ranges import in_brief
from kronika.rulesets.characters.state import Character, Status
from kronika.rulesets.characters.terms import tell_severity, tell_status
from kronika.rulesets.realm.armies.events import CommanderAppointed, TacticLearnt
from kronika.rulesets.realm.armies.state import STATUS_NAMES, Army
from kronika.rulesets.realm.battles.events import Survivor
from kronika_projections.chronicle.annals import Annals, Appearance, Item
from kronika_projections.chronicle.episodes import BattleEpisode, FightEpisode
from kronika_projections.chronicle.numbers import Numbers
from kronika_projections.chronicle.parts import Part, Section, dated
from kronika_projections.chronicle.story import fates, title_of
from kronika_projections.document import Facts, Line, Link, Span, Table, counted
from kronika_projections.narration.realm.battles import tell_fate

_ARMY_BUSINESS = (TacticLearnt, CommanderAppointed)


def kingdom_lives(annals: Annals, numbers: Numbers, colours: Mapping[str, str]) -> list[Section]:
    deeds: dict[str | None, list[Line]] = defaultdict(list)
    for item in annals.items:
        if isinstance(item, BattleEpisode):
            sides = {army.kingdom: army.side for army in item.armies()}
            for kingdom, side in sides.items():
                deeds[kingdom].append(_took_part(item, [_battle_result(item, side)]))
        elif isinstance(item, Appearance) and not isinstance(item.event, _ARMY_BUSINESS):
            for kingdom in filter(None, (getattr(item.event, f, "") for f in ("kingdom", "other"))):
                deeds[kingdom].append(_recalled(annals, item, kingdom))
    lives = (
        Section("life", name, [*_kingdom_facts(name, numbers), *deeds[name]], f"kingdom-{n}", "", c)
        for n, (name, c) in enumerate(colours.items(), 1)
    )
    return [life for life in lives if life.body]


def _recalled(annals: Annals, mention: Appearance, name: str) -> Line:
    """Without the name that heads the biography."""
    text = mention.line.plain().removeprefix(f"{name}: ")
    return dated(mention.turn, annals.opening_turn(mention.turn), [Span(text)])


def _kingdom_facts(name: str, numbers: Numbers) -> Iterator[Facts]:
    years = [one for one in numbers.fortunes if one.kingdom == name]
    for one in (record for record in numbers.kingdoms if record.name == name and years):
        yield Facts(
            [
                (_("Treasury"), _("{count} BP", count=one.treasury)),
                (_("Hexes"), years[-1].hexes),
                (_("Received"), _("{count} BP", count=one.income)),
                (_("Spent"), _("{count} BP", count=one.spending)),
                (_("Battles"), one.battles),
                (_("Won:lost"), f"{one.won}:{one.lost}"),
            ]
        )


def army_lives(
    annals: Annals, numbers: Numbers, world: World, colours: Mapping[str, str]
) -> Iterator[Section]:
    deeds: dict[str, list[Line]] = defaultdict(list)
    for item in annals.items:
        if isinstance(item, BattleEpisode):
            for army in item.armies():
                result = [_battle_result(item, army.side)]
                if isinstance(army, Survivor) and army.fate != "fighting":
                    result.append(Span(tell_fate(army.fate), "bad"))
                deeds[army.army].append(_took_part(item, result))
        elif isinstance(item, Appearance) and (name := getattr(item.event, "army", None)):
            deeds[name].append(_recalled(annals, item, name))
    records = {record.name: record for record in numbers.armies}
    formed = sorted(annals.armies.values(), key=lambda one: (not one.kingdom, one.kingdom))
    for number, muster in enumerate((one for one in formed if deeds[one.army]), 1):
        body: list[Part] = []
        if record := records.get(muster.army):
            pairs: list[tuple[str, object]] = [
                (_("Won:lost"), f"{record.won}:{record.lost}"),
                (_("HP dealt:lost"), f"{record.hp_dealt}:{record.hp_lost}"),
                (_("Hexes"), record.hexes_marched),
            ]
            body.append(Facts(pairs))
        state = world.find(Army, muster.army)
        about = [muster.kingdom, muster.unit, _(STATUS_NAMES[state.status]) if state else ""]
        yield Section(
            "army",
            muster.army,
            [*body, *deeds[muster.army]],
            f"army-{number}",
            " · ".join(filter(None, about)),
            colours.get(muster.kingdom or "", ""),
        )


def _battle_result(battle: BattleEpisode, side: int) -> Span:
    winners = battle.end.winners if battle.end else ()
    won = next((army.side for army in battle.armies() if army.army in winners), None)
    return _result(side, won, over=battle.end is not None)


def _result(side: int, winning_side: int | None, *, over: bool) -> Span:
    if not over:
        return Span(pgettext("result", "not over yet"))
    if winning_side is None:
        return Span(pgettext("result", "no winner"))
    if side == winning_side:
        return Span(pgettext("result", "victory"), "good")
    return Span(pgettext("result", "defeat"), "bad")


def _took_part(
    episode: BattleEpisode | FightEpisode, results: Sequence[Span], title: str = ""
) -> Line:
    spans: list[Span] = [Link(title or title_of(episode), anchor=episode.anchor)]
    for index, result in enumerate(results):
        spans += [Span("; " if index else " — "), result]
    return dated(episode.turn, episode.turn, [*spans, Span(".")])


def hero_lives(annals: Annals, world: World) -> Iterator[Section]:
    """The players' characters first. One with no fight and no entry has no story to tell."""
    careers: dict[str, list[Item]] = defaultdict(list)
    for item in annals.items:
        if isinstance(item, FightEpisode):
            for name in item.sides:
                careers[name].append(item)
        elif isinstance(item, Appearance) and (who := getattr(item.event, "name", None)):
            careers[who].append(item)
    heroes = [name for name in annals.characters if careers[name] and name not in annals.mobs]
    heroes.sort(key=lambda name: not annals.characters[name].player)
    for number, name in enumerate(heroes, 1):
        fights = [item for item in careers[name] if isinstance(item, FightEpisode)]
        deeds = [
            _fought(name, item) if isinstance(item, FightEpisode) else _recalled(annals, item, name)
            for item in careers[name]
            if not isinstance(item, BattleEpisode)
        ]
        state = world.get(Character, name)
        about = [
            _("a player's character") if state.player else "",
            "" if state.status is Status.STANDING else tell_status(state.status),
        ]
        body: list[Part] = [_hero_facts(state, fights), *deeds]
        yield Section("life", name, body, f"hero-{number}", " · ".join(filter(None, about)))


def _hero_facts(hero: Character, fights: Sequence[FightEpisode]) -> Facts:
    hurts = [hurt for fight in fights for hurt in fight.hurts]
    decided = [fight for fight in fights if fight.over and fight.winning_side is not None]
    won = sum(fight.sides[hero.name] == fight.winning_side for fight in decided)
    return Facts(
        [
            (_("Fights"), len(fights)),
            (_("Won:lost"), f"{won}:{len(decided) - won}"),
            (_("Wounds dealt"), sum(hurt.by == hero.name for hurt in hurts)),
            (_("Wounds taken"), sum(hurt.target == hero.name for hurt in hurts)),
            (_("Scars"), len(hero.scars)),
        ]
    )


def _fought(name: str, fight: FightEpisode) -> Line:
    side = fight.sides[name]
    results = [_result(side, fight.winning_side, over=fight.over)]
    if felled := [one for one in fight.sides if one in fight.falls and fight.falls[one].by == name]:
        results.append(Span(_("overcomes {names}", names=in_brief(felled))))
    if hurts := [hurt for hurt in fight.hurts if hurt.target == name]:
        kinds = Counter(tell_severity(hurt.severity) for hurt in hurts if hurt.severity)
        wounds = counted(kinds.items()) or len(hurts)
        results.append(Span(_("wounds taken: {wounds}", wounds=wounds)))
    if name in fight.falls:
        results.append(Span(tell_status(fight.falls[name].status), "bad"))
    title = _("{first} against {second}", first=name, second=in_brief(fight.side(1 - side)))
    return _took_part(fight, results, title)


def mob_table(annals: Annals) -> Iterator[Table]:
    kinds: dict[str, list[str]] = defaultdict(list)
    for name, kind in annals.mobs.items():
        kinds[kind].append(name)
    every = [episode for episode in annals.episodes() if isinstance(episode, FightEpisode)]
    rows: list[list[object]] = []
    for names in kinds.values():
        mob = set(names)
        if fights := [fight for fight in every if not mob.isdisjoint(fight.sides)]:
            hurts = [hurt for fight in fights for hurt in fight.hurts]
            fought = [name for name in names if any(name in fight.sides for fight in fights)]
            dealt, taken = sum(h.by in mob for h in hurts), sum(h.target in mob for h in hurts)
            who = Link(in_brief(fought), anchor=fights[0].anchor)
            rows.append([who, len(fights), dealt, taken, fates(fights, fought)])
    if rows:
        yield Table([_("Who"), _("Fights"), _("Wounds dealt"), _("Wounds taken"), _("Fate")], rows)
