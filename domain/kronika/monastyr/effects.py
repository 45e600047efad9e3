"""What the hooks of traits and actions return, stage by stage. The resolver applies them."""

from msgspec import Struct

from kronika.characters.character import Severity


class Effect(Struct, frozen=True):
    pass


class Dice(Effect, frozen=True):
    count: int


class Pair(Effect, frozen=True):
    """One die of the pool is the better of two."""


PoolEffect = Dice | Pair


class Hit(Effect, frozen=True):
    severity: Severity = Severity.LIGHT
    final: bool = False  # it falls on the named target, and nothing changes its severity
    scars: bool = False


class Graze(Effect, frozen=True):
    """A scratch that is no hit. It is dealt only if nothing hits."""


class Keep(Effect, frozen=True):
    """The initiative stays, whatever the defenders rolled."""


class Forfeit(Effect, frozen=True):
    """The initiative passes, whatever the defenders rolled."""


OutcomeEffect = Hit | Graze | Keep | Forfeit


class Replace(Effect, frozen=True):
    severity: Severity


class Raise(Effect, frozen=True):
    levels: int = 1


class Soften(Effect, frozen=True):
    """The wound ends as a scratch. Alone among wound effects, it applies to counter-wounds."""


class Disarm(Effect, frozen=True):
    pass


WoundEffect = Replace | Raise | Soften | Disarm


class NextDie(Effect, frozen=True):
    for_opponents: bool = False


class NextTieHits(Effect, frozen=True):
    pass


class Counter(Effect, frozen=True):
    severity: Severity


class Strike(Effect, frozen=True):
    """A wound to the lead that needs no blade."""

    severity: Severity


class BreakRapier(Effect, frozen=True):
    pass


class InviteSurrender(Effect, frozen=True):
    pass


AftermathEffect = NextDie | NextTieHits | Counter | Strike | BreakRapier | InviteSurrender
