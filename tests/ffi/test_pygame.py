"""The module for pygame, on SDL's dummy drivers."""

import pygame
import pytest
from pygame.event import Event

import felt320.pygame

SKY = (40, 80, 160)


@pytest.fixture(autouse=True)
def started():
    pygame.init()
    pygame.display.set_mode((320, 200))
    yield
    pygame.quit()


def laid():
    table = felt320.pygame.Table()
    table.show(table.add(felt320.Zone("row", pygame.Rect(0, 0, 200, 100))), ["red-7", "wild"])
    return table


def quick_click(at):
    kinds = [pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP]
    return [Event(kind, pos=at, button=1) for kind in kinds] + [Event(pygame.MOUSEMOTION, pos=(1, 1))]


def eight_bits():
    screen = pygame.Surface((400, 300), depth=8)
    screen.set_palette([SKY, *(pygame.Color(color << 8 | 255) for color in felt320.Art("last-card").palette(255))])
    return screen


@pytest.mark.parametrize(
    "make",
    [
        eight_bits,
        *(lambda depth=depth: pygame.Surface((400, 300), depth=depth) for depth in [15, 16, 24, 32]),
        lambda: pygame.Surface((400, 300), pygame.SRCALPHA),
    ],
)
def test_every_kind_of_surface_gets_the_same_colours_and_is_unlocked_again(make):
    whole, wanted = make(), felt320.Surface()
    whole.fill(SKY)
    screen = whole.subsurface(80, 100, 320, 200)
    table = laid()
    table.draw(wanted)
    table.draw(screen)
    x, y, width, height = table.rect_of("red-7")
    for at in [(x + 4, y + 30), (x + width // 2, y + height // 2)]:
        colour = wanted.buffer[4 * (320 * at[1] + at[0]) :][:3]
        assert max(abs(ours - theirs) for ours, theirs in zip(colour, screen.get_at(at))) <= 8
    assert screen.get_at((300, 190)) == whole.get_at((0, 0)) and not whole.get_locked()
    assert table.update(quick_click((80 + x + 9, 100 + y + 9)), 0.1).card == "red-7"


@pytest.mark.parametrize("make", [eight_bits, lambda: pygame.Surface((320, 200))])
def test_a_clip_is_kept_to(make):
    screen = make()
    screen.set_clip(0, 0, 100, 200)
    laid().draw(screen, usable=range(1, 256) if make is eight_bits else None)
    assert screen.get_at((80, 50)) != screen.get_at((120, 50)) == screen.get_at((300, 190))


def test_quick_clicks_at_a_scale_reach_a_game_where_it_is_drawn_and_it_is_heard():
    game = felt320.pygame.Game("blackjack", seed=2, deal={"shoe": ["clubs-2", "clubs-3", "clubs-4", "clubs-5"]})
    game.act("bet 10")
    game = felt320.pygame.Game.load(game.save())
    game.draw(pygame.Surface((400, 300)), pygame.Vector2(40, 50))
    for _ in range(20):
        game.update([], 0.1)
    assert not pygame.mixer.get_busy()
    events = game.update(quick_click(((40 + 98) * 2, (50 + 115) * 2)), 0.1, scale=2)
    assert events[0].words == "You hit" and pygame.mixer.get_busy()


def test_keys_and_pictures_are_pygames():
    picture = pygame.Surface((20, 30))
    picture.fill(SKY, (0, 0, 10, 30))
    picture.set_colorkey("black")
    table, screen = felt320.pygame.Table(felt320.pygame.art({"own": picture})), felt320.Surface()
    table.show(table.add(felt320.Zone("fan", pygame.Vector2(10.5, 15))), ["own"])
    table.draw(screen)
    assert (
        screen.to_rgba()[4 * (320 * 15 + 5) :][:4] == bytes([*SKY, 255])
        and not screen.to_rgba()[4 * (320 * 15 + 15) + 3]
    )
    presses = [
        [Event(pygame.KEYDOWN, key=key), Event(pygame.KEYUP, key=key)] for key in [pygame.K_HOME, pygame.K_RETURN]
    ]
    assert [table.update(events, 0.1) for events in presses][-1].card == "own"
