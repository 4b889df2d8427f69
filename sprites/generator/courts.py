"""The double-headed figures of the standard deck."""

from typing import NamedTuple

import gridfile
from masks import grow, rect
from sprite import Sprite
from standard_stock import HEIGHT, MID_X, MID_Y, WIDTH, both_ways, drawing

Ramp = tuple[str, str]  # dark, light

RED = ("crimson", "red")
WINE = ("wine", "crimson")
BLUE = ("cobalt", "blue")
NAVY = ("navy", "cobalt")
GREEN = ("pine", "green")
PLUM = ("plum", "violet")
ORANGE = ("rust", "orange")
STEEL = ("steel", "fog")
NIGHT = ("night", "dusk")


class Costume(NamedTuple):
    cloak: Ramp
    tunic: Ramp
    skin: str = "pink"


COSTUMES = {
    "clubs-jack": Costume(GREEN, ORANGE),
    "clubs-queen": Costume(GREEN, PLUM, "tan"),
    "clubs-king": Costume(GREEN, NAVY, "tan"),
    "diamonds-jack": Costume(ORANGE, STEEL, "tan"),
    "diamonds-queen": Costume(ORANGE, WINE),
    "diamonds-king": Costume(ORANGE, BLUE),
    "hearts-jack": Costume(RED, BLUE),
    "hearts-queen": Costume(RED, WINE),
    "hearts-king": Costume(RED, PLUM),
    "spades-jack": Costume(BLUE, NIGHT),
    "spades-queen": Costume(BLUE, PLUM),
    "spades-king": Costume(BLUE, WINE),
    "black-joker": Costume(PLUM, NAVY, "white"),
    "red-joker": Costume(RED, GREEN),
}


def figure(suit: str, rank: str) -> Sprite:
    """A card-sized layer: two busts that meet at a jewelled belt."""
    name = f"{suit}-{rank}"
    costume = COSTUMES[name]
    bust = Sprite(WIDTH, HEIGHT)
    bust.paste(_robe(rank, costume), 4, MID_Y - 8)
    bust.paste(drawing("heads", name), MID_X - 8, 3)
    layer = both_ways(bust)
    _belt(layer, costume)
    layer.fill(grow(layer.mask) - layer.mask, "ink")
    held = Sprite(WIDTH, HEIGHT)
    prop = drawing("robes", name).recoloured({gridfile.STENCIL: costume.skin})
    held.paste(prop.outlined(), 30, 11)
    layer.paste(both_ways(held))
    return layer


def _robe(rank: str, costume: Costume) -> Sprite:
    swaps = dict(zip(RED + BLUE, costume.cloak + costume.tunic, strict=True))
    return drawing("robes", rank).recoloured(swaps | {gridfile.STENCIL: costume.skin})


def _belt(layer: Sprite, costume: Costume) -> None:
    layer.fill(rect(4, MID_Y, WIDTH - 8, 1), "gold")
    layer.fill(((x, MID_Y) for x in range(6, WIDTH - 4, 4)), costume.cloak[0])
