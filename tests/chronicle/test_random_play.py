import random
from contextlib import suppress

import pytest

from kronika import KronikaError
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika_projections.stats import Turns
from tests.chronicle.pages import page, text
from tests.players import armies, battles, characters, fog, kingdoms, land, monastyr, wstega

PLAYERS = (land, kingdoms, armies, battles, fog, characters, monastyr, wstega)


@pytest.mark.parametrize("seed", [0, 1])
def test_any_play_makes_a_chronicle_whose_links_all_lead_somewhere(game, seed):
    rng = random.Random(seed)
    for player in PLAYERS:
        game.play(player.SETUP)
    with game.campaign.batch():
        for _step in range(300):
            line = "undo" if rng.random() < 0.05 else rng.choice(PLAYERS).next_line(rng, game)
            with suppress(KronikaError):
                game.reply(line)
    totals = game.run("stats")["overview"]
    assert page(game).values("class").count("episode") == totals["battles"] + totals["fights"]
    world = game.campaign.world()
    page(game, as_kingdom=rng.choice(kingdom_names(world)), turns=Turns(max(1, world.turn - 2)))
    assert "Monastyr" not in text(game, public=True)
