import pytest


@pytest.fixture
def game(game):
    game.play("""
        character add Warrior --combat 4 --agility 2 --stamina 3 --player
        character add Rogue --combat 2 --agility 3 --stamina 3 --player
        character add Orc --count 6 --combat 1 --stamina 1
        character add Ogre --combat 2 --stamina 5
        character add Hag --combat 1 --stamina 2
        character add Imp --count 3 --minion-of Hag
    """)
    return game
