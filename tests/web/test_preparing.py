import time

from kronika_web import preparing
from kronika_web.request_context import Visit

POLISH = {"Cookie": "kronika-lang=pl"}


def test_a_pause_prepares_the_pages_that_a_visit_would_make(serve, game, monkeypatch):
    monkeypatch.setattr(preparing, "PAUSE_SECONDS", 0.05)
    game.play("kingdom add Aldor --treasury 60 --income 12\nturn end 1")
    table = serve(game)
    table.request("fights", headers=POLISH)
    deadline = time.monotonic() + 120
    while not table.server.preparer.rests and time.monotonic() < deadline:
        time.sleep(0.05)
    pages = ("statistics", "statistics?topic=kingdoms", "sql", "chronicle")
    with monkeypatch.context() as patch:
        patch.delattr(Visit, "run")  # so that no page can be made now
        prepared = [table.request(page, headers=POLISH) for page in pages]
    assert [answer.status for answer in prepared] == [200] * len(pages)

    monkeypatch.setattr(preparing, "MOST_OPERATIONS", 0)
    unprepared = serve(game)
    assert unprepared.request(pages[0], headers=POLISH).text == prepared[0].text
    game.play("kingdom add Brevia --treasury 60 --income 12\nturn end 2")
    assert "Brevia" in table.request(pages[1], headers=POLISH).text


def test_the_kept_timeline_follows_play_from_the_shell(realm):
    realm.game.play("roll 7d4")
    assert "roll 7d4" in realm.request("history?kind=roll").text
    realm.game.play("undo")
    assert "roll 7d4" not in realm.request("history?kind=roll").text
