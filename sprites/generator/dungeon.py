"""Every picture that the dungeon example needs."""

from math import floor, hypot, sin

from felt import BAYER, HEIGHT, WIDTH
from masks import rect
from portraits import MOODS, TEAL, Animal, Part, portrait
from scenefile import paint
from sprite import Sprite
from standard_stock import blank

CARDS = (
    "strike bash cleave twin-blades quick-jab venom war-hammer leech fireball",
    "guard bulwark parry scheme tonic bandage miasma wound",
)
FOES = "rat bat slime goblin skeleton spider ogre dragon"
PICTURE = 43, 47
HERO = Animal(TEAL, Part("bead", 9), Part("smile", 16))
FLOOR = 95
TORCHES = ((36, 52), (283, 52))


def rows() -> list[dict[str, Sprite]]:
    """The shelves of the sheet."""
    cards = [{n: paint(n, Sprite(*PICTURE)) for n in row.split()} for row in CARDS]
    foes = {name: paint(name, _cell()) for name in FOES.split()}
    hero = {
        f"hero-{mood.replace('think', 'thinking')}": portrait(
            "hero", "hero", HERO, mood
        )
        for mood in MOODS
    }
    back = paint("dungeon-back", blank(47, 58))
    return [*cards, foes, {"hall": paint("hall", _hall()), "back": back}, hero]


def _cell() -> Sprite:
    """The wall behind a foe, lit in the middle."""
    wall = Sprite(*PICTURE)
    for x, y in rect(0, 0, *PICTURE):
        light = 2.9 - hypot(x - 21, y - 20) / 17 + _relief(x + 3, y + 2, 12, 7)
        wall.fill([(x, y)], _tone(("ink", "night", "dusk"), light, x, y))
    return wall


def _hall() -> Sprite:
    """Bare wall and flagstones, warm where the torchlight falls."""
    hall = Sprite(WIDTH, HEIGHT)
    for x, y in rect(0, 0, WIDTH, HEIGHT):
        if y < FLOOR:
            reach = min(hypot(x - i, y - j) for i, j in TORCHES)
            light = max(1.35, 3.3 - reach / 30) + _relief(x, y + 4, 20, 11)
        else:
            reach = min(hypot(x - i, (y - FLOOR - 9) * 3) for i, _ in TORCHES)
            light = max(1.5, 2.8 - reach / 50) + _flags(x, y)
        hall.fill([(x, y)], _tone(("ink", "night", "umber", "brown"), light, x, y))
    return hall


def _relief(x: int, y: int, width: int, height: int) -> float:
    """The light that coursed stones add: less in the joints, more on the top edges."""
    course, down = divmod(y, height)
    stone, along = divmod(x + course * width // 2, width)
    if down == 0 or along == 0 or (down in (1, height - 1) and along in (1, width - 1)):
        return -1.1
    return (0.35 if down == 1 else 0) + 0.2 * sin(stone * 2.4 + course * 4.1)


def _flags(x: int, y: int) -> float:
    """The same for flagstones, which grow as they come nearer."""

    def flag(x: int, y: int) -> tuple[int, int]:
        row = floor(-1500 / (y + 10))
        return row, floor((x - 159.5) / (y + 10) * 3.6 + row / 2)

    row, column = here = flag(x, y)
    if here != flag(x - 1, y) or here != flag(x, y - 1):
        return -1.1
    return 0.2 * sin(column * 2.4 + row * 4.1)


def _tone(colours: tuple[str, ...], light: float, x: int, y: int) -> str:
    step = int(light + (BAYER[y % 4][x % 4] - 8) / 48)
    return colours[max(0, min(step, len(colours) - 1))]
