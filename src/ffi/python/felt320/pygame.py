"""A table and a game that take pygame's own events and surfaces, and play through its mixer."""

import io
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Literal, TypeAlias, TypeVar

import pygame

import felt320
from felt320 import _wav

__all__ = ["Controls", "Game", "Table", "art", "sound", "surface"]

_Card = TypeVar("_Card", bound=Hashable)
_Events: TypeAlias = Iterable[pygame.event.Event] | felt320.Input | None
_Point: TypeAlias = Iterable[float]

_BUTTONS = {pygame.BUTTON_LEFT: "left button", pygame.BUTTON_RIGHT: "right button"}
_DIRECT: dict[tuple[int, ...], Literal["bgra", "rgb565", "indexed"]] = {
    (4, 0xFF0000, 0xFF00, 0xFF, 0): "bgra",
    (2, 0xF800, 0x7E0, 0x1F, 0): "rgb565",
}


class Controls:
    """Turns each frame's events into an Input, so that no click is too quick."""

    def __init__(self) -> None:
        is_pointing = pygame.display.get_init() and pygame.mouse.get_focused()
        self._pointer: _Point | None = pygame.mouse.get_pos() if is_pointing else None
        self._is_finger = False
        self._buttons: set[int] = set()
        self._keys: set[int] = set()

    def read(self, events: Iterable[pygame.event.Event], scale: float = 1, origin: _Point = (0, 0)) -> felt320.Input:
        """For a picture that the window shows at `scale` times its size, with the pointer counted from `origin`."""
        left, top = origin

        def in_picture(position: _Point) -> tuple[float, float]:
            x, y = position
            return x / scale - left, y / scale - top

        presses: list[str | tuple[str, _Point]] = []
        wheel = 0
        for event in events:
            self._follow_pointer(event)
            if event.type == pygame.MOUSEBUTTONDOWN and event.button in _BUTTONS:
                self._buttons.add(event.button)
                presses.append((_BUTTONS[event.button], in_picture(event.pos)))
            elif event.type == pygame.MOUSEBUTTONUP and event.button in _BUTTONS:
                self._buttons.discard(event.button)
                presses.append((f"{_BUTTONS[event.button]} up", in_picture(event.pos)))
            elif event.type == pygame.MOUSEWHEEL:
                wheel -= event.y
            elif event.type == pygame.KEYDOWN and event.key not in self._keys:
                self._keys.add(event.key)
                presses.append(pygame.key.name(event.key))
            elif event.type == pygame.KEYUP:
                self._keys.discard(event.key)
        # A key may have come up in a frame whose events went elsewhere.
        self._keys = {key for key in self._keys if pygame.key.get_pressed()[key]}
        return felt320.Input(
            None if self._pointer is None else in_picture(self._pointer),
            pygame.BUTTON_LEFT in self._buttons,
            pygame.BUTTON_RIGHT in self._buttons,
            wheel=wheel,
            keys=[pygame.key.name(key) for key in self._keys],
            finger=self._is_finger,
            presses=presses,
        )

    def _follow_pointer(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._pointer = event.pos
            self._is_finger = getattr(event, "touch", False)
        elif event.type == pygame.WINDOWLEAVE and not self._buttons:
            self._pointer = None
        if event.type == pygame.MOUSEMOTION and hasattr(event, "buttons"):
            self._buttons = {button for button in self._buttons if event.buttons[button - 1]}


@contextmanager
def surface(screen: pygame.Surface, usable: range | None = None) -> Iterator[felt320.Surface]:
    """Any pygame surface, to draw on for the length of a `with`. `usable` keeps an 8-bit one to part of its palette."""
    depth = screen.get_bytesize()
    direct = "indexed" if depth == 1 else _DIRECT.get((depth, *screen.get_masks()))
    if direct is None:
        layer = felt320.Surface(size=screen.get_size())
        yield layer
        screen.blit(pygame.image.frombuffer(layer.to_rgba(), layer.size, "RGBA"), (0, 0))
        return
    if screen.get_clip() != screen.get_rect():
        copy = screen.copy()
        copy.set_clip(None)
        with surface(copy, usable) as unclipped:
            yield unclipped
        screen.blit(copy, (0, 0))
        return
    whole, (x, y) = screen.get_abs_parent(), screen.get_abs_offset()
    stride, palette = whole.get_pitch(), screen.get_palette() if depth == 1 else None
    # pygame keeps the surface locked until both of these are released.
    with memoryview(whole.get_buffer()) as pixels, pixels[y * stride + x * depth :] as own:
        yield felt320.Surface(own, screen.get_size(), direct, stride=stride, palette=palette, usable=usable)


def art(pictures: Mapping[str, pygame.Surface], into: felt320.Art | None = None) -> felt320.Art:
    """Adds pictures by name to some art, or to none."""
    into = into or felt320.Art()
    for name, picture in pictures.items():
        into.add(name, pygame.image.tobytes(picture, "RGBA"), picture.get_size())
    return into


def sound(built_in: str) -> pygame.mixer.Sound:
    """One of the sounds that felt320.Sound has, as pygame's own."""
    mixer = felt320.Mixer(_wav.RATE)
    mixer.play(felt320.Sound(built_in))
    return _drained(mixer)


def _drained(mixer: felt320.Mixer) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(io.BytesIO(_wav.drain(mixer)))


class _Controlled:
    """What a table and a game share: where they were last drawn, and the controls that count from there."""

    _origin: _Point = (0, 0)

    @cached_property
    def _controls(self) -> Controls:
        return Controls()

    def _input(self, events: _Events, scale: float) -> felt320.Input | None:
        if events is None or isinstance(events, felt320.Input):
            return events
        return self._controls.read(events, scale, self._origin)

    @contextmanager
    def _drawing(
        self, screen: pygame.Surface | felt320.Surface, at: _Point, usable: range | None
    ) -> Iterator[felt320.Surface]:
        x, y = at
        if isinstance(screen, felt320.Surface):
            self._origin = (x, y)
            yield screen
            return
        left, top = screen.get_abs_offset()
        self._origin = (left + x, top + y)
        with surface(screen, usable) as target:
            yield target


class Table(felt320.Table[_Card], _Controlled):
    """A felt320.Table for pygame."""

    def update(
        self,
        input: _Events,
        dt: float,
        may_drop: Callable[[felt320.Event[_Card]], object] | None = None,
        *,
        scale: float = 1,
    ) -> felt320.Event[_Card] | None:
        """Handles this frame's events. `scale` is how many times its size you show the picture at."""
        return super().update(self._input(input, scale), dt, may_drop)

    def draw(self, surface: pygame.Surface | felt320.Surface, *, usable: range | None = None) -> None:
        with self._drawing(surface, (0, 0), usable) as target:
            super().draw(target)


class Game(felt320.Game, _Controlled):
    """A felt320.Game for pygame. It has sound if pygame's mixer has been started."""

    @cached_property
    def _mixer(self) -> felt320.Mixer:
        return felt320.Mixer(_wav.RATE)

    def update(
        self, input: _Events, dt: float, mixer: felt320.Mixer | None = None, *, scale: float = 1
    ) -> list[felt320.GameEvent]:
        """Plays a frame with its events, which find the game wherever it was last drawn."""
        own_mixer = self._mixer if pygame.mixer.get_init() else None
        events = super().update(self._input(input, scale), dt, mixer or own_mixer)
        if own_mixer and not own_mixer.is_silent:
            _drained(own_mixer).play()
        return events

    def draw(
        self, surface: pygame.Surface | felt320.Surface, at: _Point = (0, 0), *, usable: range | None = None
    ) -> None:
        with self._drawing(surface, at, usable) as target:
            super().draw(target, at)
