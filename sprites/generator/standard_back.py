"""The back of the standard deck: a compass star over blue scales."""

import gridfile
from masks import disc, rect, rim, rounded, shift, shrink, where
from sprite import Sprite
from standard_stock import HEIGHT, MID_X, MID_Y, WIDTH, blank


def standard_back() -> Sprite:
    card = blank()
    _border(card)
    _scales(card)
    _compass(card)
    return card


def _border(card: Sprite) -> None:
    """A beaded band, which is all that shows of a card in a face-down cascade."""
    band = rounded(2, 2, WIDTH - 4, HEIGHT - 4, 1)
    card.fill(band, "cobalt")
    beads = (
        (x, y)
        for x, y in rim(band)
        if (x % 4 == 0 and y in (2, HEIGHT - 3)) or (y % 4 == 3 and x in (2, WIDTH - 3))
    )
    card.fill(beads, "sky")
    card.fill(rect(3, 3, WIDTH - 6, HEIGHT - 6), "navy")
    card.bevel(rounded(4, 4, WIDTH - 8, HEIGHT - 8, 1), "gold", "navy", "amber")


def _scales(card: Sprite) -> None:
    """Overlapping scales that open away from the middle."""
    scale = gridfile.load("props")["back-scale"]
    for x, y in rect(6, 6, WIDTH - 12, HEIGHT - 12):
        course, row = divmod(abs(y - MID_Y) + 3, scale.height)
        across = abs((x - MID_X + 4 * course + 4) % 8 - 4)
        card.fill([(x, y)], scale.pixels[across, row])


def _compass(card: Sprite) -> None:
    """An eight-pointed star, each point lit on one side, in a gold ring."""
    card.fill(shift(disc(11), MID_X, MID_Y), "navy")
    ring = shift(disc(10), MID_X, MID_Y)
    card.fill(ring, "gold")
    card.fill(shrink(ring), "wine")
    card.fill(shift(disc(8), MID_X, MID_Y), "crimson")
    minor = where(6, lambda x, y: abs(x) == abs(y))
    card.fill(shift(minor, MID_X, MID_Y), "gold")
    upright = where(17, lambda x, y: 5 * abs(x) + abs(y) <= 17)
    level = where(13, lambda x, y: abs(x) + 4 * abs(y) <= 13)
    star = Sprite(WIDTH, HEIGHT)
    for x, y in upright | level:
        side = x * y if abs(y) > abs(x) else -x * y
        colour = "butter" if side == 0 else "gold" if side > 0 else "amber"
        star.fill([(MID_X + x, MID_Y + y)], colour)
    card.paste(star.outlined("night"), -1, -1)
    card.fill(shift(disc(1), MID_X, MID_Y), "white")
    card.fill([(MID_X, MID_Y)], "red")
