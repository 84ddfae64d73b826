"""Times the page of `transit serve` in Chromium, up to the paint, and watches the server's memory."""

import http.client
import json
import re
import shutil
import statistics
import subprocess
import time
import urllib.parse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import backlog
import trackers
from playwright.sync_api import Browser, Page, sync_playwright
from timing import RATIO_HEADING, print_ratio

ROUNDS = 10
TYPED = [trackers.SEARCH_WORD, "label:ui priority:high", "et is:blocked"]
REQUESTS = 10_000
MISSING_TASK = {"displayId": 0}
# Long enough for the page and the server to be idle again.
PAUSE_MILLISECONDS = 1200


@contextmanager
def serving(root: Path) -> Iterator[tuple[str, int]]:
    """Gives the server's address and its process's id."""
    command = ["transit", "serve", "--no-open", "--port", "0"]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip(), server.pid
        finally:
            server.terminate()


@contextmanager
def opened(browser: Browser, root: Path) -> Iterator[Page]:
    """A new tab with nothing cached, on a server that was started a moment before."""
    with serving(root) as (url, _), browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        page = context.new_page()
        page.add_init_script(path=Path(__file__).with_name("web_timing.js"))
        page.wait_for_timeout(PAUSE_MILLISECONDS)
        page.goto(url)
        yield page


def opening(browser: Browser, root: Path) -> float:
    with opened(browser, root) as page:
        return page.evaluate("async () => await timing.firstCard - performance.timeOrigin")


def keystrokes(page: Page) -> list[float]:
    times = []
    page.keyboard.press("/")
    for text in TYPED:
        for key in text:
            page.keyboard.press(key)
            page.wait_for_function("() => timing.marks.answered > timing.marks.key", polling=200)
            # A query that is refused half way draws no cards, and would flatter the result.
            if page.locator("#view.outdated").count() == 0:
                times.append(page.evaluate("timing.marks.answered - timing.marks.key"))
        page.get_by_label("Filter", exact=True).fill("")
        page.wait_for_timeout(200)
    page.keyboard.press("Enter")
    return times


def watch_for(page: Page, selector: str) -> None:
    page.wait_for_timeout(PAUSE_MILLISECONDS)
    page.evaluate("selector => void (timing.next = timing.appearance(selector))", selector)


def move(page: Page, column: int) -> tuple[float, float]:
    """The times from the key until the card is painted, and until its commit is reported."""
    task = page.locator(".selected").get_attribute("data-task")
    watch_for(page, f"[data-column='{column}'] [data-task='{task}']")
    page.keyboard.press(str(column + 1))
    drawn = page.evaluate("async () => await timing.next - timing.marks.key")
    page.wait_for_timeout(PAUSE_MILLISECONDS)
    return drawn, page.evaluate("timing.marks.saved - timing.marks.key")


def outside_change(page: Page, root: Path, name: str, is_by_command: bool) -> float:
    """From before the file is saved, or the command is started, until the selected card has the name."""
    number = page.locator(".selected .number").inner_text()
    file = next(root.glob(f".transit/tasks/**/{number}.md"))
    watch_for(page, f"[aria-label$='{name}']")
    start = time.time() * 1000
    if is_by_command:
        trackers.run("transit", "set", number, "--name", name, cwd=root)
    else:
        file.write_text(re.sub(r"(?m)^# .*", f"# {name}", file.read_text(), count=1))
    return page.evaluate("() => timing.next") - start


def print_row(label: str, times: list[float], target: float) -> None:
    median = statistics.median(times)
    within = sum(time <= target for time in times)
    print(f"| {label} | {median:.0f} | {max(times):.0f} | {target:.0f} | {within} of {len(times)} |")


def report_page(browser: Browser, root: Path) -> None:
    print("\n| The page, 10,000 tasks | Median ms | Slowest | Target | Within it |\n|---|--:|--:|--:|--:|")
    print_row("Opening the board", [opening(browser, root) for _ in range(ROUNDS)], 500)
    with opened(browser, root) as page:
        page.wait_for_timeout(PAUSE_MILLISECONDS)
        print_row("A keystroke in the filter", keystrokes(page), 50)
        drawn, saved = zip(*(move(page, 1 + index % 2) for index in range(ROUNDS)))
        print_row("A moved card, against its quickest commit", list(drawn), min(saved))
        for label, is_by_command in [("A save in an editor", False), ("A command, with its run", True)]:
            times = [outside_change(page, root, f"{label} {index}", is_by_command) for index in range(ROUNDS)]
            print_row(label, times, 300)


def resident_mebibytes(process: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process)])) / 1024


def mixed_request(index: int) -> tuple[str, str, dict[str, object] | None]:
    """One in fifty writes. The others read in each way, are refused, or leave a stream."""
    number = index % 900 + 1
    if index % 50 == 0:
        return "POST", "/api/add_comment", {"displayId": number, "content": "Seen."}
    return [
        ("POST", "/api/get_task", {"displayId": number}),
        ("POST", "/api/query_tasks", {"query": "label:ui", "limit": 20}),
        ("POST", "/api/get_task", MISSING_TASK),
        ("POST", "/page/board", {"query": f"e{number % 7}", "limit": 20}),
        ("POST", "/page/task", {"task": str(number)}),
        ("GET", "/page/main.js", None),
        ("GET", "/events", None),
    ][index % 7]


def report_memory(root: Path) -> None:
    print("\n| Requests, 1,000 tasks | The server's MiB |\n|--:|--:|")
    sizes = []
    with serving(root) as (url, process):
        address = urllib.parse.urlsplit(url)
        headers = {"Authorization": "Bearer " + address.fragment.removeprefix("token=")}
        for index in range(1, REQUESTS + 1):
            method, path, body = mixed_request(index)
            connection = http.client.HTTPConnection(address.netloc)
            connection.request(method, path, body and json.dumps(body), headers)
            response = connection.getresponse()
            answer = response.read(1 if path == "/events" else None)
            connection.close()
            is_refused = response.status != 200 or answer.startswith(b'{"refusal"')
            if is_refused != (body == MISSING_TASK):
                raise RuntimeError(f"{path} answered {response.status}: {answer[:200]!r}")
            if index % (REQUESTS // 5) == 0:
                sizes.append(resident_mebibytes(process))
                print(f"| {index:,} | {sizes[-1]:.1f} |")
    print(RATIO_HEADING)
    print_ratio("The server's memory, at the end / after a fifth", sizes[-1] / sizes[0], 1.1)


def report(work: Path) -> None:
    for count in (10_000, 1000):
        trackers.write_tracker(work / f"web-{count}", backlog.with_plans(trackers.generate(count)))
    with sync_playwright() as playwright:
        report_page(playwright.chromium.launch(executable_path=shutil.which("chromium")), work / "web-10000")
    report_memory(work / "web-1000")
