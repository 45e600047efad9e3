"""From a command to the line that gives it, for the log of what was not typed as a line."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from typing import Any, TypeVar

from kronika.core import Command
from kronika.core.notation import is_number
from kronika.core.ruleset import owner_of_topic
from kronika.core.words import join_words
from kronika.rulesets.common.disputes import OpenDispute, SettleDispute
from kronika.rulesets.monastyr.commands.answers import AnswerFence
from kronika.rulesets.monastyr.commands.rounds import PlayFenceRound
from kronika.rulesets.monastyr.commands.runs import RunFenceFight
from kronika.rulesets.monastyr.notation import write_orders
from kronika.rulesets.realm.armies.commands.recruitment import RecruitArmy
from kronika.rulesets.realm.battles.commands.orders import GiveStandingOrders
from kronika.rulesets.realm.battles.commands.rounds import PlayBattleRound, RunBattle
from kronika.rulesets.realm.battles.notation import write_declarations
from kronika.rulesets.realm.marches.commands import HaltArmy, OrderMarch
from kronika.rulesets.realm.orders.commands import SubmitOrders
from kronika.rulesets.realm.turns.commands import EndTurn
from kronika.rulesets.wstega.commands.runs import RunClashFight
from kronika.rulesets.wstega.commands.throws import ThrowClashDice, ThrowDuelInitiative
from kronika.rulesets.wstega.commands.wounds import SettleClash
from kronika.rulesets.wstega.notation import write_choices, write_dice, write_duel_dice

C = TypeVar("C", bound=Command[Any])

_SPELLINGS: dict[type, Callable[[Any], Iterable[str]]] = {}


def spell(command: Command[Any]) -> str:
    """A line that can be typed, or the command's `repr` if nobody has said how to spell it."""
    if type(command) not in _SPELLINGS and (owner := owner_of_topic(command.topic)):
        for module in owner.commands.values():
            import_module(module)
    spelling = _SPELLINGS.get(type(command))
    return join_words(spelling(command)) if spelling else repr(command)


def spells(kind: type[C], spelling: Callable[[C], Iterable[str]]) -> None:
    """Say how a command is spelt. A game from another package does so beside its handlers."""
    _SPELLINGS[kind] = spelling


def words(command: str, /, *arguments: object, **options: object) -> Iterator[str]:
    """None and "" are left out. An option is a switch if it is a bool, and repeats if a tuple."""
    yield from command.split()
    for text in (str(one) for one in arguments if one not in (None, "")):
        # The space keeps a text such as "-v" from being read as an option.
        yield f" {text}" if _looks_like_option(text) else text
    for name, given in options.items():
        flag = "--" + name.strip("_").replace("_", "-")
        if isinstance(given, bool):
            yield from [flag] * given
        elif given not in (None, ""):
            for text in map(str, given if isinstance(given, tuple) else [given]):
                yield from [f"{flag}={text}"] if _looks_like_option(text) else [flag, text]


def _looks_like_option(text: str) -> bool:
    return text.startswith("-") and not is_number(text)


def _recruit(c: RecruitArmy) -> Iterable[str]:
    design = c.design
    return words(
        "army recruit",
        c.name,
        kingdom=c.kingdom,
        soldiers=design.soldiers,
        cr=design.cr,
        unit=design.unit,
        hit_die=design.hit_die,
        size_steps=design.size_steps,
        mount_cr=design.mount_cr,
        with_=tuple(id if count == 1 else f"{id}={count}" for id, count in design.resources),
        mercenary=c.mercenary,
        hex=c.hex,
        speed=design.speed,
        special=design.special,
        move_cost=tuple(map("=".join, design.move_costs)),
        tactic=c.tactics,
    )


def _dispute(c: OpenDispute) -> Iterable[str]:
    subject = {"about": c.about.name, "round": c.about.round, "operation": c.about.operation}
    return words("dispute open", c.name, c.complaint, **subject, by=c.by, party=c.parties)


def _orders(c: SubmitOrders) -> Iterable[str]:
    lines = tuple(c.text.split("\n"))
    return words("orders submit", kingdom=c.kingdom, turn=c.turn, text=lines, strict=c.strict)


spells(OpenDispute, _dispute)
spells(
    SettleDispute,
    lambda c: words("dispute settle", c.name, c.verdict, c.reasons, remedy=c.remedies),
)
spells(PlayFenceRound, lambda c: words("fence round", *write_orders(c.orders), why=c.why))
spells(AnswerFence, lambda c: words("fence answer", *write_orders(c.orders)))
spells(RunFenceFight, lambda c: words("fence run", c.fight, rounds=c.rounds, minors=c.minors))
spells(
    ThrowDuelInitiative,
    lambda c: words("clash initiative", *write_duel_dice(c.dice), fight=c.fight),
)
spells(ThrowClashDice, lambda c: words("clash throw", *write_dice(c.dice), fight=c.fight))
spells(SettleClash, lambda c: words("clash settle", *write_choices(c.choices), fight=c.fight))
spells(RunClashFight, lambda c: words("clash run", c.fight, rounds=c.clashes))
spells(PlayBattleRound, lambda c: words("battle round", *write_declarations(c.parts) or [c.army]))
spells(RunBattle, lambda c: words("battle run", c.army, rounds=c.rounds))
spells(RecruitArmy, _recruit)
spells(OrderMarch, lambda c: words("army march", c.army, *c.waypoints))
spells(HaltArmy, lambda c: words("army halt", c.army))
spells(GiveStandingOrders, lambda c: words("army orders", c.army, c.text, clear=not c.text))
spells(SubmitOrders, _orders)
spells(EndTurn, lambda c: words("turn end", c.turn))
