"""The open task, in real Chromium."""

import http.server
import json
import pathlib
import re
import shlex
import threading

from playwright.sync_api import expect
from scratch import shell
from web import PageTest

SCRIPT = "<script>localStorage.ran = 1</script>"
PICTURE = f'<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7">{SCRIPT}</svg>'
GIVE_FILE = """(node, [kind, name, text]) => {
    const data = new DataTransfer();
    data.items.add(new File([text], name));
    const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
    node.dispatchEvent(kind === "paste" ? new ClipboardEvent(kind, options) : new DragEvent(kind, options));
}"""


class TaskTests(PageTest):
    def setUp(self):
        super().setUp()
        shell("transit add Login -d Old; transit add Search")

    def description_editor(self):
        return self.page.get_by_role("textbox", name="Description")

    def choose(self, field, option, typed=""):
        self.page.get_by_role("button", name=f"{field}:").click()
        self.page.keyboard.type(typed)
        self.page.get_by_role("option", name=option).click()

    def test_each_field_is_edited_in_place(self):
        shell("transit project add API -d x")
        page = self.open("?task=T-1")
        page.get_by_label("Name").fill("Sign in")
        self.press("Enter")
        self.expect_notice("Sign in")
        self.assert_committed("T-1: rename to Sign in")
        self.choose("Status", "Ready for review")
        self.choose("Project", "API")
        self.choose("Type", "Bug")
        self.choose("Priority", "Low")
        self.choose("Repeats", "Weekly")
        self.choose("Wait until", "Someday")
        values = {"Labels": "ui", "Assignee": "Robin", "Due": "2040-03-01", "Milestone": "1.0"}
        for field, typed in values.items():
            self.choose(field, "Use", typed)
        self.choose("Other", "Add", "size")
        page.keyboard.type("xl\n")
        expect(self.button("size: xl")).to_be_visible()
        expected = {
            "name": "Sign in", "status": "ready-for-review", "projectName": "API", "type": "bug",
            "priority": "low", "repeat": "weekly", "wait": "someday", "labels": ["ui"], "assignee": "Robin",
            "dueDate": "2040-03-01", "milestone": "1.0", "metadata": {"size": "xl"},
        }
        task = self.task(1)
        self.assertEqual({key: task[key] for key in expected}, expected)
        self.choose("Due", "Clear")
        expect(self.button("Due: None")).to_be_visible()

    def test_a_nested_box_is_ticked_and_only_tasks_that_exist_are_links(self):
        description = "T-2, T-99, UTF-8, `T-2`\n\n- [ ] Outer\n  - [ ] Inner"
        shell(f"transit set 1 -d {shlex.quote(description)}")
        page = self.open("?task=T-1")
        page.get_by_role("checkbox", name="Inner").click()
        expect(self.card(1)).to_contain_text("1/2")
        expect(page.get_by_role("checkbox", name="Inner")).to_be_focused()
        self.assertIn("- [ ] Outer\n  - [x] Inner", shell("git show HEAD:.transit/tasks/T-1.md"))
        page.locator(".prose a").click()
        expect(page.get_by_role("list", name="Mentioned by")).to_contain_text("Login")

    def test_subtasks_blockers_comments_and_history(self):
        shell("touch code; git add code; git commit -qm 'Fix the form for T-1'")
        page = self.open("?task=T-1")
        self.button("Add a subtask").click()
        page.keyboard.type("Form\n")
        expect(page.get_by_role("list", name="Subtasks")).to_contain_text("Form")
        self.button("Add a blocker").click()
        page.keyboard.type("sea\n")
        expect(page.get_by_role("list", name="Blocked by")).to_contain_text("Search")
        self.assertEqual((self.task(3)["parent"], self.task(1)["blockedBy"]), (1, [2]))
        self.button("Remove T-2 from Blocked by").click()
        page.get_by_role("textbox", name="Comment").fill("**Soon**")
        self.button("Comment").click()
        expect(page.locator(".comment .prose strong")).to_have_text("Soon")
        self.assertEqual(self.task(1)["blockedBy"], [])
        page.get_by_text("History and commits").click()
        expect(page.get_by_role("list", name="Commits")).to_contain_text("Fix the form")
        expect(page.get_by_role("list", name="Changes")).to_contain_text("T-2")

    def test_pasted_and_dropped_files_are_attached_previewed_and_run_no_script(self):
        page = self.open("?task=T-1")
        self.button("Edit the description").click()
        self.description_editor().fill("New")
        self.description_editor().evaluate(GIVE_FILE, ["paste", "shot.svg", PICTURE])
        self.description_editor().evaluate(GIVE_FILE, ["drop", "log.html", SCRIPT])
        page.wait_for_function("() => document.querySelector('.description textarea').value.includes('log')")
        page.locator(".description").get_by_role("button", name="Preview").click()
        expect(page.locator(".preview img")).to_have_js_property("naturalWidth", 7)
        self.button("Save").click()
        expect(self.description_editor()).to_have_count(0)
        self.assertRegex(self.task(1)["description"], r"^New\n!\[shot.svg\]\S+\n\[log.html\]\S+$")
        self.assertEqual(shell("git status --porcelain"), "")
        with page.expect_download() as download:
            self.button("log.html").click()
        self.assertEqual(pathlib.Path(download.value.path()).read_text(), SCRIPT)
        self.assertEqual((page.evaluate("localStorage.ran"), len(self.context.pages)), (None, 1))
        self.requests = [url for url in self.requests if not url.startswith("blob:")]

    def test_a_pasted_file_goes_only_where_it_was_pasted_and_only_if_that_is_saved(self):
        page = self.open("?task=T-1")
        before = self.task(1)["description"]
        self.button("Edit the description").click()
        comment = page.get_by_role("textbox", name="Comment")
        for editor, name in [(self.description_editor(), "wrong.txt"), (comment, "right.txt")]:
            editor.evaluate(GIVE_FILE, ["paste", name, name])
            expect(editor).to_have_value(re.compile(name))
        with page.expect_response("**/drop_unlinked"):
            self.button("Discard").click()
        self.button("Comment").click()
        self.expect_notice("comment")
        self.assertEqual(self.task(1)["description"], before)
        self.assertEqual(shell("cat .transit/attachments/T-1/*; git status --porcelain"), "right.txt")

    def test_a_file_pasted_into_a_new_task_is_attached_to_it(self):
        page = self.open()
        self.press("a", "N")
        page.get_by_label("Description").evaluate(GIVE_FILE, ["paste", "shot.svg", PICTURE])
        with page.expect_response("**/attach/**"):
            self.button("Add task").click()
        self.assertIn("N", shell("transit list shot.svg").split())

    def test_enter_saves_what_was_typed_and_keys_in_an_editor_run_no_command(self):
        shell("transit set 2 --milestone v1.10")
        page = self.open("?task=T-1")
        page.get_by_role("button", name="Milestone: ").click()
        page.keyboard.type("v1.1")
        self.press("Enter")
        self.expect_notice("milestone")
        self.button("Preview").click()
        self.press("x", "a")
        expect(page.get_by_role("dialog")).to_have_count(0)
        self.assertEqual([self.task(1)[key] for key in ("milestone", "status")], ["v1.1", "idea"])

    def test_text_stays_text_and_no_remote_image_is_loaded(self):
        hostile = f'{SCRIPT}<img src=x onerror="alert(1)">'
        links = "[a](javascript:alert(1)) ![b](https://example.com/b.png) ![c](//example.com/c)"
        markdown = f"{hostile}\n\n{links}"
        quoted = shlex.quote(hostile)
        shell(f"""
            transit set 1 --name {quoted} --assignee {quoted} -d {shlex.quote(markdown)}
            transit comment 2 {shlex.quote('T-1 ' + markdown)}; transit project set website --name {quoted}
        """)
        page = self.open("?task=T-1&lanes=assignee")
        expect(page.get_by_label("Name")).to_have_value(hostile)
        expect(self.card(1).locator(".name")).to_have_text(hostile)
        expect(page.locator(".prose a")).to_have_attribute("href", "https://example.com/b.png")
        self.card(2).click()
        expect(page.locator(".comment [data-open]")).to_have_attribute("title", f"{hostile} (idea)")
        expect(page.locator("body script, img:not(.brand img)")).to_have_count(0)

    def test_an_issues_text_stays_text(self):
        hostile = f'{SCRIPT}<img src=x onerror="alert(1)">'
        item = {
            "id": 1, "number": 1, "html_url": 'https://example.com/"><img/src=x>/1', "comments": 1,
            "title": hostile, "body": hostile, "labels": [{"name": hostile}], "user": {"login": hostile},
            "milestone": {"title": hostile}, "created_at": "2026-01-01T00:00:00Z",
            "updated_at": "2026-01-01T00:00:00Z",
        }

        class Host(http.server.BaseHTTPRequestHandler):
            """Gives that one item as the list of issues, and as the list of comments."""

            def do_GET(self):
                self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + json.dumps([item]).encode())

        with http.server.HTTPServer(("127.0.0.1", 0), Host) as host:
            threading.Thread(target=host.serve_forever, daemon=True).start()
            shell(f"transit bridge add gitea http://127.0.0.1:{host.server_port}/a/b; transit bridge sync")
            host.shutdown()
        page = self.open("?task=T-3")
        expect(self.card(3).locator(".name")).to_have_text(hostile)
        expect(page.locator(".comment")).to_contain_text(hostile)
        expect(page.locator("body script, img:not(.brand img)")).to_have_count(0)

    def test_a_conflict_shows_both_and_keeps_the_other_in_a_comment(self):
        page = self.open("?task=T-1")
        self.button("Edit the description").click()
        self.description_editor().fill("Mine ```")
        shell("transit set 1 -d Theirs")
        self.button("Save").click()
        expect(page.get_by_label("Theirs")).to_have_value("Theirs")
        expect(page.get_by_label("Yours")).to_have_value("Mine ```")
        self.assert_accessible()
        self.press("Escape")
        expect(self.description_editor()).to_have_value("Mine ```")
        self.button("Save").click()
        self.button("Keep theirs").click()
        expect(page.locator(".comment pre")).to_have_text("Mine ```")
        self.assertEqual(self.task(1)["description"], "Theirs")

        page.get_by_role("button", name="Priority:").click()
        page.wait_for_timeout(300)
        shell("transit set 1 --priority low")
        page.get_by_role("option", name="High").click()
        self.button("Keep mine").click()
        expect(page.locator(".comment pre").last).to_have_text("low")
        self.assertIn("priority: high", shell("git show HEAD:.transit/tasks/T-1.md"))

    def test_a_change_to_another_field_is_no_conflict(self):
        page = self.open("?task=T-1")
        page.get_by_label("Name").fill("Mine")
        shell("transit set 1 -d Theirs")
        expect(page.locator(".description")).to_contain_text("Theirs")
        self.press("Enter")
        self.expect_notice("Mine")
        self.assertEqual((self.task(1)["name"], self.task(1)["description"]), ("Mine", "Theirs"))
