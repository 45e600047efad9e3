"""What wounds do to a character."""

from kronika.characters.character import Character, Severity
from kronika.core.rules import Rule
from kronika.monastyr import switches
from kronika.monastyr.switches import Penalty, Rules


def penalties_for(severity: Severity, rules: Rules) -> Penalty:
    table = rules.rule(switches.WOUND_PENALTIES)
    return {
        Severity.SCRATCH: table.scratch,
        Severity.LIGHT: table.light,
        Severity.HEAVY: table.heavy,
        Severity.MORTAL: Penalty(0, 0),
    }[severity]


def added_penalty(present: int, severity: Severity, endured: bool, rules: Rules) -> int:
    """By how much a wound raises a character's penalty."""
    row = penalties_for(severity, rules)
    penalty = row.passed if endured else row.failed
    if present and not rules.rule(switches.PENALTIES_ADD_UP):
        return max(0, penalty - present)
    return penalty


def disabled_by(character: Character) -> Rule | None:
    """The rule by which his wounds keep him out of any fight, if one does."""
    severities = [wound.severity for wound in character.wounds]
    if Severity.MORTAL in severities:
        return switches.MORTAL_WOUND
    if character.minor and (Severity.HEAVY in severities or severities.count(Severity.LIGHT) > 1):
        return switches.MINOR_OUT
    if severities and character.monastyr and character.penalty >= character.monastyr.fencing:
        return switches.PENALTY_OUT
    return None
