"""The quiet backdrops behind Frontier's pictures and its duel."""

import hashlib
import math

from masks import SIDES, Point, disc, rect, shift
from palette import BY_NAME
from ramps import Ramp
from sprite import Sprite


def sky(name: str, size: int, colours: Ramp, pattern: str) -> Sprite:
    """Clouds, rays or rings that brighten towards the middle, and a few stars."""
    picture = Sprite(size, size)
    phase = _chance(name, 628) / 100
    # A sky with a light third colour would compete with its subject, so it shows less.
    peak = 2.45 if sum(BY_NAME[colours[2]].channels) > 250 else 2.9
    for x, y in rect(0, 0, size, size):
        dx, dy = x + 0.5 - size / 2, y + 0.5 - size / 2
        reach = math.hypot(dx, dy)
        ripple = {
            "clouds": _clouds(dx, dy, phase),
            "rays": 0.8 if math.cos(math.atan2(dx, dy) * 12) > 0 else -0.8,
            "rings": math.cos(reach / 2.2) * 0.8,
        }[pattern]
        level = min(2.5, peak - reach / 23 + ripple * 0.55)
        picture.fill([(x, y)], colours[_dither(level, x, y)])
    for i in range(14):
        x, y = _place(f"{name} {i}", size, size)
        if i < 2:
            picture.fill(shift(frozenset(SIDES), x, y), colours[3])
        picture.fill([(x, y)], colours[4 if i < 6 else 3])
    return picture


def space() -> Sprite:
    """A band of nebula, stars and the rim of a planet."""
    picture = Sprite(320, 200)
    colours = ("ink", "midnight", "night")
    for x, y in rect(0, 0, 320, 200):
        band = abs(y - 150 + x * 0.36) / 46
        wisps = _clouds(x / 3, y / 2.4, 1) * 0.55 + _clouds(x, y, 4) * 0.14
        picture.fill([(x, y)], colours[_dither(min(2.5, 2.1 - band + wisps), x, y)])
    for i in range(230):
        x, y = _place(f"space {i}", 320, 200)
        if i < 9:
            picture.fill(shift(frozenset(SIDES), x, y), "dusk")
        picture.fill([(x, y)], "steel" if i < 9 else "slate" if i < 60 else "dusk")
    for radius, x, y in ((58, 292, 216), (7, 222, 170)):
        globe = shift(disc(radius), x, y)
        picture.fill(globe, "navy")
        for step, colour in ((radius // 25 + 1, "midnight"), (radius // 4 + 2, "ink")):
            picture.fill(globe & shift(globe, step, step), colour)
    return picture


def _clouds(x: float, y: float, phase: float) -> float:
    swirl = math.sin(x / 8 + phase * 3) * 1.1 + math.sin(x / 3.3 + y / 5 + phase) * 0.35
    return math.sin(y / 7 + x / 15 * math.cos(phase) + swirl + phase)


def _dither(level: float, x: int, y: int) -> int:
    """The whole part of a level, with a narrow chequer where two levels meet."""
    return max(0, int(level + (0.07 if (x + y) % 2 else -0.07)))


def _place(key: str, width: int, height: int) -> Point:
    y, x = divmod(_chance(key, width * height), width)
    return x, y


def _chance(key: str, limit: int) -> int:
    return int.from_bytes(hashlib.sha256(key.encode()).digest()) % limit
