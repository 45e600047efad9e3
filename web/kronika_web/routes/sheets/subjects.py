"""Which subject each house rule comes under."""

from kronika.core.i18n import _

OTHER = "other"
_OF_THE_REALM = {
    "kingdoms": """alignments anarchy book-turn calm-bonus census changes-of-office control-dc
        debt-unrest draw-events event-chance event-chance-after-quiet event-roll events governments
        holidays milestones militarism promotion renown-divisor roles ruler-attributes secession
        tax-divisor taxes total-anarchy turn-limits weakness-unrest edict-steps""",
    "building": """abandoned-hex abandoned-settlement bridges building-needs buildings claim-cost
        demolition-cost discounts district-lots explored-claims free-dwelling full-districts
        groundwork highway-cost highway-hexes improvements keep-usual-figures lost-land
        lost-lot-unrest lot-population roads-for-economy roads-for-stability settlement-sizes
        site-turns""",
    "dealings": """allies-outside envoys formal-alliance short-routes-harder special-edicts
        trade-every-turn trade-routes trade-stake treaty-shares""",
    "map": """always-one-step colours explorations explorers-budget explorers-pay exploring-days
        features hex-layout import-features open-map paid-exploration public-battles sight-range
        sighting-turns terrain ways""",
    "armies": """abilities army-speed base-dv boons desertion-morale elite-cr equipping-counts
        full-rest handover-morale hit-dice mercenary-loyalty morale-cap over-recruitment
        potion-upkeep quarters recovery resources sizes special-rules strips-a-hex tag-recruits
        unpaid-morale upkeep-by-size""",
    "battles": """advantage-bonus afflictions battle-damage battle-potions battle-rounds boons-won
        capture commanders-fates common-foe conditions every-tactic fate-table fighting-withdrawal
        ground-bonus movement-in-battle natural-twenty rally rout-check rout-threshold
        routed-at-bay sieges strategies strategy-check tactic-check tactics""",
}
_SUBJECTS = {f"realm.{id}": subject for subject, ids in _OF_THE_REALM.items() for id in ids.split()}


def subject_names() -> dict[str, str]:
    return {
        "kingdoms": _("Kingdoms"),
        "building": _("Land and buildings"),
        "dealings": _("Diplomacy and trade"),
        "map": _("Map and sight"),
        "armies": _("Armies"),
        "battles": _("Battles"),
        "monastyr": "Monastyr",
        "wstega": "Wstęga",
        OTHER: _("Other rules"),
    }


def subject_of(rule: str) -> str:
    game = rule.partition(".")[0]
    return _SUBJECTS.get(rule) or (game if game in ("monastyr", "wstega") else OTHER)
