"""The table: green cloth under a lamp."""

from math import floor, hypot

from masks import rect
from sprite import Sprite

WIDTH, HEIGHT = 320, 200
LAMP_X, LAMP_Y = 159.5, 91.5
BRIGHTEST = 5
BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))
FIBRE_CELL = 8


def felt() -> Sprite:
    table = Sprite(WIDTH, HEIGHT)
    for x, y in rect(0, 0, WIDTH, HEIGHT):
        table.fill([(x, y)], _tone(x, y))
    for top in range(0, HEIGHT, FIBRE_CELL):
        for left in range(0, WIDTH, FIBRE_CELL):
            _fibre(table, left, top)
    return table


def _light(x: int, y: int) -> float:
    """The lamp's strength, in steps of the felt ramp."""
    distance = hypot((x - LAMP_X) / 186, (y - LAMP_Y) / 128)
    return min(BRIGHTEST, max(0.0, 5.9 - 3.0 * distance - 1.7 * distance * distance))


def _tone(x: int, y: int) -> str:
    """Flat bands joined by ordered dither in quarter steps."""
    light = _light(x, y)
    band = floor(light)
    quarters = round(((light - band - 0.5) * 1.3 + 0.5) * 4)
    return f"felt-{band + (BAYER[y % 4][x % 4] < quarters * 4)}"


def _fibre(table: Sprite, left: int, top: int) -> None:
    """A short slanted thread somewhere in the cell, where the cloth is flat."""
    noise = _hash(left, top)
    x, y = left + noise % 6, top + noise // 6 % 6
    tones = {table.pixels.get(at) for at in rect(x - 1, y - 1, 4, 4)}
    if len(tones) == 1:
        band = round(_light(x, y))
        thread = (
            [(x, y), (x + 1, y + 1)] if noise // 36 % 2 else [(x + 1, y), (x, y + 1)]
        )
        table.fill(thread, f"felt-{abs(band - 1)}")


def _hash(x: int, y: int) -> int:
    mixed = (x * 374761393 + y * 668265263) & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 13) * 1274126177 & 0xFFFFFFFF
    return mixed ^ mixed >> 16
