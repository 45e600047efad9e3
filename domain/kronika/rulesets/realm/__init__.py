"""Kingdoms, armies, battles and marches."""

from kronika.core.i18n import N_
from kronika.core.ruleset import RuleSet

RULE_SET = RuleSet(
    name="realm",
    package=__name__,
    needs=("characters",),
    narration="kronika_projections.narration.realm",
    presenters="kronika_projections.views.realm",
    topics={
        "army": f"{__name__}.armies.events",
        "unit": f"{__name__}.armies.events",
        "battle": f"{__name__}.battles.events",
        "design": f"{__name__}.designs.events",
        "effect": f"{__name__}.lasting.events",
        "commander": f"{__name__}.commanders.events",
        "fog": f"{__name__}.fog.events",
        "hex": f"{__name__}.land.events",
        "map": f"{__name__}.land.commands",
        "kingdom": f"{__name__}.kingdoms.events",
        "march": f"{__name__}.marches.events",
        "orders": f"{__name__}.orders.events",
    },
    vocabulary="kronika_cli.vocabularies.realm",
    commands={
        **dict.fromkeys(("map", "fog"), "kronika_cli.commands.realm.map"),
        **dict.fromkeys(("turn", "digest", "report"), "kronika_cli.commands.realm.turn"),
        "handout": "kronika_cli.commands.page",
        **{
            word: f"kronika_cli.commands.realm.{word}"
            for word in ("army", "battle", "kingdom", "orders", "unit")
        },
    },
    sql=(
        "kronika_projections.warehouse:sql/armies.sql",
        "kronika_projections.warehouse:sql/kingdoms.sql",
        "kronika_projections.warehouse:sql/battles.sql",
        "kronika_projections.warehouse:sql/commanders.sql",
        "kronika_projections.warehouse:sql/designs.sql",
        "kronika_projections.warehouse:sql/passages.sql",
        "kronika_projections.warehouse:sql/duties.sql",
    ),
    name_columns={
        **dict.fromkeys(("army", "enemy", "target", "met", "winners", "about"), "'army'"),
        **dict.fromkeys(("kingdom", "captor", "target_kingdom", "giver"), "'kingdom'"),
        "ledger.about": "stored.paid_for(cause, kingdom)",
    },
    views={
        "ledger": N_("Every change of a treasury, the opening balance included."),
        "kingdom_checks": N_("Economy, Loyalty and Stability checks."),
        "kingdom_turns": N_("Each kingdom at the end of each turn."),
        "recruitments": N_("Armies raised, with what they cost."),
        "armies": N_("Each army as things stand."),
        "army_turns": N_("Each army at the end of each turn."),
        "army_changes": N_("Every change of an army's HP, Morale, hex or status."),
        "designs": N_("Each time a kingdom made, was given, met or lost an own design."),
        "marches": N_("Each army's march in each turn."),
        "duties": N_("Each time an army was set to patrol, guard or follow."),
        "kingdom_modes": N_("Each change of who plays a kingdom."),
        "passages": N_("Each time a passage was opened or closed, or a kingdom learnt of that."),
        "battles": N_("Each battle, with its sides and how it ended."),
        "battle_armies": N_("Each army in each battle."),
        "battle_rounds": N_("Each army's orders and deeds in each round of a battle."),
        "attacks": N_("Every attack roll of an army."),
        "battle_abilities": N_("Abilities and boons used in battle, and what they inflicted."),
        "commander_changes": N_("Commanders' posts, boons, fates and ransoms."),
        "morale_checks": N_("Every Morale check in a battle."),
    },
    turn_phases=f"{__name__}.turns.engine:PHASES",
    bout="battle",
    fighter="army",
    knowledge=f"{__name__}.fog.known_state:KnownState",
    keeper=f"{__name__}.corrections:RealmKeeper",
    board=f"{__name__}.battles.queries:ShowBattles",
    board_page="kronika_web.boards.battle:boards",
)
