"""Badges, stamps and the other things that lie on the table."""

import gridfile
from masks import disc, facing, rect, rounded, shift, shrink, where
from sprite import Sprite
from suits import SUITS, Suit

BADGE_SHAPES = {
    "triangle": where(9, lambda x, y: 2 * abs(x) <= y + 10),
    "circle": disc(9),
    "square": rounded(-8, -8, 17, 17, 1),
    "diamond": where(9, lambda x, y: abs(x) + abs(y) <= 9),
}


def props() -> dict[str, Sprite]:
    grids = gridfile.load("props")
    return {
        "trophy": grids["trophy"].outlined(),
        **{f"badge-{suit.body}": badge(suit) for suit in SUITS},
        "stamp-skip": _stamp_skip(grids["stamp-skip"]),
        "stamp-reverse": _stamp_reverse(grids["stamp-reverse"]),
        "back-small": grids["back-small"],
        "chevron": grids["chevron"],
    }


def badge(suit: Suit) -> Sprite:
    """The suit's shape as a polished token."""
    token = Sprite(19, 19)
    shape = shift(BADGE_SHAPES[suit.shape], 9, 9)
    token.bevel(shape, suit.light, suit.body, suit.shade)
    inner = shrink(shape)
    token.fill(facing(inner, 1, 0) | facing(inner, 0, 1), suit.shade)
    face = shrink(inner)
    edge = facing(face, -1, 0) | facing(face, 0, -1)
    shine = rect(0, 6, 9, 4) if suit.shape == "triangle" else rect(0, 0, 8, 8)
    token.fill(edge & shine, "white")
    return token.outlined()


def _stamp_skip(grid: Sprite) -> Sprite:
    stamp = grid.recoloured({gridfile.STENCIL: "red"})
    stamp.fill(facing(grid.mask, 0, -1), "rose")
    stamp.fill(facing(grid.mask, 0, 1), "crimson")
    return stamp.outlined()


def _stamp_reverse(grid: Sprite) -> Sprite:
    stamp = grid.recoloured({gridfile.STENCIL: "gold"})
    stamp.fill(facing(grid.mask, 0, 1), "amber")
    stamp.fill(facing(grid.mask, 0, -1), "butter")
    return stamp.outlined()
