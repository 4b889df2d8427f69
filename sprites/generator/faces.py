"""The 54 faces of Last Card."""

from collections import Counter

import gridfile
from masks import (
    AROUND,
    Mask,
    disc,
    facing,
    grow,
    rect,
    rim,
    rounded,
    shift,
    shrink,
    where,
)
from sprite import Sprite
from stock import FIELD, HEIGHT, MID_X, MID_Y, WIDTH, blank
from suits import BLUE, GREEN, RED, SUITS, WILD, YELLOW, Suit

RANKS = (*"0123456789", "skip", "reverse", "draw-two")
STRIP = rect(0, 0, 12, 28)
INDEX_BOUNDS = rect(3, 3, 9, 24)
INDEX_CLEARANCE = 3


def faces() -> dict[str, Sprite]:
    cards = {f"{s.body}-{rank}": _face(s, rank) for s in SUITS for rank in RANKS}
    return cards | {rank: _face(WILD, rank) for rank in ("wild", "wild-four")}


def _face(suit: Suit, rank: str) -> Sprite:
    card = blank(suit.body)
    _panel(card, suit)
    if suit is WILD:
        _wild_emblem(card, rank)
    else:
        _emblem(card, suit)
        _symbol(card, suit, rank)
    index = _index(suit, rank)
    _check_corner(card, index.mask, suit.body, rank)
    card.paste(index)
    card.paste(index.turned())
    return card


def _index(suit: Suit, rank: str) -> Sprite:
    """The corner index on a card-sized layer."""
    grids = gridfile.load("index")
    marks = Sprite(WIDTH, HEIGHT)
    marks.paste(grids[rank], 3, 3)
    marks.paste(grids[suit.shape], 3, 16 if grids[rank].height <= 11 else 19)
    layer = Sprite(WIDTH, HEIGHT)
    if suit not in (YELLOW, WILD):
        layer.fill(shift(marks.mask, 0, 1), suit.deep)
    layer.paste(
        marks.recoloured({gridfile.STENCIL: "ink" if suit is YELLOW else "white"})
    )
    return layer


def _check_corner(card: Sprite, index: Mask, field: str, rank: str) -> None:
    """Refuse a card, not yet indexed, on which the index could not be found again."""
    margin = index
    for _ in range(INDEX_CLEARANCE):
        margin = grow(margin, AROUND)
    [(commonest, _)] = Counter(card.pixels.get(p) for p in STRIP - index).most_common(1)
    if not (index <= INDEX_BOUNDS and grow(index, AROUND) <= FIELD):
        raise ValueError(f"{field} {rank}: the index leaves its corner")
    if commonest != field or not margin & FIELD <= card.only(field):
        raise ValueError(f"{field} {rank}: decoration crowds the index")


def _shape(suit: Suit, extra: int) -> Mask:
    """The emblem's shape, `extra` pixels larger all round, placed on the card."""
    if suit is RED:
        foot, apex = 9 + extra, -28 - 2 * extra
        mask = where(70, lambda x, y: y <= foot and 2 * abs(x) <= y - apex)
    elif suit is YELLOW:
        mask = disc(13 + extra)
    elif suit is GREEN:
        mask = where(12 + extra, lambda x, _y: abs(x) <= 11 + extra)
    else:
        reach = 19 + extra * 3 // 2
        mask = where(reach, lambda x, y: abs(x) + abs(y) <= reach)
    return shift(mask, MID_X, MID_Y)


def _panel(card: Sprite, suit: Suit) -> None:
    """A darker inlay, notched for the indices, in which the emblem's shape ripples."""
    upper = rounded(14, 4, WIDTH - 18, HEIGHT - 34, 1)
    lower = rounded(4, 30, WIDTH - 18, HEIGHT - 34, 1)
    panel = upper | lower
    card.fill(panel, suit.shade)
    inside = shrink(panel, AROUND)
    for extra in range(3, 28, 4):
        card.fill(_without_specks(rim(_shape(suit, extra)) & inside), suit.body)


def _without_specks(lines: Mask) -> Mask:
    """The lines that are at least three pixels long."""
    links = frozenset(
        (x, y) for x, y in lines if sum((x + i, y + j) in lines for i, j in AROUND) > 1
    )
    return lines & grow(links, AROUND)


def _emblem(card: Sprite, suit: Suit) -> None:
    shape = _shape(suit, 0)
    card.fill(shape, "rust" if suit is YELLOW else suit.deep)
    card.bevel(shrink(shape), "white", "cream", "sand")


def _symbol(card: Sprite, suit: Suit, rank: str) -> None:
    glyph = gridfile.load("centre")[rank]
    middle = MID_Y - 2 if suit is RED else MID_Y
    mask = shift(glyph.mask, MID_X - glyph.width // 2, middle - glyph.height // 2)
    # Yellow itself is too faint on cream.
    top, foot = ("rust", "rust") if suit is YELLOW else (suit.body, suit.shade)
    card.fill(shift(mask, 1, 1) & card.only("cream"), "sand")
    card.fill(mask, top)
    card.fill(mask & rect(0, middle + 1, WIDTH, 9), foot)
    card.fill(facing(mask, 0, 1), suit.deep)


def _wild_emblem(card: Sprite, rank: str) -> None:
    """A gem cut into the four colours."""
    shape = _shape(WILD, 0)
    card.fill(shape, "ink")
    card.fill(shrink(shape), "cream")
    gem = shrink(shrink(shrink(shape)))
    card.fill(gem, "ink")
    quarters = {RED: (-20, -20), YELLOW: (1, -20), BLUE: (-20, 1), GREEN: (1, 1)}
    for suit, (dx, dy) in quarters.items():
        facet = gem & rect(MID_X + dx, MID_Y + dy, 20, 20)
        card.fill(facet, suit.body)
        card.fill(facing(facet, 0, -1), suit.light)
        card.fill(facing(facet, 0, 1), suit.shade)
    glyph = gridfile.load("centre")[rank if rank == "wild-four" else "star"]
    mask = shift(glyph.mask, MID_X - glyph.width // 2, MID_Y - glyph.height // 2)
    plate = shift(disc(10 if rank == "wild-four" else 8), MID_X, MID_Y)
    card.fill(plate, "ink")
    card.fill(shrink(plate), "night")
    card.fill(mask, "cream")
