"""Times the commands that a long history could slow down, at 10,000 tasks."""

import sys
import time
from pathlib import Path

import trackers
from timing import RATIO_HEADING, Case, measure, print_ratio, print_times

LEDGER_COMMITS = 50_000
# It first waits for the indexing that the last run started.
FORGET_INDEX = "sh -c 'sleep 0.2; transit log --index; rm .git/transit/cache/history-*'"
SAME_AT_ANY_LENGTH = {
    "log --limit 20": "transit log --limit 20",
    "log, this week": "transit log --since this-week",
    "report, this week": "transit report",
    "add": "transit add One more task",
}


def write_history(root: Path, tasks: list[trackers.Task], commits: int) -> None:
    """Ten old tasks are finished at the end, so that the report must look for their starts."""
    print(f"Generating {commits} commits", file=sys.stderr)
    trackers.write_tracker(root, tasks)
    trackers.add_edits(root, tasks, commits)
    trackers.lengthen_ledger(root, commits)
    finished = [str(task.number) for task in tasks if task.status == "idea"][:10]
    for step in ["start", "done"]:
        trackers.run("transit", step, *finished, cwd=root)
    trackers.run("transit", "log", "--index", cwd=root)


def print_first_add(work: Path) -> None:
    hub = work / "long-ledger"
    clone = work / "long-ledger-clone"
    trackers.write_tracker(hub, trackers.generate(1000))
    trackers.lengthen_ledger(hub, LEDGER_COMMITS)
    trackers.run("git", "clone", "--quiet", hub.as_uri(), str(clone), cwd=work)
    start = time.perf_counter()
    trackers.run("transit", "add", "The first here", "-p", trackers.PROJECTS[0], cwd=clone)
    seconds = time.perf_counter() - start
    trackers.run("transit", "show", str(1002 + LEDGER_COMMITS), cwd=clone)
    print(f"\nThe first add in a clone, with {LEDGER_COMMITS:,} commits in the ledger, took {seconds:.1f} s.")


def report(work: Path) -> None:
    tasks = trackers.generate(10_000)
    short = work / "short-history"
    long = work / "long-history"
    write_history(short, tasks, 200)
    write_history(long, tasks, 20_000)
    cases = {}
    for name, command in SAME_AT_ANY_LENGTH.items():
        cases |= {name: Case(command, long), f"{name}, after 200 commits": Case(command, short)}
    figures = measure(cases, rounds=10, runs=3)
    slow_cases = {
        "log T-42": Case("transit log 42", long, "transit log --index"),
        "log T-42, the first": Case("transit log 42", long, FORGET_INDEX),
        "git log of its file": Case("git log -- .transit/tasks/T-42.md", long, "transit log --index"),
        "log, all of it": Case("transit log", long, "transit log --index"),
    }
    figures |= measure(slow_cases, rounds=3, runs=2)
    print_times("10,000 tasks, 20,000 commits", figures)
    print(RATIO_HEADING)
    targets = [("log T-42, the first", "git log of its file", 1)]
    targets += [(name, f"{name}, after 200 commits", 1.1) for name in SAME_AT_ANY_LENGTH]
    for ours, theirs, limit in targets:
        print_ratio(f"{ours} / {theirs}", figures[ours].milliseconds / figures[theirs].milliseconds, limit)
    print_first_add(work)
