"""The Python module, as installed."""

import array
import ctypes
import gc
import itertools
import re
import runpy
import weakref
from dataclasses import dataclass
from pathlib import Path

import numpy
import pytest
from PIL import Image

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
        (lambda: felt320.LastCard(11), ValueError, "2 to 10"),
        (lambda: felt320.LastCard(rules=["poker"]), ValueError, "stacking"),
        (lambda: felt320.Mixer().fill(bytearray(3)), ValueError, "stereo"),
    ],
)
def test_mistakes_are_exceptions(mistake, kind, words):
    with pytest.raises(kind, match=words):
        mistake()


def test_last_card_plays_over_the_callers_picture_with_sound_to_an_outcome():
    game = felt320.LastCard(2, seed=3, names=["Rover", "Greta"], see_through=True)
    mixer, samples, heard = felt320.Mixer(8000), array.array("f", [0] * 256), 0
    keys = itertools.cycle(["right", "enter", "d", "enter", "p"])
    for frame in range(4000):
        game.update(Input(keys=[] if frame % 4 else [next(keys)]), 0.1, mixer)
        mixer.fill(samples, "f32")
        heard = max(heard, *samples)
        if frame == 30:
            pixels = numpy.full((200, 320), 0x123456, numpy.uint32)
            game.draw(Surface(pixels, format="bgra"))
            assert 0.4 < (pixels == 0x123456).mean() < 0.9
        if game.outcome:
            break
    assert heard > 0.05
    assert game.outcome.scores[game.outcome.winner] == game.outcome.points > 0


def test_the_manuals_code_runs(tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    assert len(blocks) == 2
    for block in blocks:
        (tmp_path / "block.py").write_text(block)
        runpy.run_path(str(tmp_path / "block.py"))
