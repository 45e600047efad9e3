import pytest


@pytest.fixture
def duel(game):
    game.play("""
        character add Ann --fencing 13 --skill 3 --endurance 12
        character add Bob --fencing 13 --skill 2 --endurance 12
        fence start Ann vs Bob
    """)
    return game


@pytest.fixture
def war(game):
    """Three turns; in the second, two armies fight. Cyrna has no part in it."""
    game.play("""
        kingdom add Aldor --treasury 60 --population 12000 --income 12 --supply armour
        kingdom add Brevia --treasury 60 --population 12000 --income 12
        kingdom add Cyrna --treasury 60 --population 12000
        kingdom war Aldor Brevia
        map set 0101..0501 0909 --terrain plains
        army recruit Spears --kingdom Aldor --cr 3 --soldiers 500 --hex 0101 --label raised
        army add Riders --kingdom Brevia --cr 7 --soldiers 100 --hex 0501
        army add Lurkers --kingdom Cyrna --cr 2 --soldiers 100 --hex 0909
        turn end
        army march Spears 0501
        army march Riders 0101
        turn end --label ford
        turn end
    """)
    return game
