"""`clash`: Wstęga's fights and duels, throw by throw or left to the program."""

from kronika.core import BadInput
from kronika.core.i18n import N_
from kronika.core.notation import is_number, split_parts, split_sides
from kronika.rulesets.wstega.commands import fights
from kronika.rulesets.wstega.commands.declarations import (
    ExtendClashTest,
    OverrideClash,
    UseClashTrait,
)
from kronika.rulesets.wstega.commands.runs import RunClashFight, ThrowForNonPlayers
from kronika.rulesets.wstega.commands.throws import ThrowClashDice, ThrowDuelInitiative
from kronika.rulesets.wstega.commands.wounds import SettleClash, StrikeMinion
from kronika.rulesets.wstega.notation import (
    read_choices,
    read_dice,
    read_duel_dice,
    write_choices,
    write_dice,
    write_duel_dice,
)
from kronika.rulesets.wstega.odds import SimulateClashFight
from kronika.rulesets.wstega.queries import ShowClashFights
from kronika_cli.handlers import FIGHTS, Call, first_word, handler
from kronika_cli.parsing.declarations import Words, argument, option, optional
from kronika_cli.parsing.log_line import line_words, spells, spells_as

first_word(
    "clash",
    FIGHTS,
    "Wstęga: clashes, duels, groups, bosses and minions.",
    names="character",
    board=True,
)

_WHICH = N_("The fight or any fighter in it, if several are open.")
WHICH_FIGHT = optional(_WHICH)
IN_FIGHT = option(_WHICH, "NAME")
CHARACTER = argument("The character.")
NAMES = argument("Names, or ranges such as M1-5.", "NAME...")


CHOICES = optional(
    "A target for each wound; or NAME: none; or NAME: push TARGET.",
    "NAME: on TARGET...",
    completes="clash-settle",
)


def _glued(words: Words) -> list[str]:
    """Read `A + B` as `A+B`."""
    groups: list[str] = []
    for index, word in enumerate(words):
        if groups and "+" in (pair := (word, words[index - 1])) and "vs" not in pair:
            groups[-1] += word
        else:
            groups.append(word)
    return groups


@handler("clash start", "Warrior Rogue vs Bandit", "Gob1-5+ Troll vs Warrior+Rogue")
def start(
    words: Words = argument(
        "A+B+C and Gob1-5+ are groups, each known by its first member.", "NAME... vs NAME..."
    ),
    name: str = option("What to call the fight.", "TEXT"),
) -> fights.StartClashFight:
    """Start a fight. Minions come with their boss."""
    return fights.StartClashFight(*split_sides(_glued(words)), name)


@handler("clash duel", "Warrior vs Rogue")
def duel(
    words: Words = argument("The two duellists.", "NAME vs NAME"),
    name: str = option("What to call the fight.", "TEXT"),
) -> fights.StartDuel:
    """Start a fight of one against one, in which only the attacker wounds."""
    first, second = split_sides(words)
    if len(words) != 3:
        raise BadInput.of("bad-duel")
    return fights.StartDuel(first[0], second[0], name)


@handler("clash join", "Squire with Warrior", "Wolf1-3+ vs Warrior")
def join(
    words: Words = argument(
        "The newcomers, then an ally or an opponent who is already fighting.",
        "NAME... with|vs NAME",
    ),
) -> fights.JoinClashFight:
    """Bring fighters into a fight, between clashes."""
    if len(words) < 3 or words[-2].lower() not in ("with", "vs"):
        raise BadInput.of("whose-side", usage="clash join NAME... with|vs NAME")
    return fights.JoinClashFight(tuple(_glued(words[:-2])), words[-1], words[-2].lower() == "vs")


@handler("clash regroup", "Warrior+Rogue", "Gob1+Gob2 Gob3")
def regroup(
    groups: Words = argument("A+B is a group; a name alone leaves its group.", "NAME..."),
) -> fights.RegroupClashFight:
    """Form or break up groups, between clashes."""
    return fights.RegroupClashFight(tuple(_glued(groups)))


@handler("clash leave", "Rogue")
def leave(names: Words = NAMES) -> fights.LeaveClashFight:
    """Take fighters out of a fight."""
    return fights.LeaveClashFight(names, "standing")


@handler("clash flee", "Gob1-5")
def flee(names: Words = NAMES) -> fights.LeaveClashFight:
    """Fighters run away, with no roll."""
    return fights.LeaveClashFight(names, "fled")


@handler("clash surrender", "Gob1-5")
def surrender(names: Words = NAMES) -> fights.LeaveClashFight:
    """Let fighters surrender."""
    return fights.LeaveClashFight(names, "surrendered")


@handler("clash fight-on", "Rogue")
def fight_on(name: str = CHARACTER) -> fights.FightOn:
    """A player character at Stamina 0 fights on. The next wound kills."""
    return fights.FightOn(name)


@handler("clash end")
def end(name: str = WHICH_FIGHT) -> fights.EndClashFight:
    """Stop a fight with no winner."""
    return fights.EndClashFight(fight=name)


@handler("clash odds", "", "Warrior --runs 5000")
def odds(
    name: str = WHICH_FIGHT,
    runs: int | None = option("How many fights to simulate."),
    seed: int = option("Another seed gives other fights."),
) -> SimulateClashFight:
    """Simulate the rest of a fight, as `clash run` would play it. Writes nothing."""
    return SimulateClashFight(name, runs, seed)


@handler("clash initiative", "Warrior: 9 1  Rogue: 8 7 2", "")
def initiative(
    words: Words = optional(
        "The program rolls for whoever is left out.", "NAME: FACES", completes="clash-throw"
    ),
    fight: str = IN_FIGHT,
) -> ThrowDuelInitiative:
    """Throw a duel's Agility test. The winner attacks."""
    dice = (read_duel_dice(*part) for part in split_parts(words))
    return ThrowDuelInitiative(tuple(dice), fight=fight)


@handler("clash throw", "Warrior: 6  Rogue: 4  Bandit: 3", "Bandit: 4 7", "Son:")
def throw(
    words: Words = optional(
        "Name a minion to add its die to the boss's. No face, or ?, rolls one.",
        "NAME: FACES...",
        completes="clash-throw",
    ),
    fight: str = IN_FIGHT,
) -> ThrowClashDice:
    """Throw dice, in the order in which they fell.

    A clash's first throw is its opening, in which the program rolls for whoever is left out.
    """
    dice = (die for part in split_parts(words) for die in read_dice(*part))
    return ThrowClashDice(tuple(dice), fight=fight)


@handler("clash strike", "Rogue on Son")
def strike(words: Words = argument("Who strikes, and at whom.", "NAME on MINION")) -> StrikeMinion:
    """Wound a minion right after its throw. It uses up a wound."""
    if len(words) != 3 or words[1].lower() != "on":
        raise BadInput.of("bad-strike", usage="clash strike NAME on MINION")
    return StrikeMinion(words[0].removesuffix(":"), words[2])


@handler("clash settle", "", "Gob1: on Rogue Rogue  Warrior: none")
def settle(words: Words = CHOICES, fight: str = IN_FIGHT) -> SettleClash:
    """Deal the clash's wounds. By default each wounds the weakest whom he outranks."""
    return SettleClash(read_choices(list(words)), fight=fight)


@handler(
    "clash override",
    'Rogue: on Troll --why "the ceiling falls"',
    '--attacker Rogue --why "an ambush"',
)
def override(
    call: Call,
    words: Words = CHOICES,
    attacker: str = option("Who attacks in this exchange of a duel.", "NAME"),
    fight: str = IN_FIGHT,
) -> OverrideClash:
    """Set the dice aside, with --why.

    It settles the clash with just the wounds named, or gives a duel its attacker.
    """
    return OverrideClash(call.options.why, read_choices(list(words)), attacker, fight=fight)


@handler("clash trait", 'Rogue "slips under the blade"')
def trait(
    name: str = CHARACTER, text: Words = optional("What happens in the story.")
) -> UseClashTrait:
    """Use a trait (cecha) for one more die in this clash."""
    return UseClashTrait(name.removesuffix(":"), " ".join(text))


@handler(
    "clash extend",
    "Warrior bloodbath --difficulty 8",
    "Warrior cover on Rogue 3 9 1 5 --difficulty 7",
    'Rogue "cuts the purse" --against Bandit',
)
def extend(
    name: str = CHARACTER,
    words: Words = argument(
        "bloodbath, cover or your own words; then a quick test's faces, if thrown.",
        "EFFECT [on ALLY] [FACES]",
    ),
    difficulty: int | None = option("A quick test: any Combat die must reach this."),
    against: str = option("A clash between the two: throw and settle it as usual.", "NAME"),
) -> ExtendClashTest:
    """Extend a test for an extra effect, by a quick test or by a repeated clash."""
    faces: tuple[int, ...] = ()
    while len(words) > 1 and is_number(words[-1]):
        words, faces = words[:-1], (int(words[-1]), *faces)
    words, ally = (words[:-2], words[-1]) if words[1:][-2:-1] == ("on",) else (words, "")
    effect = " ".join(words)
    return ExtendClashTest(name.removesuffix(":"), effect, ally, difficulty, faces, against)


@handler("clash run", "", "--rounds 1", "--npc")
def run(
    name: str = WHICH_FIGHT,
    rounds: int | None = option("Stop after so many clashes."),
    npc: bool = option("Throw for non-players only, and stop where a player has a say."),
) -> RunClashFight | ThrowForNonPlayers:
    """Let the program throw and settle: the rest of the fight, or some clashes."""
    if npc and rounds not in (None, 1):
        raise BadInput.of("npc-run")
    return ThrowForNonPlayers(fight=name) if npc else RunClashFight(rounds, fight=name)


@handler("clash show", "", "Warrior")
def show(name: str = optional("A fight, or any fighter in it.")) -> ShowClashFights:
    """Show how the open fights stand."""
    return ShowClashFights(name)


spells(
    ThrowDuelInitiative,
    lambda c: line_words("clash initiative", *write_duel_dice(c.dice), fight=c.fight),
)
spells(ThrowClashDice, lambda c: line_words("clash throw", *write_dice(c.dice), fight=c.fight))
spells(SettleClash, lambda c: line_words("clash settle", *write_choices(c.choices), fight=c.fight))
spells(RunClashFight, lambda c: line_words("clash run", c.fight, rounds=c.clashes))
spells_as(fights.StartClashFight, "clash start FIRST vs SECOND --name")
spells_as(fights.StartDuel, "clash duel FIRST vs SECOND --name")
spells_as(fights.RegroupClashFight, "clash regroup GROUPS")
spells_as(fights.FightOn, "clash fight-on NAME")
spells_as(fights.EndClashFight, "clash end FIGHT")
spells_as(StrikeMinion, "clash strike NAME on MINION")
spells_as(UseClashTrait, "clash trait NAME TEXT")
spells(ThrowForNonPlayers, lambda c: line_words("clash run", c.fight, npc=True))
spells(
    fights.JoinClashFight,
    lambda c: line_words("clash join", *c.names, "vs" if c.against else "with", c.fighter),
)
_LEAVING = {"standing": "leave", "fled": "flee", "surrendered": "surrender"}
spells(fights.LeaveClashFight, lambda c: line_words(f"clash {_LEAVING[c.status]}", *c.names))
spells(
    ExtendClashTest,
    lambda c: line_words(
        "clash extend",
        *(c.name, c.effect, c.ally and "on", c.ally, *c.faces),
        difficulty=c.difficulty,
        against=c.against,
    ),
)
spells(
    OverrideClash,
    lambda c: line_words(
        "clash override",
        *write_choices(c.choices),
        attacker=c.attacker,
        fight=c.fight,
        why=c.reason,
    ),
)
