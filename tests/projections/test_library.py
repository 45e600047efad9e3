"""The typed calls give what the shell shows, less the shell's own closing lines."""

import pytest

from kronika import BadInput, Campaign, Refusal
from kronika.commands import EnterBP, RollDice
from kronika.core.actor import Actor
from kronika_projections import (
    as_csv,
    list_views,
    query,
    record_sent,
    render,
    statistic,
    turn_digest,
    turn_report,
    why,
)
from kronika_projections.document import Line, OperationLink
from kronika_projections.views.log import operation_account
from kronika_projections.views.presenters import present
from tests.game import SAMPLES


@pytest.fixture
def war(game):
    game.play((SAMPLES / "dispute.play").read_text("utf-8"))
    return game


def test_each_call_reads_as_its_command_does(war):
    campaign = war.campaign
    results = {
        "report 2 --as Aldor": turn_report(campaign, 2, as_kingdom="Aldor"),
        "report": turn_report(campaign),
        "digest --at turn:1": turn_digest(campaign, at="turn:1"),
        "why treasury Aldor --turn 1": why.explain(campaign, why.Treasury("Aldor", 1)),
        "why 3": why.explain(campaign, why.Operation(3)),
        "stats armies --as Brevia": statistic(campaign, "armies", as_kingdom="Brevia"),
        "stats fairness": statistic(campaign, "fairness"),
        "sql ledger": query(campaign, "ledger"),
        "log 3": operation_account(campaign, 3),
    }
    for line, result in results.items():
        assert list(present(result)) == list(war.reply(line).blocks()) != [], line


def test_only_the_shell_adds_its_closing_lines(war):
    campaign = war.campaign
    pairs = [
        (statistic(campaign), "stats", "More: `stats`"),
        (list_views(campaign), "sql", "Try `kronika sql"),
        (campaign.preview(RollDice("1d6")), "roll 1d6 --dry-run", "Dry run"),
    ]
    for result, line, closing in pairs:
        assert closing in war.say(line)
        assert render(result)
        assert closing not in render(result)


def test_play_and_its_undoing_are_rendered_with_users_text_as_text(war):
    done = war.campaign.do(EnterBP("Aldor", 3, "<tolls>"), line="tolls")
    assert "&lt;tolls&gt;" in render(done, "html")
    assert render(war.campaign.undo()).startswith(f"Undone, {done.operation}: tolls\n")


def test_a_superlative_leads_to_its_operation_only_for_the_game_master(war):
    def links(result):
        lines = [block for block in present(result) if isinstance(block, Line)]
        return [s.operation for one in lines for s in one.spans() if isinstance(s, OperationLink)]

    found = statistic(war.campaign)
    assert links(found) == [one.operation for one in found.superlatives] != []
    assert links(statistic(war.campaign, as_kingdom="Aldor")) == []


def test_a_report_that_is_recorded_as_sent_leaves_the_digests_list(war):
    war.run("turn end")
    assert "Aldor" in turn_digest(war.campaign).unreported
    record_sent(war.campaign, turn_report(war.campaign, as_kingdom="aldor"))
    assert turn_digest(war.campaign).unreported == ("Brevia",)


@pytest.mark.parametrize(
    "call",
    [
        turn_digest,
        lambda campaign, **view: why.explain(campaign, why.Operation(3), **view),
        lambda campaign, **view: operation_account(campaign, 3, **view),
    ],
)
def test_a_kingdom_is_refused_what_has_no_players_edition(war, call):
    with pytest.raises(Refusal, match="Only the game master"):
        call(war.campaign, as_kingdom="Aldor")


def test_a_player_gets_his_kingdoms_edition_of_every_call(war):
    calls = [
        turn_report,
        lambda campaign, **view: statistic(campaign, "armies", **view),
        lambda campaign, **view: why.explain(campaign, why.Treasury("Aldor"), **view),
        lambda campaign, **view: query(campaign, "ledger", **view),
    ]
    with Campaign.open(war.campaign.path, actor=Actor.player("Aldor")) as own:
        for call in calls:
            assert render(call(own)) == render(call(war.campaign, as_kingdom="Aldor"))
        with pytest.raises(Refusal, match="Only the game master"):
            turn_digest(own)


def test_mistakes_are_told(war):
    with pytest.raises(BadInput, match="armies"):
        statistic(war.campaign, "armys")
    with pytest.raises(BadInput, match="markdown"):
        render(turn_digest(war.campaign), "markdwn")
    with pytest.raises(Refusal, match="more than 2 rows"):
        as_csv(query(war.campaign, "ledger", limit=2))
