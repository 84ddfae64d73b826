"""Prints each speed target beside what was measured.

Usage: bench.py PATH_TO_TRANSIT [PART...]
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import backlog
import history
import importing
import language_server
import live
import placement
import trackers
import web
from timing import RATIO_HEADING, Case, Figures, measure, print_ratio

COMMANDS = ["list", "board", "show", "search", "move", "add", "list, no cache"]


def transit_cases(root: Path) -> dict[str, Case]:
    return {
        "list": Case("transit list", root),
        "board": Case("transit board", root),
        "show": Case("transit show 500", root),
        "search": Case(f"transit list --all {trackers.SEARCH_WORD}", root),
        "move": Case("transit move 500 spec", root, prepare="transit move 500 planning"),
        "add": Case("transit add One more task", root),
        "list, no cache": Case("transit list", root, prepare="rm -rf .git/transit/cache"),
    }


def rival_cases(root: Path, taskwarrior: Path, tasks: list[trackers.Task]) -> dict[str, Case]:
    task = f"task rc:{taskwarrior}/taskrc"
    edited = ".transit/tasks/T-501.md"
    # Its default report would also print every description, which Transit's list does not.
    columns = "rc.report.list.columns=id,status,project,description.desc rc.report.list.labels=I,S,P,D"
    return {
        "task list": Case(f"{task} {columns} list", root),
        "task show": Case(f"{task} {tasks[499].uuid} information", root),
        "task search": Case(f"{task} /{trackers.SEARCH_WORD}/ all", root),
        "git status": Case("git status --porcelain", root),
        "grep": Case(f"grep -rli {trackers.SEARCH_WORD} .transit", root),
        "git commit": Case(f"git commit --quiet -m Edit {edited}", root, prepare=f"sh -c 'echo >>{edited}'"),
    }


def build_cases(work: Path) -> dict[str, Case]:
    cases: dict[str, Case] = {}
    for size, count in [("1k", 1000), ("10k", 10_000), ("old", 10_000), ("100k", 100_000)]:
        print(f"Generating {count} tasks", file=sys.stderr)
        tasks = trackers.generate(count)
        trackers.write_tracker(work / size, tasks)
        found = transit_cases(work / size)
        if size == "old":
            trackers.add_history(work / size, commits=20_000, branches=1000)
        elif size != "100k":
            trackers.write_taskwarrior(work / f"task-{size}", tasks)
            found |= rival_cases(work / size, work / f"task-{size}", tasks)
        cases |= {f"{name} @{size}": case for name, case in found.items()}
    os.sync()
    time.sleep(1)
    return cases


def report(figures: dict[str, Figures]) -> None:
    print("\n| Median ms (peak MiB) | 1,000 tasks | 10,000 | 10,000, long history | 100,000 |")
    print("|---|--:|--:|--:|--:|")
    for name in dict.fromkeys(key.split(" @")[0] for key in figures):
        row = [figures.get(f"{name} @{size}") for size in ["1k", "10k", "old", "100k"]]
        cells = [f"{cell.milliseconds:.1f} ({cell.mebibytes:.0f})" if cell else "" for cell in row]
        print(f"| {name} | {' | '.join(cells)} |")

    print(RATIO_HEADING)

    def speed(ours: str, theirs: str) -> float:
        return figures[ours].milliseconds / figures[theirs].milliseconds

    targets = [
        ("list", "git status", 2), ("board", "git status", 2), ("list", "task list", 0.35),
        ("board", "task list", 0.35), ("show", "task show", 0.12), ("search", "task search", 0.5),
        ("search", "grep", 1), ("move", "git commit", 1), ("add", "git commit", 1),
        ("list, no cache", "task list", 1),
    ]
    for ours, theirs, limit in targets:
        print_ratio(f"{ours} / {theirs}", speed(f"{ours} @10k", f"{theirs} @10k"), limit)
    memory = figures["list @10k"].mebibytes / figures["task list @10k"].mebibytes
    print_ratio("list / task list, memory", memory, 1)
    for name in ["list", "show", "search"]:
        print_ratio(f"{name} / task {name}, at 1,000", speed(f"{name} @1k", f"task {name} @1k"), 1)
    print_ratio("show, 100,000 / 10,000", speed("show @100k", "show @10k"), 1.1)
    print_ratio("Worst time, 100,000 / 10,000", max(speed(f"{n} @100k", f"{n} @10k") for n in COMMANDS), 12)
    growth = max(figures[f"{name} @100k"].mebibytes / figures[f"{name} @10k"].mebibytes for name in COMMANDS)
    print_ratio("Worst memory, 100,000 / 10,000", growth, 12)
    ageing = max(speed(f"{name} @old", f"{name} @10k") for name in COMMANDS)
    print_ratio("Worst time, long history / short", ageing, 1.1)


def everyday(work: Path) -> None:
    report(measure(build_cases(work)))
    live.report(work / "10k")


PARTS = {
    "everyday": everyday,
    "backlog": backlog.report,
    "editor": language_server.report,
    "history": history.report,
    "import": importing.report,
    "jira": importing.report_growth,
    "placement": placement.report,
    "web": web.report,
}


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="transit-bench-") as directory:
        work = Path(directory)
        (work / ".gitconfig").write_text(
            "[user]\nname = Bench\nemail = bench@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n"
        )
        path = f"{Path(sys.argv[1]).resolve().parent}:{os.environ['PATH']}"
        os.environ.clear()
        os.environ.update(HOME=directory, PATH=path, GIT_CONFIG_NOSYSTEM="1", LANG="C.UTF-8")
        for name in sys.argv[2:] or PARTS:
            PARTS[name](work)


if __name__ == "__main__":
    main()
