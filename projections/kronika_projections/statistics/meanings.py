"""What each statistic is called, and what its figures mean."""

from typing import NamedTuple

from kronika.core.i18n import N_


class Topic(NamedTuple):
    title: str
    meaning: str


# By the fields of `Overview`.
TOTALS = {
    "turns": Topic(N_("Turns ended"), N_("without the one under way")),
    "dice": Topic(N_("Dice thrown"), N_("by hand and by the program")),
    "fights": Topic(N_("Fights"), N_("between characters")),
    "wounds": Topic(N_("Wounds"), N_("that characters took")),
    "recruitments": Topic(N_("Armies recruited"), N_("without those that were only entered")),
    "battles": Topic(N_("Battles"), N_("between armies")),
    "hexes_marched": Topic(N_("Hexes marched"), N_("by all armies, without retreats")),
    "bp_spent": Topic(N_("BP spent"), N_("by all kingdoms, upkeep included")),
}
TOPICS = {
    "": Topic(
        N_("Overview"),
        N_(
            "Only play that stands is counted: what was undone is left out, and what was amended "
            "counts as amended. The charts show how each turn left each kingdom, and a turn that "
            "a correction let stand is shown as it was reported. Click a chart to read what "
            "happened then."
        ),
    ),
    "kingdoms": Topic(
        N_("Kingdoms"),
        N_(
            "Received and Spent count all BP but the opening balance. HP dealt is what the "
            "kingdom's enemies lost to its attacks, and HP lost is what its own armies lost."
        ),
    ),
    "growth": Topic(
        N_("Growth"),
        N_(
            "Each row is the kingdom as that turn left it, and a turn that a correction let stand "
            "is shown as it was reported. Economy, Loyalty, Stability, Fame, population and "
            "settlements appear only for turns that ended with a census."
        ),
    ),
    "land": Topic(
        N_("Who held a hex"),
        N_("Each row lasts until the hex changed hands, or its settlement changed."),
    ),
    "events": Topic(
        N_("Events and their cost"),
        N_(
            "BP and Unrest are summed over all the turns that an event lasted, and a loss of BP is "
            "negative. The last column has what it changed for good."
        ),
    ),
    "payments": Topic(
        N_("Who paid whom"),
        N_(
            "Only what passed from one kingdom to another: gifts, fees, tribute, ransom and spoils."
        ),
    ),
    "spending": Topic(
        N_("Spending"),
        N_("Each kingdom's BP by cause: what it paid is negative, and what it received positive."),
    ),
    "pacts": Topic(
        N_("Pacts and who broke them"),
        N_(
            "A pact is broken by renouncing it, or by making war in spite of it. A missed tribute "
            "is one that fell due and was not paid."
        ),
    ),
    "armies": Topic(
        N_("Armies"),
        N_(
            "A battle is won by the whole side. HP dealt is what enemies really lost, which can be "
            "less than the damage rolled. Cost is the BP paid to recruit, equip and keep the army. "
            "A name leads to its biography."
        ),
    ),
    "tactics": Topic(
        N_("Tactics"),
        N_(
            "Rounds are those fought with that strategy or tactic. The balance is the damage "
            "rolled less the HP lost, on average in one round."
        ),
    ),
    "marches": Topic(
        N_("Marches"),
        N_(
            "A march is one turn's movement. Hexes are those entered, without retreats. A march "
            "ends early when it meets the enemy."
        ),
    ),
    "characters": Topic(
        N_("Characters"),
        N_(
            "A fight is won by the whole side. Overcome counts those whom a character put out of a "
            "fight, disarmed or killed, and Fates what befell the character. A name leads to its "
            "biography."
        ),
    ),
    "damage": Topic(
        N_("Damage"),
        N_(
            "Characters count wounds, and armies HP. Damage as rolled can be more than the HP that "
            "were left to lose."
        ),
    ),
    "actions": Topic(
        N_("Fencing actions"),
        N_(
            "Rounds are those in which the action was declared. The balance is wounds dealt less "
            "wounds taken, on average in one round. The last figure is how often the fencer's side "
            "then had the initiative."
        ),
    ),
    "luck": Topic(
        N_("Luck"),
        N_(
            "Actual is what the dice gave, and Expected what they give on average, with the pool "
            "and the penalty of each throw. The smaller the Chance, the rarer such a result. Worth "
            "is the HP or BP that the dice brought beyond the average. Games, sizes of dice, and "
            "typed and rolled dice are never counted together. A kingdom is shown with its armies."
        ),
    ),
    "fairness": Topic(
        N_("Fairness of the dice"),
        N_(
            "The small bars show how often each face came up. A slight bias takes thousands of "
            "dice to show, so dice that look fair are not proved to be."
        ),
    ),
}
