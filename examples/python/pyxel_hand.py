"""A hand of cards over a Pyxel scene, in its sixteen colours."""

import pyxel

import felt320.pyxel

table = felt320.pyxel.Table[str]()
hand = table.add(felt320.Zone("hand", reorderable=True))
pile = table.add(felt320.Zone("pile", (136, 55)))
table.show(hand, ["red-7", "blue-2", "green-skip", "yellow-9", "wild", "red-draw-two", "blue-5"])


def update() -> None:
    event = table.update(dt=1 / 60, may_drop=lambda drop: drop.to == pile)
    table.apply(event)
    if event and event.kind == "clicked" and event.zone == hand:
        table.show(pile, [*table.cards(pile), event.card])


def draw() -> None:
    pyxel.cls(pyxel.COLOR_DARK_BLUE)
    pyxel.rect(0, 120, 320, 80, pyxel.COLOR_BROWN)
    pyxel.rect(250, 20, 30, 30, pyxel.COLOR_YELLOW)
    table.draw()


pyxel.init(320, 200, title="felt320 in Pyxel", fps=60, display_scale=3)
pyxel.mouse(True)
pyxel.run(update, draw)
