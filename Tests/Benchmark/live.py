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


def frame_time(terminal: int, key: bytes) -> float:
    """Milliseconds from the key to the last byte before a pause."""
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
        frame_time(terminal, b"j")
        keys = {
            "Select or scroll": [b"j"] * 30 + [b"h", b"l"] * 5,
            "Open or close a task": [b"\r", b"q"] * 10,
            "Type a filter": [b"/"] + [b"e", b"t", b"\x7f", b"\x7f"] * 5 + [b"\r"],
            "Move a card, with its commit": [b"H", b"L"] * 5,
        }
        print("\n| Live board, 10,000 tasks, 200 × 50 | Median ms | Slowest |\n|---|--:|--:|")
        for label, presses in keys.items():
            times = [frame_time(terminal, key) for key in presses]
            print(f"| {label} | {statistics.median(times):.1f} | {max(times):.1f} |")
            time.sleep(0.5)
        before = cpu_seconds(board.pid)
        time.sleep(IDLE_SECONDS)
        print(f"\nIdle CPU over {IDLE_SECONDS} s: {(cpu_seconds(board.pid) - before) / IDLE_SECONDS:.1%}")
    finally:
        board.terminate()
        board.wait()
