"""A picture whose pixels are palette colours or nothing."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from PIL import Image

from masks import Mask, Point, facing, grow
from palette import SWATCHES


@dataclass
class Sprite:
    width: int
    height: int
    pixels: dict[Point, str] = field(default_factory=dict)

    @property
    def mask(self) -> Mask:
        return frozenset(self.pixels)

    def only(self, *colours: str) -> Mask:
        return frozenset(at for at, colour in self.pixels.items() if colour in colours)

    def fill(self, points: Iterable[Point], colour: str) -> None:
        """Paint the points that fall within the sprite."""
        for x, y in points:
            if 0 <= x < self.width and 0 <= y < self.height:
                self.pixels[x, y] = colour

    def bevel(self, mask: Mask, light: str, body: str, shade: str) -> None:
        """Paint a raised shape, lit from the top left."""
        self.fill(mask, body)
        self.fill(facing(mask, -1, 0) | facing(mask, 0, -1), light)
        self.fill(facing(mask, 1, 0) | facing(mask, 0, 1), shade)

    def paste(self, other: Sprite, left: int = 0, top: int = 0) -> None:
        for (x, y), colour in other.pixels.items():
            self.fill([(left + x, top + y)], colour)

    def paste_centred(self, other: Sprite, x: int, y: int) -> None:
        self.paste(other, x - other.width // 2, y - other.height // 2)

    def recoloured(self, swaps: Mapping[str, str]) -> Sprite:
        pixels = {at: swaps.get(colour, colour) for at, colour in self.pixels.items()}
        return Sprite(self.width, self.height, pixels)

    def mirrored(self) -> Sprite:
        pixels = {(self.width - 1 - x, y): c for (x, y), c in self.pixels.items()}
        return Sprite(self.width, self.height, pixels)

    def transposed(self) -> Sprite:
        pixels = {(y, x): colour for (x, y), colour in self.pixels.items()}
        return Sprite(self.height, self.width, pixels)

    def turned(self) -> Sprite:
        """Rotated by half a turn."""
        return self.mirrored().transposed().mirrored().transposed()

    def outlined(self, colour: str = "ink") -> Sprite:
        """A copy with an outline, one pixel larger on every side."""
        result = Sprite(self.width + 2, self.height + 2)
        result.paste(self, 1, 1)
        result.fill(grow(result.mask) - result.mask, colour)
        return result

    def indexed_image(self) -> Image.Image:
        """The image with the palette as its colour table, after a transparent 0."""
        numbers = {swatch.name: i for i, swatch in enumerate(SWATCHES, 1)}
        image = Image.new("P", (self.width, self.height))
        image.putpalette([0, 0, 0, *(c for s in SWATCHES for c in s.channels)])
        image.info["transparency"] = 0
        for at, colour in self.pixels.items():
            image.putpixel(at, numbers[colour])
        return image
