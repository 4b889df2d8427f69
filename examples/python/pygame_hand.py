"""A hand of cards over a pygame scene."""

import pygame

import felt320.pygame

SCALE = 3

table = felt320.pygame.Table[str]()
hand = table.add(felt320.Zone("hand", reorderable=True))
pile = table.add(felt320.Zone("pile", (136, 55)))
table.show(hand, ["red-7", "blue-2", "green-skip", "yellow-9", "wild", "red-draw-two", "blue-5"])

window = pygame.display.set_mode((320 * SCALE, 200 * SCALE))
pygame.display.set_caption("felt320 in pygame")
screen = pygame.Surface((320, 200))
clock = pygame.time.Clock()

while not pygame.event.get(pygame.QUIT):
    events = pygame.event.get(exclude=pygame.QUIT)
    event = table.update(events, clock.tick(60) / 1000, lambda drop: drop.to == pile, scale=SCALE)
    table.apply(event)
    if event and event.kind == "clicked" and event.zone == hand:
        table.show(pile, [*table.cards(pile), event.card])

    screen.fill("#395c98")
    screen.fill("#8b4852", (0, 120, 320, 80))
    screen.fill("#e9c35b", (250, 20, 30, 30))
    table.draw(screen)
    window.blit(pygame.transform.scale(screen, window.get_size()))
    pygame.display.flip()
