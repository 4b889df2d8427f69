"""Gives each pixel of a shape a tone from 0 (shadow) to 4 (highlight)."""

import math
from bisect import bisect

from masks import AROUND, SIDES, Mask, Point, facing, shrink
from polygons import Polygon, edges

Tones = dict[Point, int]

LIGHT = complex(-0.6, -0.8)


def plate(mask: Mask) -> Tones:
    """A slab with a bright top edge and a dark underside."""
    tones = dict.fromkeys(mask, 2)
    deep = len(shrink(shrink(shrink(mask)))) > 8
    for reach in range(1, 4 if deep else 2):
        shaded = facing(mask, 0, reach) | facing(mask, min(reach, 2), 0)
        tones.update(dict.fromkeys(shaded, 1))
    tones.update(dict.fromkeys(facing(mask, -1, 0) | facing(mask, 0, -1 - deep), 3))
    lit = facing(mask, 0, -1) if deep else facing(mask, 0, -1) & facing(mask, -1, 0)
    tones.update(dict.fromkeys(lit, 4))
    return tones


def facets(mask: Mask, polygon: Polygon) -> Tones:
    """A cut stone: each edge has a flat face that slopes up to a ridge."""
    sides = edges(polygon)
    outward = -1j if sum((a.conjugate() * b).imag for a, b in sides) > 0 else 1j
    tones = {}
    for x, y in mask:
        at = complex(x + 0.5, y + 0.5)
        _, nearest = min((_gap(at, *side), i) for i, side in enumerate(sides))
        a, b = sides[nearest]
        lit = _lit((b - a) / abs(b - a) * outward)
        tones[x, y] = 1 + bisect((-0.55, 0.21, 0.85), lit)
    return tones


def rounded(mask: Mask) -> Tones:
    """A cushion, as high as it is wide."""
    depths = _depths(mask)
    top = max(depths.values(), default=1)
    heights = {at: math.sqrt(d * (2 * top - d)) for at, d in depths.items()}
    for _ in range(3):
        heights = {
            (x, y): (h + sum(heights.get((x + i, y + j), 0) for i, j in AROUND)) / 9
            for (x, y), h in heights.items()
        }
    tones = {}
    for x, y in mask:
        slope = sum(-heights.get((x + i, y + j), 0) * complex(i, j) for i, j in AROUND)
        lit = (_lit(slope / 6) * 0.78 + 0.62) / math.hypot(abs(slope / 6), 1)
        tones[x, y] = bisect((-0.22, 0.3, 0.74, 0.94), lit)
    return tones


def glow(mask: Mask) -> Tones:
    """A flame or a beam, brightest at its core."""
    depths = _depths(mask)
    top = max(depths.values(), default=1)
    if top < 3:
        return {at: 2 if depth < 1.2 else 4 for at, depth in depths.items()}
    return {at: min(4, int((d - 0.4) / top * 5.6)) for at, d in depths.items()}


def _lit(direction: complex) -> float:
    return (direction * LIGHT.conjugate()).real


def _gap(at: complex, a: complex, b: complex) -> tuple[float, float]:
    """The distance to a segment, then how far past its end the point lies."""
    along = ((at - a) / (b - a)).real
    held = min(1, max(0, along))
    past = abs(along - held) * abs(b - a)
    return round(abs(at - a - (b - a) * held), 4), round(past, 4)


def _depths(mask: Mask) -> dict[Point, float]:
    """Each pixel's distance from the outside."""
    shore = {(x + i, y + j) for x, y in mask for i, j in SIDES} - mask
    return {at: min(math.dist(at, out) for out in shore) for at in mask}
