"""Whatever is picked from a board's lists is played without a refusal."""

import json
import random
from html.parser import HTMLParser

import pytest

FENCERS = """
character add A --player --fencing 13 --skill 3 --endurance 13 --shooting 12 --has disarm --has spin
character add B --player --fencing 12 --skill 2 --endurance 15 --school agaria --has parrying-dagger
character add C --fencing 12 --skill 2 --endurance 12 --weapon musket --shooting 11
character add M --count 4 --minor --fencing 11 --skill 1 --endurance 10
fence start A B vs C M1-4 --reserve M4 --wait --perilous
"""
CLASHERS = """
rules set wstega.push-back on
character add H --count 3 --player --combat 3 --stamina 2
character add Witch --combat 3 --stamina 4
character add Imp --count 3 --minion-of Witch
clash start H1 H2+H3 vs Witch
"""
ARMIES = """
army add A --cr 9 --soldiers 100 --tactic false-retreat --tactic taunt --with ranged-weapons
army add B --cr 9 --soldiers 100 --special rage --tactic shield-wall --with healing-potions
army add C --cr 8 --soldiers 100 --special breath-weapon --with siege-engines=2
battle start A C vs B --fort B=4
"""
PLAYED = {
    *("fence round", "fence answer", "clash throw", "clash settle", "clash strike"),
    *("clash fight-on", "battle round"),
}


class Forms(HTMLParser):
    """Each form as its hidden fields, its lists and its enabled buttons."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        own = dict(attributes)
        if tag == "form":
            self.found.append(({}, {}, []))
        elif own.get("type") == "hidden":
            self.found[-1][0][own["name"]] = own["value"]
        elif tag == "select":
            self.options = self.found[-1][1].setdefault(own["name"], [])
        elif tag == "option":
            self.options.append((own["value"], json.loads(own.get("data-needs", "null"))))
        elif tag == "button" and self.found and not own.keys() & {"disabled", "form"}:
            self.found[-1][2].append({own["name"]: own["value"]} if "name" in own else {})


def picked(lists, chance):
    fields = {}
    for name, options in lists.items():
        legal = [value for value, needs in options if not needs or fields[needs[0]] in needs[1]]
        # Offered in two lists, a withdrawal would end most battles in their first round.
        legal = [value for value in legal if value != "withdraw" or name.endswith(":tactic")]
        fields[name] = chance.choice(legal)
    return fields


@pytest.mark.parametrize("setup", [FENCERS, CLASHERS, ARMIES], ids=["fence", "clash", "battle"])
def test_any_pick_is_legal(table, setup):
    table.game.play(setup)
    chance, page, head = random.Random(1), table.request("fights"), table.head
    for _move in range(12):
        forms = [
            (hidden, lists, buttons)
            for hidden, lists, all_buttons in Forms(page.text).found
            if (buttons := [one for one in all_buttons if not one.keys() & {"preview", "rest"}])
            and hidden.get("command") in PLAYED
            and not hidden["form"].startswith("free-")
        ]
        if not forms:
            break
        hidden, lists, buttons = chance.choice(forms)
        fields = hidden | picked(lists, chance) | chance.choice(buttons)
        page = table.post("fights", fields)
        assert page.status == 200, (fields, page.text.partition('id="feedback"')[2][:400])
    assert table.head >= head + 3
