"""Times whole processes with hyperfine."""

import json
import shlex
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

Key = TypeVar("Key")


@dataclass
class Case:
    command: str
    directory: Path
    prepare: str = "true"


@dataclass
class Figures:
    milliseconds: float
    mebibytes: float


def times(case: Case, runs: int) -> list[float]:
    with tempfile.NamedTemporaryFile("r") as report:
        options = ["--shell=none", f"--warmup={runs // 3}", f"--runs={runs}", "--output=pipe"]
        options += ["--export-json", report.name]
        command = ["hyperfine", *options, "--prepare", case.prepare, case.command]
        subprocess.run(command, cwd=case.directory, check=True, capture_output=True)
        return [seconds * 1000 for seconds in json.load(report)["results"][0]["times"]]


def peak_memory(case: Case) -> float:
    subprocess.run(shlex.split(case.prepare), cwd=case.directory, check=True, capture_output=True)
    command = ["/usr/bin/time", "--format=%M", *shlex.split(case.command)]
    result = subprocess.run(command, cwd=case.directory, check=True, capture_output=True)
    return int(result.stderr.split()[-1]) / 1024


def measure(cases: dict[Key, Case], rounds: int = 5, runs: int = 6) -> dict[Key, Figures]:
    """Takes the cases in turn, several times over, so that a slow spell falls on all alike."""
    samples: dict[Key, list[float]] = {name: [] for name in cases}
    for index in range(rounds):
        print(f"Measuring, round {index + 1} of {rounds}", file=sys.stderr)
        for name, case in sorted(cases.items()):
            samples[name] += times(case, runs)
    return {name: Figures(statistics.median(samples[name]), peak_memory(cases[name])) for name in cases}


RATIO_HEADING = "\n| Ratio | Measured | Target | |\n|---|--:|--:|---|"


def print_ratio(label: str, ratio: float, limit: float) -> None:
    print(f"| {label} | {ratio:.2f} | {limit} | {'met' if ratio <= limit else 'MISSED'} |")


def print_times(title: str, figures: dict[str, Figures]) -> None:
    print(f"\n| {title} | Median ms | Peak MiB |\n|---|--:|--:|")
    for name, figure in figures.items():
        print(f"| {name} | {figure.milliseconds:.0f} | {figure.mebibytes:.0f} |")
