"""The one palette, and the letter that stands for each colour in a grid."""

from typing import NamedTuple


class Swatch(NamedTuple):
    letter: str
    name: str
    rgb: int

    @property
    def channels(self) -> tuple[int, int, int]:
        return self.rgb >> 16, self.rgb >> 8 & 0xFF, self.rgb & 0xFF


SWATCHES = (
    Swatch("k", "ink", 0x14101F),
    Swatch("n", "night", 0x241D3A),
    Swatch("d", "dusk", 0x3B3160),
    Swatch("s", "slate", 0x645A8C),
    Swatch("S", "steel", 0x837CA8),
    Swatch("m", "mist", 0xA79FC4),
    Swatch("f", "fog", 0xD6D0E3),
    Swatch("w", "white", 0xFFFFFF),
    Swatch("c", "cream", 0xFBF3DF),
    Swatch("e", "sand", 0xE3CBA5),
    Swatch("t", "tan", 0xC9955F),
    Swatch("h", "brown", 0x8F5A3A),
    Swatch("H", "umber", 0x57302C),
    Swatch("v", "wine", 0x5E1638),
    Swatch("x", "crimson", 0xA5223F),
    Swatch("r", "red", 0xD93440),
    Swatch("R", "rose", 0xFF7A70),
    Swatch("P", "pink", 0xFFB8B0),
    Swatch("q", "blush", 0xDE7F93),
    Swatch("u", "rust", 0xA84A24),
    Swatch("o", "orange", 0xEE7433),
    Swatch("a", "amber", 0xDB8A1F),
    Swatch("y", "yellow", 0xF5B425),
    Swatch("G", "gold", 0xFFD45E),
    Swatch("Y", "butter", 0xFFEEA3),
    Swatch("p", "pine", 0x1F7848),
    Swatch("g", "green", 0x2F9E4F),
    Swatch("l", "leaf", 0x58C157),
    Swatch("L", "lime", 0x8BE06A),
    Swatch("T", "teal", 0x2A9496),
    Swatch("N", "navy", 0x1D2A6B),
    Swatch("C", "cobalt", 0x244EB0),
    Swatch("b", "blue", 0x2D6FDB),
    Swatch("z", "azure", 0x4F98F0),
    Swatch("B", "sky", 0x7CC0FF),
    Swatch("U", "plum", 0x6B3280),
    Swatch("V", "violet", 0x9C55B0),
    Swatch("0", "felt-0", 0x0C2A2F),
    Swatch("1", "felt-1", 0x0F3535),
    Swatch("2", "felt-2", 0x12403B),
    Swatch("3", "felt-3", 0x154B41),
    Swatch("4", "felt-4", 0x185646),
    Swatch("5", "felt-5", 0x1C614A),
    Swatch("D", "midnight", 0x181B42),
    Swatch("i", "ice", 0xC6EEFF),
    Swatch("A", "aqua", 0x5FDCCB),
    Swatch("j", "grape", 0x42215A),
    Swatch("O", "orchid", 0xCF8FE8),
)

BY_LETTER = {swatch.letter: swatch for swatch in SWATCHES}
BY_NAME = {swatch.name: swatch for swatch in SWATCHES}


def as_gpl() -> str:
    """The palette as the text of a GIMP palette file."""
    lines = ["GIMP Palette", "Name: felt320", "Columns: 8", "#"]
    for swatch in SWATCHES:
        red, green, blue = swatch.channels
        lines.append(f"{red:3} {green:3} {blue:3}\t{swatch.name}")
    return "\n".join(lines) + "\n"
