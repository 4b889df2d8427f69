"""The Python module, as installed."""

import array
import ctypes
import gc
import itertools
import re
import runpy
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy
import pytest
from PIL import Image
from pygame import Color, Rect

import felt320
from felt320 import Art, Input, Surface, Table, Zone

ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Spell:
    sprite: str
    copy: int


def laid(cards, **options):
    table = Table(**options)
    table.show(table.add(Zone()), cards)
    table.add(Zone("pile", (136, 55)))
    return table


def drag_last_card(table, rule=None):
    for _ in range(20):
        table.update(None, 0.1)
    x = felt320.spread(len(table.cards(0))).positions[-1][0] + 20
    path = [((x, 190), False), ((x, 190), True), ((150, 120), True), ((150, 80), True), ((150, 80), False)]
    return [table.update(Input(*step), 0.1, rule) for step in path][-1]


def test_the_spread_is_the_formula():
    hand = felt320.spread(13)
    assert (hand.gap, hand.width, hand.x, hand.y) == (19, 275, 22, 172)
    assert hand.positions[2] == (60, 172)
    with pytest.raises(ValueError, match="-1 cards"):
        felt320.spread(-1)


def test_the_example_writes_the_twenty_spreads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(ROOT / "examples/python/spreads.py"))
    cards = Art("last-card")
    for count in range(1, 21):
        picture = Image.open(f"spreads/spread-{count:02}.png").convert("RGB")
        gap = 20 if count == 1 else min(20, 228 // (count - 1))
        left = (320 - 47 - gap * (count - 1)) // 2
        ink = [x for x in range(320) if picture.getpixel((x, 190)) == (0x14, 0x10, 0x1F)]
        assert (ink[0], ink[-1]) == (left, left + gap * (count - 1) + cards.size("back")[0] - 1)


@pytest.mark.parametrize("card", ["wild", 7, ("red-7", 2), None, Spell("wild", 1), object(), frozenset()])
def test_any_hashable_object_is_a_card_and_comes_back_itself(card):
    table = laid(["red-7", card])
    event = drag_last_card(table)
    assert (event.kind, event.zone, event.to) == ("dropped", 0, 1)
    assert event.card is card
    table.apply(event)
    assert (table.cards(0), table.cards(1)) == (["red-7"], [card])


def test_name_chooses_the_picture():
    pictures = [Surface(), Surface(), Surface()]
    laid([Spell("wild", 1)], name=lambda spell: spell.sprite).draw(pictures[0])
    laid(["wild"]).draw(pictures[1])
    laid([Spell("wild", 1)]).draw(pictures[2])
    assert pictures[0].buffer == pictures[1].buffer != pictures[2].buffer


def test_a_rule_refuses_reads_the_table_and_raises():
    table = laid(["red-7", "wild"])
    assert drag_last_card(table, lambda drop: table.cards(drop.to)).kind == "refused"
    with pytest.raises(ZeroDivisionError):
        drag_last_card(table, lambda drop: 1 / 0)
    with pytest.raises(RuntimeError, match="inside its own call"):
        drag_last_card(laid_again := laid(["wild"]), lambda drop: laid_again.show(0, []))


def test_keys_choose_and_select():
    table = Table()
    table.show(table.add(Zone(selectable=2)), ["red-7", "wild"])
    # The first key only shows the cursor.
    presses = [[], ["home"], ["End", "left shift"], [], ["return"]]
    events = [table.update(Input(keys=keys), 0.1) for keys in presses]
    assert (events[-1].kind, events[-1].card, table.selected) == ("clicked", "wild", ["wild"])


def test_the_table_lets_go_of_cards_that_have_left_and_of_cycles():
    class Card:
        pass

    gone, kept = Card(), Card()
    table = kept.table = laid([gone, kept])
    references = [weakref.ref(gone), weakref.ref(kept)]
    table.show(0, [kept])
    table.update(None, 0)
    del gone
    assert references[0]() is None
    del kept, table
    gc.collect()
    assert references[1]() is None


@pytest.mark.parametrize(
    ("buffer", "format"),
    [
        (bytearray(320 * 200 * 4), "rgba"),
        (memoryview(bytearray(320 * 200 * 4 + 1))[1:], "bgra"),
        (array.array("H", bytes(320 * 200 * 2)), "rgb565"),
        (numpy.zeros((200, 320), numpy.uint32), "bgra"),
        ((ctypes.c_uint16 * (320 * 200))(), "rgb565"),
    ],
)
def test_it_draws_straight_into_any_writable_buffer(buffer, format):
    laid(["wild"]).draw(Surface(buffer, (320, 200), format))
    data = bytes(buffer)
    assert not any(data[: len(data) // 5]) and any(data[-len(data) // 200 :])


def test_an_indexed_picture_keeps_to_its_range_and_stride():
    pixels = numpy.full((200, 400), 3, numpy.uint8)
    palette = [(0, 0, 90)] * 16 + Art("last-card").palette(32)
    laid(["wild", "red-7"]).draw(Surface(pixels, palette=palette, usable=range(16, 48), stride=400))
    assert set(pixels.flat) - {3} <= set(range(16, 48)) and len(set(pixels.flat)) > 8
    assert (pixels[:, 320:] == 3).all()


@pytest.mark.parametrize(
    ("mistake", "kind", "words"),
    [
        (lambda: Surface(bytes(256000)), ValueError, "read-only"),
        (lambda: Surface(bytearray(10)), ValueError, "holds 10"),
        (lambda: Surface(numpy.zeros((200, 640, 4), numpy.uint8)[:, ::2]), ValueError, "stride"),
        (lambda: Surface([0]), TypeError, "bytes-like"),
        (lambda: Surface(format="cmyk"), ValueError, "rgb565"),
        (lambda: Surface(size=(0, -1)), ValueError, "sides"),
        (lambda: Surface(palette=itertools.count()), ValueError, "up to 256"),
        (lambda: Surface(palette=[0], usable=range(2)), ValueError, "palette of 1"),
        (lambda: Surface().draw(Art(), "fox"), KeyError, "fox"),
        (lambda: Art.load("no/such/folder"), felt320.LoadError, "no/such/folder"),
        (lambda: Zone("pile"), ValueError, "`at`"),
        (lambda: Table().show(0, []), IndexError, "zone 0"),
        (lambda: laid([[]]), TypeError, "unhashable"),
        (lambda: laid(["wild", "wild"]), ValueError, "twice"),
        (lambda: laid([]).shake("wild"), KeyError, "not on the table"),
        (lambda: Table().update(None, float("nan")), ValueError, "seconds"),
        (lambda: Surface(numpy.zeros((200, 320), numpy.float32)), TypeError, "float32; expected uint8, or a uint32"),
        (lambda: Surface(numpy.zeros((200, 320), object)), TypeError, "expected uint8"),
        (lambda: Surface(numpy.zeros((200, 320), numpy.uint32), palette=[0]), TypeError, "uint32; expected uint8$"),
        (lambda: Surface(numpy.zeros((600, 960, 4), numpy.uint8)), ValueError, r"\(600, 960, 4\); expected 200 rows"),
        (lambda: Surface(numpy.zeros((320, 200), numpy.uint32), (320, 200)), ValueError, "rows of 1280 bytes"),
        (lambda: Surface(bytearray(960 * 600 * 4)), ValueError, "Give its `size`"),
        (lambda: Art().add("x", numpy.zeros((2, 2, 3), numpy.uint8), (2, 2)), ValueError, "2 rows of 8 bytes"),
        (lambda: Surface().text("x", (0, 0), (0.5, 0.5, 1)), ValueError, "0 to 255"),
        (lambda: Input((1, 2, 3)), TypeError, r"a point is \(x, y\)"),
        (lambda: Table(area=(0, 0, 0, 9)), ValueError, "0x9"),
        (lambda: Table().set_colors({"panel": 0}), ValueError, "slot_edge"),
        (lambda: Table().set_speed(0), ValueError, "0.1 to 20"),
        (lambda: felt320.Mixer().fill(numpy.zeros(8)), TypeError, "float64; expected int16, float32 or bytes"),
        (lambda: felt320.Mixer().fill(numpy.zeros(8, numpy.float32), "s16"), TypeError, "int16 or bytes"),
        (lambda: felt320.Mixer().fill(numpy.zeros((2, 8), numpy.int16)), ValueError, "left and right"),
        (lambda: felt320.Mixer().fill(bytearray(3)), ValueError, "stereo"),
    ],
)
def test_mistakes_are_exceptions(mistake, kind, words):
    with pytest.raises(kind, match=words):
        mistake()


def test_a_colour_is_the_same_in_every_form():
    pictures = [Surface() for _ in range(5)]
    for picture, color in zip(
        pictures, [0xC86432, "#c86432", (200, 100, 50), [200, 100, 50, 255], Color(200, 100, 50)]
    ):
        picture.text("I", (0, 0), color)
    assert {bytes(picture.buffer[:4]) for picture in pictures} == {bytes([200, 100, 50, 255])}


@pytest.mark.parametrize(("kind", "loudest"), [(numpy.float32, 1), (numpy.int16, 32767)])
def test_a_mixer_fills_an_array_with_its_own_type(kind, loudest):
    mixer, samples = felt320.Mixer(8000), numpy.zeros((256, 2), kind)
    mixer.play(felt320.Sound("coin"))
    mixer.fill(samples)
    assert 0.02 * loudest < numpy.abs(samples).max() <= loudest


def test_a_click_within_a_frame_counts_where_it_was_made():
    table = laid(["red-7", "wild"])
    first = table.rect_of("red-7")
    quick = [("left button", (first[0] + 4, first[1] + 8))]
    event = table.update(Input((5, 5), presses=quick), 0.1)
    assert (event.kind, event.card) == ("clicked", "red-7")
    dragged = [*quick, ("left button up", (150, 80))]
    assert table.update(Input((5, 5), presses=dragged), 1).kind == "dropped"


def test_a_key_that_is_pressed_and_still_held_counts_once():
    table = laid(["red-7", "wild", "blue-2"])
    for hands in [Input(presses=["home"]), Input(presses=["home"]), Input(keys=["right"], presses=["right"]), None]:
        table.update(hands, 0.1)
    assert table.hovered == "wild"


@pytest.mark.parametrize("area", [(400, 50, 200, 120), (-20, 300, 90, 200), (0, 0, 640, 400), (7, 9, 1, 1)])
def test_a_table_keeps_to_its_area(area):
    pixels = numpy.zeros((400, 640), numpy.uint32)
    table = laid([("wild", copy) for copy in range(12)], area=area, name=lambda card: card[0])
    table.draw(Surface(pixels, (640, 400), "bgra"))
    x, y, width, height = area
    inside = pixels[y : y + height, max(x, 0) : x + width]
    assert numpy.count_nonzero(inside) == numpy.count_nonzero(pixels)
    left, top, _, _ = table.rect_of(("wild", 0))
    assert top == y + height - 28
    below = table.update(Input(presses=[("left button", (left + 3, y + height + 2))]), 1)
    within = table.update(Input(presses=[("left button", (left + 3, y + height - 9))]), 1)
    assert below is None and (width < 47 or within.card == ("wild", 0))


def rects_in(zone, count=6, size=(640, 400)):
    table = Table()
    table.show(table.add(zone), range(count))
    table.draw(Surface(size=size))
    for _ in range(9):
        table.update(None, 0.1)
    return [Rect(table.rect_of(card)) for card in range(count)]


@pytest.mark.parametrize(
    ("strip", "edge"), [((300, 40, 100, 73), "top"), ((500, 100, 73, 90), "right"), ((9, 90, 60, 30), "top")]
)
def test_an_opponent_keeps_to_a_strip(strip, edge):
    rects = rects_in(Zone("opponent", strip, edge=edge))
    assert all(map(Rect(strip).contains, rects)) and len({rect.topleft for rect in rects}) == 6


def test_an_opponent_lies_along_the_edge_of_a_screen():
    rects = rects_in(Zone("opponent", (0, 0, 640, 400)))
    assert abs(rects[0].union(rects[-1]).centerx - 320) <= 1 and rects[0].bottom == 28


@pytest.mark.parametrize(("at", "step"), [((10, 220), 11), ((10, 170), 11), ((10, 373), 3), ((10, 0, 47, 93), 4)])
def test_a_cascade_closes_up_only_to_fit(at, step):
    assert [rect.y for rect in rects_in(Zone("cascade", at))] == [at[1] + step * card for card in range(6)]


def test_backs_a_pixel_apart_are_no_black_bar():
    table, picture = Table(), Surface()
    table.show(table.add(Zone("row", (100, 20, 53, 73), face_down=True)), range(7))
    table.draw(picture)
    assert max(picture.buffer[(50 * 320 + x) * 4] for x in range(100, 106)) > 200


def test_the_host_changes_zones_selection_speed_colours_and_marks():
    table = laid(["red-7", "wild"])
    table.set_zone(0, Zone("row", (0, 0, 200, 100), selectable=1))
    table.set_speed(20)
    table.set_colors({"accent": 0x00FFFF})
    table.selected = ["wild"]
    with pytest.raises(ValueError, match="so many"):
        table.selected = ["red-7", "wild"]
    table.set_look("red-7", sideways=True, badges=[3, felt320.Badge("x", 0xFF00FF, "above")])
    table.update(None, 0.1)
    assert table.selected == ["wild"] and table.rect_of("red-7")[2:] == (73, 47) and not table.is_moving
    pixels = numpy.zeros((200, 320), numpy.uint32)
    table.draw(Surface(pixels, format="bgra"))
    assert {0xFF00FFFF, 0xFFFF00FF} <= set(pixels.flat)
    table.update(Input(Rect(table.rect_of("wild")).center), 0.1)
    assert table.hovered == "wild"


@pytest.mark.parametrize("use", [lambda: laid(["wild"]).cards, lambda: felt320.Game().act])
def test_another_thread_gets_an_exception(use):
    method = use()
    with ThreadPoolExecutor() as pool, pytest.raises(RuntimeError, match="thread that made it"):
        pool.submit(method, 0 if method.__name__ == "cards" else "draw").result()


def test_the_manuals_code_runs(tmp_path):
    manual = (ROOT / "docs/python.md").read_text() + (ROOT / "docs/hosts.md").read_text()
    blocks = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert len(blocks) == 8
    for block in blocks:
        (tmp_path / "block.py").write_text(block)
        runpy.run_path(str(tmp_path / "block.py"))


def test_a_dragged_card_stays_in_sight_at_the_edge_of_the_area():
    table = laid(["wild"], area=(100, 100, 320, 200))
    for _ in range(9):
        table.update(None, 0.1)
    x, y = Rect(table.rect_of("wild")).move(5, 5).topleft
    for place in [(x, y), (x, y - 40), *[(0, 0)] * 9]:
        table.update(Input(place, left=True), 0.1)
    assert Rect(table.rect_of("wild")).collidepoint(100, 100)
