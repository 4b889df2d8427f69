"""A corner of an adventure, where a gambler deals Blackjack. Click him to play. F5 saves, and F9 loads."""

import json
import textwrap
from dataclasses import asdict, dataclass
from pathlib import Path

import pygame

import felt320.pygame

SCALE, SAVE = 3, Path("gambler.sav")
SOOT, OAK, WALNUT, TALLOW, EMBER, WINE = "#1b120e", "#6b4226", "#3d2618", "#ead3a2", "#e8913a", "#7a2e2a"
BACK = pygame.Surface((41, 55))
for inset, color in enumerate([SOOT, TALLOW, TALLOW, SOOT, EMBER, WINE]):
    BACK.fill(color, BACK.get_rect().inflate(-2 * inset, -2 * inset))
pygame.draw.polygon(BACK, EMBER, [(20, 14), (29, 27), (20, 40), (11, 27)], 1)
LOOK = felt320.Look(
    art=felt320.pygame.art({"back": BACK}),
    colors={"panel": SOOT, "button": OAK, "text": TALLOW, "accent": EMBER},
    see_through=True,
    hint=False,
    pause=False,
    results=False,
    confetti=False,
)
SILAS = pygame.Rect(196, 58, 64, 52)
# The left half of his face, row by row. Each mood has its own brows and mouth.
PAINT = {"h": "#2c3a35", "b": EMBER, "s": "#d9a06b", "k": SOOT, "w": TALLOW, "c": WINE}
FACE = "....hhhh ....hhhh ....bbbb .hhhhhhh {} ...swkss ...sssss ...skkks {} ....ssss ..cccwww .ccccccw cccccccc"
MOODS = {"calm": ("...skkss", "...sskkk"), "glad": ("...sssss", "...swwww"), "sour": ("...sskks", "...skssk")}


@dataclass
class Story:
    gold: int = 60
    mood: str = "calm"
    remark: str = "Cards, stranger? Ten gold a hand."


def draw_silas(screen: pygame.Surface, left: int, top: int, dot: int) -> None:
    for y, half in enumerate(FACE.format(*MOODS[story.mood]).split()):
        for x, letter in enumerate(half + half[::-1]):
            if letter in PAINT:
                screen.fill(PAINT[letter], (left + x * dot, top + y * dot, dot, dot))


def say(screen: pygame.Surface, words: str, left: int, top: int, letters: int) -> None:
    lines = textwrap.wrap(words, letters)
    screen.fill(SOOT, (left, top, max(map(felt320.text_width, lines)) + 8, 8 * len(lines) + 6))
    with felt320.pygame.surface(screen) as surface:
        for row, line in enumerate(lines):
            surface.text(line, (left + 4, top + 4 + 8 * row), TALLOW)


def may_get_up() -> bool:
    """Nobody leaves with a bet on the table."""
    return game is not None and any(move.startswith("bet") for move in game.legal)


def draw(screen: pygame.Surface) -> None:
    screen.fill(WALNUT)
    for plank in range(0, 320, 32):
        screen.fill(SOOT, (0, plank + 20, 320, 1) if game else (plank, 0, 1, 150))
    if game:
        game.draw(screen)
        draw_silas(screen, 14, 38, 3)
        say(screen, story.remark, 4, 80, 17)
        if may_get_up():
            say(screen, "Esc: get up", 4, 182, 20)
        return
    screen.fill(SOOT, (0, 150, 320, 50))
    for glow, color in [(30, "#4a2e1b"), (17, "#5c381e"), (5, EMBER)]:
        pygame.draw.circle(screen, color, (168, 96), glow)
    draw_silas(screen, SILAS.x, SILAS.y, 4)
    for color, part in [(TALLOW, (165, 100, 6, 10)), (OAK, (150, 110, 140, 9)), (OAK, (160, 119, 8, 46))]:
        screen.fill(color, part)
    screen.fill(OAK, (272, 119, 8, 46))
    say(screen, story.remark, 150, 30, 36)
    say(screen, f"{story.gold} gold. Click Silas to play", 8, 180, 40)


def follow(event: felt320.GameEvent) -> None:
    if event.kind == "move" and event.name == "bet":
        story.mood, story.remark = "calm", "Bold." if event.amount > 20 else "Small fish."
    elif event.kind == "cue" and event.name == "bust":
        story.mood, story.remark = "glad", "Greedy, greedy."
    elif event.kind == "round_over" and event.amount > 0:
        story.mood, story.remark = "sour", f"Take your {event.amount}, and choke on it."
    elif event.kind == "round_over" and story.mood != "glad":
        story.mood, story.remark = ("glad", "Mine, I think.") if event.amount else ("calm", "Honours even.")


pygame.init()
window = pygame.display.set_mode((320 * SCALE, 200 * SCALE))
pygame.display.set_caption("The Crooked Candle")
screen, clock, story = pygame.Surface((320, 200)), pygame.time.Clock(), Story()
game: felt320.pygame.Game | None = None

while not pygame.event.get(pygame.QUIT):
    events, dt = pygame.event.get(exclude=pygame.QUIT), clock.tick(60) / 1000
    keys = [event.key for event in events if event.type == pygame.KEYDOWN]
    clicks = [pygame.Vector2(event.pos) / SCALE for event in events if event.type == pygame.MOUSEBUTTONUP]
    if game:
        for happened in game.update(events, dt, scale=SCALE):
            follow(happened)
        story.gold = game.scores[0]
        if game.closed or (pygame.K_ESCAPE in keys and may_get_up()):
            game, story.mood, story.remark = None, "calm", "Come back when you feel lucky."
    elif any(map(SILAS.collidepoint, clicks)) and story.gold < 10:
        story.mood, story.remark = "sour", "No gold, no game."
    elif any(map(SILAS.collidepoint, clicks)):
        game, story.remark = felt320.pygame.Game("blackjack", chips=story.gold, look=LOOK), "Sit. What's your bet?"
    if pygame.K_F5 in keys:
        SAVE.write_text(json.dumps([asdict(story), game.save().hex() if game else ""]))
    elif pygame.K_F9 in keys and SAVE.exists():
        told, match = json.loads(SAVE.read_text())
        story, game = Story(**told), felt320.pygame.Game.load(bytes.fromhex(match), look=LOOK) if match else None
    draw(screen)
    window.blit(pygame.transform.scale(screen, window.get_size()))
    pygame.display.flip()
