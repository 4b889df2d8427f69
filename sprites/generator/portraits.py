"""Ten card-sharps in four moods each."""

from typing import NamedTuple

import gridfile
from masks import disc, facing, rect, shift
from sprite import Sprite

SIZE = 24
MOODS = ("calm", "think", "happy", "upset")
COAT_TOP = 18
SHADES = {
    "orange": "rust",
    "cream": "sand",
    "sand": "tan",
    "tan": "brown",
    "brown": "umber",
    "lime": "leaf",
    "leaf": "green",
    "butter": "lime",
    "white": "fog",
    "fog": "mist",
    "mist": "steel",
    "steel": "slate",
    "slate": "dusk",
    "dusk": "night",
    "cobalt": "night",
    "pink": "blush",
    "violet": "plum",
    "red": "crimson",
    "azure": "cobalt",
}


class Part(NamedTuple):
    """A grid, centred `dx` pixels right of the nose with its top at row `top`."""

    grid: str
    top: int
    dx: int = 0


class Animal(NamedTuple):
    backdrop: tuple[str, str, str]  # dark to light
    eyes: Part
    mouth: Part
    iris: str = "gold"
    extra: Part | None = None


TEAL = ("felt-4", "teal", "sky")
BLUE = ("navy", "cobalt", "azure")
SKY = ("blue", "azure", "sky")
PLUM = ("dusk", "plum", "violet")
VIOLET = ("plum", "violet", "blush")
GREEN = ("pine", "green", "leaf")
ROSE = ("crimson", "blush", "pink")
AMBER = ("rust", "amber", "gold")
ORANGE = ("rust", "orange", "yellow")
RED = ("wine", "crimson", "red")

CAST = {
    "fox": Animal(TEAL, Part("sly", 8), Part("smirk", 16), "cream"),
    "owl": Animal(
        BLUE, Part("wide", 8), Part("beak", 13), "amber", Part("monocle", 8, 4)
    ),
    "frog": Animal(VIOLET, Part("frog", 5), Part("grin", 13)),
    "cat": Animal(AMBER, Part("sly", 8), Part("purr", 15), "lime", Part("tiara", 2)),
    "bear": Animal(SKY, Part("bead", 7), Part("smile", 16)),
    "hare": Animal(ROSE, Part("bead", 9), Part("buck", 16)),
    "pig": Animal(PLUM, Part("bead", 7), Part("smile", 17), extra=Part("visor", 2)),
    "crow": Animal(ORANGE, Part("crow", 7), Part("bill", 12, 3)),
    "wolf": Animal(RED, Part("sly", 7), Part("smirk", 16), extra=Part("eyepatch", 6)),
    "mouse": Animal(
        GREEN, Part("bead", 8), Part("buck", 16), extra=Part("whiskers", 14)
    ),
}


def portraits() -> dict[str, Sprite]:
    return {
        f"{name}-{mood}": portrait("animals", name, animal, mood)
        for name, animal in CAST.items()
        for mood in MOODS
    }


def portrait(stem: str, name: str, animal: Animal, mood: str) -> Sprite:
    """The grids NAME and NAME-coat of grids/STEM.txt, with a face for the mood."""
    bodies, moods = gridfile.load(stem), gridfile.load("moods")
    picture = _backdrop(animal, mood)
    picture.paste(_whole(bodies[f"{name}-coat"]), -1, COAT_TOP - 1)
    picture.paste(_whole(bodies[name]), -1, -1)
    for part in (animal.eyes, animal.mouth):
        feature = moods[f"{part.grid}-{mood}"]
        _place(picture, feature.recoloured({gridfile.STENCIL: animal.iris}), part)
    if animal.extra:
        _place(picture, bodies[animal.extra.grid], animal.extra)
    if sign := moods.get(f"sign-{mood}"):
        picture.paste(sign.outlined(), SIZE - sign.width - 2, 0)
    return picture


def _place(picture: Sprite, sprite: Sprite, part: Part) -> None:
    picture.paste(sprite, (SIZE - sprite.width) // 2 + part.dx, part.top)


def _backdrop(animal: Animal, mood: str) -> Sprite:
    """The animal's own colour, brighter in triumph and darker in defeat."""
    dark, middle, light = animal.backdrop
    picture = Sprite(SIZE, SIZE)
    picture.fill(rect(0, 0, SIZE, SIZE), dark if mood == "upset" else middle)
    if mood == "happy":
        for x, y in ((11, 11), (12, 11), (11, 12), (12, 12)):
            picture.fill(shift(disc(12), x, y), light)
    elif mood != "upset":
        picture.fill(rect(0, 17, SIZE, 1) | rect(0, 19, SIZE, 5), dark)
    return picture


def _whole(half: Sprite) -> Sprite:
    """Both halves, shaded down the right side and outlined."""
    sprite = Sprite(SIZE, half.height)
    sprite.paste(half)
    sprite.paste(half.mirrored(), half.width)
    for at in facing(sprite.mask, 1, 0):
        sprite.pixels[at] = SHADES.get(sprite.pixels[at], sprite.pixels[at])
    return sprite.outlined()
