"""Speed on a real pty, for Linux: python -m benchmarks.terminal"""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import monotonic

from tests.ui.terminal.pty import BACKSPACE, DOWN, ENTER, LARGE, SALVAGE, SMALL, UP, Terminal, salvage_after
from tui_salvage.ai.boarding import autoplay
from tui_salvage.ai.levels import DEFAULT_LEVEL, LEVELS
from tui_salvage.boarding.orders.base import Proceed
from tui_salvage.boarding.sight import visible_hostiles
from tui_salvage.saves.folder import save_folder
from tui_salvage.session.boarding import BoardingSession
from tui_salvage.session.match import Session
from tui_salvage.settings import Settings, save_changes
from tui_salvage.ui.boarding.tips import TIPS

MINIMAL_APP = """
from textual.app import App
from textual.widgets import Static

class Minimal(App):
    def compose(self):
        yield Static("Quit")

Minimal().run()
"""
SPINNING_BOT = """
from tui_salvage.session.match import Session

def spin(session, stop):
    while True:
        pass

Session.think = spin
"""
SIZES = (SMALL, (100, 30), (120, 30), LARGE, (200, 55))
STARTS = 15
KEYS = 80
IDLE_SECONDS = 5
SAVES = 1000
ARROW_TARGET, DIALOG_TARGET = 0.033, 0.080
"""Seconds, at the 95th percentile."""
STILL = 0.12
"""Seconds without output that end a repaint."""


def start_time(*command: str) -> float:
    """Until the last word of the first screen arrives."""
    with Terminal(*command) as terminal:
        # The spawn returns as the program is executed.
        began = monotonic()
        terminal.until(lambda: b"Quit" in terminal.output)
        return monotonic() - began


def repaint_time(terminal: Terminal, key: bytes) -> float:
    """From the key to the last byte of what it causes."""
    pressed = monotonic()
    terminal.press(key)
    if not terminal.read(5):
        raise RuntimeError(f"{key!r} changed nothing on this screen:\n{terminal.look()}")
    painted = monotonic()
    while terminal.read(STILL):
        painted = monotonic()
    return painted - pressed


def arrow_times(terminal: Terminal) -> list[float]:
    terminal.idle(0.5)
    return [repaint_time(terminal, key) for key in (DOWN, UP) * (KEYS // 2)]


def spread(times: list[float], target: float) -> str:
    slow = quantiles(times, n=20, method="inclusive")[-1]
    verdict = f"{'within' if slow <= target else 'MISSES'} {target * 1000:.0f} ms"
    return f"median {median(times) * 1000:.0f} ms, 95th percentile {slow * 1000:.0f} ms: {verdict}"


def cpu_seconds(terminal: Terminal) -> float:
    fields = Path(f"/proc/{terminal.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_memory(terminal: Terminal) -> str:
    kibibytes = Path(f"/proc/{terminal.process.pid}/status").read_text().partition("VmHWM:")[2].split()[0]
    return f"{int(kibibytes) * 1024 / 1e6:.0f} MB at most"


def start(level: str) -> Iterator[str]:
    runs = [(start_time(*SALVAGE), start_time(sys.executable, "-c", MINIMAL_APP)) for _ in range(STARTS)]
    ours, minimal = map(median, zip(*runs, strict=True))
    yield f"title {ours * 1000:.0f} ms, minimal app {minimal * 1000:.0f} ms: {ours / minimal:.2f} times"


def keys(level: str) -> Iterator[str]:
    for size in SIZES:
        with Terminal(*SALVAGE, "play", "--seed", "2", "--level", level, size=size) as terminal:
            terminal.sees("Enter go")
            yield f"{size[0]}x{size[1]}, arrows while choosing: {spread(arrow_times(terminal), ARROW_TARGET)}"


def ahead(level: str) -> Iterator[str]:
    """With reach shown: the arrows, then the pointer moving between two nodes, each with its route."""
    for size in SIZES:
        with Terminal(*SALVAGE, "play", "--seed", "2", "--level", level, size=size) as terminal:
            terminal.sees("Enter go")
            terminal.idle(0.5)
            terminal.press(b"a")
            terminal.sees("turns away")
            yield f"{size[0]}x{size[1]}, arrows: {spread(arrow_times(terminal), ARROW_TARGET)}"
            rows = terminal.look().splitlines()
            moves = [
                next(f"\x1b[<35;{row.index(node) + 1};{y}M" for y, row in enumerate(rows, 1) if node in row)
                for node in ("G4", "B5")
            ]
            times = [repaint_time(terminal, move.encode()) for move in moves * (KEYS // 2)]
            yield f"{size[0]}x{size[1]}, pointer: {spread(times, ARROW_TARGET)}"


def boarding(level: str) -> Iterator[str]:
    """A job in darkness, with two hostiles in sight."""
    save_changes(Settings(), Settings(tips_seen=tuple(TIPS)))
    with BoardingSession.new(seed=9) as job:
        while not job.state.ready or sum(hostile.is_alert for hostile in visible_hostiles(job.state)) < 2:
            job.play(autoplay.choose(job.state) if job.state.ready else Proceed())
    for size in SIZES:
        with Terminal(*SALVAGE, "resume", str(job.path), size=size) as terminal:
            terminal.sees("Tab next")
            terminal.idle(0.5)
            before = cpu_seconds(terminal)
            times = arrow_times(terminal)
            cpu = f"{(cpu_seconds(terminal) - before) / KEYS * 1000:.0f} ms of CPU each"
            yield f"{size[0]}x{size[1]}, arrows on the map, {cpu}: {spread(times, ARROW_TARGET)}"


def thinking(level: str) -> Iterator[str]:
    """In a bot's turn the arrows only skip, so the keys that repaint are the menu's."""
    for size in (SMALL, LARGE):
        for bot, salvage in ((level, SALVAGE), ("a spinning bot", salvage_after(SPINNING_BOT))):
            game = ("play", "--seed", "2", "--level", level, "--watch", level)
            opening, arrows = [], []
            with Terminal(*salvage, *game, size=size) as terminal:
                terminal.sees("Esc pause")
                for _ in range(KEYS // 4):
                    terminal.idle(0.2)
                    opening.append(repaint_time(terminal, BACKSPACE))
                    if "► Back" not in terminal.look():
                        raise RuntimeError(f"the output ended before the menu showed:\n{terminal.look()}")
                    arrows += [repaint_time(terminal, key) for key in (DOWN, UP) * 2]
                    terminal.press(BACKSPACE)
                yield f"{size[0]}x{size[1]}, {bot}, arrows in the menu: {spread(arrows, ARROW_TARGET)}"
                yield f"{size[0]}x{size[1]}, {bot}, opening the menu: {spread(opening, DIALOG_TARGET)}"
                yield f"{size[0]}x{size[1]}, {bot}: {peak_memory(terminal)}"


def idle(level: str) -> Iterator[str]:
    for place, command, text in (("title", (), "Quit"), ("decision", ("play", "--seed", "2"), "Enter go")):
        with Terminal(*SALVAGE, *command, size=LARGE) as terminal:
            terminal.sees(text)
            terminal.idle(1)
            before = cpu_seconds(terminal)
            terminal.idle(IDLE_SECONDS)
            share = (cpu_seconds(terminal) - before) / IDLE_SECONDS
            yield f"{place}: {share:.1%} CPU, {peak_memory(terminal)}"


def saves(level: str) -> Iterator[str]:
    games = []
    for seed in range(20):
        with Session.new(("pilot", "rookie"), seed) as session:
            while not session.state.result:
                session.play(session.think())
        games.append(session.path.read_bytes())
    for number in range(len(games), SAVES):
        (save_folder() / f"{number}.salvage").write_bytes(games[number % len(games)])
    yield from start(level)
    times = []
    for _ in range(5):
        with Terminal(*SALVAGE, size=LARGE) as terminal:
            terminal.sees("► New game")
            terminal.press(DOWN * 5)
            terminal.sees("► Saved games")
            pressed = monotonic()
            terminal.press(ENTER)
            terminal.until(lambda: f"{SAVES} saves".encode() in terminal.output)
            times.append(monotonic() - pressed)
            memory = peak_memory(terminal)
    yield f"opening {SAVES} saves: median {median(times):.2f} s, slowest {max(times):.2f} s, {memory}"


PARTS = {part.__name__: part for part in (start, keys, ahead, boarding, thinking, idle, saves)}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument("--level", choices=LEVELS, default=DEFAULT_LEVEL, help="the bot that thinks")
    args = parser.parse_args()
    for name in args.only:
        with TemporaryDirectory() as home:
            os.environ["SALVAGE_HOME"] = home
            print(f"{name} (load {os.getloadavg()[0]:.1f})", flush=True)
            for line in PARTS[name](args.level):
                print(f"  {line}", flush=True)


if __name__ == "__main__":
    main()
