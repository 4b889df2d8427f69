"""The back of a Last Card card."""

import gridfile
from masks import disc, rect, rim, rounded, shift, shrink, where
from sprite import Sprite
from stock import HEIGHT, MID_X, MID_Y, WIDTH, blank
from suits import BLUE, GREEN, RED, YELLOW

LATTICE = 8


def back() -> Sprite:
    card = blank("night")
    _lattice(card)
    _border(card)
    _medallion(card)
    return card


def _lattice(card: Sprite) -> None:
    """Quilted diamonds, studded in gold and slate by turns."""
    for x, y in rect(4, 4, WIDTH - 8, HEIGHT - 8):
        across = abs((x - MID_X + 4) % LATTICE - 4)
        down = abs((y - MID_Y + 4) % LATTICE - 4)
        colours = (
            "gold",
            "violet",
            "plum",
            "plum",
            "night",
            "dusk",
            "dusk",
            "dusk",
            "slate",
        )
        card.fill([(x, y)], colours[across + down])


def _border(card: Sprite) -> None:
    """A gilt line with a fan in each corner."""
    line = rounded(3, 3, WIDTH - 6, HEIGHT - 6, 1)
    card.fill(rim(shrink(line)), "night")
    card.fill(rim(line), "amber")
    corner = Sprite(WIDTH, HEIGHT)
    corner.paste(gridfile.load("props")["back-corner"], 3, 3)
    for layer in (corner, corner.mirrored()):
        card.paste(layer)
        card.paste(layer.turned())


def _medallion(card: Sprite) -> None:
    """The four suits in a gold ring with four points."""
    points = where(22, lambda x, y: abs(x) + abs(y) <= 19 and abs(x) <= 8)
    seal = shift(disc(14) | points, MID_X, MID_Y)
    card.fill(seal, "ink")
    card.bevel(shrink(seal), "butter", "gold", "amber")
    card.fill(shift(disc(11), MID_X, MID_Y), "ink")
    card.fill(shift(disc(11) & shift(disc(11), 1, 1), MID_X, MID_Y), "night")
    card.paste_centred(gridfile.load("props")["back-heart"], MID_X, MID_Y)
    places = {RED: (0, -7), YELLOW: (7, 0), GREEN: (0, 7), BLUE: (-7, 0)}
    for suit, (dx, dy) in places.items():
        pip = gridfile.load("props")[f"pip-{suit.shape}"]
        card.paste_centred(pip, MID_X + dx, MID_Y + dy)
