import random
from contextlib import suppress

from kronika import KronikaError, speaking
from kronika.rulesets.realm.battles.events import BattleStarted
from kronika_projections.rendering.discord import discord_messages
from kronika_projections.reports.private import private_report
from kronika_projections.reports.record import PlayedTurn
from tests.players import armies, battles, fog, kingdoms, land

PLAYERS = (land, kingdoms, armies, battles, fog)


def test_any_play_makes_reports_that_tell_each_battle_once(game):
    rng = random.Random(0)
    for player in PLAYERS:
        game.play(player.SETUP)
    with game.campaign.batch():
        for _step in range(200):
            with suppress(KronikaError):
                game.reply(rng.choice(PLAYERS).next_line(rng, game))
    timeline, fought = game.campaign.timeline(), 0
    for turn in filter(timeline.turn_span, range(1, game.campaign.world().turn + 1)):
        played = PlayedTurn(timeline, turn)
        for record in map(played.seen_by, played.kingdoms()):
            with speaking("pl"):
                messages = discord_messages(private_report(record))
            assert max(map(len, messages)) <= 2000
            lines = "\n".join(messages).splitlines()
            assert sum(line.startswith("### ") for line in lines) == len(record.of(BattleStarted))
            fought += len(record.of(BattleStarted))
    assert fought
