"""Stacks shaded, outlined shapes over a backdrop."""

from collections.abc import Mapping

import shading
from masks import Mask, Point, grow, rect, shift
from polygons import Polygon
from ramps import Ramp
from sprite import Sprite


class Easel:
    def __init__(self, ground: Sprite) -> None:
        self.picture = ground
        self._near = rect(-12, -12, ground.width + 24, ground.height + 24)
        self._solid: dict[Point, tuple[Ramp, int]] = {}

    def paint(self, style: str, colours: Ramp, mask: Mask, polygon: Polygon) -> None:
        mask &= self._near
        match style:
            case "plate":
                self._raise(colours, shading.plate(mask))
            case "gem":
                self._raise(colours, shading.facets(mask, polygon))
            case "round":
                self._raise(colours, shading.rounded(mask))
            case "glow":
                self._light(colours, shading.glow(mask))
            case "flat":
                self._light(colours, dict.fromkeys(mask, 2))
            case "far":
                tones = shading.rounded(mask)
                self._light(colours, {at: min(3, t) for at, t in tones.items()})
            case "tint":
                under = mask & self._solid.keys()
                self._keep(colours, {at: self._solid[at][1] for at in under})
            case "etch":
                self._darken(mask, 2)
            case _:
                raise ValueError(f"unknown style {style}")

    def _raise(self, colours: Ramp, tones: Mapping[Point, int]) -> None:
        """Add a solid, which casts a shadow on the solids beneath it."""
        mask = frozenset(tones)
        edge = grow(mask) - mask
        self._darken(shift(mask, 1, 2) - mask - edge, 1)
        self.picture.fill(edge, "ink")
        for at in edge & self._solid.keys():
            under, _ = self._solid[at]
            self._keep(under, {at: 0})
        self._keep(colours, tones)

    def _light(self, colours: Ramp, tones: Mapping[Point, int]) -> None:
        """Add colour that takes no shadow."""
        for at, tone in tones.items():
            self._solid.pop(at, None)
            self.picture.fill([at], colours[tone])

    def _keep(self, colours: Ramp, tones: Mapping[Point, int]) -> None:
        for at, tone in tones.items():
            self._solid[at] = colours, tone
            self.picture.fill([at], colours[tone])

    def _darken(self, mask: Mask, steps: int) -> None:
        for at in mask & self._solid.keys():
            colours, tone = self._solid[at]
            self._keep(colours, {at: max(0, tone - steps)})
