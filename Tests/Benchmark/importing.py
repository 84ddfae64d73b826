"""Times an import of 10,000 tasks against writing the same files and committing them with git.

It also shows how an import from Jira grows with its rows.
"""

import csv
import time
from pathlib import Path

import trackers
from timing import RATIO_HEADING, Case, measure, print_ratio, print_times


def write_jira(path: Path, count: int) -> None:
    """Each row has a comment, and one in ten a parent and a blocker."""
    with path.open("w") as file:
        table = csv.writer(file)
        header = "Summary,Issue key,Issue id,Issue Type,Status,Priority,Created,Description,Comment,Parent"
        table.writerow([*header.split(","), "Inward issue link (Blocks)"])
        for task in trackers.generate(count):
            created = time.strftime("%d/%b/%y %I:%M %p", time.gmtime(task.created))
            links = [task.number - 1, f"S-{task.number - 2}"] if task.number % 10 == 0 else ["", ""]
            facts = [f"S-{task.number}", task.number, "Task", task.status, "Medium", created]
            table.writerow([task.name, *facts, task.description, f"{created};dev;Seen.", *links])


def report_growth(work: Path) -> None:
    root = work / "jira"
    root.mkdir()
    cases = {}
    for count in (10_000, 100_000):
        write_jira(root / f"{count}.csv", count)
        prepare = "sh -c 'rm -rf fresh && transit init fresh && sync'"
        cases[f"{count:,} rows"] = Case(f"transit -C fresh import jira {count}.csv", root, prepare)
    figures = measure(cases, rounds=1, runs=1)
    print_times("Importing from Jira", figures)
    print(RATIO_HEADING)
    few, many = figures.values()
    print_ratio("Time, 100,000 / 10,000 rows", many.milliseconds / few.milliseconds, 12)
    print_ratio("Memory, 100,000 / 10,000 rows", many.mebibytes / few.mebibytes, 12)


def report(work: Path) -> None:
    root = work / "import"
    root.mkdir()
    with (root / "tasks.csv").open("w") as file:
        table = csv.writer(file)
        table.writerow(["id", "name", "description", "status", "project", "type", "created"])
        for task in trackers.generate(10_000):
            created = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(task.created))
            facts = [task.status, task.project, task.type, created]
            table.writerow([task.number, task.name, task.description, *facts])
    importing = "transit -C fresh import csv tasks.csv"
    trackers.run("sh", "-c", f"transit init fresh && {importing} && mv fresh model", cwd=root)
    prepare = "sh -c 'rm -rf fresh && transit init fresh && sync'"
    by_git = "sh -c 'cp -r model/.transit/tasks fresh/.transit && cd fresh && git add . && git commit -qm x'"
    cases = {"import": Case(importing, root, prepare), "cp, git add, git commit": Case(by_git, root, prepare)}
    figures = measure(cases, rounds=3, runs=2)
    print_times("10,000 new tasks", figures)
    print(RATIO_HEADING)
    ours, theirs = (figure.milliseconds for figure in figures.values())
    print_ratio(" / ".join(figures), ours / theirs, 3)
