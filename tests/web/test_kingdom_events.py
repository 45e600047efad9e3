"""A drawn event, and a kingdom's ties, on the page."""


def test_a_drawn_event_is_accepted_on_the_page_of_the_turn(realm, page):
    realm.game.play("""
        kingdom set Aldor --full
        kingdom peace Aldor Brevia
        kingdom tie Aldor Brevia treaty
        rules set realm.event-roll.75 beneficial-kingdom
        rules set realm.event-roll.96 dangerous-kingdom
        kingdom event Aldor
    """)
    waiting = realm.game.run("kingdom events Aldor")["waiting"]
    assert "waits" not in realm.request("kingdom?name=Aldor&as=Aldor").text
    page.goto(f"{realm.address}turn")
    page.locator(".drawn input[name=text]").first.fill("<b>Lo</b>")
    page.locator(".drawn button[value=accept]").first.click()
    page.wait_for_selector("#feedback")
    (struck,) = realm.game.run("kingdom events Aldor")["past"]
    assert struck["event"] == waiting[0]["incident"]["event"]
    assert "the drawn event is accepted" in page.inner_text("#feedback")
    assert "<b>Lo</b>" in page.inner_text("#feedback")
    text = realm.request("kingdom?name=Aldor&as=Aldor").text
    assert (struck["name"] in text, "Brevia: treaty" in text) == (True, True)
