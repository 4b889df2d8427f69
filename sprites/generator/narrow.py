"""The standard deck at 35x47, for games of eight columns."""

import gridfile
from courts import figure
from masks import disc, rect, rounded, shift, shrink, where
from sprite import Sprite
from standard import BLACK, COURTS, RANKS, RED, SUITS, Ink, large_pip
from standard_stock import MID_X as STANDARD_MID_X
from standard_stock import blank

WIDTH, HEIGHT = 35, 47
MID_X, MID_Y = WIDTH // 2, HEIGHT // 2
# The picture lies under the index, which is all that shows in a cascade.
PICTURE_TOP = 12
PICTURE_MID_Y = 28


def narrow_deck() -> dict[str, Sprite]:
    cards = {
        f"{suit}-{rank}": _face(suit, rank, ink)
        for suit, ink in SUITS.items()
        for rank in RANKS
    }
    return cards | {
        "joker-black": _face("black", "joker", BLACK),
        "joker-red": _face("red", "joker", RED),
        "back": _back(),
    }


def _face(suit: str, rank: str, ink: Ink) -> Sprite:
    card = blank(WIDTH, HEIGHT)
    grids = gridfile.load("pips")
    card.fill(shift(grids[rank].mask, 2, 2), ink.body)
    card.fill(shift(grids[f"{suit}-corner"].mask, WIDTH - 9, 2), ink.body)
    if rank in (*COURTS, "joker"):
        card.paste(_portrait(suit, rank), 2, PICTURE_TOP)
    elif rank == "ace":
        card.paste_centred(large_pip(suit, ink), MID_X, PICTURE_MID_Y)
    else:
        _pips(card, suit, int(rank), ink)
    return card


def _portrait(suit: str, rank: str) -> Sprite:
    """The upper half of the court's figure, in a frame."""
    width, height = WIDTH - 4, HEIGHT - PICTURE_TOP - 2
    picture = Sprite(width, height)
    inside = rect(1, 1, width - 2, height - 2)
    picture.fill(inside, "sand")
    picture.paste(figure(suit, rank), width // 2 - STANDARD_MID_X, 0)
    picture.fill(rect(0, 0, width, height) - inside, "amber")
    return picture


def _pips(card: Sprite, suit: str, count: int, ink: Ink) -> None:
    """Rows of pips, as many as the rank."""
    rows = {
        2: (1, 1),
        3: (1, 2),
        4: (2, 2),
        5: (2, 1, 2),
        6: (2, 2, 2),
        7: (2, 3, 2),
        8: (3, 2, 3),
        9: (3, 3, 3),
        10: (3, 2, 3, 2),
    }[count]
    size = 11 if count <= 4 else 9 if count <= 6 else 7
    grid = gridfile.load("pips")[f"{suit}-{size}"]
    pip = grid.recoloured({gridfile.STENCIL: ink.body, "white": ink.light})
    down = {2: 15, 3: 10, 4: 8}[len(rows)]
    across = 10 if size == 7 else 14
    for row, in_row in enumerate(rows):
        y = PICTURE_MID_Y + (2 * row + 1 - len(rows)) * down // 2
        for column in range(in_row):
            card.paste_centred(pip, MID_X + (2 * column + 1 - in_row) * across // 2, y)


def _back() -> Sprite:
    card = blank(WIDTH, HEIGHT)
    card.fill(rounded(2, 2, WIDTH - 4, HEIGHT - 4, 1), "cobalt")
    card.bevel(rounded(3, 3, WIDTH - 6, HEIGHT - 6, 1), "gold", "navy", "amber")
    for x, y in rect(5, 5, WIDTH - 10, HEIGHT - 10):
        if (abs(x - MID_X) + abs(y - MID_Y)) % 4 == 0:
            card.fill([(x, y)], "cobalt")
    ring = shift(disc(8), MID_X, MID_Y)
    card.fill(ring, "gold")
    card.fill(shrink(ring), "crimson")
    star = where(12, lambda x, y: min(4 * abs(x) + abs(y), abs(x) + 4 * abs(y)) <= 11)
    card.fill(shift(star, MID_X, MID_Y), "butter")
    return card
