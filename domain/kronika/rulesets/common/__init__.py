"""What every campaign has, whatever its games: loose rolls, house rules and disputes."""

from kronika.core.i18n import N_
from kronika.core.ruleset import RuleSet

_OWN_MODULE = "amend audit chronicle completion demo dispute help log play roll rules sql stats why"

RULE_SET = RuleSet(
    name="common",
    package=__name__,
    narration="kronika_projections.narration.common",
    presenters="kronika_projections.views.common",
    needs=(),
    topics={
        "table": __name__,
        **dict.fromkeys(("turn", "rule", "register", "correction"), "kronika.core"),
        "name": "kronika.core.aliases",
    },
    vocabulary="kronika_cli.vocabularies.common",
    commands={
        **{word: f"kronika_cli.commands.{word}" for word in _OWN_MODULE.split()},
        **dict.fromkeys(
            ("new", "backup", "fork", "export", "import"), "kronika_cli.commands.files"
        ),
        "serve": "kronika_cli.commands.page",
        **dict.fromkeys(("undo", "redo"), "kronika_cli.commands.undo"),
        **dict.fromkeys(("state", "diff"), "kronika_cli.commands.state"),
        **dict.fromkeys(("dice", "receipt", "verify"), "kronika_cli.commands.dice"),
    },
    sql=(
        "kronika_projections.warehouse:sql/journal.sql",
        "kronika_projections.warehouse:sql/dice.sql",
    ),
    name_columns={"roller": "roller_kind"},
    views={
        "rolls": N_("Every die that counts, a row each."),
        "turns": N_("The turns played."),
        "operations": N_("The audit trail: every operation, with who, when and why."),
        "commands": N_("Every version of every command, standing or not."),
        "voided_rolls": N_("The dice of undone and amended play."),
    },
)
