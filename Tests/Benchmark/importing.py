"""Times an import of 10,000 tasks against writing the same files and committing them with git."""

import csv
import time
from pathlib import Path

import trackers
from timing import RATIO_HEADING, Case, measure, print_ratio, print_times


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
