"""What is particular to Gitea, against the real one."""

import os
import time
import unittest

from clones import Team
from gitea import Gitea
from simulate import simulate

EXAMPLE = os.path.join(os.path.dirname(os.path.abspath(__file__)), "../../examples/bridge-job.sh")


class GiteaTests(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.host = Gitea()
        cls.addClassCleanup(cls.host.close)

    def setUp(self):
        self.team = Team()
        self.addCleanup(self.team.close)
        self.repository = self.host.new_repository()
        self.here = self.repository.bridge(self.team.clone("here"))

    def sync(self):
        return self.here.transit("bridge", "sync")

    def assert_idle(self):
        before = self.here.refs()
        self.host.requests.clear()
        self.assertEqual(self.sync().stderr, "")
        self.assertLessEqual(len(self.host.requests), 3)
        self.assertEqual((self.host.writes(), self.here.refs()), ([], before))

    def test_random_edits_with_kills_end_in_step(self):
        counts = simulate(self.host, seed=1, edit_count=40)
        self.assertGreater(counts["runs that were killed"], 0)

    def test_labels_are_created_once_and_one_says_why_an_issue_was_closed(self):
        self.repository.call("POST", "labels", {"name": "UI", "color": "#123456"})
        self.here.shell(
            "transit add Plan --label ui --label new --milestone 1.0 --assignee reporter; "
            "transit abandon 1; transit bridge publish 1"
        )
        issue = self.repository.issue(1)
        self.assertEqual(
            (issue["state"], issue["milestone"]["title"], issue["assignee"]["login"]),
            ("closed", "1.0", "reporter"),
        )
        self.assertEqual(self.repository.labels(1), ["UI", "new", "not planned"])
        self.assertEqual(len(self.repository.call("GET", "labels")), 3)
        self.assert_idle()
        self.here.shell(
            "transit done 1; transit set 1 --unset milestone --unset assignee; transit bridge sync"
        )
        issue = self.repository.issue(1)
        self.assertEqual((issue["state"], issue["milestone"], issue["assignees"]), ("closed", None, None))
        self.assertEqual(self.repository.labels(1), ["UI", "new"])
        self.repository.call("POST", "issues/1/labels", {"labels": ["not planned"]})
        self.sync()
        self.assertEqual(
            [self.here.task(1)[key] for key in ["status", "labels"]], ["abandoned", ["ui", "new"]]
        )

    def test_a_value_that_gitea_alters_or_refuses_is_sent_once(self):
        self.repository.change(self.repository.add_issue("Short"), assignees=["reporter"])
        self.sync()
        self.here.transit("set", 1, "--name", "x" * 300, "--assignee", "No Account")
        self.assertRegex(self.sync().stderr, "(?s)did not accept the name.*did not accept the assignee")
        self.assertEqual(self.repository.issue(1)["assignee"]["login"], "reporter")
        self.assert_idle()
        self.assertEqual(self.here.task(1)["name"], "x" * 300)

    def test_a_blocked_issue_is_closed_once_it_can_be(self):
        for title in ["Blocked", "Blocker"]:
            self.repository.add_issue(title)
        owner, name = self.repository.name.split("/")
        self.repository.call("POST", "issues/1/dependencies", {"owner": owner, "repo": name, "index": 2})
        self.sync()
        self.here.transit("done", 1, 2)
        self.assertIn("HTTP 412", self.here.attempt("bridge", "sync").stderr)
        self.sync()
        self.assertEqual([issue["state"] for issue in self.repository.issues()], ["closed", "closed"])

    def test_pages_edited_comments_and_an_old_deleted_issue(self):
        for number in range(1, 56):
            self.repository.add_issue(f"Issue {number}")
        comments = [
            self.repository.call("POST", "issues/2/comments", {"body": f"Comment {index}"})
            for index in range(55)
        ]
        self.sync()
        self.assertEqual((len(self.here.tasks()), len(self.here.comments("gh-2"))), (55, 55))
        self.assert_idle()
        self.repository.call("PATCH", f"issues/comments/{comments[0]['id']}", {"body": "Edited"})
        self.host.call("DELETE", f"repos/{self.repository.name}/issues/1")
        self.assertRegex(self.sync().stderr, "gh-1, and stays as it is")
        self.assertEqual(self.here.comments("gh-2")[0], ("reporter", "Edited"))

    def test_a_renamed_repository_keeps_its_links_under_the_new_name(self):
        self.repository.add_issue("Theirs")
        self.here.shell("transit add Ours; transit bridge publish 1; transit bridge sync")
        self.host.call("PATCH", f"repos/{self.repository.name}", {"name": "renamed"})
        self.assertIn("has been renamed", self.sync().stderr)
        old_name = self.repository.name
        self.repository.name = "owner/renamed"
        self.repository.bridge(self.here)
        self.assertIn("two bridges to the same repository", self.here.attempt("bridge", "sync").stderr)
        self.here.transit("bridge", "remove", old_name)
        self.here.shell("transit comment 1 Hello; transit comment 2 Hello; transit bridge publish 1")
        self.sync()
        self.assertEqual(
            (len(self.here.tasks()), self.repository.texts_on(1), self.repository.texts_on(2)),
            (2, ["Hello"], ["Hello"]),
        )

    def test_a_task_can_go_to_a_second_bridge_with_a_password_from_git(self):
        second = self.host.new_repository()
        second.bridge(self.here)
        del self.here.variables["GITEA_TOKEN"]
        self.here.shell("git config credential.helper '!echo username=owner; echo password=password; true'")
        self.here.transit("add", "Ours")
        self.assertIn("--to", self.here.attempt("bridge", "publish", 1).stderr)
        for repository in [self.repository, second]:
            self.here.transit("bridge", "publish", 1, "--to", repository.name)
        self.repository.change(1, title="New")
        self.repository.call("POST", "issues/1/comments", {"body": "For this host"})
        self.sync()
        self.assertEqual((self.here.comments(1), second.texts_on(1)), ([("reporter", "For this host")], []))
        self.assertEqual((len(self.here.tasks()), second.issue(1)["title"]), (1, "New"))

    def test_a_title_in_a_commit_closes_no_issue(self):
        for title in ["Victim", "Fixes #1", "Control"]:
            self.repository.add_issue(title)
        self.sync()
        self.here.shell(
            "transit move gh-2 spec; git commit -q --allow-empty -m 'Fixes #3'; git push -q "
            f"http://owner:password@127.0.0.1:{self.host.port}/{self.repository.name}.git main"
        )
        deadline = time.monotonic() + 120
        while self.repository.issue(3)["state"] == "open" and time.monotonic() < deadline:
            time.sleep(0.2)
        self.assertEqual([issue["state"] for issue in self.repository.issues()], ["open", "open", "closed"])

    def test_the_example_job_runs_in_a_fresh_clone(self):
        self.repository.add_issue("Theirs")
        job = self.team.clone("job")
        job.variables["GITEA_TOKEN"] = self.host.token
        job.shell(f"{EXAMPLE} gitea {self.host.url}/{self.repository.name}")
        self.here.transit("sync")
        self.assertEqual([task["name"] for task in self.here.tasks()], ["Theirs"])
