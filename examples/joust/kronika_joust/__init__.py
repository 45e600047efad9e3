"""Jousts. In each pass both knights add a d6 to their Lance, and the higher sum scores a point."""

from kronika.core.ruleset import RuleSet

RULE_SET = RuleSet(
    name="joust",
    package="kronika_joust.rules",
    needs=("characters",),
    topics={"joust": "kronika_joust.rules"},
    commands={"joust": "kronika_joust.shell"},
    narration="kronika_joust.words",
    presenters="kronika_joust.words",
    sql=("kronika_joust:views.sql",),
    views={"joust_passes": "Each knight's ride in each pass of a joust."},
    bout="joust",
    board="kronika_joust.rules:ShowJousts",
    board_page="kronika_joust.page:boards",
    sheet="kronika_joust.rules:Knight",
)
