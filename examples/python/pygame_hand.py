"""A hand of cards over a pygame scene."""

import pygame

import felt320

SCALE = 3

table: felt320.Table[str] = felt320.Table()
hand = table.add(felt320.Zone("hand", reorderable=True))
pile = table.add(felt320.Zone("pile", (136, 55)))
table.show(hand, ["red-7", "blue-2", "green-skip", "yellow-9", "wild", "red-draw-two", "blue-5"])

window = pygame.display.set_mode((320 * SCALE, 200 * SCALE))
pygame.display.set_caption("felt320 in pygame")
screen = pygame.Surface((320, 200), depth=32)
clock = pygame.time.Clock()
held: set[str] = set()

while not pygame.event.peek(pygame.QUIT):
    for event in pygame.event.get(exclude=pygame.QUIT):
        if event.type == pygame.KEYDOWN:
            held.add(pygame.key.name(event.key))
        elif event.type == pygame.KEYUP:
            held.discard(pygame.key.name(event.key))
    x, y = pygame.mouse.get_pos()
    left, _, right = pygame.mouse.get_pressed()
    hands = felt320.Input((x / SCALE, y / SCALE), left, right, keys=held)
    table.apply(table.update(hands, clock.tick(60) / 1000, lambda drop: drop.to == pile))

    screen.fill("#395c98")
    screen.fill("#8b4852", (0, 120, 320, 80))
    screen.fill("#e9c35b", (250, 20, 30, 30))
    table.draw(felt320.Surface(screen.get_buffer(), screen.get_size(), "bgra", stride=screen.get_pitch()))
    window.blit(pygame.transform.scale(screen, window.get_size()))
    pygame.display.flip()
