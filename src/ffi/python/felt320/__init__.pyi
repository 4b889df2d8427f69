"""A retro 320x200 card table for pygame, Pyxel, or any writable buffer."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from os import PathLike
from types import GenericAlias
from typing import Any, Generic, Literal, Self, TypeAlias, final

from typing_extensions import Buffer, TypeVar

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

_Card = TypeVar("_Card", bound=Hashable, default=Any)
_Path: TypeAlias = str | PathLike[str]
_Color: TypeAlias = int | Sequence[int]
"""0xRRGGBB, or red, green and blue."""

class LoadError(OSError):
    """A file cannot be read. The message names the file, the place and the cause."""

@final
class Spread:
    """A hand, laid out. Card i has its top left corner at (x + i * gap, y)."""

    @property
    def gap(self) -> int: ...
    @property
    def width(self) -> int: ...
    @property
    def x(self) -> int: ...
    @property
    def y(self) -> int: ...
    @property
    def visible(self) -> int:
        """How many of the cards fit."""

    @property
    def positions(self) -> list[tuple[int, int]]:
        """The top left corner of each of those."""

def spread(
    count: int,
    *,
    max_width: int = 275,
    min_gap: int = 12,
    max_gap: int = 20,
    card_width: int = 47,
    y: int = 172,
) -> Spread:
    """Lays out a hand of `count` cards by the centred-spread formula."""

@final
class Art:
    """Pictures by name. A table or a game takes a copy of them as they are then."""

    def __new__(cls, built_in: Literal["last-card", "standard", "narrow", "cast", "ui"] | None = None) -> Self:
        """A built-in set, or with None, no pictures yet."""

    @staticmethod
    def load(path: _Path) -> Art:
        """Reads a folder of pictures, a manifest, a sheet's JSON or XML, or one picture."""

    def add(self, name: str, rgba: Buffer, size: tuple[int, int]) -> None:
        """Adds a picture from RGBA bytes with straight alpha, or replaces the one of that name."""

    @property
    def names(self) -> list[str]: ...
    def size(self, name: str) -> tuple[int, int]: ...
    def palette(self, count: int) -> list[int]:
        """At most `count` colours, as 0xRRGGBB, for the part of your palette that you keep for the cards."""

@final
class Surface:
    """A picture to draw on. Pixels that nothing is drawn on keep their exact value."""

    def __new__(
        cls,
        buffer: Buffer | None = None,
        size: tuple[int, int] = ...,
        format: Literal["rgba", "bgra", "rgb565", "indexed"] | None = None,
        *,
        stride: int | None = None,
        palette: Iterable[_Color] | None = None,
        usable: range | None = None,
    ) -> Self:
        """Any writable buffer, which is not copied; or with None, a new one. The size is 320x200 unless given.

        The format is "indexed" if there is a palette, and otherwise "rgba". `stride` is the bytes from one
        row to the next, and `usable` the places in the palette that may be drawn with.
        """

    @property
    def buffer(self) -> Buffer: ...
    @property
    def size(self) -> tuple[int, int]: ...
    def draw(self, art: Art, name: str, at: tuple[int, int] = ...) -> None:
        """Draws one picture with its top left corner at `at`."""

    def text(
        self,
        text: str,
        at: tuple[int, int],
        color: _Color | None = None,
        *,
        large: bool = False,
        shadow: bool = False,
        align: Literal["left", "center", "right"] = "left",
    ) -> int:
        """Draws a line with the top of its capitals at `at`, and returns its width."""

    def save(self, path: _Path) -> None:
        """Writes the picture as an opaque PNG."""

def text_width(text: str, *, large: bool = False) -> int: ...

@final
class Input:
    """The mouse and the keys as they are now. Presses, double clicks and repeats follow from that."""

    def __new__(
        cls,
        pointer: tuple[float, float] | None = None,
        left: bool = False,
        right: bool = False,
        *,
        wheel: int = 0,
        keys: Iterable[str] | None = None,
        finger: bool = False,
    ) -> Self:
        """`wheel` is the notches since the last frame, positive for down.

        A key is a character, or left, right, up, down, enter, space, escape, tab, backspace, delete, home,
        end, page up or page down. Other names are ignored, so you can pass all that are held.
        """

@final
class Zone:
    """A place for cards: its layout, and what the player may do there."""

    def __new__(
        cls,
        kind: Literal["hand", "opponent", "fan", "pile", "cascade", "row", "grid", "target"] = "hand",
        at: Sequence[int] | None = None,
        *,
        edge: Literal["bottom", "top", "left", "right"] | None = None,
        spread: tuple[int, int, int, int, int] | None = None,
        face_down: bool = False,
        inert: bool = False,
        reorderable: bool = False,
        draggable: bool = True,
        selectable: int = 0,
    ) -> Self:
        """`at` is the (x, y) of a pile's or a cascade's corner or of a fan's centre, and the (x, y, width,
        height) of a row, a grid or a target. For a hand it is the screen, if that is not 320x200.

        `spread` is a hand's five constants, in the order that `spread()` takes them. `selectable` is how
        many cards clicks can select at once.
        """

@final
class Event(Generic[_Card]):
    """What the player asked for."""

    def __class_getitem__(cls, key: object) -> GenericAlias: ...
    @property
    def kind(self) -> Literal["clicked", "inspected", "slot_clicked", "dropped", "refused"]: ...
    @property
    def card(self) -> _Card | Any:
        """The card, or a run's first. None for a slot."""

    @property
    def zone(self) -> int:
        """Where the card is."""

    @property
    def index(self) -> int: ...
    @property
    def count(self) -> int:
        """How many cards a drop carries."""

    @property
    def to(self) -> int | None:
        """Where a drop would take them."""

    @property
    def to_index(self) -> int | None: ...

@final
class Table(Generic[_Card]):
    """Zones of cards, with their motion and the player's handling of them. It stays on its thread."""

    def __class_getitem__(cls, key: object) -> GenericAlias: ...
    def __new__(cls, art: Art | None = None, *, name: Callable[[_Card], str] | None = None) -> Self:
        """Any hashable object is a card, and equal objects are the same card.

        `name` gives a card's picture in `art`; without it, `str` does. A card with no picture gets a plain
        face with its name. The art is Last Card's unless given.
        """

    def add(self, zone: Zone) -> int:
        """Adds a zone, and returns its number."""

    def show(self, zone: int, cards: Iterable[_Card]) -> None:
        """Says which cards are in a zone, bottom first. Call it in every frame, or only on a change."""

    def cards(self, zone: int) -> list[_Card]: ...
    def set_look(
        self,
        card: _Card,
        *,
        face_down: bool = False,
        raised: bool = False,
        dimmed: bool = False,
        glowing: bool = False,
    ) -> None:
        """Sets how a card looks, for as long as it is on the table."""

    def update(
        self, input: Input | None, dt: float, may_drop: Callable[[Event[_Card]], object] | None = None
    ) -> Event[_Card] | None:
        """Handles one frame's input, `dt` seconds after the last, and returns at most one event.

        `may_drop` is asked about each zone while a card is carried. It may read `cards`, and should change
        nothing. Without it, every drop is allowed. Dropped cards fly back unless you move them.
        """

    def apply(self, event: Event[_Card] | None) -> None:
        """Makes the move of a "dropped" event. Any other, or None, changes nothing."""

    def deal(self, pile: int) -> None:
        """Makes each card that is outside `pile` by the next frame fly out from it in its turn."""

    def shake(self, card: _Card) -> None: ...
    @property
    def selected(self) -> list[_Card]: ...
    @property
    def is_moving(self) -> bool: ...
    def draw(self, surface: Surface) -> None: ...

@final
class Sound:
    def __new__(cls, built_in: str) -> Self:
        """deal, play, draw, shuffle, call, win, lose, refuse, coin, tick, or the music lounge."""

    @staticmethod
    def load(path: _Path) -> Sound:
        """Reads a WAV or Ogg Vorbis file."""

    @staticmethod
    def decode(data: Buffer) -> Sound: ...

@final
class Mixer:
    """Mixes sounds, in stereo, into a buffer of yours."""

    def __new__(cls, rate: int = 44100) -> Self: ...
    def play(self, sound: Sound, volume: float = 1.0) -> None: ...
    def play_music(self, music: Sound | None, volume: float = 1.0, fade: float = 0.6) -> None:
        """Loops music, fading over from any other. None fades the music out."""

    @property
    def is_silent(self) -> bool: ...
    def fill(self, buffer: Buffer, format: Literal["s16", "f32"] = "s16") -> None:
        """Overwrites a buffer with what comes next: left, right, left, right."""

@final
class Outcome:
    """The end of a match."""

    @property
    def won(self) -> bool: ...
    @property
    def winner(self) -> int:
        """The winner's seat. The player has seat 0."""

    @property
    def points(self) -> int: ...
    @property
    def scores(self) -> list[int]: ...

@final
class LastCard:
    """A match of Last Card against bots, at 320x200, inside your loop."""

    def __new__(
        cls,
        seats: int = 4,
        *,
        seed: int | None = None,
        level: Literal["easy", "normal", "hard"] = "normal",
        target: int = 0,
        rules: Sequence[str] | None = None,
        names: Sequence[str] | None = None,
        art: Art | None = None,
        hint: bool = True,
        see_through: bool = False,
    ) -> Self:
        """`target` is the score that ends it, or 0 for one round. `rules` are any of stacking, seven-zero,
        jump-in, draw-to-match, forced-play and no-bluffing.

        `names` are the cast, from the player's seat on. `art` has any of: faces and a back, named as in
        Art("last-card"); a "backdrop"; and a portrait under each of the names. With `see_through`, your own
        picture shows in place of the felt.
        """

    def update(self, input: Input | None, dt: float, mixer: Mixer | None = None) -> None:
        """Plays one frame. The pointer counts from the game's top left corner."""

    def draw(self, surface: Surface, at: tuple[int, int] = ...) -> None: ...
    @property
    def closed(self) -> bool:
        """Whether the player has left the table, so that it is time to go back to your game."""

    @property
    def outcome(self) -> Outcome | None:
        """How the match ended, once its last card has landed."""
