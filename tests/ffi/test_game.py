"""Games inside a host."""

import array
import gzip
import itertools
import json
import random
from pathlib import Path

import numpy
import pytest

import felt320
from felt320 import Art, Game, Input, Look, Surface

ROOT = Path(__file__).parents[2]
GAMES = ["last-card", "crazy-eights", "blackjack", "go-fish", "hearts", "bazaar"]
QUICK = {"seed": 5, "level": "random", "look": Look(speed="very-fast")}
TAVERN = {"panel": 0x201008, "text": 0xF0D8A0, "accent": 0xE08030}
NAVY = {0x241D3A, 0x3B3160, 0x645A8C, 0xA79FC4, 0x244EB0, 0x2D6FDB}
HIGH_CARD = """
local game = felt.game { name = "High Card", seats = 2, options = { { name = "bonus", values = { 0, 5 } } } }
function game.deal(state, deal)
  state.stock = felt.pile { cards = felt.shuffled(felt.deck()), at = { 90, 68 } }
  state.hands = felt.hands(state.stock, deal.seats, 1)
  state.shown = felt.pile { seen_by = "everyone", at = { 140, 68 } }
  state.turn = 1
end
function game.moves(state, seat, offer) offer("play", state.hands[seat][1]) end
function game.on.play(state, seat) state.hands[seat]:deal(state.shown); state.turn = 2 end
function game.outcome(state)
  if #state.shown == 2 then return { scores = { state.shown[1].rank + state.options.bonus, state.shown[2].rank } } end
end
return game
"""


def wait(game, seconds=6):
    return [event for _ in range(10 * seconds) for event in game.update(None, 0.1)]


def play(game, moves=10_000, choose=lambda legal: legal[0]):
    """Makes that many moves, or fewer if the match ends, and returns its events."""
    events = []
    for _ in range(30_000):
        events += game.update(None, 0.1)
        if game.outcome or (game.legal and not moves):
            return events
        if game.legal:
            game.act(choose(game.legal))
            moves -= 1
    raise AssertionError("the match does not go on")


def picture(game):
    pixels = numpy.zeros((200, 320), numpy.uint32)
    game.draw(Surface(pixels, format="bgra"))
    return pixels & 0xFFFFFF


def solid(**colors):
    art = Art()
    for name, color in colors.items():
        art.add(name.replace("_", "-"), (color << 8 | 255).to_bytes(4) * 144, (12, 12))
    return art


@pytest.mark.parametrize("name", GAMES)
def test_a_host_plays_each_game_to_its_end_by_its_own_verbs(name):
    game = Game(name, **QUICK, target=0)
    events = play(game, choose=random.Random(1).choice)
    assert (events[0].kind, events[-2].kind, events[-1].kind) == ("deal", "round_over", "match_over")
    assert (events[-1].amount, game.scores) == (game.outcome.scores[0], game.outcome.scores)
    assert game.legal == [] and game.turn is None
    moves = [event for event in events if event.kind == "move"]
    assert {event.seat for event in moves} == set(range(len(game.scores)))
    assert all(event.words.startswith("You ") == (event.seat == 0) for event in moves)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("moves", [0, 3, 7])
def test_a_save_loads_to_the_same_picture_and_the_same_future(name, moves):
    game = Game(name, **QUICK)
    play(game, moves)
    for _ in range(20):
        before = game.save()
        wait(game, 4)
        if game.save() == before:
            break
    loaded = Game.load(before, look=QUICK["look"])
    assert wait(loaded) == [] and len(before) < 2000
    assert (loaded.save(), loaded.legal, loaded.hand_sizes) == (before, game.legal, game.hand_sizes)
    assert (picture(loaded) == picture(game)).all()
    if name != "last-card":
        assert list(map(repr, play(loaded, 3))) == list(map(repr, play(game, 3)))


def test_a_round_is_paid_once_whenever_it_is_saved():
    def start():
        game = Game("blackjack", seed=1, deal={"shoe": ["spades-ace", "hearts-king", "clubs-5", "clubs-9"]})
        game.act("bet 20")
        return game

    for frames in range(0, 60, 3):
        game = start()
        events = [event for _ in range(frames) for event in game.update(None, 0.1)]
        events += wait(Game.load(Game.load(game.save()).save()))
        assert [event.amount for event in events if event.kind == "round_over"] == [30]


def test_damaged_newer_and_foreign_saves_are_errors():
    saved = Game("hearts", seed=5).save()
    # The first ten bytes are gzip's header, of which only three say anything.
    flipped = [saved[:at] + bytes([saved[at] ^ 255]) + saved[at + 1 :] for at in [0, 1, 2, *range(10, len(saved))]]
    for data in [*flipped, *(saved[:length] for length in range(len(saved))), gzip.compress(b"[]")]:
        with pytest.raises(felt320.LoadError):
            Game.load(data)
    record = json.loads(gzip.decompress(saved))
    with pytest.raises(felt320.LoadError, match="newer"):
        Game.load(gzip.compress(json.dumps(record | {"version": 2}).encode()))
    with pytest.raises(felt320.LoadError, match="32 MiB"):
        Game.load(gzip.compress(bytes(33 << 20)))
    with pytest.raises(felt320.LoadError, match="of hearts, not of blackjack"):
        Game.load(saved, "blackjack")


@pytest.mark.parametrize("path", sorted((ROOT / "tests/fixtures/hosts").glob("*.sav")), ids=lambda path: path.stem)
def test_the_saves_of_version_1_open(path):
    game = Game.load(path.read_bytes())
    assert [game.round, game.scores, game.legal] == json.loads(path.with_suffix(".json").read_text())


def test_a_hosts_own_script_is_a_string_a_file_or_a_folder(tmp_path):
    (tmp_path / "game.lua").write_text("\ufeff" + HIGH_CARD, newline="\r\n")
    deal = {"hand-0": ["clubs-2"], "hand-1": ["hearts-6"]}
    games = [Game(**source, deal=deal, options={"bonus": 5}) for source in [{"script": HIGH_CARD}, {"game": tmp_path}]]
    saves = [game.save() for game in games]
    (tmp_path / "game.lua").unlink()
    for game in [*games, *map(Game.load, saves)]:
        play(game)
        assert game.outcome.won and game.scores == [7, 6]


def test_a_script_with_files_is_found_again_or_named_again(tmp_path):
    (folder := tmp_path / "old").mkdir()
    (folder / "game.lua").write_text(HIGH_CARD.replace("seats = 2", 'seats = 2, backdrop = "wall.png"'))
    Surface().save(folder / "wall.png")
    saved = Game(folder).save()
    assert Game.load(saved).legal
    folder.rename(tmp_path / "new")
    with pytest.raises(ValueError, match="old.*no such file"):
        Game.load(saved)
    assert Game.load(saved, tmp_path / "new").legal


def test_a_scripts_error_is_raised_with_its_line_and_the_match_can_still_be_saved():
    with pytest.raises(felt320.ScriptError, match="^script:1:"):
        Game(script="local = 1")
    game = Game(script=HIGH_CARD.replace("state.turn = 2", "state.turn = nil + 1"))
    for use in [lambda: game.act(game.legal[0]), lambda: game.update(None, 0.1)]:
        with pytest.raises(felt320.ScriptError, match="^script:10:"):
            use()
    assert Game.load(game.save(), script=HIGH_CARD).legal


def test_a_character_can_scowl_at_a_plus_four():
    deal = {"hand-0": ["wild-four"], "discards": ["red-5"], "pile": ["blue-1"] * 2 + ["blue-2"] * 2}
    options = {"rules": ["no-bluffing"]}
    deal["hand-0"] += ["green-1", "green-1", "green-2", "green-2", "green-3", "green-3"]
    game = Game("last-card", seats=2, seed=1, names=["", "Bartholomew the Bold"], deal=deal, options=options)
    assert (game.turn, game.hand_sizes) == (0, [7, 7])
    game.act(next(move for move in game.legal if "wild-four" in move and "green" in move))
    told = [(event.name, event.seat, event.card, event.amount, event.words) for event in game.update(None, 0)]
    assert told[2:4] == [
        ("play", 0, "wild-four", 0, "You played Wild +4 and named green"),
        ("penalty", 1, None, 4, "Bartholomew the Bold drew 4 cards"),
    ]
    loaded = Game.load(game.save())
    assert any("Bartholomew the Bold" in event.words for event in play(loaded, 9))
    assert game.hand_sizes == [6, 11]


def test_a_host_with_no_mouse_gets_past_the_hand_that_a_challenge_shows():
    game, moves = Game("last-card", **QUICK, seats=2, target=200), []
    play(game, choose=lambda legal: moves.append("challenge" if "challenge" in legal else legal[0]) or moves[-1])
    assert moves[moves.index("challenge") + 1] == "continue"


def test_a_menu_holds_the_hosts_moves_up_too():
    game = Game("hearts", **QUICK)
    legal = game.legal
    game.update(Input(presses=["escape"]), 0.1)
    assert game.legal == ["continue"]
    game.act("continue")
    assert game.legal == legal


@pytest.mark.parametrize(
    ("name", "moves", "deal", "hidden"),
    [
        ("hearts", 2, {"hand-1": ["spades-queen"]}, ["spades-queen", "queen of spades"]),
        ("blackjack", 1, {"shoe": ["clubs-2", "clubs-3", "spades-queen", "clubs-4"]}, ["queen"]),
        ("last-card", 0, {"discards": ["red-draw-two"], "hand-1": ["wild-four"]}, ["wild-four", "+4"]),
    ],
)
def test_events_tell_no_hidden_card(name, moves, deal, hidden):
    events = play(Game(name, **QUICK, deal=deal), moves)
    assert len(events) > 2 and not [word for word in hidden if word in repr(events)]


def test_another_seats_draws_and_passes_name_no_card():
    events = play(Game("last-card", **QUICK, target=0)) + play(Game("hearts", **QUICK), 3)
    secret = [event for event in events if event.name in ("draw", "penalty", "pass") and event.seat]
    assert len(secret) > 9 and all(event.card is None for event in secret)


def test_chips_are_the_hosts_and_the_match_is_won_against_them():
    game = Game("blackjack", chips=35, seed=1, deal={"shoe": ["spades-ace", "hearts-king", "clubs-5", "clubs-9"]})
    assert (game.scores, game.legal) == ([35], ["bet 10..30/10"])
    game.act("bet 30")
    cards = [(event.name, event.card) for event in wait(game) if event.kind == "card"]
    assert ("hand-0", "spades-ace") in cards and ("dealer", "clubs-5") in cards
    assert (game.scores, game.legal) == ([80], ["next round"])
    assert Game("blackjack", chips=10**9).legal == ["bet 10..1000000/10"]
    poor = Game("blackjack", chips=9)
    wait(poor)
    assert (poor.outcome.won, poor.outcome.winner, poor.outcome.points) == (False, None, 9)


@pytest.mark.parametrize("seed", range(5))
def test_a_whole_hand_can_be_stacked_and_so_can_one_of_several_decks(seed):
    spades = [name for name in Art("standard").names if name.startswith("spades")]
    assert set(Game("hearts", seed=seed, deal={"hand-0": spades}).legal) == {f"pass {card}" for card in spades}
    bazaar = Game("bazaar", seed=seed, level="random", deal={"hand-0": ["Gossip"]})
    assert "play Gossip" in bazaar.legal


@pytest.mark.parametrize("name", ["last-card", "hearts", "blackjack"])
def test_a_dressed_game_has_no_navy_on_any_screen(name):
    art = solid(back=0x400000, backdrop=0x004000, Mouse=1, Fox=1, Owl=1, Frog=1)
    for card in Art("last-card").names + Art("standard").names:
        art.add(card, b"\x80\x80\x80\xff" * 4, (2, 2))
    game = Game(name, seed=5, level="random", target=0, look=Look(art=art, colors=TAVERN, speed="very-fast"))
    pictures = []
    for key in ["", "escape", "escape"]:
        game.update(Input(presses=[key]), 0.1)
        wait(game, 3)
        pictures.append(picture(game))
    play(game)
    wait(game)
    for pixels in [*pictures, picture(game)]:
        colors = set(pixels.flat)
        assert TAVERN["panel"] in colors and not colors & NAVY


def test_art_gives_portraits_with_moods_and_frames():
    art = solid(greta=0x101010, Greta_think=0x202020, Odo=0x303030, button=0x404040)
    game = Game("hearts", seed=5, names=["Greta", "Odo"], look=Look(art=art))
    wait(game)
    colors = set(picture(game).flat)
    assert {0x202020, 0x303030, 0x404040} <= colors and 0x101010 not in colors


def test_a_font_is_the_hosts():
    font = felt320.Font(next((ROOT / "sprites/fonts").glob("Press*.ttf")), 8)
    usual, own = Game("blackjack", seed=1), Game("blackjack", seed=1, look=Look(font=font))
    assert (picture(usual)[:30, :60] != picture(own)[:30, :60]).any()


@pytest.mark.parametrize("name", ["last-card", "hearts"])
def test_what_is_switched_off_is_neither_seen_nor_reached(name):
    bare = Look(see_through=True, hint=False, pause=False, results=False, confetti=False, plates=False)
    game = Game(name, seed=5, level="random", target=0, look=bare)
    play(game, 0)
    wait(game)
    before = picture(game)
    assert not before[140:158, 296:].any() and not before[129:157, :60].any()
    game.update(Input(presses=["escape", "p"]), 0.1)
    assert not picture(game)[30:50, 90:120].any()
    play(game)
    assert not game.closed
    wait(game, 2)
    assert game.closed and game.outcome and 0 < numpy.count_nonzero(picture(game)) < 30_000


def test_without_results_the_rounds_follow_by_themselves():
    game, moves = Game("blackjack", seed=5, look=Look(results=False, speed="very-fast")), set()
    play(game, choose=lambda legal: moves.update(legal) or legal[-1])
    assert game.round > 3 and "next round" not in moves


def test_last_card_plays_over_the_callers_picture_with_sound_to_an_outcome():
    game = felt320.LastCard(2, seed=3, names=["Rover", "Greta"], see_through=True)
    mixer, samples, heard = felt320.Mixer(8000), array.array("f", [0] * 256), 0
    keys = itertools.cycle(["right", "enter", "d", "enter", "p"])
    for frame in range(4000):
        game.update(Input(keys=[] if frame % 4 else [next(keys)]), 0.1, mixer)
        mixer.fill(samples)
        heard = max(heard, *samples)
        if frame == 30:
            assert 0.4 < (picture(game) == 0).mean() < 0.9
        if game.outcome:
            break
    assert heard > 0.05
    assert game.outcome.scores[game.outcome.winner] == game.outcome.points > 0
    assert felt320.LastCard.load(game.save()).scores == game.scores


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: felt320.LastCard(11), "2 to 10"),
        (lambda: felt320.LastCard(rules=["poker"]), "stacking"),
        (lambda: Game("poker"), "poker: there is no such file.*blackjack.*last-card"),
        (lambda: Game("hearts", script=""), "not both"),
        (lambda: Game("hearts", level="tough"), "random, easy, normal, hard"),
        (lambda: Game(script=HIGH_CARD, options={"bonus": 2}), r"one of \[0,5\]"),
        (lambda: Game("hearts", names=["x" * 41]), "40 characters"),
        (lambda: Game("hearts", names=["x"] * 5), "5 names for 4 seats"),
        (lambda: Game("hearts", chips=5), "not played for chips"),
        (lambda: Game("blackjack", chips=-1), "from 0"),
        (lambda: Game("hearts", deal={"shoe": ["clubs-2"]}), "it fills hand-0, hand-1"),
        (lambda: Game("hearts", deal={"hand-0": ["2C"]}), "no card `2C`; its names are like"),
        (lambda: Game("hearts", deal={"hand-0": ["clubs-2"], "hand-1": ["clubs-2"]}), "named 2 times"),
        (lambda: Game("last-card", deal={"discards": ["wild-four"]}), "cannot put `wild-four`"),
        (lambda: Game("blackjack").act("bet 15"), "there are bet 10..100/10"),
        (lambda: Look(colors={"navy": 0}), "panel, button, text"),
        (lambda: Look(speed="warp"), "very-fast"),
        (lambda: felt320.Font(next((ROOT / "sprites/fonts").glob("*.ttf")), 99), "4 to 16"),
    ],
)
def test_mistakes_are_value_errors(mistake, words):
    with pytest.raises(ValueError, match=words):
        mistake()


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: Game("hearts").draw(bytearray(8)), "a felt320.Surface is expected"),
        (lambda: Look(font="serif"), r"felt320.Font\(file, size\)"),
        (lambda: Game("hearts", names="Greta"), "a list of names is expected, not 'Greta'"),
        (lambda: Game("hearts", deal={"hand-0": "clubs-2"}), "a list of names"),
    ],
)
def test_a_wrong_type_says_what_was_expected(mistake, words):
    with pytest.raises(TypeError, match=words):
        mistake()


def test_a_program_does_not_hide_the_game_that_it_is_named_after(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hearts").write_bytes(b"\x7fELF")
    assert Game("hearts").hand_sizes == [13] * 4


def test_moves_name_a_card_as_a_deal_does_and_twins_once():
    game = Game("last-card", seed=3, deal={"hand-0": ["red-7", "red-7"], "discards": ["red-3"]})
    wait(game)
    assert game.legal.count("play red-7") == 1
    game.act("play red-7")
    assert any(event.card == "red-7" for event in wait(game))
    game = Game("go-fish", seed=3, seats=2, deal={"hand-0": ["Cod", "Cod"]})
    wait(game)
    assert [move for move in game.legal if "Cod" in move] == ["ask Cod seat-1"]


@pytest.mark.parametrize("name", ["hearts", "crazy-eights", "bazaar"])
def test_a_deal_is_not_shown_again_after_a_load(name):
    game = Game(name, seed=5)
    wait(game)
    loaded = Game.load(game.save())
    assert (picture(loaded) != picture(game)).mean() < 0.01
