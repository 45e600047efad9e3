"""The forms of the sheets: kingdoms, their dealings, armies, characters and house rules."""
