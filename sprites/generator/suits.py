"""The four suits: a shape and a colour ramp each."""

from typing import NamedTuple


class Suit(NamedTuple):
    shape: str
    deep: str
    shade: str
    body: str
    light: str


RED = Suit("triangle", "wine", "crimson", "red", "rose")
YELLOW = Suit("circle", "umber", "amber", "yellow", "butter")
GREEN = Suit("square", "felt-1", "pine", "green", "lime")
BLUE = Suit("diamond", "navy", "cobalt", "blue", "sky")
SUITS = (RED, YELLOW, GREEN, BLUE)

WILD = Suit("spark", "ink", "night", "dusk", "slate")
