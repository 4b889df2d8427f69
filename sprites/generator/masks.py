"""Shapes as sets of pixels."""

from collections.abc import Callable

Point = tuple[int, int]
Mask = frozenset[Point]

SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
AROUND = (*SIDES, (1, 1), (1, -1), (-1, 1), (-1, -1))


def rect(x: int, y: int, width: int, height: int) -> Mask:
    return frozenset((x + i, y + j) for i in range(width) for j in range(height))


def rounded(x: int, y: int, width: int, height: int, cut: int) -> Mask:
    """A rectangle with `cut` diagonals taken off each corner."""
    return frozenset(
        (x + i, y + j)
        for i in range(width)
        for j in range(height)
        if min(i, width - 1 - i) + min(j, height - 1 - j) >= cut
    )


def where(reach: int, inside: Callable[[int, int], bool]) -> Mask:
    """The pixels within `reach` of the origin that satisfy `inside`."""
    span = range(-reach, reach + 1)
    return frozenset((x, y) for x in span for y in span if inside(x, y))


def disc(radius: int) -> Mask:
    return where(radius, lambda x, y: x * x + y * y <= radius * (radius + 0.8))


def shift(mask: Mask, dx: int, dy: int) -> Mask:
    return frozenset((x + dx, y + dy) for x, y in mask)


def grow(mask: Mask, steps: tuple[Point, ...] = SIDES) -> Mask:
    return mask.union(*(shift(mask, dx, dy) for dx, dy in steps))


def shrink(mask: Mask, steps: tuple[Point, ...] = SIDES) -> Mask:
    return mask.intersection(*(shift(mask, dx, dy) for dx, dy in steps))


def rim(mask: Mask) -> Mask:
    return mask - shrink(mask)


def facing(mask: Mask, dx: int, dy: int) -> Mask:
    """The pixels whose neighbour at (dx, dy) lies outside the mask."""
    return mask - shift(mask, -dx, -dy)
