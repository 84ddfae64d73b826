"""The HTML views in real Chromium."""

import pathlib
import re
import shlex
import shutil

from playwright.sync_api import expect, sync_playwright
from scratch import ScratchTest, shell

HOSTILE = """</script><img src=x onerror="document.title='hacked'">@@script@@"""
MARKDOWN = f"**Bold** [bad](javascript:alert(1)) ![i](https://example.com/i.png)\n\n<script>{HOSTILE}"
expect.set_options(timeout=60_000)


class BrowserTest(ScratchTest):
    def setUp(self):
        super().setUp()
        playwright = sync_playwright().start()
        self.addCleanup(playwright.stop)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        self.addCleanup(browser.close)
        self.page = browser.new_page(viewport={"width": 1200, "height": 700}, offline=True)
        self.page.set_default_timeout(60_000)
        self.faults = []
        self.page.on("pageerror", self.note)
        self.page.on("request", lambda request: request.url.startswith("file:") or self.note(request.url))

    def note(self, fault):
        self.faults.append(fault)

    def tearDown(self):
        self.assertEqual(self.faults, [])

    def open_view(self, tool, theme="light", **arguments):
        server = self.start_server()
        server.initialize()
        described = next(item for item in server.ask("tools/list")["result"]["tools"] if item["name"] == tool)
        resource = server.ask("resources/read", {"uri": described["_meta"]["ui"]["resourceUri"]})
        html = resource["result"]["contents"][0]["text"]
        result = server.ask("tools/call", {"name": tool, "arguments": arguments})["result"]
        self.page.expose_function("askServer", server.ask)
        self.page.add_script_tag(path=pathlib.Path(__file__).with_name("host.js"))
        self.page.evaluate("showView", {"html": html, "input": arguments, "result": result, "theme": theme})
        return self.page.frame_locator("iframe")


class StyleLint(BrowserTest):
    """A browser drops what it does not understand in silence, so it is asked about each part."""

    def test_every_selector_declaration_and_variable_is_understood(self):
        sheets = (pathlib.Path(__file__).parents[2] / "Sources/TransitHTML/Assets").glob("*/*.css")
        css = re.sub(r"/\*.*?\*/", "", "".join(sheet.read_text() for sheet in sheets))
        rules = re.findall(r"([^{}]+)\{([^{}]*)\}", css)
        selectors = [part for head, _ in rules for part in re.split(r",(?![^(]*\))", head)]
        declarations = [part for _, body in rules for part in body.split(";") if part.strip()]
        parts = [f"selector({part.strip()})" for part in selectors] + declarations
        self.assertEqual(self.page.evaluate("parts => parts.filter(part => !CSS.supports(part))", parts), [])
        defined = set(re.findall(r"(--[\w-]+):", css)) | {"--project", "--share"}
        self.assertEqual(set(re.findall(r"var\((--[\w-]+)\)", css)) - defined, set())
        self.assertEqual(css.count("{"), css.count("}"))


class ViewTests(BrowserTest):
    def setUp(self):
        super().setUp()
        shell(f"""
            transit add Login; transit add {shlex.quote(HOSTILE)} -d {shlex.quote(MARKDOWN)}
            transit project add API -d x; transit add Limits -p api
        """)

    def test_a_dragged_card_changes_the_file_and_makes_a_commit(self):
        view = self.open_view("get_board")
        view.get_by_text("Login").drag_to(view.get_by_role("region", name="In Progress"))
        expect(view.get_by_role("region", name="In Progress")).to_contain_text("Login")
        self.assertIn("status: in-progress", shell("cat .transit/tasks/T-1.md"))
        subject = shell("git log -1 --format=%s; git status --porcelain")
        self.assertEqual(subject, "T-1: idea → in-progress (Login)")
        view.locator(".chip", has_text="API").click()
        expect(view.locator(".name")).to_have_text(["Limits"])

    def test_a_board_keeps_its_query_after_a_move(self):
        view = self.open_view("get_board", query="login")
        view.get_by_text("Login").drag_to(view.get_by_role("region", name="In Progress"))
        expect(view.get_by_role("region", name="In Progress")).to_contain_text("Login")
        expect(view.locator(".name")).to_have_text(["Login"])

    def test_the_narrow_board_has_tabs_and_works_by_keyboard_in_the_worktree_named(self):
        shell("git worktree add ../side")
        self.page.set_viewport_size({"width": 390, "height": 700})
        view = self.open_view("get_board", directory="../side")
        expect(view.get_by_role("region")).to_have_count(1)
        view.get_by_role("article", name="T-3").press("Shift+ArrowRight")
        expect(view.get_by_role("region", name="Planning").get_by_role("article")).to_be_focused()
        self.page.keyboard.press("Enter")
        view.get_by_label("Name").fill("")
        self.page.keyboard.press("Enter")
        expect(view.get_by_role("status")).to_contain_text("name is empty")
        shell("transit -C ../side set 3 -t bug")
        self.page.keyboard.type("Quotas\n")
        expect(view.get_by_role("article")).to_contain_text("Quotas")
        self.assertRegex(shell("transit -C ../side list -t bug"), "T-3 +planning +bug +API +Quotas")
        self.assertEqual(shell("transit list -s planning"), "")

    def test_a_card_advances_follows_the_theme_and_keeps_text_as_text(self):
        view = self.open_view("get_task", displayId=2)
        view.get_by_role("button", name="Move to planning").click()
        expect(view.get_by_role("button", name="Move to spec")).to_be_focused()
        self.expect_harmless(view)
        expect(view.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
        self.page.evaluate("setTheme('dark')")
        expect(view.locator("body")).to_have_css("background-color", "rgb(27, 29, 34)")

    def test_a_view_and_the_written_page_have_the_same_badges(self):
        shell("transit set 1 --priority high --due 2020-01-01 --label ui --blocked-by 2,3; transit done 3")
        shell("transit board --html ../board.html")
        view = self.open_view("get_board")
        expect(view.get_by_role("article")).to_have_count(3)
        badges = view.locator(".badge").all_text_contents()
        self.assertIn("after T-2", badges)
        self.page.goto(f"file://{self.root}/board.html")
        self.assertEqual(self.page.locator(".badge").all_text_contents(), badges)
        self.assertIn("T-3 done: Limits", self.page.locator("dd").all_text_contents())

    def test_a_task_that_is_due_soon_stands_out_from_one_that_is_due_later(self):
        shell("transit set 1 --due tomorrow; transit set 3 --due 2999-01-01")
        badges = self.open_view("get_board").locator(".badge", has_text="due")
        expect(badges).to_have_count(2)
        soon, later = badges.evaluate_all("all => all.map(badge => getComputedStyle(badge).color)")
        self.assertNotEqual(soon, later)

    def test_a_stale_card_does_not_reopen_a_finished_task(self):
        view = self.open_view("get_task", displayId=1)
        shell("transit done 1")
        view.get_by_role("button", name="Move to planning").click()
        expect(view.get_by_role("status")).to_contain_text("has become done")
        self.assertIn("status: done", shell("cat .transit/tasks/T-1.md"))

    def test_the_editor_overwrites_anothers_change_only_after_saying_so(self):
        view = self.open_view("get_task", displayId=1)
        view.get_by_role("button", name="Edit").click()
        view.get_by_label("Name").fill("Mine")
        shell("transit set 1 --name Theirs")
        view.get_by_role("button", name="Save").click()
        expect(view.get_by_role("status")).to_contain_text("name is now 'Theirs'. Save again")
        self.assertIn("# Theirs", shell("cat .transit/tasks/T-1.md"))
        view.get_by_role("button", name="Save").click()
        expect(view.get_by_role("article")).to_contain_text("Mine")

    def test_a_new_task_is_confirmed(self):
        view = self.open_view("create_task", project="api", name="Fresh", type="bug")
        expect(view.get_by_role("heading")).to_contain_text("Created T-4")
        expect(view.get_by_role("article")).to_contain_text("Fresh")

    def test_the_written_page_works_on_a_phone_without_any_script(self):
        shell("transit start 3; transit board --html ../board.html")
        self.page.set_viewport_size({"width": 360, "height": 640})
        self.page.goto(f"file://{self.root}/board.html")
        expect(self.page.locator(".name:visible")).to_have_text(["Limits"])
        self.page.locator(".tab", has_text="Idea").click()
        self.page.get_by_text("T-2").click()
        self.expect_harmless(self.page)
        expect(self.page.locator("script")).to_have_count(0)
        self.assertEqual(self.page.evaluate("document.documentElement.scrollWidth"), 360)

    def test_the_written_page_indents_a_nested_checklist_and_draws_the_boxes_that_count(self):
        description = "- [ ] Outer\n  - [x] Inner\n\n> - [ ] Quoted\n\n```\n- [ ] Code\n```"
        shell(f"transit set 1 -d {shlex.quote(description)}; transit board --html ../board.html")
        self.page.goto(f"file://{self.root}/board.html")
        self.page.get_by_text("Login").click()
        boxes = self.page.get_by_role("checkbox").all()
        self.assertEqual([box.is_checked() for box in boxes], [False, True, False])
        self.assertEqual(boxes[1].bounding_box()["x"] - boxes[0].bounding_box()["x"], 20)
        expect(self.page.locator(".todo > p")).to_have_text(["Outer", "Inner", "Quoted"])

    def test_the_written_page_holds_small_attached_images_and_no_other_file(self):
        square = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>'
        pathlib.Path("small.svg").write_text(square)
        pathlib.Path("large.svg").write_text(square + " " * (512 << 10))
        shell("""
            ln -s ../small.svg .transit/link.svg
            transit set 1 -d '![Outside](../../small.svg) ![Link](../link.svg) ![Gone](gone.png)'
            transit attach 1 small.svg large.svg; transit board --html ../board.html
        """)
        self.page.goto(f"file://{self.root}/board.html")
        self.page.get_by_text("Login").click()
        expect(self.page.locator("img")).to_have_attribute("alt", "small.svg")
        expect(self.page.locator("img")).to_have_js_property("naturalWidth", 7)

    def expect_harmless(self, view):
        expect(view.locator(".name", has_text="onerror")).to_have_text(HOSTILE)
        expect(view.locator(".prose strong")).to_be_visible()
        expect(view.locator("img, main script, a:not([href^='https://'])")).to_have_count(0)
