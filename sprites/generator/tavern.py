"""The tavern example's picture: a table of planks, and a row of portraits under it."""

from math import hypot, sin

import gridfile
from felt import BAYER, HEIGHT, WIDTH
from masks import rect
from sprite import Sprite

PLANK = 25
FACE = 24
WOOD = ("ink", "night", "umber", "umber", "brown")
CAST = {"rover": "dusk", "greta": "teal", "odo": "plum", "brann": "pine"}
PROPS = (
    ("tankard", 34, 24),
    ("candle", 282, 20),
    ("coin", 58, 34),
    ("coin", 65, 30),
    ("coin", 258, 36),
)


def tavern() -> Sprite:
    picture = Sprite(WIDTH, HEIGHT + FACE)
    for x, y in rect(0, 0, WIDTH, HEIGHT):
        picture.fill([(x, y)], _wood(x, y))
    grids = gridfile.load("tavern")
    for name, x, y in PROPS:
        picture.paste(grids[name].outlined(), x, y)
    for i, (name, background) in enumerate(CAST.items()):
        picture.fill(rect(i * FACE, HEIGHT, FACE, FACE), background)
        picture.paste(grids[name], i * FACE, HEIGHT)
        picture.paste(grids[name].mirrored(), i * FACE + FACE // 2, HEIGHT)
    return picture


def _wood(x: int, y: int) -> str:
    """Lit from the middle, and darker in the joints and along the grain."""
    plank, across = divmod(y, PLANK)
    along = (x + plank * 97) % 230
    if across == 0 or along == 0:
        return "ink"
    if along in (4, 226) and across in (6, 19):
        return "slate"
    light = 3.9 - 2.0 * hypot((x - 160) / 190, (y - 95) / 135) ** 2
    if sin(across * 1.1 + 1.6 * sin(along / 31 + plank * 2.3)) > 0.93:
        light -= 0.9
    if across == 1:
        light += 0.7
    step = int(light + BAYER[y % 4][x % 4] / 40)
    return WOOD[max(0, min(step, len(WOOD) - 1))]
