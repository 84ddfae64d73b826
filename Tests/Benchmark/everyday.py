"""Times the everyday commands in both placements, beside git, Taskwarrior and Fossil."""

import os
import sys
import time
from pathlib import Path

import live
import trackers
from timing import Case, Figures, measure

SIZES = [1000, 10_000, 100_000]
PLACEMENTS = ["tree", "branch"]
EDITED = ".transit/tasks/T-501.md"
# Ours, theirs, the number of tasks, and the highest ratio that is wanted.
TARGETS = [
    ("show", "git --version", 1000, 2.5),
    ("show", "git --version", 100_000, 2.5),
    ("show", "fossil ticket show", 1000, 1),
    ("list", "task list", 1000, 0.55),
    ("list", "git status", 10_000, 1.15),
    ("board", "git status", 10_000, 1.3),
    ("search", "task search", 10_000, 0.25),
    ("complete 50", "git status", 10_000, 1),
    ("complete any", "git status", 10_000, 1),
    *[
        (write, "git commit", count, 1.7 if count == 1000 else 0.65)
        for count in SIZES
        for write in ["move", "comment", "add"]
    ],
]

Key = tuple[int, str, str]


def transit_cases(root: Path) -> dict[str, Case]:
    return {
        "show": Case("transit show 500", root),
        "list": Case("transit list", root),
        "board": Case("transit board", root),
        "search": Case(f"transit list --all {trackers.SEARCH_WORD}", root),
        "complete 50": Case("transit complete -- move 50", root),
        "complete any": Case("transit complete -- move ''", root),
        "move": Case("transit move 500 spec", root, prepare="transit move 500 planning"),
        "comment": Case("transit comment 502 One more remark", root),
        "add": Case("transit add One more task", root),
    }


def uncached_cases(root: Path) -> dict[str, Case]:
    by_git = f"sh -c 'transit move 500 planning; echo >>{EDITED}; git commit -m Edit {EDITED}'"
    return {
        "move, after a commit by git": Case("transit move 500 spec", root, prepare=by_git),
        "list, no cache": Case(
            "transit list", root, prepare="find .git/transit/cache -name '????????-*' -delete"
        ),
    }


def git_cases(root: Path) -> dict[str, Case]:
    return {
        "git --version": Case("git --version", root),
        "git status": Case("git status --porcelain", root),
        "git commit": Case(f"git commit --quiet -m Edit {EDITED}", root, prepare=f"sh -c 'echo >>{EDITED}'"),
    }


def taskwarrior_cases(root: Path, tasks: list[trackers.Task]) -> dict[str, Case]:
    trackers.write_taskwarrior(root, tasks)
    task = f"task rc:{root}/taskrc"
    # Its default report would also print every description, which Transit's list does not.
    columns = "rc.report.list.columns=id,status,project,description.desc rc.report.list.labels=I,S,P,D"
    return {
        "task list": Case(f"{task} {columns} list", root),
        "task search": Case(f"{task} /{trackers.SEARCH_WORD}/ all", root),
    }


def fossil_cases(root: Path, tasks: list[trackers.Task]) -> dict[str, Case]:
    ticket = trackers.write_fossil(root, tasks)[499]
    return {
        "fossil ticket show": Case(
            f"""fossil ticket show 0 "tkt_uuid='{ticket}'" -R tickets -U bench""", root
        )
    }


def build_cases(work: Path, count: int) -> dict[Key, Case]:
    print(f"Generating {count} tasks", file=sys.stderr)
    tasks = trackers.generate(count)
    tree = work / f"tree-{count}"
    branch = work / f"branch-{count}"
    trackers.write_tracker(tree, tasks)
    trackers.copy_to_own_branch(tree, branch)
    in_tree = transit_cases(tree) | git_cases(tree)
    if count <= 10_000:
        in_tree |= uncached_cases(tree) | taskwarrior_cases(work / f"task-{count}", tasks)
    if count == 1000:
        in_tree |= fossil_cases(work / "fossil", tasks)
    placed = {"tree": in_tree, "branch": transit_cases(branch)}
    return {
        (count, name, placement): case for placement in placed for name, case in placed[placement].items()
    }


def print_times(figures: dict[Key, Figures]) -> None:
    print(
        f"\n| Median ms (peak MiB) | {' | '.join(f'{count:,} tasks' for count in SIZES)} |\n|---|--:|--:|--:|"
    )
    for name in dict.fromkeys(name for _, name, _ in figures):
        row = [figures.get((count, name, "tree")) for count in SIZES]
        cells = [f"{cell.milliseconds:.1f} ({cell.mebibytes:.0f})" if cell else "" for cell in row]
        print(f"| {name} | {' | '.join(cells)} |")


def print_ratios(figures: dict[Key, Figures]) -> None:
    print("\n| Ratio | Tasks | In the tree | On their own branch | Target | |\n|---|--:|--:|--:|--:|---|")
    for ours, theirs, count, limit in TARGETS:
        rival = figures[count, theirs, "tree"].milliseconds
        ratios = [figures[count, ours, placement].milliseconds / rival for placement in PLACEMENTS]
        cells = " | ".join(f"{ratio:.2f}" for ratio in ratios)
        verdict = "met" if max(ratios) <= limit else "MISSED"
        print(f"| {ours} / {theirs} | {count:,} | {cells} | {limit} | {verdict} |")


def report(work: Path) -> None:
    cases = {key: case for count in SIZES for key, case in build_cases(work, count).items()}
    os.sync()
    time.sleep(1)
    figures = measure(cases, rounds=10, runs=3)
    print_times(figures)
    print_ratios(figures)
    live.report(work / "tree-10000")
