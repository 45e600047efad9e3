"""The sheets: kingdoms, settlements, armies, characters and house rules, edited in place."""
