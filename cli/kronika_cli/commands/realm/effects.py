"""`kingdom effect` and `army effect`: named modifiers that last."""

import re

from kronika.core import BadInput
from kronika.rulesets.realm.lasting.commands import Changes, SetArmyEffect, SetKingdomEffect
from kronika_cli.handlers import handler
from kronika_cli.parsing.declarations import Words, argument, option, optional
from kronika_cli.parsing.log_line import spells_as

EFFECT = argument("The effect's name, as the player will see it.", "EFFECT", completes=())
TURNS = option("How many turns it lasts, this one included. By default, until it is lifted.", "N")
LIFT = option("End the effect now.")


@handler(
    "kingdom effect",
    'Aldor "Good harvest" economy=2 loyalty=1 --turns 3',
    "Aldor Thieves crime=+2 --in Highkeep",
    "Aldor Thieves --lift",
)
def kingdom_effect(
    name: str = argument("The kingdom.", "KINGDOM"),
    effect: str = EFFECT,
    changes: Words = optional(
        "Such as economy=-2. It can change economy, loyalty, stability, control-dc, upkeep, "
        "income, population, fame, infamy, corruption, crime, law, lore, productivity, society, "
        "defence and base-value.",
        "WHAT=N...",
        completes=(),
    ),
    settlement: str | None = option("It lies on this settlement alone.", "PLACE", flag="--in"),
    turns: int | None = TURNS,
    lift: bool = LIFT,
) -> SetKingdomEffect:
    """Give a kingdom or a settlement a named modifier, or lift one."""
    return SetKingdomEffect(name, effect, read_changes(changes), turns, settlement, lift)


@handler("army effect", "Spears Blessed om=1 morale=2 --turns 2", "Spears Blessed --lift")
def army_effect(
    name: str = argument("The army's name.", "NAME"),
    effect: str = EFFECT,
    changes: Words = optional(
        "Such as dv=-1. It can change om, dv, morale (its checks), upkeep and speed.",
        "WHAT=N...",
        completes=(),
    ),
    turns: int | None = TURNS,
    lift: bool = LIFT,
) -> SetArmyEffect:
    """Give an army a named modifier, or lift one."""
    return SetArmyEffect(name, effect, read_changes(changes), turns, lift)


def read_changes(words: Words) -> Changes:
    changes = []
    for word in words:
        found = re.fullmatch(r"([^=+]+?)(?:=|(?=[+-]))([+-]?[0-9]{1,12}),?", word.replace("−", "-"))
        if found is None:
            raise BadInput.of("bad-change", word=word)
        changes.append((found[1], int(found[2])))
    return tuple(changes)


spells_as(SetKingdomEffect, "kingdom effect KINGDOM NAME CHANGES --in=settlement --turns --lift")
spells_as(SetArmyEffect, "army effect ARMY NAME CHANGES --turns --lift")
