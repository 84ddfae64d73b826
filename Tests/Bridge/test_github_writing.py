"""Changes go out once, and only those that are meant to."""

import threading
import time

from clones import bad_gateway, kill_after, kill_before, lose_reply
from github_case import GitHubCase
from github_mock import LONGEST_TEXT


class SendingTests(GitHubCase):
    def test_every_field_goes_out_a_second_apart(self):
        issue = self.linked(labels=["old", "kept"], assignees=["ana", "ben"])
        self.here.shell(
            "transit set 1 --name New -d Text --label ui --unset label=old --assignee @cy "
            "--milestone 2.0; transit comment 1 Fixed; transit done 1"
        )
        self.sync()
        keys = ["title", "body", "labels", "assignees", "milestone", "state_reason"]
        self.assertEqual(
            [issue[key] for key in keys], ["New", "Text", ["kept", "ui"], ["cy", "ben"], "2.0", "completed"]
        )
        self.assertEqual(self.host.texts_on(1), ["Fixed"])
        times = self.host.write_times
        self.assertGreaterEqual(min(later - earlier for earlier, later in zip(times, times[1:])), 0.99)
        self.assert_idle()
        self.here.transit("abandon", 1)
        self.sync()
        self.assertEqual((issue["state"], issue["state_reason"]), ("closed", "not_planned"))

    def test_a_finer_status_lasts_while_the_issue_is_open(self):
        self.linked()
        self.here.transit("move", 1, "in-progress")
        self.assert_idle()
        for fields, status in [
            ({"title": "New"}, "in-progress"),
            ({"state": "closed"}, "done"),
            ({"state": "open"}, "idea"),
        ]:
            self.host.change(1, **fields)
            self.sync()
            self.assertEqual(self.here.task(1)["status"], status)

    def test_where_both_changed_a_field_a_note_keeps_the_loser(self):
        issue = self.linked(body="One\n\nTwo\n\nThree")
        self.here.transit("set", 1, "--name", "Ours", "-d", "ONE\n\nTwo\n\nThree")
        self.host.change(1, title="Theirs", body="One\r\n\r\nTwo\r\n\r\nTHREE")
        self.assertIn("Changed on both sides", self.sync().stdout)
        self.assertEqual((self.here.task(1)["name"], issue["body"]), ("Theirs", "ONE\n\nTwo\n\nTHREE"))
        self.here.transit("set", 1, "-d", "Our words")
        self.host.change(1, body="Their words")
        self.sync()
        self.assertEqual(self.here.task(1)["description"], "Their words")
        self.assertRegex(str(self.here.comments(1)), "kept 'Theirs', not 'Ours'.*Our words")
        self.assertEqual(self.host.comments, [])
        self.assert_idle()

    def test_what_the_host_drops_is_reported_once_and_stays(self):
        issue = self.linked()
        self.host.has_push_access = False
        self.here.transit("set", 1, "--label", "ui", "--assignee", "No Account")
        self.assertRegex(self.sync().stderr, "(?s)did not accept the assignee 'No Account'.*the label 'ui'")
        self.assert_idle()
        self.assertEqual([self.here.task(1)[key] for key in ["labels", "assignee"]], [["ui"], "No Account"])
        self.host.has_push_access = True
        self.here.transit("bridge", "publish", 1)
        self.assertEqual(issue["labels"], ["ui"])

    def test_a_text_over_the_limit_is_held_back_whole(self):
        issue = self.linked(body="Short")
        self.here.transit("set", 1, "--name", "New", "-d", "x" * (LONGEST_TEXT + 1))
        result = self.here.attempt("bridge", "sync")
        self.assertEqual((result.returncode, issue["title"], issue["body"]), (1, "New", "Short"))
        self.assertIn("over the host's limit", result.stderr)
        self.assertEqual(len(self.here.task(1)["description"]), LONGEST_TEXT + 1)

    def test_comments_are_edited_both_ways_and_deleted_neither(self):
        self.linked()
        theirs = self.host.add_comment(1, "Theirs")
        self.here.transit("comment", 1, "Ours")
        self.sync()
        theirs.update(body="Theirs, edited", updated=time.time())
        self.here.edit_file(1, "> Ours", "> Ours, edited")
        self.sync()
        self.assertEqual(self.host.texts_on(1), ["Theirs, edited", "Ours, edited"])
        self.here.edit_file(1, "> Theirs, edited", "> Words put in their mouth")
        self.assertIn("written on the host", self.sync().stderr)
        self.assertEqual(theirs["body"], "Theirs, edited")
        for comment in self.host.comments:
            comment["is_deleted"] = True
        self.assertIn("keeps 2 comments", self.sync().stderr)
        self.assertEqual((len(self.here.comments(1)), self.host.texts_on(1)), (2, []))
        self.assert_idle()


class PublishingTests(GitHubCase):
    def setUp(self):
        super().setUp()
        self.here.shell("transit add Plan -d Details --label ui; transit comment 1 Secret")

    def test_only_publish_makes_an_issue_and_earlier_comments_stay(self):
        self.sync()
        shown = self.here.transit("bridge", "publish", 1, "--dry-run").stdout
        self.assertRegex(shown, "(?s)Plan.*Details.*ui")
        self.assertNotIn("Secret", shown)
        self.assertEqual(self.host.issues, {})
        self.here.shell("transit bridge publish 1; transit comment 1 Later; transit bridge publish 1 gh-1")
        self.assertEqual(
            [(issue["title"], issue["labels"]) for issue in self.host.issues.values()], [("Plan", ["ui"])]
        )
        self.here.edit_file(1, "> Secret", "> Secret, edited")
        self.here.transit("commit")
        self.assert_idle()
        self.assertEqual(
            (self.host.texts_on(1), self.here.task("gh-1")["description"]), (["Later"], "Details")
        )

    def test_a_copy_a_repeat_and_a_forged_link_publish_nothing(self):
        self.here.shell("transit set 1 --repeat weekly; transit bridge publish 1; transit add Private")
        self.here.shell(
            "cp .transit/tasks/T-1.md .transit/tasks/copy.md; sed -i s/Details/Copied/ "
            ".transit/tasks/copy.md; transit commit"
        )
        uuids = [self.here.task(number)["taskId"] for number in [1, 2]]
        for key, value in self.here.task(1)["metadata"].items():
            self.here.transit("set", 2, "-m", f"{key}={value.replace(*uuids)}")
        count = len(self.host.writes())
        self.assertIn("not made for this task", self.sync().stderr)
        self.assertEqual(len(self.host.writes()), count)
        self.here.transit("done", 1)
        self.sync()
        self.assertEqual(len(self.here.tasks()), 4)
        self.assertEqual(
            [(issue["title"], issue["state"]) for issue in self.host.issues.values()], [("Plan", "closed")]
        )

    def test_a_strangers_marker_links_nothing_and_names_nobody(self):
        self.host.add_issue("Bait", body=f"<!-- transit:task {self.here.task(1)['taskId']} -->")
        self.host.add_comment(
            1, "Ship it\n\n<!-- transit:comment Boss person 2026-01-01T00:00:00Z 00000000 -->"
        )
        self.sync()
        self.assertEqual([task["name"] for task in self.here.tasks()], ["Plan", "Bait"])
        self.assertEqual((self.here.comments("gh-1"), self.host.writes()), ([("reporter", "Ship it")], []))

    def test_the_number_of_an_earlier_issue_links_to_no_other(self):
        self.here.transit("bridge", "publish", 1)
        self.host.issues.clear()
        self.host.add_issue("In a repository that was made anew")
        self.here.shell("transit comment 1 Later; transit bridge sync; transit bridge publish 1")
        self.assertEqual([task["name"] for task in self.here.tasks()], ["Plan", self.host.issues[1]["title"]])
        self.assertEqual((self.host.issues[2]["title"], self.host.comments), ("Plan", []))

    def test_comments_that_have_lost_their_heading_are_not_sent_as_the_description(self):
        self.here.transit("bridge", "publish", 1)
        self.here.edit_file(1, "## Comments", "## Notes")
        self.assertIn("may be private", self.here.attempt("bridge", "sync").stderr)
        self.assertNotIn("Secret", self.host.issues[1]["body"])

    def test_a_comment_whose_author_is_corrected_is_not_sent_again(self):
        self.here.shell("transit bridge publish 1; transit comment 1 Ours")
        self.host.add_comment(1, "Theirs")
        self.sync()
        self.here.edit_file(1, "**Tester**", "**Tess**")
        self.here.edit_file(1, "**reporter**", "**Rita**")
        self.sync()
        self.assertEqual((self.host.texts_on(1), len(self.here.comments(1))), (["Theirs", "Ours"], 3))

    def test_a_link_outlives_its_marker_and_beats_a_copy_of_it(self):
        self.here.transit("bridge", "publish", 1)
        self.host.add_issue("Copy", at=time.time(), body=self.host.issues[1]["body"])
        self.host.change(1, body="Rewritten")
        self.here.transit("set", 1, "--name", "New")
        self.sync()
        self.assertEqual([issue["title"] for issue in self.host.issues.values()], ["New", "Copy"])
        self.assertEqual(
            [self.here.task(name)["description"] for name in [1, "gh-2"]], ["Rewritten", "Details"]
        )


class FaultTests(GitHubCase):
    def setUp(self):
        super().setUp()
        self.here.transit("config", "timeout", "1")

    def late(self, answer):
        """The host carries the request out after the client has gone."""
        self.here.kill()
        timer = threading.Timer(1, answer)
        timer.start()
        self.addCleanup(timer.join)

    def silent(self, answer):
        answer()
        time.sleep(4)

    def unavailable(self, answer):
        answer()
        return 503, {"Retry-After": "1"}, b""

    def test_a_comment_that_is_edited_after_a_lost_reply_is_not_doubled(self):
        self.linked()
        self.here.transit("comment", 1, "Tpyo")
        self.host.spoil("POST", self.unavailable)
        self.assertEqual(self.here.attempt("bridge", "sync").returncode, 1)
        self.here.edit_file(1, "> Tpyo", "> Typo")
        self.sync()
        self.assertEqual((self.host.texts_on(1), self.here.comments(1)), (["Typo"], [("Tester", "Typo")]))

    def test_no_fault_doubles_an_issue(self):
        faults = [lose_reply, bad_gateway, kill_before(self.here), kill_after(self.here), self.late]
        for number, fault in enumerate(faults, 1):
            self.here.shell(f"transit add Task {number}; transit comment {number} Secret")
            self.host.spoil("POST", fault)
            self.assertNotEqual(self.here.attempt("bridge", "publish", number).returncode, 0)
            if number % 2 == 0:
                self.sync()
            self.here.transit("bridge", "publish", number)
        self.sync()
        names = [f"Task {number}" for number in range(1, 6)]
        self.assertEqual([issue["title"] for issue in self.host.issues.values()], names)
        self.assertEqual(([task["name"] for task in self.here.tasks()], self.host.comments), (names, []))

    def test_no_fault_doubles_a_comment(self):
        self.linked()
        faults = [
            lose_reply,
            bad_gateway,
            kill_before(self.here),
            kill_after(self.here),
            self.late,
            self.silent,
        ]
        for index, fault in enumerate(faults):
            self.here.transit("comment", 1, index)
            self.host.spoil("POST", fault)
            self.assertNotEqual(self.here.attempt("bridge", "sync").returncode, 0)
            self.sync()
        self.assertEqual(self.host.texts_on(1), list("012345"))
        self.assertEqual(self.here.comments(1), [("Tester", text) for text in "012345"])

    def test_our_own_change_is_not_taken_for_theirs_after_a_kill(self):
        issue = self.linked(state="closed", state_reason="completed")
        for first, second in [
            ("set 1 --name A", "set 1 --name B"),
            ("set 1 --label x", "set 1 --unset label"),
            ("abandon 1", "show 1"),
        ]:
            self.here.transit(*first.split())
            self.host.spoil("PATCH", kill_after(self.here))
            self.assertEqual(self.here.attempt("bridge", "sync").returncode, -9)
            self.here.transit(*second.split())
            self.sync()
        self.assertEqual((issue["title"], issue["labels"], issue["state_reason"]), ("B", [], "not_planned"))
        self.assertEqual(self.here.comments(1), [])


class TwoCloneTests(GitHubCase):
    def setUp(self):
        super().setUp()
        self.there = self.bridged("there")

    def share(self):
        for clone in [self.here, self.there, self.here]:
            clone.transit("sync")

    def at_once(self, *arguments):
        for clone in [self.here, self.there]:
            clone.start("transit", "bridge", *arguments)
        for clone in [self.here, self.there]:
            result = clone.finish()
            self.assertEqual(result.returncode, 0, result.stderr)

    def test_two_at_once_make_one_of_everything(self):
        self.host.add_issue("Theirs")
        self.host.add_comment(1, "First")
        self.here.transit("add", "Ours")
        self.share()
        self.at_once("sync")
        self.at_once("publish", "1")
        self.share()
        self.here.transit("comment", "gh-1", "Second")
        self.share()
        self.at_once("sync")
        self.share()
        self.assertEqual(
            [(task["displayId"], task["name"]) for task in self.here.tasks()], [(1, "Ours"), (2, "Theirs")]
        )
        self.assertEqual((len(self.host.issues), self.host.texts_on(1)), (2, ["First", "Second"]))
        self.assertEqual(self.here.comments("gh-1"), [("reporter", "First"), ("Tester", "Second")])
        self.assertEqual(self.here.comments("gh-2"), [])

    def test_a_clone_that_is_behind_doubles_nothing(self):
        self.linked()
        self.share()
        self.here.shell("transit comment 1 Hello --as Ana; transit add Ours; transit bridge publish 2")
        self.sync()
        self.assertIn("gh-2 was left out", self.there.transit("bridge", "sync").stderr)
        self.share()
        self.assertEqual((len(self.there.tasks()), self.there.comments(1)), (2, [("Ana", "Hello")]))

    def test_a_clone_that_is_behind_does_not_send_an_edit_again(self):
        issue = self.linked()
        self.here.shell("transit set 1 --label ui; transit comment 1 Oops; transit done 1")
        self.share()
        self.sync()
        self.host.change(1, state="open", labels=[])
        self.host.comments[0]["is_deleted"] = True
        self.there.transit("bridge", "sync")
        self.assertEqual((issue["state"], issue["labels"], self.host.texts_on(1)), ("open", [], []))
        self.assertEqual(self.there.task(1)["status"], "idea")

    def test_taking_back_what_both_clones_received_survives_their_merge(self):
        issue = self.linked()
        self.share()
        self.host.change(1, title="Changed", labels=["ui"])
        self.at_once("sync")
        self.here.transit("set", 1, "--name", "Crash", "--unset", "label")
        self.share()
        self.there.transit("bridge", "sync")
        self.assertEqual((issue["title"], issue["labels"], self.there.comments(1)), ("Crash", [], []))

    def test_a_label_stays_removed_though_another_clone_has_just_sent_it(self):
        issue = self.linked()
        self.here.transit("set", 1, "--label", "ui")
        self.share()
        self.sync()
        self.there.shell("transit set 1 --unset label; transit bridge sync")
        self.assertEqual((issue["labels"], self.there.task(1)["labels"]), ([], []))

    def test_labels_survive_the_merge_of_tasks_that_two_clones_made_of_one_issue(self):
        issue = self.linked(labels=["old"])
        self.there.transit("bridge", "sync")
        self.here.transit("set", 1, "--label", "new")
        self.sync()
        self.there.transit("bridge", "sync")
        self.there.transit("set", 1, "--unset", "label=new")
        self.host.change(1, labels=["old", "new", "newer"])
        self.sync()
        self.share()
        self.sync()
        self.assertEqual((issue["labels"], self.here.task(1)["labels"]), (["old", "newer"], ["old", "newer"]))

    def test_a_merge_of_two_readings_sends_neither(self):
        issue = self.linked(body="Start")
        self.share()
        for clone, word in [(self.here, "Zulu"), (self.there, "Alpha")]:
            self.host.change(1, title=word, body=word)
            clone.transit("bridge", "sync")
        self.share()
        self.sync()
        self.assertEqual([self.here.task(1)[key] for key in ["name", "description"]], ["Alpha", "Alpha"])
        self.assertEqual((issue["title"], self.host.writes()), ("Alpha", []))
