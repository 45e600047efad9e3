"""The public views. docs/sql.md gives their columns."""

from kronika.core.text import N_

VIEWS = {
    "rolls": N_("Every die that counts, a row each."),
    "turns": N_("The turns played."),
    "operations": N_("The audit trail: every operation, with who, when and why."),
    "commands": N_("Every version of every command, standing or not."),
    "voided_rolls": N_("The dice of undone and amended play."),
}
