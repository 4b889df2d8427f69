"""A retro 320x200 card table for pygame, Pyxel, or any writable buffer."""

from collections.abc import Sequence
from typing import Self

from ._felt320 import (
    Art,
    Badge,
    Event,
    Font,
    Game,
    GameEvent,
    Input,
    LoadError,
    Look,
    Mixer,
    Outcome,
    ScriptError,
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
    "Badge",
    "Event",
    "Font",
    "Game",
    "GameEvent",
    "Input",
    "LastCard",
    "LoadError",
    "Look",
    "Mixer",
    "Outcome",
    "ScriptError",
    "Sound",
    "Spread",
    "Surface",
    "Table",
    "Zone",
    "spread",
    "text_width",
]


class LastCard(Game):
    """A Game of Last Card, which is one round unless it has a `target`."""

    def __new__(
        cls,
        seats: int = 4,
        *,
        seed: int | None = None,
        level: str = "normal",
        target: int = 0,
        rules: Sequence[str] | None = None,
        names: Sequence[str] | None = None,
        art: Art | None = None,
        hint: bool = True,
        see_through: bool = False,
    ) -> Self:
        options = {"rules": rules or []}
        look = Look(art=art, hint=hint, see_through=see_through)
        return super().__new__(
            cls,
            "last-card",
            seed=seed,
            seats=seats,
            level=level,
            target=target,
            options=options,
            names=names,
            look=look,
        )
