"""Shapes as lists of corners, and the pixels that they cover."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from masks import Mask, Point

Polygon = list[complex]


class Pose(NamedTuple):
    """Where a drawing stands: flipped left to right, turned and scaled, then moved."""

    origin: complex = 0
    factor: complex = 1
    flipped: bool = False

    def place(self, at: complex) -> complex:
        return self.origin + self.factor * (-at.conjugate() if self.flipped else at)

    def within(self, outer: "Pose") -> "Pose":
        factor = self.factor.conjugate() if outer.flipped else self.factor
        flipped = self.flipped != outer.flipped
        return Pose(outer.place(self.origin), outer.factor * factor, flipped)


def clockwise(degrees: float) -> complex:
    return complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


def edges(polygon: Polygon) -> list[tuple[complex, complex]]:
    return [(a, b) for a, b in pairwise([*polygon, polygon[0]]) if abs(a - b) > 1e-6]


def cover(polygon: Polygon) -> Mask:
    """The pixels whose centres lie inside, by the non-zero winding rule."""
    # Rounding keeps a last-bit difference in a platform's sines from moving a pixel.
    sides = edges([complex(round(p.real, 4), round(p.imag, 4)) for p in polygon])
    heights = [p.imag for p in polygon]
    pixels: set[Point] = set()
    for y in range(math.floor(min(heights)), math.ceil(max(heights))):
        row = y + 0.5
        crossings = sorted(
            (
                a.real + (row - a.imag) * (b - a).real / (b - a).imag,
                1 if b.imag > a.imag else -1,
            )
            for a, b in sides
            if (a.imag <= row) != (b.imag <= row)
        )
        winding = 0
        for (left, turn), (right, _) in pairwise(crossings):
            winding += turn
            if winding:
                span = range(math.ceil(left - 0.501), math.floor(right - 0.499) + 1)
                pixels.update((x, y) for x in span)
    return frozenset(pixels)


def build(kind: str, points: Polygon, sizes: Sequence[float]) -> Polygon:
    """The shape that a scene calls `kind`."""
    match kind, points, sizes:
        case "poly", _, []:
            return points
        case "sym", _, []:
            return _symmetric(points)
        case "blob", _, []:
            return _spline([points[-1], *points, *points[:2]])
        case "symblob", _, []:
            return build("blob", _symmetric(points), [])
        case "box", [a, b], []:
            return [a, complex(b.real, a.imag), b, complex(a.real, b.imag)]
        case "disc", [centre], [radius]:
            return _oval(centre, radius, radius)
        case "oval", [centre], [across, down]:
            return _oval(centre, across, down)
        case "ring", [centre], [*radii, width] if radii:
            outer = _oval(centre, radii[0], radii[-1])
            inner = _oval(centre, radii[0] - width, radii[-1] - width)
            return [*outer, outer[0], inner[0], *reversed(inner)]
        case "line", _, [_, *_]:
            return _stroke(points, sizes[0], sizes[-1])
        case "curve", _, [_, *_]:
            path = _spline([points[0], *points, points[-1]])
            return _stroke([*path, points[-1]], sizes[0], sizes[-1])
        case "shard", [foot, tip], [width]:
            side = (tip - foot) / abs(tip - foot) * width * 0.5j
            belt = foot + (tip - foot) * 0.35
            return [foot, belt + side, tip, belt - side]
        case "crystal", [foot, tip], [width]:
            side = (tip - foot) / abs(tip - foot) * width * 0.5j
            neck = tip + side * 1.5j
            return [foot + side * 0.6, neck + side, tip, neck - side, foot - side * 0.6]
        case "leaf", [foot, tip], [width]:
            side = (tip - foot) / abs(tip - foot) * width * 0.5j
            steps = [i / 10 for i in range(-10, 10)]
            return [
                foot + (tip - foot) * abs(t) + side * 4 * t * (1 - abs(t))
                for t in steps
            ]
        case "star", [centre], [count, *radii] if radii:
            return _around(centre, radii * int(count))
        case "gear", [centre], [count, outer_radius, inner_radius]:
            tooth = [outer_radius] * 2 + [inner_radius] * 3 + [outer_radius]
            return _around(centre, tooth * int(count))
    raise ValueError(f"no {kind} has {len(points)} points and {len(sizes)} sizes")


def _symmetric(half: Polygon) -> Polygon:
    return half + [-p.conjugate() for p in reversed(half) if p.real]


def _oval(centre: complex, across: float, down: float) -> Polygon:
    unit = _around(0, [1] * 36)
    return [centre + complex(p.real * across, p.imag * down) for p in unit]


def _around(centre: complex, radii: Sequence[float]) -> Polygon:
    step = 360 / len(radii)
    return [centre + r * clockwise(i * step - 90) for i, r in enumerate(radii)]


def _spline(knots: Polygon) -> Polygon:
    """A Catmull-Rom curve from the second knot to just short of the last but one."""
    return [
        b
        + (c - a) * t / 2
        + (2 * a - 5 * b + 4 * c - d) * t**2 / 2
        + (3 * b - a - 3 * c + d) * t**3 / 2
        for a, b, c, d in zip(knots, knots[1:], knots[2:], knots[3:], strict=False)
        for t in (0, 0.2, 0.4, 0.6, 0.8)
    ]


def _stroke(path: Polygon, first: float, last: float) -> Polygon:
    """A band along the path that tapers from one width to another."""
    headings = [(b - a) / abs(b - a) for a, b in pairwise(path)]
    left, right = [], []
    for i, at in enumerate(path):
        heading = (headings[max(i - 1, 0)] + headings[min(i, len(path) - 2)]) / 2
        width = first + (last - first) * i / (len(path) - 1)
        side = heading / max(abs(heading) ** 2, 0.3) * width * 0.5j
        left.append(at + side)
        right.append(at - side)
    return left + right[::-1]
