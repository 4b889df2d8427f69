"""A hand of cards over a Pyxel scene, in its sixteen colours."""

import pyxel

import felt320

KEYS = {"left": pyxel.KEY_LEFT, "right": pyxel.KEY_RIGHT, "up": pyxel.KEY_UP, "space": pyxel.KEY_SPACE}

table: felt320.Table[str] = felt320.Table()
hand = table.add(felt320.Zone("hand", reorderable=True))
pile = table.add(felt320.Zone("pile", (136, 55)))
table.show(hand, ["red-7", "blue-2", "green-skip", "yellow-9", "wild", "red-draw-two", "blue-5"])


def update() -> None:
    left = pyxel.btn(pyxel.MOUSE_BUTTON_LEFT)
    right = pyxel.btn(pyxel.MOUSE_BUTTON_RIGHT)
    held = [name for name, key in KEYS.items() if pyxel.btn(key)]
    hands = felt320.Input((pyxel.mouse_x, pyxel.mouse_y), left, right, keys=held)
    table.apply(table.update(hands, 1 / 60, lambda drop: drop.to == pile))


def draw() -> None:
    pyxel.cls(pyxel.COLOR_DARK_BLUE)
    pyxel.rect(0, 120, 320, 80, pyxel.COLOR_BROWN)
    pyxel.rect(250, 20, 30, 30, pyxel.COLOR_YELLOW)
    table.draw(felt320.Surface(pyxel.screen.data_ptr(), palette=pyxel.colors))


pyxel.init(320, 200, title="felt320 in Pyxel", fps=60, display_scale=3)
pyxel.mouse(True)
pyxel.run(update, draw)
