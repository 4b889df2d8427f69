"""The 54 faces of the standard deck."""

from typing import NamedTuple

import gridfile
from courts import figure
from masks import AROUND, Mask, Point, facing, grow, rect, shift, shrink
from sprite import Sprite
from standard_stock import HEIGHT, MID_X, MID_Y, WIDTH, blank, both_ways, drawing

COURTS = ("jack", "queen", "king")
RANKS = ("ace", *map(str, range(2, 11)), *COURTS)
SPREAD = rect(2, 2, 10, 26)
CASCADE = rect(2, 2, WIDTH - 4, 8)


class Ink(NamedTuple):
    shade: str
    body: str
    light: str


BLACK = Ink("ink", "ink", "slate")
RED = Ink("crimson", "red", "pink")
SUITS = {"clubs": BLACK, "diamonds": RED, "hearts": RED, "spades": BLACK}


def _pairs(dx: int, *rows: int) -> list[Point]:
    return [(x, y) for y in rows for x in (-dx, dx)]


# The size of a rank's pips and their places, from the middle of the card.
LAYOUTS = {
    "2": (11, [(0, -11), (0, 11)]),
    "3": (11, [(0, -13), (0, 0), (0, 13)]),
    "4": (9, _pairs(6, -11, 11)),
    "5": (9, [*_pairs(6, -12, 12), (0, 0)]),
    "6": (9, _pairs(6, -12, 0, 12)),
    "7": (7, [*_pairs(7, -13, 0, 13), (0, -7)]),
    "8": (7, [*_pairs(7, -13, 0, 13), (0, -7), (0, 7)]),
    "9": (7, [*_pairs(7, -14, -5, 5, 14), (0, 0)]),
    "10": (7, [*_pairs(7, -13, -4, 4, 13), (0, -9), (0, 9)]),
}


def standard_faces() -> dict[str, Sprite]:
    cards = {
        f"{suit}-{rank}": _face(suit, rank, ink)
        for suit, ink in SUITS.items()
        for rank in RANKS
    }
    return cards | {
        "joker-black": _face("black", "joker", BLACK),
        "joker-red": _face("red", "joker", RED),
    }


def _face(suit: str, rank: str, ink: Ink) -> Sprite:
    if rank == "ace":
        art = _ace(suit, ink)
    elif rank in LAYOUTS:
        art = _pips(suit, rank, ink)
    else:
        art = figure(suit, rank)
    card = blank()
    card.paste(art)
    card.paste(_index(suit, rank, ink, art.mask))
    return card


def _index(suit: str, rank: str, ink: Ink, art: Mask) -> Sprite:
    """The rank with a pip beneath it and a pip opposite, at both ends of the card."""
    grids = gridfile.load("pips")
    glyph = shift(grids[rank].mask, 2, 2)
    small = grids[f"{suit}-index"]
    beneath = shift(small.mask, 5 - small.width // 2, 11)
    opposite = shift(grids[f"{suit}-corner"].mask, WIDTH - 9, 2)
    if not (glyph | beneath <= SPREAD and glyph | opposite <= CASCADE):
        raise ValueError(f"{suit} {rank}: the index leaves its corner")
    if grow(grow(glyph | beneath, AROUND), AROUND) & art:
        raise ValueError(f"{suit} {rank}: decoration crowds the index")
    layer = Sprite(WIDTH, HEIGHT)
    layer.fill(glyph | beneath | opposite, ink.body)
    return both_ways(layer)


def _pips(suit: str, rank: str, ink: Ink) -> Sprite:
    size, places = LAYOUTS[rank]
    grid = gridfile.load("pips")[f"{suit}-{size}"]
    pip = grid.recoloured({gridfile.STENCIL: ink.body, "white": ink.light})
    if size > 7:
        pip.fill(facing(pip.mask, 1, 1) & rect(size // 2, 2, size, size), ink.shade)
    # The club's index is wider than the others, so its columns stand closer.
    spread = 9 - size // 2 if suit == "clubs" else MID_X
    layer = Sprite(WIDTH, HEIGHT)
    for dx, dy in places:
        x = MID_X + max(-spread, min(spread, dx))
        layer.paste_centred(pip.turned() if dy > 0 else pip, x, MID_Y + dy)
    return layer


def large_pip(suit: str, ink: Ink) -> Sprite:
    """The pip of an ace."""
    pip = drawing("pips", suit)
    if suit != "spades":
        shape, inner = pip.mask, shrink(pip.mask)
        pip.fill(shape, ink.shade)
        pip.fill(inner & shift(inner, -1, -1), "night" if ink is BLACK else ink.body)
        lit = shrink(inner) & rect(0, 0, pip.width, 13)
        pip.fill(
            facing(shrink(inner), -1, -1) & lit, "slate" if ink is BLACK else "rose"
        )
    return pip


def _ace(suit: str, ink: Ink) -> Sprite:
    """One large pip between two flourishes."""
    pip = large_pip(suit, ink)
    reach = 20 if suit == "spades" else 15
    layer = Sprite(WIDTH, HEIGHT)
    layer.paste_centred(drawing("pips", "flourish"), MID_X, MID_Y - reach)
    layer = both_ways(layer)
    layer.paste_centred(pip, MID_X, MID_Y - (suit == "spades"))
    return layer
