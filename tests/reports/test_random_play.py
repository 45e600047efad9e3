import random
from contextlib import suppress

from kronika import KronikaError, speaking
from kronika.rulesets.realm.battles.events import BattleStarted
from kronika_projections.rendering.discord import discord_messages
from kronika_projections.reports.private import private_report
from kronika_projections.reports.record import PlayedTurn
from tests.players import armies, battles, designs, fog, kingdoms, land, pacts, underground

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


def test_a_report_names_no_design_passage_pact_or_spy_that_its_reader_does_not_know(game):
    rng, players = random.Random(1), (designs, pacts, underground)
    for player in players:
        game.play(player.SETUP)
    with game.campaign.batch():
        game.play("kingdom add Bystander --income 1\nspy show Oath Bystander sheet")
        for _step in range(90):
            with suppress(KronikaError):
                game.reply(rng.choice(players).next_line(rng, game))
    secrets = ["Automata", "↔", "-S", "szpie"]
    whole = game.say("chronicle --format text", "pl")
    assert [secret for secret in secrets if secret not in whole] == []
    for turn in range(1, game.campaign.world().turn):
        told = game.say(f"report {turn} -v --as Bystander", "pl").partition("Królestwo: Bystander")[
            0
        ]
        assert [secret for secret in secrets if secret in told] == []
