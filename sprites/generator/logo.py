"""The title: gilt slab letters either side of the last card."""

import gridfile
from masks import AROUND, Mask, facing, grow, rect, rounded, shift, shrink
from sprite import Sprite
from suits import BLUE, GREEN, RED, YELLOW, Suit

WIDTH, HEIGHT = 220, 56
MIDDLE = WIDTH // 2
TOP = 12
DEPTH = 4
# The first row of each band of the gilding.
GILDING = ((0, "butter"), (5, "gold"), (13, "yellow"), (20, "amber"))


def logo() -> Sprite:
    title = Sprite(WIDTH, HEIGHT)
    _rules(title)
    _card(title)
    _letters(title, _word("LAST", (5, 25, 49, 69)))
    _letters(title, _word("CARD", (127, 147, 171, 194)))
    for x, y in ((6, TOP), (87, TOP), (172, TOP)):
        title.paste_centred(gridfile.load("logo")["twinkle"], x, y)
    return title


def _word(text: str, lefts: tuple[int, ...]) -> Mask:
    letters = gridfile.load("logo")
    placed = (shift(letters[c].mask, x, TOP) for c, x in zip(text, lefts, strict=True))
    return Mask().union(*placed)


def _letters(title: Sprite, face: Mask) -> None:
    edged = grow(face, AROUND)
    block = edged.union(*(shift(edged, 0, dy) for dy in range(DEPTH)))
    title.fill(grow(block), "ink")
    title.fill(block, "crimson")
    title.fill(facing(block, 0, 1), "wine")
    title.fill(edged, "wine")
    for row, colour in GILDING:
        title.fill(face & rect(0, TOP + row, WIDTH, HEIGHT), colour)
        title.fill(((x, y) for x, y in face if y == TOP + row - 2), colour)
    title.fill(facing(face, 1, 0), "amber")
    title.fill(facing(face, -1, 0), "butter")
    title.fill(facing(face, 0, 1), "orange")
    title.fill(facing(face, 0, -1), "white")


def _card(title: Sprite) -> None:
    """A red one on top of the other three colours."""
    for suit, dx, top in ((BLUE, -3, 3), (GREEN, -1, 6), (YELLOW, 1, 9), (RED, 3, 12)):
        _blank(title, suit, MIDDLE - 14 + dx, top)
    one = shift(gridfile.load("logo")["one"].mask, MIDDLE - 4, 23)
    title.fill(shift(one, 1, 1), "wine")
    title.fill(one, "cream")


def _blank(title: Sprite, suit: Suit, left: int, top: int) -> None:
    card = rounded(left, top, 24, 38, 2)
    title.fill(card, "ink")
    title.fill(shrink(card), "cream" if suit is RED else suit.body)
    title.bevel(rounded(left + 2, top + 2, 20, 34, 1), suit.body, suit.body, suit.shade)


def _rules(title: Sprite) -> None:
    """A gold rule under each word, threaded with two suits."""
    y = 49
    for left, suits in ((8, (RED, YELLOW)), (131, (GREEN, BLUE))):
        for start in (left, left + 53):
            rule = rect(start, y, 26, 1)
            title.fill(grow(rule), "ink")
            title.fill(rule, "gold")
        for i, suit in enumerate(suits):
            pip = gridfile.load("icons")[f"suit-{suit.body}"].outlined()
            title.paste_centred(pip, left + 33 + 12 * i, y)
