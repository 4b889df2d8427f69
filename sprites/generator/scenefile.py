"""Reads and paints the scenes in scenes/. The README above describes the language."""

from functools import cache
from math import floor
from pathlib import Path

import gridfile
from easel import Easel
from masks import Mask
from polygons import Polygon, Pose, build, clockwise, cover
from ramps import ramp
from skies import sky
from sprite import Sprite

SIZE = 70
JOINS = ("+", "-", "&")


def picture(name: str) -> Sprite:
    result = paint(name, Sprite(SIZE, SIZE))
    if len(result.pixels) != SIZE * SIZE:
        raise ValueError(f"{name} has no sky")
    return result


def paint(name: str, ground: Sprite) -> Sprite:
    """Paint a scene on the middle of `ground`, and return it."""
    _play(Easel(ground), name, Pose(complex(ground.width, ground.height) / 2))
    return ground


@cache
def _scenes() -> dict[str, list[tuple[str, list[str]]]]:
    """Each scene's steps, as where the step is written and its words."""
    scenes: dict[str, list[tuple[str, list[str]]]] = {}
    steps: list[tuple[str, list[str]]] = []
    for path in sorted((Path(__file__).parent / "scenes").glob("*.txt")):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            match line.split():
                case ["=", name]:
                    if name in scenes:
                        raise ValueError(f"{path}:{number}: a second {name}")
                    steps = scenes[name] = []
                case [first, *rest] if not first.startswith(";"):
                    steps.append((f"{path}:{number}", [first, *rest]))
    return scenes


def _play(easel: Easel, name: str, frame: Pose) -> None:
    if name not in _scenes():
        raise ValueError(f"no scene is named {name}")
    pose = frame
    for place, words in _scenes()[name]:
        try:
            match words:
                case ["sky", colours, pattern]:
                    easel.picture.paste(sky(name, SIZE, ramp(colours), pattern))
                case ["pose", *rest]:
                    pose = _pose(rest).within(frame)
                case _:
                    _repeat(easel, words, pose)
        except (KeyError, ValueError) as error:
            raise ValueError(f"{place}: {error}") from error


def _repeat(easel: Easel, words: list[str], pose: Pose) -> None:
    """Take a step once, on both sides, or several times round the origin."""
    copies = [Pose()]
    if words[-1] == "both":
        words, copies = words[:-1], [Pose(), Pose(flipped=True)]
    elif words[-1].startswith("*"):
        words, count = words[:-1], int(words[-1][1:])
        copies = [Pose(factor=clockwise(360 * i / count)) for i in range(count)]
    for copy in copies:
        match words:
            case ["use", part, *rest]:
                _play(easel, part, _pose(rest).within(copy.within(pose)))
            case ["stamp", grid, *rest]:
                corner = _pose(rest).within(copy.within(pose))
                for (x, y), colour in gridfile.load("stamps")[grid].pixels.items():
                    at = corner.place(complex(x, y))
                    easel.picture.fill([(floor(at.real), floor(at.imag))], colour)
            case ["etch", *shape]:
                easel.paint("etch", (), *_shape(shape, copy.within(pose)))
            case _:
                style, colours, *shape = words
                easel.paint(style, ramp(colours), *_shape(shape, copy.within(pose)))


def _pose(words: list[str]) -> Pose:
    points, sizes = _numbers(words)
    degrees = sizes[0] if sizes else 0
    scale = sizes[1] if len(sizes) > 1 else 1
    return Pose(sum(points), scale * clockwise(degrees))


def _shape(words: list[str], pose: Pose) -> tuple[Mask, Polygon]:
    """The pixels of a chain of shapes, and the corners of its first."""
    last = max((i for i, word in enumerate(words) if word in JOINS), default=-1)
    kind, *rest = words[last + 1 :]
    polygon = [pose.place(at) for at in build(kind, *_numbers(rest))]
    mask = cover(polygon)
    if last < 0:
        return mask, polygon
    before, first = _shape(words[:last], pose)
    joined = {"+": before | mask, "-": before - mask, "&": before & mask}
    return joined[words[last]], first


def _numbers(words: list[str]) -> tuple[Polygon, list[float]]:
    pairs = [word.split(",") for word in words if "," in word]
    points = [complex(float(x), float(y)) for x, y in pairs]
    return points, [float(word) for word in words if "," not in word]
