"""Our search bot at Hearts beside OpenSpiel's ISMCTS, each against three random players.

Usage: python3 benches/hearts.py [DEALS]. It needs PyPI's open_spiel.
"""

import json
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import pyspiel  # type: ignore

ROOT = Path(__file__).resolve().parent.parent
HEARTS = ROOT / "target" / "release" / "examples" / "hearts"
NO_PASS = '{"no_passing":true}'
SIMULATIONS = 1000
EXPLORATIONS = (5.0, 14.0)
# The two take turns this many times, so that a busy moment slows both.
TURNS = 10
DECISIONS = 13


def simulate(seats: str, rounds: int, seed: int, options: str = NO_PASS) -> Any:
    flags = f"simulate --rounds {rounds} --seats {seats} --seed {seed} --threads 1 --json"
    command = [str(HEARTS), *flags.split(), "--options", options]
    return json.loads(subprocess.check_output(command))


def ismcts(rollouts: int, exploration: float, simulations: int, seed: int) -> Any:
    evaluator = pyspiel.RandomRolloutEvaluator(rollouts, seed)
    policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    return pyspiel.ISMCTSBot(seed, evaluator, exploration, simulations, -1, policy, False, False)


def ismcts_deal(exploration: float, seed: int) -> tuple[float, float]:
    """The points that ISMCTS takes in one deal, and the seconds that it thinks for."""
    rng = random.Random(seed)
    bot = ismcts(1, exploration, SIMULATIONS, seed)
    state = pyspiel.load_game("hearts", {"pass_cards": False}).new_initial_state()
    seat, seconds = seed % 4, 0.0
    while not state.is_terminal():
        if state.current_player() == seat:
            began = time.perf_counter()
            action = bot.step(state)
            seconds += time.perf_counter() - began
        else:
            action = rng.choice(state.legal_actions())
        state.apply_action(action)
    return 26 - state.returns()[seat], seconds


def peer_rollouts(count: int) -> float:
    """Whole deals a second, played out at random in OpenSpiel's C++, from after the deal."""
    state = pyspiel.load_game("hearts", {"pass_cards": False}).new_initial_state()
    while state.is_chance_node():
        state.apply_action(random.choice(state.legal_actions()))
    # Only a bot can call the evaluator, and only where it has a choice.
    while len(state.legal_actions()) == 1:
        state.apply_action(state.legal_actions()[0])
    bot = ismcts(rollouts=count, exploration=1.0, simulations=2, seed=1)
    began = time.perf_counter()
    bot.step(state)
    return 2 * count / (time.perf_counter() - began)


def own_playouts() -> float:
    command = ["cargo", "bench", "--quiet", "--bench", "playouts"]
    return float(subprocess.check_output(command, cwd=ROOT))


def report(name: str, points: float, margin: float, seconds: float, deals: int) -> None:
    thought = 1000 * seconds / deals / DECISIONS
    print(f"{name}: {points:.2f} ± {margin:.2f} points a deal, {thought:.1f} ms a decision")


def main(deals: int) -> None:
    subprocess.run(["cargo", "build", "--release", "--example", "hearts"], cwd=ROOT, check=True)
    share = deals // TURNS
    theirs: dict[float, list[tuple[float, float]]] = {c: [] for c in EXPLORATIONS}
    ours = []
    rates = []
    for turn in range(TURNS):
        for exploration, results in theirs.items():
            seeds = range(turn * share, (turn + 1) * share)
            results += [ismcts_deal(exploration, seed) for seed in seeds]
        ours.append(simulate("search,random,random,random", share, turn))
        randomly = simulate("random,random,random,random", 50_000, turn)
        rates.append((own_playouts(), 50_000 / randomly["seconds"], peer_rollouts(5_000)))
    for exploration, results in theirs.items():
        points, seconds = zip(*results, strict=True)
        margin = 1.96 * statistics.stdev(points) / len(points) ** 0.5
        mean = statistics.fmean(points)
        report(f"ISMCTS, c = {exploration}", mean, margin, sum(seconds), len(points))
    mean = statistics.fmean(run["scores"][0] for run in ours)
    margin = sum(run["score_margins"][0] ** 2 for run in ours) ** 0.5 / TURNS
    report("search", mean, margin, sum(run["seconds"] for run in ours), share * TURNS)
    own, dealt, peer = map(statistics.median, zip(*rates, strict=True))
    print(f"playouts a second: {own:.0f}, OpenSpiel {peer:.0f}, ratio {own / peer:.1f}")
    print(f"simulate, which deals too: {dealt:.0f}, ratio {dealt / peer:.1f}")
    whole = simulate("search,random,random,random", deals, 1, "{}")
    mean, margin = whole["scores"][0], whole["score_margins"][0]
    print(f"search, over all deals: {mean:.2f} ± {margin:.2f} points a deal")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
