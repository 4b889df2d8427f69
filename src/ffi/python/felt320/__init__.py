"""A retro 320x200 card table for pygame, Pyxel, or any writable buffer."""

from ._felt320 import (
    Art,
    Event,
    Input,
    LastCard,
    LoadError,
    Mixer,
    Outcome,
    Sound,
    Spread,
    Surface,
    Table,
    Zone,
    spread,
    text_width,
)

__all__ = [
    "Art",
    "Event",
    "Input",
    "LastCard",
    "LoadError",
    "Mixer",
    "Outcome",
    "Sound",
    "Spread",
    "Surface",
    "Table",
    "Zone",
    "spread",
    "text_width",
]
