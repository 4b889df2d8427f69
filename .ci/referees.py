"""Holds the Hearts, Spades and FreeCell examples to outside referees.

Usage: referees.py FOLDER, where FOLDER has the built examples. It needs PyPI's open_spiel and
Debian's freecell-solver-bin.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pyspiel  # type: ignore

SUITS = ("clubs", "diamonds", "hearts", "spades")
RANKS = (*map(str, range(2, 11)), "jack", "queen", "king", "ace")
# OpenSpiel's numbers for passing left, right, across and not at all.
PASSES = (1, 3, 2, 0)
HEARTS_DEALS = 10_000
SPADES_DEALS = 2_000
# OpenSpiel's number for a bid of nil. The other bids follow it.
NIL = 52
FREECELL_DEALS = (*range(1, 101), 617, 1941, 11_981, 32_000, 1_000_000)


def card_number(name: str) -> int:
    suit, rank = name.split("-")
    return 4 * RANKS.index(rank) + SUITS.index(suit)


def check_hearts(program: Path, seats: str, deals: int) -> None:
    flags = f"simulate --rounds {deals} --seats {seats} --seed 1 --log - --json"
    game = pyspiel.load_game("hearts")
    state = game.new_initial_state()
    moves = rounds = moons = 0
    log = subprocess.check_output([program, *flags.split()], text=True)
    for entry in map(json.loads, log.splitlines()[:-1]):
        if entry["type"] == "deal":
            state = game.new_initial_state()
            state.apply_action(PASSES[entry["round"] % 4])
            hands = [entry["zones"][f"hand-{seat}"] for seat in range(4)]
            for cards in zip(*hands, strict=True):
                for card in cards:
                    state.apply_action(card_number(card))
        elif entry["type"] == "action":
            legal = sorted(card_number(text.split()[1]) for text in entry["legal"])
            assert entry["seat"] == state.current_player(), entry
            assert legal == state.legal_actions(), entry
            state.apply_action(card_number(entry["action"].split()[1]))
            moves += 1
        else:
            assert state.is_terminal(), entry
            assert entry["scores"] == [26 - gain for gain in state.returns()], entry
            rounds += 1
            moons += sum(entry["scores"]) == 78
    assert rounds == deals
    print(f"Hearts: {rounds} deals, {moves} moves and {moons} moons agree")


def spades_number(action: str) -> int:
    verb, what = action.split()
    if verb == "bid":
        return NIL + (0 if what == "nil" else int(what))
    suit, rank = what.split("-")
    return 13 * SUITS.index(suit) + RANKS.index(rank)


def check_spades(program: Path, seats: str, deals: int) -> None:
    """The winner of each trick leads the next, and the scores follow from the last.

    OpenSpiel never counts spades as broken, and so lets nobody lead one who has another suit.
    A lead after they are broken is held to the rule of the game instead: any card in the hand.
    """
    flags = f"simulate --rounds {deals} --seats {seats} --seed 1 --log - --json"
    game = pyspiel.load_game("spades")
    state = game.new_initial_state()
    moves = rounds = 0
    hands: list[list[str]] = []
    played: list[str] = []
    log = subprocess.check_output([program, *flags.split()], text=True)
    for entry in map(json.loads, log.splitlines()[:-1]):
        if entry["type"] == "deal":
            state = game.new_initial_state()
            hands = [entry["zones"][f"hand-{seat}"] for seat in range(4)]
            played = []
            for cards in zip(*hands, strict=True):
                for card in cards:
                    state.apply_action(spades_number(f"play {card}"))
        elif entry["type"] == "action":
            assert entry["seat"] == state.current_player(), entry
            legal = state.legal_actions()
            if len(played) % 4 == 0 and any(card.startswith("spades") for card in played):
                held = set(hands[entry["seat"]]) - set(played)
                legal = sorted(spades_number(f"play {card}") for card in held)
            assert sorted(map(spades_number, entry["legal"])) == legal, entry
            if entry["action"].startswith("play "):
                played.append(entry["action"].removeprefix("play "))
            state.apply_action(spades_number(entry["action"]))
            moves += 1
        else:
            assert state.is_terminal(), entry
            assert entry["scores"] == state.returns(), (entry, state.returns())
            rounds += 1
    assert rounds == deals
    print(f"Spades: {rounds} deals and {moves} moves agree")


def card_name(short: str) -> str:
    """`TD` gives `diamonds-10`."""
    suit = SUITS["CDHS".index(short[1])]
    return f"{suit}-{RANKS['23456789TJQKA'.index(short[0])]}"


def solution(board: str) -> list[str]:
    """fc-solve's moves, as FreeCell takes them in text."""
    solver = ["fc-solve", "-l", "lg", "-m", "-snx"]
    said = subprocess.run(solver, input=board, text=True, capture_output=True, check=True)
    piles = {str(i): line.split() for i, line in enumerate(board.splitlines(), 1)}
    piles |= {cell: [] for cell in "abcdh"}
    moves = []
    for source, target, count in re.findall(
        r"\b([1-8a-d])([1-8a-dh])(?:v([0-9a-f]+))?\b", said.stdout.split("This game")[0]
    ):
        start = len(piles[source]) - int(count or "1", 16)
        if source.isdigit() and target.isdigit() and piles[target]:
            wanted = "A23456789TJQK".index(piles[target][-1][0]) - 1
            ranks = ["A23456789TJQK".index(card[0]) for card in piles[source]]
            start = max(i for i, rank in enumerate(ranks) if rank == wanted)
        run = piles[source][start:]
        del piles[source][start:]
        piles[target] += run
        if target == "h":
            pile = f"home-{'CDHS'.index(run[0][1])}"
        elif target.isdigit():
            pile = f"column-{int(target) - 1}"
        else:
            pile = f"cell-{'abcd'.index(target)}"
        moves.append(f"move {card_name(run[0])} {pile}")
    return moves


def check_freecell(program: Path, deal: int) -> None:
    maker = ["make-microsoft-freecell-board", "-t", str(deal)]
    board = subprocess.check_output(maker, text=True)
    with tempfile.TemporaryDirectory() as folder:
        # A move of a card that has gone home by itself is refused, and does no harm.
        said = subprocess.check_output(
            [program, "--text", "--seed", str(deal), "--data-dir", folder],
            input="\n".join(solution(board)),
            text=True,
        )
    first_table = said.split("Moves.")[0]
    for number, line in enumerate(board.splitlines()):
        cards = " ".join(map(card_name, line.split()))
        assert f"Column {number + 1}: {cards}.\n" in first_table, deal
    assert said.endswith("You win!\nScores: You 52.\n"), deal


if __name__ == "__main__":
    examples = Path(sys.argv[1])
    check_hearts(examples / "hearts", "random,random,random,random", HEARTS_DEALS)
    check_hearts(examples / "hearts", "search:1,search:1,search:1,random", 400)
    check_spades(examples / "spades", "random,random,random,random", SPADES_DEALS)
    check_spades(examples / "spades", "greedy,search:1,greedy,greedy", SPADES_DEALS)
    for number in FREECELL_DEALS:
        check_freecell(examples / "freecell", number)
    print(f"FreeCell: {len(FREECELL_DEALS)} deals are Microsoft's, and were won")
