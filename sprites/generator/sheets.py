"""Packs sprites into PNG sheets and describes them in a manifest."""

import json
from pathlib import Path
from typing import NamedTuple

from sprite import Sprite


class Sheet(NamedTuple):
    image: str
    picture: Sprite
    fields: list[str]


def whole(image: str, name: str, sprite: Sprite) -> Sheet:
    """A sheet that is one sprite."""
    return Sheet(image, sprite, [f"names = {json.dumps([name])}"])


def grid(image: str, sprites: dict[str, Sprite], columns: int) -> Sheet:
    """Sprites of one size, row by row."""
    [(width, height)] = {(s.width, s.height) for s in sprites.values()}
    names = list(sprites)
    rows = [names[i : i + columns] for i in range(0, len(names), columns)]
    picture = Sprite(width * columns, height * len(rows))
    for i, sprite in enumerate(sprites.values()):
        picture.paste(sprite, i % columns * width, i // columns * height)
    listed = [f"    {json.dumps(row)[1:-1]}," for row in rows]
    fields = [f"cell = [{width}, {height}]", "names = [", *listed, "]"]
    return Sheet(image, picture, fields)


def shelves(image: str, *rows: dict[str, Sprite]) -> Sheet:
    """Sprites of any size, one shelf for each of `rows`, a pixel apart."""
    width = max(sum(s.width + 1 for s in row.values()) for row in rows) - 1
    heights = [max(s.height for s in row.values()) + 1 for row in rows]
    picture = Sprite(width, sum(heights) - 1)
    fields = ["[sheet.sprites]"]
    for i, row in enumerate(rows):
        x, y = 0, sum(heights[:i])
        for name, sprite in row.items():
            picture.paste(sprite, x, y)
            fields.append(f"{name} = [{x}, {y}, {sprite.width}, {sprite.height}]")
            x += sprite.width + 1
    return Sheet(image, picture, fields)


def write(folder: Path, *sheets: Sheet) -> None:
    folder.mkdir(exist_ok=True)
    lines = ["version = 1"]
    for sheet in sheets:
        sheet.picture.indexed_image().save(folder / sheet.image, optimize=True)
        lines += ["", "[[sheet]]", f'image = "{sheet.image}"', *sheet.fields]
    text = "\n".join(lines) + "\n"
    (folder / "manifest.toml").write_text(text, encoding="utf-8", newline="\n")
