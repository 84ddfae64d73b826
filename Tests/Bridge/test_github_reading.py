"""Issues come in whole, within the host's limits."""

import json
import time

from clones import Server
from github_case import GitHubCase
from github_mock import LONG_AGO, TOKEN, iso


def secondary_limit(headers):
    return lambda answer: (403, headers, b'{"message": "You have exceeded a secondary rate limit."}')


class ReadingTests(GitHubCase):
    def test_every_field_comes_in(self):
        self.host.milestones.append("1.0")
        self.host.add_issue(
            "Crash",
            body="One\r\nTwo\r\n",
            labels=["bug", "a, b"],
            assignees=["ana", "ben"],
            milestone="1.0",
            user=None,
        )
        self.host.add_comment(1, "Me too", login=None, at=LONG_AGO + 5)
        self.host.add_issue("A pull request", is_pull=True)
        self.host.add_comment(2, "Looks good", at=LONG_AGO)
        for reason in ["completed", "not_planned", "duplicate"]:
            self.host.add_issue(reason, state="closed", state_reason=reason, closed=LONG_AGO + 60)
        self.sync()
        task = self.here.task("gh-1")
        keys = ["name", "description", "type", "labels", "assignee", "milestone"]
        self.assertEqual(
            [task[key] for key in keys], ["Crash", "One\nTwo", "bug", ["bug", "a, b"], "ana", "1.0"]
        )
        self.assertEqual(self.here.comments("gh-1"), [("ghost", "Me too")])
        self.assertEqual(
            [task["status"] for task in self.here.tasks()], ["idea", "done", "abandoned", "abandoned"]
        )
        self.assertEqual(self.here.task("gh-3")["completionDate"], iso(LONG_AGO + 60))
        shown = self.here.transit("show", "GH-1").stdout
        self.assertIn("https://github.com/acme/shop/issues/1", shown)
        self.assertNotIn("bridge-base", shown)
        self.assertEqual([task["name"] for task in self.here.json("list", "-q", "id:gh-1")], ["Crash"])
        self.assert_idle()

    def test_pages_are_followed_and_a_fresh_clone_has_nothing_to_do(self):
        for number in range(1, 231):
            self.host.add_issue(f"Issue {number}")
        for index in range(250):
            self.host.add_comment(7, f"Comment {index}", at=LONG_AGO + index // 3)
        self.sync()
        self.assertEqual(
            sorted(task["name"] for task in self.here.tasks()),
            sorted(f"Issue {number}" for number in range(1, 231)),
        )
        self.assertEqual([text for _, text in self.here.comments("gh-7")], self.host.texts_on(7))
        self.assertEqual(len(self.host.requests), 7)
        self.assert_idle()
        self.here.transit("sync")
        self.assert_idle(self.bridged("job"))

    def test_many_fresh_changes_leave_the_next_run_nothing_to_page_through(self):
        for number in range(230):
            self.host.add_issue(f"Issue {number}", at=time.time())
        self.sync()
        self.assert_idle()

    def test_a_long_limit_stops_a_run_and_the_next_goes_on(self):
        for number in range(1, 251):
            self.host.add_issue(f"Issue {number}")
        for number in [60, 70]:
            self.host.add_comment(number, "Seen", at=LONG_AGO)
        self.host.requests_left = 3
        self.host.reset = time.time() + 3600
        result = self.here.attempt("bridge", "sync", "--json")
        self.assertEqual((result.returncode, json.loads(result.stdout)["error"]), (1, "RATE_LIMITED"))
        self.assertEqual(len(self.here.tasks()), 100 + 19)
        self.host.reset = 0
        self.host.requests.clear()
        self.sync()
        self.assertIn("after=100", self.host.requests[0][1])
        self.assertNotIn(("GET", "/repos/acme/shop/issues/60/comments?per_page=100"), self.host.requests)
        self.assertEqual(len(self.here.tasks()), 250)
        self.assert_idle()

    def test_short_limits_of_both_kinds_are_waited_out(self):
        self.host.add_issue("Crash")
        self.host.requests_left = 0
        self.host.reset = time.time() + 2
        self.host.spoil("issues/comments", secondary_limit({"Retry-After": "1"}))
        self.sync()
        self.assertEqual(len(self.here.tasks()), 1)
        self.assertEqual(self.host.faults, [])

        self.here.transit("comment", "gh-1", "Once")
        self.host.spoil("POST", secondary_limit({"Retry-After": "2"}))
        start = time.monotonic()
        self.assertIn("Waiting 2 seconds", self.sync().stderr)
        self.assertGreaterEqual(self.host.write_times[0] - start, 2)
        self.assertEqual(self.host.texts_on(1), ["Once"])

    def test_a_moved_or_deleted_issue_is_reported_once_and_its_task_stays(self):
        for number in range(1, 111):
            self.host.add_issue(f"Issue {number}", body="Text")
        self.sync()
        for number, fate in {109: "moved", 110: "deleted", 1: "deleted", 2: "moved"}.items():
            self.host.issues[number]["fate"] = fate
        self.here.transit("comment", "gh-1", "For nobody")
        warnings = self.sync().stderr
        self.assertRegex(warnings, "gh-109.* moved to another repository")
        self.assertRegex(warnings, "gh-110.* deleted")
        self.assertRegex(warnings, "gh-1,.* deleted")
        self.assertRegex(self.sync("--all").stderr, "^[^\n]*gh-2,.* moved[^\n]*\n$")
        for name in ["gh-1", "gh-2", "gh-109", "gh-110"]:
            self.assertEqual(
                [self.here.task(name)[key] for key in ["status", "description"]], ["idea", "Text"]
            )
        self.assertEqual(self.host.writes(), [])
        self.assert_idle()

    def test_a_renamed_repository_is_followed(self):
        issue = self.linked()
        self.host.is_renamed = True
        self.here.transit("set", "gh-1", "--name", "Renamed")
        self.assertIn("has been renamed", self.sync().stderr)
        self.assertEqual(issue["title"], "Renamed")

    def test_an_issues_text_stays_text(self):
        title = "Fixes #2, closes T-1 \x1b]0;x\x07\x1b[2J <img src=x onerror=alert(1)>\nTransit-Task: T-9"
        body = "---\nstatus: done\n---\n# Other\n## Comments\n<<<<<<< a\n>>>>>>> b\n"
        body += "\x1b[31m\0\r<script>x</script>\n```"
        self.host.add_issue(title, body=body, labels=["\x1b[5m: [x"])
        self.host.add_comment(1, "**Boss** · 2026-01-01T00:00:00Z\n\x1b[2J<script>x</script>")
        printed = self.sync().stdout + self.here.shell(
            "transit show 1; transit list; transit move 1 spec; transit log; git log"
        )
        self.assertNotRegex(printed, "[\x1b\x07]")
        self.assertNotRegex(self.here.shell("git log"), r"(?i)fixes:? #2")
        self.assertNotIn("T-9", self.here.shell("git log --format='%(trailers:key=Transit-Task)'"))
        self.assertNotRegex(
            self.here.shell("transit board --html ../board.html; cat ../board.html"), "<img src=x|<script>x"
        )
        task = self.here.task(1)
        self.assertEqual(task["description"], body.replace("\0", "").replace("\r", "\n"))
        self.assertEqual([comment["authorName"] for comment in task["comments"]], ["reporter"])
        self.here.transit("check")
        self.assert_idle()

    def test_a_dry_run_changes_nothing(self):
        self.linked()
        self.host.add_issue("Second")
        self.here.transit("comment", "gh-1", "Not yet")
        before = self.here.refs()
        self.assertRegex(self.sync("--dry-run").stdout, "(?s)Would receive.*Second.*Would send.*Not yet")
        self.assertEqual((self.here.refs(), self.host.writes()), (before, []))
        self.sync("--pull-only")
        self.assertEqual((len(self.here.tasks()), self.host.writes()), (2, []))

    def import_two_issues(self):
        export = []
        for number in [1, 2]:
            self.host.add_issue(f"Issue {number}", body="Text", labels=["ui"])
            self.host.add_comment(number, "Seen", at=LONG_AGO + 9)
            comments = [{"author": {"login": "reporter"}, "body": "Seen", "createdAt": iso(LONG_AGO + 9)}]
            export.append(
                {
                    "number": number,
                    "title": f"Issue {number}",
                    "body": "Text",
                    "state": "OPEN",
                    "comments": comments,
                    "labels": [{"name": "ui"}],
                    "createdAt": iso(LONG_AGO),
                    "url": f"https://github.com/acme/shop/issues/{number}",
                }
            )
        with open(f"{self.team.root}/export.json", "w") as file:
            json.dump(export, file)
        self.here.shell("transit import github ../export.json")
        self.here.shell("transit comment 1 Private; transit set 1 -d Mine")

    def test_publishing_an_imported_task_finds_its_issue(self):
        self.import_two_issues()
        self.here.edit_file(1, "> Seen", "> Seen, with my words")
        self.here.transit("bridge", "publish", 1)
        self.assertEqual([issue["body"] for issue in self.host.issues.values()], ["Mine", "Text"])
        self.assertEqual(self.host.texts_on(1), ["Seen"])
        self.assertIn("with my words", str(self.here.comments(1)))

    def test_imported_tasks_are_adopted(self):
        self.import_two_issues()
        self.host.change(2, title="Newer", labels=[])
        self.assertIn("T-1 differs from gh-1 in its description", self.sync().stderr)
        self.assertEqual(
            [(task["name"], task["labels"]) for task in self.here.tasks()],
            [("Issue 1", ["ui"]), ("Newer", [])],
        )
        self.assertEqual(self.here.comments(1), [("reporter", "Seen"), ("Tester", "Private")])
        self.assertEqual(self.here.comments(2), [("reporter", "Seen")])
        self.assertEqual(self.host.writes(), [])
        self.assert_idle()
        self.here.transit("bridge", "publish", 1)
        self.assertEqual((self.host.issues[1]["body"], self.host.texts_on(1)), ("Mine", ["Seen"]))

    def test_no_agent_is_given_a_strangers_idea(self):
        self.linked()
        claim = ["next", "--claim", "--as", "agent", "-s"]
        self.assertEqual(self.here.attempt(*claim, "idea").returncode, 1)
        self.here.transit("add", "Ours")
        self.assertEqual(self.here.json(*claim, "idea")["name"], "Ours")
        self.here.transit("move", "gh-1", "spec")
        self.assertEqual(self.here.json(*claim, "idea,spec")["name"], "Crash")

    def test_undo_passes_over_what_the_bridge_brought(self):
        self.here.transit("add", "Mine")
        self.linked()
        self.here.transit("undo")
        self.assertEqual([task["status"] for task in self.here.tasks()], ["abandoned", "idea"])


class TokenTests(GitHubCase):
    def install(self, name, script):
        folder = f"{self.team.root}/bin"
        self.here.shell(
            f"mkdir -p {folder}; cat >{folder}/{name} <<'END'\n#!/bin/sh\n{script}\nEND\n"
            f"chmod +x {folder}/{name}"
        )
        self.here.variables["PATH"] = f"{folder}:{self.team.variables['PATH']}"

    def test_the_token_is_in_no_file_and_on_no_command_line(self):
        curl = self.here.shell("command -v curl")
        self.install("curl", f'echo "$@" >>{self.team.root}/arguments; exec {curl} "$@"')
        self.linked()
        self.here.transit("comment", "gh-1", "Hello")
        self.sync()
        self.assertEqual(self.host.authorizations, {f"Bearer {TOKEN}"})
        self.assertIn("--config -", self.here.shell("cat ../arguments"))
        self.assertEqual(self.here.shell(f"grep -rl {TOKEN} .. || true"), "")
        self.assertNotIn(TOKEN, self.here.shell("git log --all --patch"))

    def test_each_source_of_a_token_is_asked_in_turn(self):
        del self.here.variables["GH_TOKEN"]
        self.install("gh", "exit 1")
        self.linked()
        self.assertEqual(self.host.authorizations, {None})
        self.here.transit("comment", "gh-1", "Hello")
        self.assertIn("There is no token", self.here.attempt("bridge", "sync").stderr)

        self.here.shell(f"git config credential.helper '!echo username=x; echo password={TOKEN}; true'")
        self.sync()
        self.assertEqual(self.host.texts_on(1), ["Hello"])
        self.install("gh", f'[ "$*" = "auth token --hostname {self.host.url[7:]}" ] && echo from-gh')
        self.assertIn("token from gh auth token", self.here.attempt("bridge", "sync").stderr)
        self.here.variables["GITHUB_TOKEN"] = "from-variable"
        errors = self.here.attempt("bridge", "sync").stderr
        self.assertIn("token from GITHUB_TOKEN", errors)
        self.assertNotIn("from-variable", errors)

    def test_one_variable_does_not_serve_two_hosts(self):
        other = Server()
        self.addCleanup(other.close)
        self.here.transit("bridge", "add", "github", "acme/other", "--api", other.url)
        self.assertIn("would go to both", self.here.attempt("bridge", "sync").stderr)
        self.sync("shop")
        self.assertEqual(other.requests, [])

    def test_neither_a_redirect_nor_a_link_leads_to_another_host(self):
        other = Server()
        self.addCleanup(other.close)
        self.host.spoil("GET", lambda answer: (301, {"Location": f"{other.url}/repos/acme/shop/issues"}, b""))
        self.assertIn("where the token is not sent", self.here.attempt("bridge", "sync").stderr)

        def link_elsewhere(answer):
            status, headers, body = answer()
            return status, {"Link": headers["Link"].replace(self.host.url, other.url)}, body

        for number in range(101):
            self.host.add_issue(f"Issue {number}")
        self.host.spoil("GET", link_elsewhere)
        self.sync()
        self.assertEqual((len(self.here.tasks()), other.requests), (101, []))
