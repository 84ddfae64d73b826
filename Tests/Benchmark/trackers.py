"""Generates the same tasks as a Transit tracker and as a Taskwarrior database."""

import random
import shutil
import subprocess
import time
import uuid
from dataclasses import dataclass
from pathlib import Path

PROJECTS = ["website", "api", "mobile", "platform"]
OPEN_STATUSES = ["idea", "planning", "spec", "ready-for-implementation", "in-progress", "ready-for-review"]
TYPES = ["bug", "feature", "chore", "research", "documentation"]
SEARCH_WORD = "zeppelin"
CODE_FILES = 50_000
RECENT_COMMITS = 100


@dataclass
class Task:
    number: int
    uuid: uuid.UUID
    name: str
    description: str
    status: str
    project: str
    type: str
    created: int
    # Further lines of front matter.
    plan: str = ""


def generate(count: int) -> list[Task]:
    """70% are done. Names have ten words, descriptions 600 bytes, and one in a hundred the search word."""
    source = random.Random(count)
    words = ["".join(source.choices("etaoinshrdlucmfw", k=source.randint(2, 9))) for _ in range(3000)]
    return [
        Task(
            number=number,
            uuid=uuid.UUID(int=source.getrandbits(128), version=4),
            name=" ".join(source.choices(words, k=10)).capitalize(),
            description=" ".join(source.choices(words, k=130))[:590].ljust(590, "s")
            + (f" {SEARCH_WORD}." if number % 100 == 0 else " and more."),
            status="done" if source.random() < 0.7 else source.choice(OPEN_STATUSES),
            project=source.choice(PROJECTS),
            type=source.choice(TYPES),
            created=1_700_000_000 + number * 300,
        )
        for number in range(1, count + 1)
    ]


def run(*command: str, cwd: Path, text: str = "") -> None:
    subprocess.run(command, cwd=cwd, input=text, text=True, check=True, stdout=subprocess.DEVNULL)


def task_path(task: Task) -> Path:
    folder = str(task.number // 1000 * 1000) if task.number >= 1000 else ""
    return Path(".transit/tasks", folder, f"T-{task.number}.md")


def write_tracker(root: Path, tasks: list[Task]) -> None:
    root.mkdir()
    run("transit", "init", cwd=root)
    for project in PROJECTS:
        run("transit", "project", "add", project, "-d", "A project", cwd=root)
    run("transit", "config", "project", PROJECTS[0], cwd=root)
    for task in tasks:
        path = root / task_path(task)
        path.parent.mkdir(exist_ok=True)
        stamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(task.created))
        completed = f"completed: {stamp}\n" if task.status == "done" else ""
        path.write_text(
            f"---\nid: T-{task.number}\nuuid: {task.uuid}\nstatus: {task.status}\nstatus_changed: {stamp}\n"
            f"{completed}created: {stamp}\nproject: {task.project}\ntype: {task.type}\n{task.plan}"
            f"---\n\n# {task.name}\n\n{task.description}\n"
        )
    run("git", "add", ".", cwd=root)
    run("git", "commit", "--message", "Add the tasks", cwd=root)
    run("transit", "add", "The first task to use the counter", cwd=root)
    run("git", "gc", "--quiet", cwd=root)


def copy_to_own_branch(original: Path, root: Path) -> None:
    """The copy has much code beside its tasks."""
    shutil.copytree(original, root)
    for index in range(CODE_FILES):
        path = root / "src" / str(index // 100) / f"{index}.c"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"int value_{index};\n")
    run("git", "add", ".", cwd=root)
    run("git", "commit", "--message", "Add the code", cwd=root)
    run("transit", "migrate", "--to-branch", cwd=root)
    run("git", "gc", "--quiet", cwd=root)


def lengthen_ledger(root: Path, commits: int) -> None:
    """Each commit gives the next number to a task that is not here."""
    first = int(subprocess.check_output(["git", "show", "refs/transit/counter:counter"], cwd=root))
    script = []
    for number in range(first, first + commits):
        message = f"Give T-{number}\n\nT-{number} {uuid.uuid5(uuid.NAMESPACE_OID, str(number))}\n"
        counter = f"{number + 1}\n"
        script.append(f"commit refs/transit/counter\ncommitter B <b@example.com> {int(time.time())} +0000\n")
        script.append(f"data {len(message)}\n{message}")
        script.append("from refs/transit/counter^0\n" if number == first else "")
        script.append(f"M 100644 inline counter\ndata {len(counter)}\n{counter}\n")
    run("git", "fast-import", "--quiet", cwd=root, text="".join(script))
    run("git", "gc", "--quiet", cwd=root)


def add_edits(root: Path, tasks: list[Task], commits: int) -> None:
    """Adds commits that each set a metadata key in one task, picked at random. All but the last are old."""
    source = random.Random(commits)
    script = []
    for index in range(commits):
        path = task_path(source.choice(tasks))
        text = (root / path).read_text().replace("\n---\n\n", f"\nmetadata:\n  edit: e{index}\n---\n\n", 1)
        age = 0 if commits - index <= RECENT_COMMITS else 30 * 86_400 + 60 * (commits - index)
        stamp = int(time.time()) - age
        script.append(f"commit refs/heads/main\ncommitter B <b@example.com> {stamp} +0000\ndata 0\n")
        script.append("from refs/heads/main^0\n" if index == 0 else "")
        script.append(f"M 100644 inline {path}\ndata {len(text)}\n{text}\n")
    run("git", "fast-import", "--quiet", cwd=root, text="".join(script))
    run("git", "reset", "--quiet", "--hard", cwd=root)
    run("git", "repack", "-a", "-d", "-f", "--quiet", cwd=root)
    run("git", "gc", "--quiet", cwd=root)


def write_taskwarrior(root: Path, tasks: list[Task]) -> None:
    """Writes version 2's data files, with each description as an annotation."""
    root.mkdir()
    (root / "taskrc").write_text(f"data.location={root}\nconfirmation=no\nnews.version=2.6.0\n")
    lines: dict[str, list[str]] = {"pending": [], "completed": []}
    for task in tasks:
        status = "completed" if task.status == "done" else "pending"
        end = f' end:"{task.created}"' if task.status == "done" else ""
        lines[status].append(
            f'[annotation_{task.created}:"{task.description}" description:"{task.name}"{end} '
            f'entry:"{task.created}" modified:"{task.created}" project:"{task.project}" '
            f'status:"{status}" uuid:"{task.uuid}"]\n'
        )
    for status, records in lines.items():
        (root / f"{status}.data").write_text("".join(records))


def write_fossil(root: Path, tasks: list[Task]) -> list[str]:
    """Makes the repository `tickets`, and returns the tickets' IDs."""
    root.mkdir()
    run("fossil", "init", "--admin-user", "bench", "tickets", cwd=root)
    tickets = []
    for task in tasks:
        fields = ["title", task.name, "comment", task.description, "status", task.status, "type", task.type]
        command = ["fossil", "ticket", "add", *fields, "-R", "tickets", "-U", "bench"]
        tickets.append(subprocess.check_output(command, cwd=root, text=True).split()[-1])
    return tickets
