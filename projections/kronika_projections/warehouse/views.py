"""The public views. docs/sql.md gives their columns."""

from kronika.core.text import N_

VIEWS = {
    "rolls": N_("Every die that counts, a row each."),
    "characters": N_("Each character as things stand."),
    "fights": N_("Each fight, in Monastyr and in Wstęga."),
    "fighters": N_("Each character in each fight."),
    "rounds": N_("Each Monastyr round and Wstęga clash."),
    "declarations": N_("What each Monastyr fighter declared and threw in each round."),
    "tests": N_("Monastyr's throws, with the pool and the target at the time."),
    "stray_shots": N_("Missed shots, and whom they hit instead."),
    "wounds": N_("Every wound, in Monastyr and in Wstęga."),
    "status_changes": N_("Who went out, died, fled, surrendered, was disarmed or stood again."),
    "ledger": N_("Every change of a treasury, the opening balance included."),
    "kingdom_checks": N_("Economy, Loyalty and Stability checks."),
    "kingdom_turns": N_("Each kingdom at the end of each turn."),
    "recruitments": N_("Armies raised, with what they cost."),
    "armies": N_("Each army as things stand."),
    "army_turns": N_("Each army at the end of each turn."),
    "army_changes": N_("Every change of an army's HP, Morale, hex or status."),
    "marches": N_("Each army's march in each turn."),
    "battles": N_("Each battle, with its sides and how it ended."),
    "battle_armies": N_("Each army in each battle."),
    "battle_rounds": N_("Each army's orders and deeds in each round of a battle."),
    "attacks": N_("Every attack roll of an army."),
    "morale_checks": N_("Every Morale check in a battle."),
    "turns": N_("The turns played."),
    "operations": N_("The audit trail: every operation, with who, when and why."),
    "commands": N_("Every version of every command, standing or not."),
    "voided_rolls": N_("The dice of undone and amended play."),
}
