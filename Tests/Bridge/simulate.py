"""Makes seeded random edits on a real Gitea and in two clones, with kills, and checks where they end.

Every value that is written is unique. So at the end each must be current, or have been overwritten by someone
who saw it, or stand in a note.
"""

import argparse
import collections
import itertools
import random
import time

from clones import Team, bad_gateway, kill_after, kill_before, lose_reply
from gitea import Gitea

MARKER = "\n\n<!-- transit:task"
ABANDONED_LABEL = "not planned"


class Simulation:
    def __init__(self, host, team, seed):
        self.random = random.Random(seed)
        self.host = host
        self.repository = host.new_repository()
        self.clones = [self.repository.bridge(team.clone(name)) for name in ["one", "two"]]
        for clone in self.clones:
            clone.transit("config", "timeout", "1")
        self.words = (f"w{number}x" for number in itertools.count())
        self.written = set()
        self.overwritten = ""
        self.labels = set()
        self.comments = []
        self.private = []
        self.to_publish = []
        self.issue_count = 0
        self.counts = collections.Counter()

    def word(self):
        word = next(self.words)
        self.written.add(word)
        return word

    def label(self):
        word = next(self.words)
        self.labels.add(word)
        return word

    def comment(self):
        self.comments.append(next(self.words))
        return self.comments[-1]

    def run(self, edit_count):
        for _ in range(edit_count):
            if self.random.random() < 0.4:
                self.edit_on_host()
            else:
                self.edit_in(self.random.choice(self.clones))
            self.exchange(self.random.random())
        self.settle()
        self.check()

    def edit_on_host(self):
        self.counts["edits on the host"] += 1
        issues = self.repository.issues()
        if not issues or self.random.random() < 0.1:
            self.issue_count += 1
            return self.repository.add_issue(self.word(), self.word())
        issue = self.random.choice(issues)
        path = f"issues/{issue['number']}"
        labels = [label for label in issue["labels"] if label["name"] != ABANDONED_LABEL]
        kind = self.random.choice(
            ["title", "body", "milestone", "assignee", "state", "label", "unlabel", "comment"]
        )
        if kind in ("title", "body"):
            self.overwritten += issue[kind]
            marker = "".join(issue[kind].partition(MARKER)[1:])
            self.repository.change(issue["number"], **{kind: self.word() + marker})
        elif kind == "milestone":
            self.overwritten += (issue["milestone"] or {}).get("title", "")
            milestone = self.repository.call("POST", "milestones", {"title": self.word()})
            self.repository.change(issue["number"], milestone=milestone["id"])
        elif kind == "assignee":
            self.repository.change(
                issue["number"], assignees=self.random.choice([[], ["owner"], ["reporter"]])
            )
        elif kind == "state":
            self.repository.change(issue["number"], state="open" if issue["state"] == "closed" else "closed")
        elif kind == "unlabel" and labels:
            self.labels.discard(labels[0]["name"])
            self.repository.call("DELETE", f"{path}/labels/{labels[0]['id']}")
        elif kind == "comment":
            self.repository.call("POST", f"{path}/comments", {"body": self.comment()})
        else:
            label = self.repository.call("POST", "labels", {"name": self.label(), "color": "#123456"})
            self.repository.call("POST", f"{path}/labels", {"labels": [label["id"]]})

    def edit_in(self, clone):
        self.counts["edits in clones"] += 1
        tasks = clone.tasks()
        if not tasks or self.random.random() < 0.08:
            return self.publish_from(clone)
        task = clone.task(self.random.choice(tasks)["taskId"])
        uuid = task["taskId"]
        kind = self.random.choice(
            [
                "name",
                "description",
                "milestone",
                "assignee",
                "status",
                "label",
                "unlabel",
                "comment",
                "comment",
            ]
        )
        if kind in ("name", "description", "milestone"):
            self.overwritten += task[kind] or ""
            clone.transit("set", uuid, f"--{kind}", self.word())
        elif kind == "assignee":
            clone.transit("set", uuid, "--assignee", self.random.choice(["owner", "reporter"]))
        elif kind == "status":
            clone.transit("move", uuid, self.random.choice(["spec", "in-progress", "done", "abandoned"]))
        elif kind == "unlabel" and task["labels"]:
            self.labels.discard(task["labels"][0])
            clone.transit("set", uuid, "--unset", f"label={task['labels'][0]}")
        elif kind == "comment" and any(key.startswith("bridge.") for key in task["metadata"]):
            clone.transit("comment", uuid, self.comment())
        else:
            clone.transit("set", uuid, "--label", self.label())

    def publish_from(self, clone):
        uuid = clone.json("add", self.word(), "-d", self.word())["taskId"]
        self.private.append(next(self.words))
        clone.transit("comment", uuid, self.private[-1])
        self.issue_count += 1
        self.to_publish.append((clone, uuid))
        self.run_bridge(clone, "publish", uuid)

    def exchange(self, chance):
        clone = self.random.choice(self.clones)
        if chance < 0.2:
            self.run_bridge(clone, "sync")
        elif chance < 0.4:
            clone.transit("sync")
        elif chance < 0.44:
            self.counts["pairs of runs at once"] += 1
            for clone in self.clones:
                clone.start("transit", "bridge", "sync")
            for clone in self.clones:
                clone.finish()

    def run_bridge(self, clone, *arguments):
        fault = self.random.choice(
            [None] * 5 + ["timer", kill_before(clone), kill_after(clone), lose_reply, bad_gateway]
        )
        target = self.random.choice(["GET", "P", "P", "POST"])
        delay = self.random.uniform(0, 0.5)
        skipped = self.random.randrange(3)
        if callable(fault):
            self.host.spoil(target, fault, after=skipped)
        clone.start("transit", "bridge", *arguments)
        if fault == "timer":
            time.sleep(delay)
            clone.kill()
        status = clone.finish().returncode
        self.host.faults.clear()
        self.counts[{0: "runs that ended", 1: "runs that failed", -9: "runs that were killed"}[status]] += 1

    def settle(self):
        for clone, uuid in self.to_publish:
            if not any(key.startswith("bridge.") for key in clone.task(uuid)["metadata"]):
                clone.attempt("bridge", "publish", uuid)
        for clone in self.clones * 4:
            clone.transit("sync")
            self.choose_between_descriptions(clone)
            clone.attempt("bridge", "sync")
            clone.transit("sync")

    def choose_between_descriptions(self, clone):
        """Two people's edits of one line are both kept by git's merge, and wait for a person."""
        for task in clone.json("list", "--all", "-q", 'description:"Edited in two places"'):
            self.overwritten += clone.task(task["taskId"])["description"]
            clone.transit("set", task["taskId"], "-d", self.word())

    def check(self):
        issues = self.repository.issues()
        assert len(issues) == self.issue_count, f"{len(issues)} issues, not {self.issue_count}"
        texts = {issue["number"]: self.repository.texts_on(issue["number"]) for issue in issues}
        posted = sorted(itertools.chain(*texts.values()))
        assert posted == sorted(
            self.comments
        ), f"Comments differ: {set(posted) ^ set(self.comments)} in {posted}"
        for clone in self.clones:
            assert (
                len(clone.tasks()) == self.issue_count
            ), f"{len(clone.tasks())} tasks, not {self.issue_count}"
            tasks = [clone.task(f"gh-{issue['number']}") for issue in issues]
            for task, issue in zip(tasks, issues):
                ours = self.values_of_task(task)
                theirs = self.values_of_issue(issue, texts[issue["number"]])
                assert ours == theirs, f"gh-{issue['number']}:\n{ours}\n{theirs}"
            labels = {label for task in tasks for label in task["labels"]}
            assert labels == self.labels, f"Labels lost: {self.labels - labels}; back: {labels - self.labels}"
            kept = str(tasks) + self.overwritten
            lost = [word for word in [*self.written, *self.private] if word not in kept]
            assert not lost, f"Lost: {lost}"
            self.check_idle(clone)
        self.counts.update(
            issues=len(issues), comments=len(posted), notes=str(tasks).count("in two places at once")
        )

    def check_idle(self, clone):
        before = clone.shell("git rev-parse --branches")
        self.host.requests.clear()
        clone.transit("bridge", "sync")
        assert len(self.host.requests) <= 3 and not self.host.writes(), self.host.requests
        assert clone.shell("git rev-parse --branches") == before

    def values_of_task(self, task):
        comments = [comment["content"] for comment in task["comments"] if comment["authorName"] != "Transit"]
        return (
            task["name"],
            task["description"],
            task["status"] if task["completionDate"] else "open",
            sorted(task["labels"]),
            task["assignee"],
            task["milestone"],
            sorted(text for text in comments if text not in self.private),
        )

    def values_of_issue(self, issue, texts):
        labels = {label["name"] for label in issue["labels"]}
        state = "open" if issue["state"] == "open" else "abandoned" if ABANDONED_LABEL in labels else "done"
        return (
            issue["title"],
            issue["body"].partition(MARKER)[0],
            state,
            sorted(labels - {ABANDONED_LABEL}),
            (issue["assignee"] or {}).get("login"),
            (issue["milestone"] or {}).get("title"),
            sorted(texts),
        )


def simulate(host, seed, edit_count):
    """Odd seeds keep the tasks on their own branch."""
    team = Team(on_own_branch=seed % 2 == 1)
    try:
        simulation = Simulation(host, team, seed)
        simulation.run(edit_count)
        return simulation.counts
    finally:
        team.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edits", type=int, default=500)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2])
    arguments = parser.parse_args()
    host = Gitea(lifetime=7200)
    try:
        for seed in arguments.seeds:
            counts = simulate(host, seed, arguments.edits)
            print(
                f"Seed {seed} holds:",
                ", ".join(f"{count} {name}" for name, count in counts.items()),
                flush=True,
            )
    finally:
        host.close()


if __name__ == "__main__":
    main()
