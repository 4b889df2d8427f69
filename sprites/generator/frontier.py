"""Every picture that the Frontier set needs."""

import csv
import tomllib
from pathlib import Path

import gridfile
from frontier_back import frontier_back
from scenefile import picture
from skies import space
from sprite import Sprite

COLUMNS = 10


def rows(folder: Path) -> list[dict[str, Sprite]]:
    """The shelves of the sheet for the set in `folder`."""
    cards = csv.DictReader((folder / "cards.csv").read_text("utf-8").splitlines())
    skills = tomllib.loads((folder / "set.toml").read_text("utf-8"))["skill"]
    titles = [card["name"] for card in cards]
    titles += [f"skill {skill['name']}" for skill in skills]
    names = [title.lower().replace(" ", "-") for title in titles] + ["drone", "base"]
    shelves = [
        {name: picture(name) for name in names[i : i + COLUMNS]}
        for i in range(0, len(names), COLUMNS)
    ]
    extras = {"space": space(), "back": frontier_back()} | gridfile.load("energies")
    return [*shelves, extras]
