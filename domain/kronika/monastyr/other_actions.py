"""What a fighter can do instead of fencing, one record each."""

from kronika.characters.character import Gun
from kronika.core.text import N_
from kronika.monastyr.actions import NEEDS_RAPIER
from kronika.monastyr.records import Fencer, OtherAction, unless
from kronika.monastyr.switches import DRAW_AND_SHOOT_FORFEITS


def _always(me: Fencer, count: int) -> bool:
    return True


def _can_aim(me: Fencer) -> str:
    return unless(me.sheet.shooting is not None, N_("it needs the Shooting attribute"))


def _pistol(me: Fencer) -> str:
    return _can_aim(me) or unless(
        Gun.PISTOL in me.loaded, N_("the pistol is empty; `character reload` loads it")
    )


def _musket(me: Fencer) -> str:
    return (
        unless(me.musket_in_hand, N_("it needs a musket in hand"))
        or _can_aim(me)
        or unless(Gun.MUSKET in me.loaded, N_("the musket is empty; `character reload` loads it"))
    )


DRAW = OtherAction(
    "draw",
    N_("Draw"),
    "Dobycie broni",
    N_("He has a blade in hand from the next round."),
    ruling="its difficulty when engaged",
    deed="draw",
    free=1,
    engaged=2,
)

OTHER_ACTIONS = (
    OtherAction(
        "step",
        N_("Step"),
        "Krok",
        N_("About a metre. Gives up the initiative."),
        deed="move",
        free=0,
        engaged=1,
        forfeits=_always,
    ),
    OtherAction(
        "step-2",
        N_("Two Steps"),
        "Dwa kroki",
        N_("About two metres."),
        deed="move",
        free=1,
        engaged=None,
    ),
    OtherAction(
        "step-3",
        N_("Three Steps"),
        "Trzy kroki",
        N_("About three metres."),
        deed="move",
        free=3,
        engaged=None,
    ),
    DRAW,
    OtherAction(
        "shoot",
        N_("Pistol Shot"),
        "Strzał",
        N_("A Shooting test with a loaded pistol."),
        deed="gunshot",
        free=1,
        engaged=2,
        gun=Gun.PISTOL,
        aimed=True,
        needs=_pistol,
    ),
    OtherAction(
        "draw-and-shoot",
        N_("Draw and Shoot"),
        "Dobycie i strzał",
        N_("A Shooting test with a pistol from the belt. Gives up the initiative."),
        ruling="the lost initiative, which only the article's example shows",
        deed="gunshot",
        free=2,
        engaged=3,
        gun=Gun.PISTOL,
        aimed=True,
        needs=_pistol,
        forfeits=lambda me, count: me.rules.rule(DRAW_AND_SHOOT_FORFEITS),
    ),
    OtherAction(
        "shoot-musket",
        N_("Musket Shot"),
        "Strzał z muszkietu",
        N_("A Shooting test with a loaded musket in hand. Gives up the initiative."),
        deed="gunshot",
        free=2,
        engaged=4,
        gun=Gun.MUSKET,
        aimed=True,
        needs=_musket,
        forfeits=_always,
    ),
    OtherAction(
        "throw-knife",
        N_("Knife Throw"),
        "Rzut nożem",
        N_("A Shooting test. Gives up the initiative."),
        ruling="it is tested like a shot",
        deed="throw",
        free=2,
        engaged=3,
        aimed=True,
        needs=_can_aim,
        forfeits=_always,
    ),
    OtherAction(
        "throw-rapier",
        N_("Rapier Throw"),
        "Rzut rapierem",
        N_("A light wound, whatever the defence. The rapier is gone."),
        ruling="unopposed, and the rapier is lost",
        deed="throw",
        free=2,
        engaged=2,
        trait="rapier-throw",
        throws_blade=True,
        needs=lambda me: unless(me.holds_rapier, NEEDS_RAPIER),
    ),
    OtherAction(
        "vault",
        N_("Vault"),
        "Przeskok",
        N_("Over a small obstacle, such as a bench."),
        deed="move",
        free=1,
        engaged=1,
    ),
    OtherAction(
        "jump", N_("Jump"), "Skok", N_("Down from a balcony."), deed="move", free=2, engaged=2
    ),
    OtherAction(
        "door", N_("Door"), "Drzwi", N_("Opens or shuts one."), deed="move", free=2, engaged=2
    ),
    OtherAction(
        "disengage",
        N_("Disengage"),
        "Oderwanie się",
        N_("Only with the initiative. He flees, whatever the defence."),
        ruling="unopposed, and he leaves the fight",
        deed="move",
        free=None,
        engaged=3,
        leaves=True,
        needs=lambda me: unless(not me.defending, N_("it needs the initiative")),
    ),
    OtherAction(
        "swap",
        N_("Swap Places"),
        "Zamiana miejscami",
        N_("With an opponent, higher ground and cover included. Below 4, gives up the initiative."),
        ruling="ground and cover change hands",
        deed="move",
        free=None,
        engaged=3,
        swaps=True,
        forfeits=lambda me, count: count < 4,
    ),
)
