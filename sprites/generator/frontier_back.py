"""The back of a Frontier card."""

from masks import SIDES, disc, rim, rounded, shift, shrink, where
from sprite import Sprite
from stock import HEIGHT, MID_X, MID_Y, WIDTH, blank

STARS = ((-13, -22), (12, -19), (-15, -8), (8, -28), (-7, -17), (16, -13), (-8, -29))


def frontier_back() -> Sprite:
    card = blank("midnight").recoloured({"cream": "fog", "sand": "mist"})
    field = rounded(3, 3, WIDTH - 6, HEIGHT - 6, 4)
    card.fill(card.only("midnight") - field, "navy")
    for radius, colour in ((29, "navy"), (18, "navy"), (17, "navy"), (16, "cobalt")):
        card.fill(shift(rim(disc(radius)), MID_X, MID_Y) & field, colour)
    card.fill(shift(disc(15), MID_X, MID_Y), "navy")
    card.fill(rim(field), "azure")
    _stars(card)
    _planet(card)
    return card


def _stars(card: Sprite) -> None:
    """Stars that match when the card is turned, with a pole star at either end."""
    pole = where(6, lambda x, y: (abs(x) + 1) * (abs(y) + 1) <= 6)
    for side in (1, -1):
        for i, (dx, dy) in enumerate(STARS):
            x, y = MID_X + dx * side, MID_Y + dy * side
            if i < 2:
                card.fill(shift(frozenset(SIDES), x, y), "cobalt")
            card.fill([(x, y)], "ice" if i < 4 else "azure")
        star = shift(pole, MID_X, MID_Y + 24 * side)
        card.fill(star, "yellow")
        card.fill(shrink(star), "butter")


def _planet(card: Sprite) -> None:
    """A teal world in a tilted gold ring."""

    def within(x: int, y: int, across: float, down: float) -> bool:
        return ((2 * x - y) / across) ** 2 + ((x + 2 * y) / down) ** 2 <= 5

    ring = where(20, lambda x, y: within(x, y, 19, 6.6) and not within(x, y, 14, 3.6))
    front = ring & where(20, lambda x, y: x + 2 * y > 0)
    globe = disc(10)
    layers = (
        (ring, "amber"),
        (disc(11), "ink"),
        (globe, "cobalt"),
        (globe & shift(globe, -2, -2), "teal"),
        (globe & shift(disc(8), -4, -4), "aqua"),
        (shift(disc(2), -4, -5), "ice"),
        (shift(front, 0, 1), "ink"),
        (front, "yellow"),
        (front - shift(front, 0, 1), "butter"),
    )
    for mask, colour in layers:
        card.fill(shift(mask, MID_X, MID_Y), colour)
