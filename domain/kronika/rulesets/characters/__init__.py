"""Characters, and the lasting state that games read and change."""

from kronika.core.i18n import N_
from kronika.core.ruleset import RuleSet

_NAME_COLUMNS = "name target attacker opponent victim lead winners attackers defenders ranking"

RULE_SET = RuleSet(
    name="characters",
    package=__name__,
    narration="kronika_projections.narration.characters",
    presenters="kronika_projections.views.characters",
    topics={"character": f"{__name__}.events"},
    keeper=f"{__name__}.corrections:CharacterKeeper",
    vocabulary="kronika_cli.vocabularies.characters",
    commands={"character": "kronika_cli.commands.characters"},
    sql=(
        "kronika_projections.warehouse:sql/characters.sql",
        "kronika_projections.warehouse:sql/fights.sql",
    ),
    name_columns=dict.fromkeys(_NAME_COLUMNS.split(), "'character'"),
    views={
        "characters": N_("Each character as things stand."),
        "fights": N_("Each fight, in Monastyr and in Wstęga."),
        "fighters": N_("Each character in each fight."),
        "rounds": N_("Each Monastyr round and Wstęga clash."),
        "declarations": N_("What each Monastyr fighter declared and threw in each round."),
        "tests": N_("Monastyr's throws, with the pool and the target at the time."),
        "stray_shots": N_("Missed shots, and whom they hit instead."),
        "wounds": N_("Every wound, in Monastyr and in Wstęga."),
        "status_changes": N_("Who went out, died, fled, surrendered, was disarmed or stood again."),
    },
)
