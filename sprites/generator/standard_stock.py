"""The blank that the standard deck is printed on, and its two symmetries."""

import gridfile
from masks import rounded, shrink
from sprite import Sprite

WIDTH, HEIGHT = 41, 55
MID_X, MID_Y = WIDTH // 2, HEIGHT // 2


def blank(width: int = WIDTH, height: int = HEIGHT) -> Sprite:
    """Cream inside an ink outline."""
    card = Sprite(width, height)
    outline = rounded(0, 0, width, height, 2)
    card.fill(outline, "ink")
    card.fill(shrink(outline), "cream")
    return card


def both_ways(layer: Sprite) -> Sprite:
    """The layer over a copy of itself turned upside down."""
    result = layer.turned()
    result.paste(layer)
    return result


def drawing(stem: str, name: str) -> Sprite:
    """The grid NAME, or NAME-half completed by its mirror image."""
    grids = gridfile.load(stem)
    if name in grids:
        return grids[name].recoloured({})
    half = grids[f"{name}-half"]
    whole = Sprite(2 * half.width - 1, half.height)
    whole.paste(half)
    whole.paste(half.mirrored(), half.width - 1)
    return whole
