"""A table and a game that read Pyxel's input, draw on its screen in its colours, and play through its sound."""

import string
import tempfile
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import pyxel

import felt320
from felt320 import _wav

__all__ = ["Game", "Table", "art", "read_input", "surface"]

_Card = TypeVar("_Card", bound=Hashable)

_NAMED = "left right up down return space escape tab backspace delete home end pageup pagedown"
_KEYS: dict[str, int] = {
    name: getattr(pyxel, f"KEY_{name.upper()}") for name in [*_NAMED.split(), *string.ascii_lowercase, *string.digits]
}
_BUTTONS = {"left button": pyxel.MOUSE_BUTTON_LEFT, "right button": pyxel.MOUSE_BUTTON_RIGHT}


def read_input(origin: Iterable[float] = (0, 0)) -> felt320.Input:
    """This frame's input, with the pointer counted from `origin`."""
    left, top = origin
    return felt320.Input(
        (pyxel.mouse_x - left, pyxel.mouse_y - top),
        pyxel.btn(pyxel.MOUSE_BUTTON_LEFT),
        pyxel.btn(pyxel.MOUSE_BUTTON_RIGHT),
        wheel=-pyxel.mouse_wheel,
        keys=[name for name, key in _KEYS.items() if pyxel.btn(key)],
        presses=[name for name, key in (_BUTTONS | _KEYS).items() if pyxel.btnp(key)],
    )


def surface(image: pyxel.Image | None = None, usable: range | None = None) -> felt320.Surface:
    """The screen or another image, in the colours that Pyxel has now, or those of them that are `usable`."""
    image = image or pyxel.screen
    return felt320.Surface(image.data_ptr(), (image.width, image.height), palette=pyxel.colors, usable=usable)


def art(
    image: pyxel.Image,
    pictures: Mapping[str, tuple[int, int, int, int]],
    colkey: int | None = None,
    into: felt320.Art | None = None,
) -> felt320.Art:
    """Adds parts of an image, each (u, v, w, h) by name, to some art or to none. The colour `colkey` is clear."""
    into = into or felt320.Art()
    colors = [(color << 8 | (place != colkey) * 0xFF).to_bytes(4) for place, color in enumerate(pyxel.colors)]
    for name, (u, v, w, h) in pictures.items():
        into.add(name, b"".join(colors[image.pget(u + x, v + y)] for y in range(h) for x in range(w)), (w, h))
    return into


class Table(felt320.Table[_Card]):
    """A felt320.Table for Pyxel, whose input and screen are used unless others are given."""

    def update(
        self,
        input: felt320.Input | None = None,
        dt: float = 1 / 30,
        may_drop: Callable[[felt320.Event[_Card]], object] | None = None,
    ) -> felt320.Event[_Card] | None:
        """Give `dt` if the game does not run at Pyxel's usual 30 frames a second."""
        return super().update(input or read_input(), dt, may_drop)

    def draw(self, surface: felt320.Surface | None = None) -> None:
        super().draw(_or_screen(surface))


class Game(felt320.Game):
    """A felt320.Game for Pyxel, likewise."""

    channel: int | None = 3
    """The channel that its sounds are played on, or None for silence."""

    _origin: Iterable[float] = (0, 0)

    @cached_property
    def _mixer(self) -> felt320.Mixer:
        return felt320.Mixer(_wav.RATE)

    def update(
        self, input: felt320.Input | None = None, dt: float = 1 / 30, mixer: felt320.Mixer | None = None
    ) -> list[felt320.GameEvent]:
        own_mixer = None if self.channel is None else self._mixer
        events = super().update(input or read_input(self._origin), dt, mixer or own_mixer)
        if self.channel is not None and not self._mixer.is_silent:
            pyxel.play(self.channel, _drained(self._mixer))
        return events

    def draw(self, surface: felt320.Surface | None = None, at: Iterable[float] = (0, 0)) -> None:
        self._origin = tuple(at)
        super().draw(_or_screen(surface), self._origin)


def _or_screen(given: felt320.Surface | None) -> felt320.Surface:
    return given or surface()


def _drained(mixer: felt320.Mixer) -> pyxel.Sound:
    # Pyxel reads samples only from a file.
    sound = pyxel.Sound()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sound.wav")
        path.write_bytes(_wav.drain(mixer))
        sound.pcm(str(path))
    return sound
