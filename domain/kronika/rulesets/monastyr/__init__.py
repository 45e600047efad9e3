"""Monastyr fencing: the training fight."""

from kronika.core.ruleset import RuleSet

RULE_SET = RuleSet(
    name="monastyr",
    package=__name__,
    narration="kronika_projections.narration.monastyr",
    presenters="kronika_projections.views.monastyr",
    needs=("characters",),
    topics={"fight": f"{__name__}.events"},
    vocabulary="kronika_cli.vocabularies.monastyr",
    commands={"fence": "kronika_cli.commands.monastyr"},
    bout="fight",
    fighter="character",
    after_status=f"{__name__}.engine.scene:review_fight_of",
    board=f"{__name__}.queries:ShowFenceFights",
    board_page="kronika_web.boards.fence:boards",
)
