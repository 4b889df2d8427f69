"""A retro 320x200 card table for pygame, Pyxel, or any writable buffer."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from os import PathLike
from types import GenericAlias
from typing import Any, Generic, Literal, Self, TypeAlias, final

from typing_extensions import Buffer, TypeVar, disjoint_base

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

_Card = TypeVar("_Card", bound=Hashable, default=Any)
_Path: TypeAlias = str | PathLike[str]
_Color: TypeAlias = int | str | Iterable[int]
"""0xRRGGBB, "#rrggbb", or red, green and blue, as a pygame.Color has them."""
_Point: TypeAlias = Iterable[float]
"""(x, y), or a vector."""
_Rect: TypeAlias = Iterable[float]
"""(x, y, width, height), or a pygame.Rect."""

class LoadError(OSError):
    """A file, or a saved game, cannot be read. The message names the file, the place and the cause."""

class ScriptError(LoadError):
    """A game in Lua has a mistake. The message begins with its file and line."""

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
        size: _Point | None = None,
        format: Literal["rgba", "bgra", "rgb565", "indexed"] | None = None,
        *,
        stride: int | None = None,
        palette: Iterable[_Color] | None = None,
        usable: range | None = None,
    ) -> Self:
        """Any writable buffer, which is not copied; or with None, a new one. The size is 320x200 unless given.

        The format is "indexed" if there is a palette, and otherwise "rgba". `stride` is the bytes from one
        row to the next, and `usable` the places in the palette that may be drawn with. An array holds bytes or
        whole pixels, and its shape is (height, width, ...).
        """

    @property
    def buffer(self) -> Buffer: ...
    @property
    def size(self) -> tuple[int, int]: ...
    def draw(self, art: Art, name: str, at: _Point = ...) -> None:
        """Draws one picture with its top left corner at `at`."""

    def text(
        self,
        text: str,
        at: _Point,
        color: _Color | None = None,
        *,
        large: bool = False,
        shadow: bool = False,
        align: Literal["left", "center", "right"] = "left",
    ) -> int:
        """Draws a line with the top of its capitals at `at`, and returns its width."""

    def to_rgba(self) -> bytes:
        """The picture with straight alpha, for a host that lays it over its own."""

    def save(self, path: _Path) -> None:
        """Writes the picture as an opaque PNG."""

def text_width(text: str, *, large: bool = False) -> int: ...

@final
class Input:
    """The mouse and the keys as they are now, and what has been pressed since the last frame."""

    def __new__(
        cls,
        pointer: _Point | None = None,
        left: bool = False,
        right: bool = False,
        *,
        wheel: int = 0,
        keys: Iterable[str] | None = None,
        finger: bool = False,
        presses: Iterable[str | tuple[str, _Point]] | None = None,
    ) -> Self:
        """`wheel` is the notches since the last frame, positive for down.

        A key is a character, or left, right, up, down, enter, space, escape, tab, backspace, delete, home,
        end, page up or page down. Other names are ignored, so you can pass all that are held.

        What is held is enough by itself, but loses a click that is quicker than a frame. `presses` has, in order,
        the keys that have gone down, and "left button", "right button", "left button up" and "right button up",
        each with where it happened if you know. A button that is no longer held needs no "up". They count each time
        that you give the Input, so make one for each frame.
        """

@final
class Zone:
    """A place for cards: its layout, and what the player may do there."""

    def __new__(
        cls,
        kind: Literal["hand", "opponent", "fan", "pile", "cascade", "row", "grid", "target"] = "hand",
        at: _Point | _Rect | None = None,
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
        height) of a row, a grid or a target. For a hand or an opponent it is the screen, if that is not 320x200
        or the table's area; an opponent's cards keep inside one that is less than two cards deep, and shrink
        if they must. A cascade closes up to fit the picture, or a height that is more than a card's.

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
class Badge:
    """A counter, or any small label, that goes where its card goes."""

    def __new__(
        cls,
        text: object,
        color: _Color | None = None,
        corner: Literal["top-left", "top-right", "bottom-left", "bottom-right", "above"] = "top-right",
    ) -> Self:
        """`text` is a number, or a little markup: "{:heart}12". The colour is its ground."""

@disjoint_base
class Table(Generic[_Card]):
    """Zones of cards, with their motion and the player's handling of them. It stays on its thread."""

    def __class_getitem__(cls, key: object) -> GenericAlias: ...
    def __new__(
        cls, art: Art | None = None, *, name: Callable[[_Card], str] | None = None, area: _Rect | None = None
    ) -> Self:
        """Any hashable object is a card, and equal objects are the same card.

        `name` gives a card's picture in `art`; without it, `str` does. A card with no picture gets a plain
        face with its name. The art is Last Card's unless given.
        """

    @property
    def area(self) -> tuple[int, int, int, int] | None:
        """The part of the picture that it keeps to: zones count from its corner, and nothing is drawn or clicked
        outside it. The pointer and `rect_of` are still in the picture's pixels.
        """

    @area.setter
    def area(self, area: _Rect | None) -> None: ...
    def set_colors(self, colors: Mapping[str, _Color]) -> None:
        """Changes any of accent, for the cursor, the selection and the zone that a drop would go to; allowed;
        refused; dimmed, which such a card is multiplied by; shadow; slot and slot_edge.
        """

    def set_speed(self, speed: float) -> None:
        """Sets the speed of all motion, from 0.1 to 20; 1 is normal."""

    def add(self, zone: Zone) -> int:
        """Adds a zone, and returns its number."""

    def set_zone(self, number: int, zone: Zone) -> None:
        """Changes a zone. Its cards move to their new places."""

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
        sideways: bool = False,
        badges: Sequence[Badge | str | int] | None = None,
    ) -> None:
        """Sets all of how a card looks, for as long as it is on the table. It has up to 16 badges."""

    def update(
        self, input: Input | None, dt: float, may_drop: Callable[[Event[_Card]], object] | None = None
    ) -> Event[_Card] | None:
        """Handles one frame's input, `dt` seconds after the last, and returns at most one event.

        `may_drop` is asked about each zone while a card is carried. It may read `cards` and `selected`, and
        should change nothing. Without it, every drop is allowed. Dropped cards fly back unless you move them.
        """

    def apply(self, event: Event[_Card] | None) -> None:
        """Makes the move of a "dropped" event. Any other, or None, changes nothing."""

    def deal(self, pile: int) -> None:
        """Makes each card that is outside `pile` by the next frame fly out from it in its turn."""

    def shake(self, card: _Card) -> None: ...
    def rect_of(self, card: _Card) -> tuple[int, int, int, int] | None:
        """What a card covers of the picture now, unless it is scrolled out of sight."""

    @property
    def hovered(self) -> _Card | None:
        """The card under the pointer or the keyboard's cursor."""

    @property
    def selected(self) -> list[_Card]: ...
    @selected.setter
    def selected(self, cards: Sequence[_Card]) -> None: ...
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
    def fill(self, buffer: Buffer, format: Literal["s16", "f32"] | None = None) -> None:
        """Overwrites a buffer with what comes next: left, right, left, right.

        An array of int16 or float32 gets samples of its own type. Plain bytes get "s16" unless you say.
        """

@final
class Outcome:
    """The end of a match."""

    @property
    def won(self) -> bool: ...
    @property
    def winner(self) -> int | Any:
        """The winner's seat; the player has seat 0. A game for one that is lost has None."""

    @property
    def points(self) -> int:
        """The winner's total, or with no winner, the player's."""

    @property
    def scores(self) -> list[int]: ...

@final
class GameEvent:
    """Something that has happened in a game, as the player saw it."""

    @property
    def kind(self) -> Literal["deal", "move", "card", "news", "cue", "round_over", "match_over"]: ...
    @property
    def name(self) -> str:
        """A move's verb, the pile that a card has come into sight in, or the name of a cue."""

    @property
    def seat(self) -> int | None:
        """Who did it, or won."""

    @property
    def card(self) -> str | None: ...
    @property
    def amount(self) -> int:
        """A deal's number, a bet, or at an end, the player's score for the round or total for the match."""

    @property
    def words(self) -> str:
        """A sentence: "Greta played the ace of hearts". A cue has none."""

@final
class Font:
    def __new__(cls, file: _Path | Buffer, size: int) -> Self:
        """A TrueType or OpenType file, or its bytes, at 4 to 16 pixels. A game's rows suit capitals of 5 to 7."""

@final
class Look:
    """How a game is dressed, and which of its parts it has."""

    def __new__(
        cls,
        *,
        art: Art | None = None,
        colors: Mapping[str, _Color] | None = None,
        font: Font | None = None,
        title_font: Font | None = None,
        speed: Literal["slow", "normal", "fast", "very-fast"] = "normal",
        see_through: bool = False,
        hint: bool = True,
        pause: bool = True,
        results: bool = True,
        confetti: bool = True,
        plates: bool = True,
    ) -> Self:
        """`art` has any of: faces under their cards' names, and a "back"; a "backdrop"; frames, such as "panel" and
        "button"; and for a name, a portrait "Greta" and moods "Greta-think", "Greta-happy" and "Greta-upset".

        `colors` has any of panel, button and text, and those of `Table.set_colors`. With `see_through`, your own
        picture shows in place of the felt. Without `pause`, it is for you to let the player leave. Without
        `results`, the next round is dealt after a moment, and after the last the game closes.
        """

@disjoint_base
class Game:
    """A match against bots, at 320x200, inside your loop. The player has seat 0. It stays on its thread."""

    def __new__(
        cls,
        game: _Path | None = None,
        *,
        script: str | None = None,
        seed: int | None = None,
        seats: int | None = None,
        level: Literal["random", "easy", "normal", "hard"] = "normal",
        target: int | None = None,
        options: Mapping[str, object] | None = None,
        chips: int | Sequence[int] | None = None,
        deal: Mapping[str, Sequence[str]] | None = None,
        names: Sequence[str] | None = None,
        look: Look | None = None,
        saved: Buffer | None = None,
    ) -> Self:
        """`game` is last-card, crazy-eights, blackjack, go-fish, hearts or bazaar, a .lua file, or a folder with
        game.lua. `script` is the text of a game in Lua, in its place. What is None is as the game usually has it.

        `target` is the score that ends it, or 0 for one round. `chips` is what the player sits down with, or each
        seat. `deal` has cards for the top of the first deal's piles. `names` are the cast, from the player's seat
        on, of up to 40 characters. With `saved` it does as `load` does, and the rest of the set-up is not used.
        """

    @classmethod
    def load(
        cls, data: Buffer, game: _Path | None = None, *, script: str | None = None, look: Look | None = None
    ) -> Self:
        """Goes on with a saved match. A save has no look. Give `game` or `script` only to use other rules than
        it names, as when their folder has moved.
        """

    def save(self) -> bytes: ...
    def update(self, input: Input | None, dt: float, mixer: Mixer | None = None) -> list[GameEvent]:
        """Plays one frame, and returns what has happened. The pointer counts from the game's top left corner."""

    def draw(self, surface: Surface, at: _Point = ...) -> None: ...
    def palette(self, count: int) -> list[int]:
        """At most `count` colours, as 0xRRGGBB, for the part of your palette that you keep for the game."""

    @property
    def legal(self) -> list[str]:
        """The player's moves now, such as "play hearts-ace". "bet 10..90/10" stands for any amount from 10 to 90
        in steps of 10. "next round" leaves the scores, and "continue" closes anything else that holds play up.
        """

    def act(self, move: str) -> None:
        """Makes one of those moves. Give an amount as in "bet 30"; a whole range stands for its least."""

    @property
    def turn(self) -> int | None: ...
    @property
    def round(self) -> int:
        """From 1."""

    @property
    def scores(self) -> list[int]:
        """Each seat's total or chips, over the rounds that have ended."""

    @property
    def hand_sizes(self) -> list[int]: ...
    @property
    def closed(self) -> bool:
        """Whether the player has left the table, so that it is time to go back to your game."""

    @property
    def outcome(self) -> Outcome | None:
        """How the match ended, once its last card has landed."""

class LastCard(Game):
    """A Game of Last Card, which is one round unless it has a `target`."""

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
        """`rules` are any of stacking, seven-zero, jump-in, draw-to-match, forced-play and no-bluffing."""
