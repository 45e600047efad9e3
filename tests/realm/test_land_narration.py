LAND = "kingdom add North\nkingdom add South\nmap set 0101..0606 --terrain plains"


def test_many_hexes_are_told_in_one_line(game):
    game.play(LAND)
    told = game.say("kingdom claim North 0101..0606 --free")
    assert told.count("North holds") == 1
    assert "(36): 0101, 0102" in told
    told = game.say("kingdom build North road 0101 0102 --free")
    assert "road ×2 built, in hexes 0101, 0102." in told
    assert "North loses hexes (2): 0605, 0606." in game.say("kingdom release North 0605 0606")


def test_a_settlement_keeps_its_own_line_and_details_tell_every_hex(game):
    game.play(LAND)
    assert game.say("kingdom claim North 0101..0103 --free -v").count("North holds hex ") == 3
    game.run("kingdom settle North Keep 0102 --free")
    told = game.say("kingdom annex South North")
    assert "South conquers hexes (2): 0101, 0103." in told
    assert "South conquers hex 0102 (Keep)." in told
