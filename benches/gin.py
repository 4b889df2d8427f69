"""Our bots at Gin Rummy against OpenSpiel's simple Gin bot.

Usage: python3 benches/gin.py [DEALS] [BOT]. It needs PyPI's open_spiel. The peer plays the person's
seat in text play, from a copy of the round in OpenSpiel. Each deal is scored by our rules.
"""

import json
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyspiel  # type: ignore

ROOT = Path(__file__).resolve().parent.parent
GIN = ROOT / "target" / "release" / "examples" / "gin_rummy"
SUITS = ("spades", "clubs", "diamonds", "hearts")
RANKS = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")
TAKE, DRAW, PASS, KNOCK = 52, 53, 54, 55
WORDS = {TAKE: "take", DRAW: "draw", PASS: "pass"}
OUR_MOVES = {"Fox took": TAKE, "Fox drew": DRAW, "Fox passed": PASS}


def number(card: str) -> int:
    suit, rank = card.split("-")
    return 13 * SUITS.index(suit) + RANKS.index(rank)


def name(card: int) -> str:
    return f"{SUITS[card // 13]}-{RANKS[card % 13]}"


def dealt(seed: int) -> tuple[Any, Iterator[int]]:
    """The first round of `seed` in OpenSpiel, and its stock from the top down."""
    flags = f"simulate --rounds 1 --seats greedy,greedy --seed {seed} --log -"
    log = subprocess.check_output([GIN, *flags.split()], text=True)
    zones = json.loads(log.splitlines()[0])["zones"]
    state = pyspiel.load_game("gin_rummy").new_initial_state()
    for card in zones["hand-0"] + zones["hand-1"] + zones["discards"]:
        state.apply_action(number(card))
    return state, map(number, reversed(zones["stock"]))


def follow(state: Any, stock: Iterator[int], action: int) -> None:
    state.apply_action(action)
    if state.is_chance_node():
        state.apply_action(next(stock))


def peers_move(peer: Any, state: Any, stock: Iterator[int]) -> str:
    action = peer.step(state)
    follow(state, stock, action)
    if action == KNOCK:
        return f"knock {name(peer.step(state))} discards"
    return WORDS.get(action) or f"discard {name(action)} discards"


def play(seed: int, bot: str, folder: str) -> tuple[int, int] | None:
    """Our points and the peer's in one round, unless it made a move that our rules lack."""
    state, stock = dealt(seed)
    peer = pyspiel.make_simple_gin_rummy_bot(state.get_game().get_parameters(), 0)
    command = [str(GIN), "--text", "--seed", str(seed), "--bots", bot, "--data-dir", folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        assert game.stdin and game.stdout
        is_asked = False
        for line in game.stdout:
            if line.startswith("Your move?"):
                if is_asked:
                    return None
                print(peers_move(peer, state, stock), file=game.stdin, flush=True)
                is_asked = True
            elif line.startswith("You ") and ":" not in line:
                is_asked = False
            elif thrown := re.match(r"Fox discarded the (\w+) of (\w+)", line):
                follow(state, stock, number(f"{thrown[2]}-{thrown[1]}"))
            elif move := OUR_MOVES.get(" ".join(line.rstrip(".\n").split()[:2])):
                follow(state, stock, move)
            elif scores := re.match(r"This round: You \+?(\d+); Fox \+?(\d+)", line):
                return int(scores[2]), int(scores[1])
    raise RuntimeError(f"seed {seed} did not end")


def main(deals: int, bot: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        played = [play(seed, bot, f"{folder}/{seed}") for seed in range(1, deals + 1)]
    results = [result for result in played if result]
    leads = [ours - theirs for ours, theirs in results]
    margin = 1.96 * statistics.stdev(leads) / len(leads) ** 0.5
    wins, losses = (sum(sign * lead > 0 for lead in leads) for sign in (1, -1))
    print(f"{bot}: won {wins} and lost {losses} of {len(results)} deals")
    print(f"ahead by {statistics.fmean(leads):.2f} ± {margin:.2f} points a deal")
    print(f"{deals - len(results)} deals were left out, for a move that our rules lack")


if __name__ == "__main__":
    subprocess.run(["cargo", "build", "--release", "--example", "gin_rummy"], cwd=ROOT, check=True)
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000, (sys.argv[2:] or ["search"])[0])
