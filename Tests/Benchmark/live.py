"""Drives the live board through a pseudo-terminal: the time from a key to its frame, and idle CPU."""

import os
import pty
import select
import statistics
import subprocess
import termios
import time
from pathlib import Path

IDLE_SECONDS = 10


def drain(terminal: int) -> None:
    """Lets the previous key's work, such as a commit, come to its end."""
    while select.select([terminal], [], [], 0.25)[0]:
        os.read(terminal, 1 << 20)


def frame_time(terminal: int, key: bytes) -> float:
    """Milliseconds from the key to the last byte before a pause."""
    drain(terminal)
    start = last = time.perf_counter()
    os.write(terminal, key)
    while select.select([terminal], [], [], 0.05 if last > start else 5)[0]:
        os.read(terminal, 1 << 20)
        last = time.perf_counter()
    if last == start:
        raise RuntimeError(f"The key {key!r} drew nothing")
    return (last - start) * 1000


def cpu_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def report(root: Path) -> None:
    terminal, child_end = pty.openpty()
    termios.tcsetwinsize(terminal, (50, 200))
    board = subprocess.Popen(["transit"], cwd=root, stdin=child_end, stdout=child_end, stderr=child_end)
    try:
        time.sleep(1)
        keys = {
            "Select or scroll": [b"j"] * 20 + [b"h", b"l"] * 5,
            "Open or close a task": [b"\r", b"q"] * 5,
            "Type a filter": [b"/"] + [b"e", b"t", b"\x7f", b"\x7f"] * 5 + [b"\r"],
            "Move a card": [b"H", b"L"] * 5,
        }
        print("\n| Live board, 10,000 tasks, 200 × 50 | Median ms | Slowest |\n|---|--:|--:|")
        for label, presses in keys.items():
            times = [frame_time(terminal, key) for key in presses]
            print(f"| {label} | {statistics.median(times):.1f} | {max(times):.1f} |")
        drain(terminal)
        before = cpu_seconds(board.pid)
        time.sleep(IDLE_SECONDS)
        print(f"\nIdle CPU over {IDLE_SECONDS} s: {(cpu_seconds(board.pid) - before) / IDLE_SECONDS:.1%}")
    finally:
        board.terminate()
        board.wait()
