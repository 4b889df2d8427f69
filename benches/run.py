"""Measures felt320 beside its peers. docs/performance.md says what it needs.

Usage: python3 benches/run.py [blit] [frames] [window] [rounds] [sets] [build] [profiles] [first]
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import rlcard.games.uno.game as uno  # type: ignore[import-untyped]
from Xlib import X, display, error  # type: ignore[import-untyped]

ROOT = Path(__file__).resolve().parent.parent
PEERS = ROOT / "benches/peers"
FELT = str(ROOT / "target/dist/felt320")
FELT_RELEASE = str(ROOT / "target/release/felt320")
RELEASE_2 = "4e0ff48"


def cargo(folder: Path, flags: str) -> None:
    subprocess.run(["cargo", *flags.split(), "-q"], cwd=folder, check=True)


def blit() -> None:
    cargo(PEERS, "run --release --features blit,window --bin blit")


def frames() -> None:
    cargo(PEERS, "run --release --features frames --bin frames")


def peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def start(command: list[str], name: str) -> tuple[subprocess.Popen[bytes], float]:
    """Starts a program, and waits until the screen shows something."""
    screen = display.Display(name)
    root = screen.screen().root

    def lit() -> bool:
        try:
            return any(root.get_image(300, 200, 8, 1, X.ZPixmap, 0xFFFFFF).data)
        except error.XError:
            return False

    while lit():
        time.sleep(0.01)
    began = time.perf_counter()
    process = subprocess.Popen(command, env={**os.environ, "DISPLAY": name})
    while not lit():
        time.sleep(0.0005)
    screen.close()
    return process, (time.perf_counter() - began) * 1000


def window() -> None:
    cargo(PEERS, "build --release --features blit,window")
    flags = ["-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"]
    server = subprocess.Popen(["Xvfb", *flags], stdout=subprocess.PIPE, text=True)
    assert server.stdout
    name = ":" + server.stdout.readline().strip()
    with tempfile.TemporaryDirectory() as data:
        game = f"{FELT} uno --seed 5 --backend software --data-dir {data}".split()
        programs = {"bare": [str(PEERS / "target/release/bare")], "felt320": game}
        times: dict[str, list[float]] = {program: [] for program in programs}
        for _ in range(15):
            for program, command in programs.items():
                process, milliseconds = start(command, name)
                times[program].append(milliseconds)
                process.kill()
                process.wait()
        for program, command in programs.items():
            process, _ = start(command, name)
            time.sleep(8)
            before = cpu_seconds(process.pid)
            time.sleep(5)
            idle = (cpu_seconds(process.pid) - before) / 5
            first, peak = statistics.median(times[program]), peak_megabytes(process.pid)
            print(f"{program}: first frame {first:.1f} ms, peak {peak:.1f} MB, {idle=:.2%}")
            process.kill()
            process.wait()
    server.terminate()


def rlcard_rate() -> float:
    game, began = uno.UnoGame(num_players=2), time.perf_counter()
    for _ in range(600):
        game.init_game()
        while not game.is_over():
            game.step(random.choice(game.get_legal_actions()))
    return 600 / (time.perf_counter() - began)


def felt_rate(threads: int) -> float:
    flags = f"simulate --rounds 131072 --seats random,random --json --threads {threads}"
    result = json.loads(subprocess.check_output([FELT_RELEASE, *flags.split()]))
    return float(result["rounds"] / result["seconds"])


def rounds() -> None:
    cargo(ROOT, "build --release")
    turns = [(rlcard_rate(), felt_rate(1), felt_rate(2)) for _ in range(25)]
    peer, one, two = map(statistics.median, zip(*turns, strict=True))
    print(f"rounds a second: RLCard {peer:.0f}, one core {one:.0f}, two {two:.0f}")
    print(f"ratios: {one / peer:.0f} times RLCard; two cores {two / one:.2f} times one")


def sets() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for count in (2_000, 20_000):
            file = Path(folder) / "cards.csv"
            rows = (f"Card {n},Kind {n % 5},{n % 9},Text {n}\n" for n in range(count))
            file.write_text("name,kind,cost,text\n" + "".join(rows))
            command = ["/usr/bin/time", "-f%M", FELT, "cards", "check", str(file)]
            times = []
            for _ in range(9):
                began = time.perf_counter()
                run = subprocess.run(command, capture_output=True, check=True)
                times.append((time.perf_counter() - began) * 1000)
            peak = int(run.stderr) / 1024
            print(f"{count} cards: {statistics.median(times):.0f} ms, {peak:.0f} MB")


def build() -> None:
    """Both are built as an outside crate would build them, with Cargo's default profile."""
    seconds = []
    for flags in ("--features blit --bin blit", "--features pixels --bin bare-pixels"):
        with tempfile.TemporaryDirectory() as target:
            began = time.perf_counter()
            cargo(PEERS, f"build {flags} --target-dir {target}")
            seconds.append(time.perf_counter() - began)
    engine, bare = seconds
    print(f"cold debug build: engine {engine:.0f} s, bare {bare:.0f} s, {engine / bare:.2f}")


def profiles() -> None:
    """Our own crate's build and link in each profile, and how fast the result simulates."""
    names = ("release", "dist")
    for name in names:
        cargo(ROOT, f"build --profile {name}")
        cargo(ROOT, f"clean --profile {name} --package felt320")
        before = os.times()
        cargo(ROOT, f"build --profile {name}")
        after = os.times()
        user = after.children_user - before.children_user
        system = after.children_system - before.children_system
        elapsed = after.elapsed - before.elapsed
        print(f"{name}: built in {elapsed:.0f} s, {user + system:.0f} s of processor")
    simulate = "simulate --seed 1 --rounds 200000 --seats random,random --threads 1"
    seconds: dict[str, list[float]] = {name: [] for name in names}
    for name in names * 9:
        program = ROOT / "target" / name / "felt320"
        began = os.times().children_user
        subprocess.run([program, *simulate.split()], capture_output=True, check=True)
        seconds[name].append(os.times().children_user - began)
    for name in names:
        print(f"{name}: 200,000 rounds in {statistics.median(seconds[name]):.2f} s")


def cold_seconds(folder: Path, flags: str) -> float:
    """The processor time of a cargo command in an empty target folder."""
    with tempfile.TemporaryDirectory() as target:
        before = os.times()
        cargo(folder, f"{flags} --target-dir {target}")
        after = os.times()
    user = after.children_user - before.children_user
    return user + after.children_system - before.children_system


def first() -> None:
    """A first build and a first test, beside those of release 2."""
    with tempfile.TemporaryDirectory() as old:
        files = subprocess.check_output(["git", "archive", RELEASE_2], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", old], input=files, check=True)
        for flags in ("build --release", "test"):
            then, now = (cold_seconds(folder, flags) for folder in (Path(old), ROOT))
            print(f"cargo {flags}: {now:.0f} s, and release 2 {then:.0f} s: {now / then:.2f}")


if __name__ == "__main__":
    measures: list[Callable[[], None]] = [
        blit,
        frames,
        window,
        rounds,
        sets,
        build,
        profiles,
        first,
    ]
    cargo(ROOT, "build --profile dist")
    for measure in measures:
        if measure.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            measure()
