"""Reads the ASCII art in grids/.

A block is a line of names after `=`, then its grids side by side, with spaces
between them. `.` is transparent, `#` is a stencil pixel that the code colours,
and any other character is a letter from palette.py. A row that ends in `*N` is
repeated N times. Lines that start with `;` are comments.
"""

from functools import cache
from pathlib import Path

from palette import BY_LETTER
from sprite import Sprite

STENCIL = "stencil"


@cache
def load(stem: str) -> dict[str, Sprite]:
    """Every grid of grids/STEM.txt, by name. Callers share them: do not paint them."""
    path = Path(__file__).parent / "grids" / f"{stem}.txt"
    grids: dict[str, list[str]] = {}
    names: list[str] = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        words = line.split()
        if not words or line.startswith(";"):
            continue
        if words[0] == "=":
            names = words[1:]
            continue
        times = int(words.pop()[1:]) if words[-1].startswith("*") else 1
        if len(words) != len(names):
            raise ValueError(f"{path}:{number}: expected {len(names)} grids")
        for name, row in zip(names, words, strict=True):
            rows = grids.setdefault(name, [])
            if rows and len(row) != len(rows[0]):
                raise ValueError(f"{path}:{number}: {name} is {len(rows[0])} wide")
            rows.extend([row] * times)
    return {name: _sprite(rows) for name, rows in grids.items()}


def _sprite(rows: list[str]) -> Sprite:
    pixels = {
        (x, y): STENCIL if letter == "#" else BY_LETTER[letter].name
        for y, row in enumerate(rows)
        for x, letter in enumerate(row)
        if letter != "."
    }
    return Sprite(len(rows[0]), len(rows), pixels)
