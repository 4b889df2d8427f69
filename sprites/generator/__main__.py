"""Writes the built-in palette, sheets and manifests into the folder above this one."""

from pathlib import Path

import dungeon
import frontier
import gridfile
import palette
import sheets
import standard
from back import back
from faces import RANKS, faces
from felt import felt
from logo import logo
from narrow import narrow_deck
from portraits import MOODS, portraits
from props import props
from standard_back import standard_back
from tavern import tavern


def main() -> None:
    root = Path(__file__).resolve().parent.parent
    (root / "palette.gpl").write_text(palette.as_gpl(), encoding="utf-8", newline="\n")
    sheets.write(
        root / "last-card",
        sheets.grid("cards.png", faces() | {"back": back()}, len(RANKS)),
    )
    deck = standard.standard_faces() | {"back": standard_back()}
    sheets.write(root / "standard", sheets.grid("cards.png", deck, len(standard.RANKS)))
    narrow = sheets.grid("cards.png", narrow_deck(), len(standard.RANKS))
    sheets.write(root / "narrow", narrow)
    sheets.write(
        root / "ui",
        sheets.whole("felt.png", "felt", felt()),
        sheets.shelves("ui.png", gridfile.load("slices"), gridfile.load("icons")),
    )
    sheets.write(
        root / "cast",
        sheets.grid("portraits.png", portraits(), len(MOODS)),
        sheets.shelves("props.png", {"logo": logo()}, props()),
    )
    sheets.write(
        root / "frontier",
        sheets.shelves("pictures.png", *frontier.rows(root / "frontier")),
    )
    sheets.write(
        root.parent / "examples/dungeon",
        sheets.shelves("pictures.png", *dungeon.rows()),
    )
    tavern().indexed_image().save(root.parent / "examples/tavern.png", optimize=True)


if __name__ == "__main__":
    main()
