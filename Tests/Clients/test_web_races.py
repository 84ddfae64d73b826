"""What the page does when a reply is late, or someone else has been quicker, in real Chromium."""

import os

from playwright.sync_api import expect
from scratch import shell
from web import PageTest


class RaceTests(PageTest):
    def setUp(self):
        super().setUp()
        shell("transit add Login; transit add Search")

    def edit_description(self, text):
        self.button("Edit the description").click()
        editor = self.page.get_by_role("textbox", name="Description")
        editor.fill(text)
        return editor

    def test_a_late_save_leaves_the_focus_where_the_user_is_typing(self):
        page = self.open("?task=T-1")
        release = self.hold("edit")
        editor = self.edit_description("Saved late")
        self.press("Control+Enter")
        comment = page.get_by_role("textbox", name="Comment")
        comment.click()
        release()
        expect(editor).to_have_count(0)
        self.press("x")
        expect(comment).to_have_value("x")

    def test_a_name_that_is_changed_again_during_its_save_is_saved_again(self):
        page = self.open("?task=T-1")
        release = self.hold("edit")
        for name in ["First", "Second"]:
            page.get_by_label("Name").fill(name)
            self.press("Enter")
        release()
        expect(self.card(1)).to_contain_text("Second")

    def test_a_merge_typed_into_the_conflict_dialog_outlasts_the_dialog(self):
        page = self.open("?task=T-1")
        editor = self.edit_description("Mine")
        shell("transit set 1 -d Theirs")
        self.button("Save").click()
        page.get_by_label("Yours").fill("Both")
        self.press("Escape")
        page.reload()
        expect(editor).to_have_value("Both")

    def test_undo_leaves_what_an_editor_had_saved(self):
        self.open()
        shell("echo 'By hand' >>.transit/tasks/T-1.md")
        self.card(1).focus()
        self.press("p", "1")
        self.expect_notice("priority high")
        self.press("Control+z")
        self.expect_notice("Undone")
        self.assertEqual([self.task(1)[key] for key in ("description", "priority")], ["By hand", None])

    def test_two_tabs_keep_their_own_drafts(self):
        first = self.open("?task=T-1")
        first.get_by_role("textbox", name="Comment").fill("First")
        self.page = self.open_tab(first.url)
        self.page.get_by_role("textbox", name="Comment").fill("Second")
        self.button("Comment").click()
        self.expect_notice("comment")
        first.reload()
        expect(first.get_by_role("textbox", name="Comment")).to_have_value("First")

    def test_a_description_that_a_merge_doubled_is_counted_and_listed(self):
        shell("""
            git clone -q --bare . ../hub.git; git remote add origin ../hub.git; transit sync
            git clone -q ../hub.git ../other; transit -C ../other set 1 -d Theirs; transit -C ../other sync
            transit set 1 -d Mine; transit sync
        """)
        page = self.open()
        page.get_by_title("Conflicts in merges").click()
        expect(page.get_by_role("dialog")).to_contain_text("Descriptions that hold two versionsT-1")

    def test_a_task_that_waits_for_its_number_holds_up_no_move(self):
        self.open()
        release = self.hold("add")
        self.press("a", "N", "Enter", "Escape")
        self.card(1).focus()
        self.press("4")
        self.expect_notice("idea → in-progress")
        release()
        self.expect_notice("Added T-3")

    def test_cards_of_several_statuses_do_not_overrule_a_move_that_was_not_seen(self):
        shell("transit start 2")
        self.open()
        release = self.hold("edit")
        for number in (1, 2):
            self.card(number).focus()
            self.press(" ")
        self.press("3")
        shell("transit done 2")
        release()
        self.expect_notice("T-2 is done, not in-progress")
        self.assertEqual([self.task(number)["status"] for number in (1, 2)], ["idea", "done"])

    def test_undo_does_not_reach_past_a_claim_that_made_no_commit(self):
        shell("transit move 1 ready-for-implementation")
        page = self.open("?task=T-1")
        page.get_by_role("button", name="Status:").click()
        page.get_by_role("option", name="In progress").click()
        self.expect_notice("→ in-progress")
        expect(page.get_by_role("button", name="Status: In progress")).to_be_visible()
        page.get_by_role("button", name="Claim:").click()
        page.get_by_role("option").click()
        self.expect_notice("Claimed")
        page.keyboard.press("u")
        self.expect_notice("no change to undo")
        self.assertEqual(self.task(1)["status"], "in-progress")

    def test_release_spares_a_claim_that_was_not_seen(self):
        shell("transit claim 1 --as first")
        page = self.open("?task=T-1")
        page.get_by_role("button", name="Claim: first").click()
        shell("transit release 1 --as first; transit claim 1 --as second")
        page.get_by_role("option", name="Release the claim").click()
        self.expect_notice("second")
        self.assertEqual(self.task(1)["claim"]["holder"], "second")

    def test_a_project_shows_another_change_to_the_same_field_before_replacing_it(self):
        page = self.open("?layout=projects")
        page.get_by_role("button", name="Edit").click()
        page.get_by_label("Description").fill("Mine")
        shell("transit project set website -d Theirs")
        self.button("Save").click()
        expect(page.get_by_role("dialog")).to_contain_text("“Theirs”")
        self.button("Save").click()
        expect(page.locator("#view")).to_contain_text("Mine")

    def test_a_tab_does_not_pass_to_another_tracker_that_takes_the_port(self):
        old = self.open("?layout=unknown")
        self.server.stop()
        shell("transit init ../other --project Other")
        os.chdir("../other")
        self.serve("--no-open", "--port", str(self.server.port))
        new = self.open_tab(self.server.url)
        shell("transit add Elsewhere")
        expect(new.locator(".card")).to_contain_text("Elsewhere")
        expect(old.locator("#connection")).to_contain_text("no valid token")
        expect(old.locator("#view .name")).to_have_text(["Search", "Login"])
        self.faults = [fault for fault in self.faults if "net::ERR_" not in fault and "401" not in fault]
