"""Times the commands that read history, at 10,000 tasks."""

import sys
from pathlib import Path

import trackers
from timing import RATIO_HEADING, Case, measure, print_ratio, print_times


def report(work: Path) -> None:
    tasks = trackers.generate(10_000)
    short, long = work / "short-history", work / "long-history"
    for root, commits in [(short, 200), (long, 20_000)]:
        print(f"Generating {commits} commits", file=sys.stderr)
        trackers.write_tracker(root, tasks)
        trackers.add_edits(root, tasks, commits)
    cases = {
        "log T-42": Case("transit log 42", long),
        "log T-42, no index": Case("transit log 42", long, "sh -c 'rm -f .git/transit/cache/commits-*'"),
        "git log of its file": Case("git log -- .transit/tasks/T-42.md", long),
        "log --limit 20": Case("transit log --limit 20", long),
        "log --limit 20, after 200 commits": Case("transit log --limit 20", short),
        "log, all of it": Case("transit log", long),
        "report, of all time": Case("transit report 2020-01-01..", long),
    }
    figures = measure(cases, rounds=3, runs=3)
    print_times("10,000 tasks, 20,000 commits", figures)
    print(RATIO_HEADING)
    targets = [
        ("log T-42", "git log of its file", 1), ("log --limit 20", "log --limit 20, after 200 commits", 1.1),
    ]
    for ours, theirs, limit in targets:
        print_ratio(f"{ours} / {theirs}", figures[ours].milliseconds / figures[theirs].milliseconds, limit)
