def test_an_amended_supply_is_shown(game):
    game.run("kingdom add Aldor --treasury 10 --supply armour")
    preview = game.say("amend 1 -- kingdom add Aldor --treasury 10 --supply weapons")
    assert ["armour", "weapons"] in [line.split()[-2:] for line in preview.splitlines()]
