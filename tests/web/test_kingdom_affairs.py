"""Own designs, pacts, spies and duties on the page, for the game master and for a player."""

AFFAIRS = """
kingdom add Cairn --income 1
unit add Shadows --cr 3 --kingdom Aldor
pact add Aldor Brevia --secret --name Plot --words "<b>Cairn</b> falls" --tribute Aldor=2
kingdom peace Aldor Brevia
spy show Aldor Cairn treasury
army patrol Spears 0103
turn end
"""


def test_a_kingdoms_page_shows_its_affairs_and_no_other_kingdom_sees_them(realm):
    realm.game.play(AFFAIRS)
    secrets = ("Shadows", "&lt;b&gt;Cairn&lt;/b&gt; falls", "Cairn, as it was in turn 2")
    for page in ("kingdom?name=Aldor", "kingdom?name=Aldor&as=Aldor"):
        text = realm.request(page).text
        assert [secret for secret in secrets if secret not in text] == []
    assert "Shadows" not in realm.request("kingdom?name=Brevia").text
    assert "patrols" in realm.request("army?name=Spears").text
    for page in ("realm?as=", "view?of=payments&name=Aldor&as="):
        assert ["Plot" in realm.request(page + who).text for who in ("Brevia", "Cairn")] == [
            True,
            False,
        ]
