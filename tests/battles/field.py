"""Short ways to put armies on a field."""


def armies(game, **sheets):
    """Each army is 100 soldiers; its sheet begins with their CR."""
    game.play("\n".join(f"army add {n} --soldiers 100 --cr {s}" for n, s in sheets.items()))


def duel(game, a="10", b="10", ground=""):
    """ACR 10 has 55 HP, and deals an equal 10 less than its die."""
    armies(game, A=a, B=b)
    return game.run(f"battle start A vs B {ground}")


def hp(game, parts):
    return tuple(game.run(f"battle round {parts}")["hp"].values())
