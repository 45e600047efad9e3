"""Standing orders that are given alone, and the names of their targets."""

from msgspec.structs import replace

from kronika.core import World
from kronika.rulesets.realm.battles.standing_orders import Order, StandingOrders
from kronika.rulesets.realm.orders.prose.sentences import battle
from kronika.rulesets.realm.orders.prose.sentences.clauses import sentences_of
from kronika.rulesets.realm.orders.prose.sentences.intent import judge
from kronika.rulesets.realm.orders.prose.words.gazetteer import Gazetteer, names_in_battle
from kronika.rulesets.realm.orders.prose.words.inflection import target_in_nominative
from kronika.rulesets.realm.orders.prose.words.scanner import language_of, terms_of
from kronika.rulesets.realm.orders.prose.words.tokens import tokens_of


def read_standing(world: World, kingdom: str | None, text: str) -> StandingOrders | None:
    """None unless all of it but its reasons is understood."""
    gazetteer, orders = Gazetteer(tuple(names_in_battle(world, kingdom))), []
    for line in text.splitlines():
        for sentence in sentences_of(terms_of(line, language_of(text), gazetteer, 0)):
            battle.mark_battle(sentence.clauses, expected=True)
            judge(sentence, listed=False, accented=True, follows_order=True)
            clauses = [
                clause
                for clause in sentence.clauses
                if clause.opener != "because" or clause.in_battle
            ]
            if any(not clause.in_battle or clause.why or clause.doubt for clause in clauses):
                return None
            try:
                orders += battle.standing_orders(clauses, "")
            except battle.Unclear:
                return None
    return StandingOrders(tuple(orders)) if orders else None


def with_targets_named(
    world: World, kingdom: str | None, standing: StandingOrders
) -> StandingOrders:
    """ "Atakuj Gwardię" is for Gwardia, or for Gwardia Pałacowa if the kingdom has seen that."""
    if not standing.name_a_target:
        return standing
    known = Gazetteer([one for one in names_in_battle(world, kingdom) if one[1].kind == "foe"])

    def named(order: Order) -> Order:
        tokens = tokens_of(order.what) if order.action == "target" else ()
        tokens = tokens[1:] if len(tokens) > 1 and tokens[0].text == "the" else tokens
        found = known.find(tokens, polish=True, parts=True) if tokens else None
        if found and found.length == len(tokens):
            return replace(order, what=found.senses[0].value)
        return replace(order, what=target_in_nominative(order.what)) if tokens else order

    return StandingOrders(tuple(map(named, standing.orders)))
