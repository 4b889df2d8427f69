"""The blank that every card is printed on."""

from masks import rect, rounded, shrink
from sprite import Sprite

WIDTH, HEIGHT = 47, 73
MID_X, MID_Y = WIDTH // 2, HEIGHT // 2
FIELD = rect(2, 2, WIDTH - 4, HEIGHT - 4)


def blank(field: str) -> Sprite:
    """An ink outline and a cream frame round a flat field."""
    card = Sprite(WIDTH, HEIGHT)
    outline = rounded(0, 0, WIDTH, HEIGHT, 2)
    frame = shrink(outline)
    card.fill(outline, "ink")
    card.fill(frame, "cream")
    card.fill(frame - rect(0, 0, WIDTH - 2, HEIGHT - 2), "sand")
    card.fill(FIELD, field)
    return card
