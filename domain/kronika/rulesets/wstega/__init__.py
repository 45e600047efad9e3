"""Wstęga clashes."""

from kronika.core.ruleset import RuleSet

RULE_SET = RuleSet(
    name="wstega",
    package=__name__,
    narration="kronika_projections.narration.wstega",
    presenters="kronika_projections.views.wstega",
    needs=("characters",),
    topics={"clash": f"{__name__}.events"},
    vocabulary="kronika_cli.vocabularies.wstega",
    commands={"clash": "kronika_cli.commands.wstega"},
    bout="clash",
    fighter="character",
    after_status=f"{__name__}.commands.fights:review_fight_of",
    board=f"{__name__}.queries:ShowClashFights",
    board_page="kronika_web.boards.clash:boards",
)
