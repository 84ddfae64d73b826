"""Times calls to `transit mcp` and requests to `transit serve`, at 10,000 tasks."""

import http.client
import json
import statistics
import subprocess
import time
import urllib.parse
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import trackers
from web import serving

ROUNDS = 100
# A label, the operation, its input, and the target in milliseconds.
CALLS = [
    ("get_task", "get_task", {"displayId": 500}, 2),
    ("query_tasks by fields", "query_tasks", {"query": "status:spec type:bug", "limit": 50}, 10),
    ("query_tasks by text", "query_tasks", {"search": trackers.SEARCH_WORD, "limit": 50}, 10),
    ("query_tasks, a page of all", "query_tasks", {"limit": 50}, 10),
]

Caller = Callable[[str, dict], bytes]


@contextmanager
def over_mcp(root: Path) -> Iterator[Caller]:
    pipe = subprocess.PIPE
    with subprocess.Popen(["transit", "mcp"], cwd=root, stdin=pipe, stdout=pipe) as server:

        def ask(method: str, parameters: dict) -> bytes:
            request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters}
            server.stdin.write(json.dumps(request).encode() + b"\n")
            server.stdin.flush()
            return server.stdout.readline()

        ask("initialize", {"protocolVersion": "2025-06-18", "capabilities": {}})
        yield lambda name, arguments: ask("tools/call", {"name": name, "arguments": arguments})


@contextmanager
def over_http(root: Path) -> Iterator[Caller]:
    with serving(root) as (url, _):
        address = urllib.parse.urlsplit(url)
        headers = {"Authorization": "Bearer " + address.fragment.removeprefix("token=")}
        connection = http.client.HTTPConnection(address.netloc)

        def call(name: str, arguments: dict) -> bytes:
            connection.request("POST", f"/api/{name}", json.dumps(arguments).encode(), headers)
            return connection.getresponse().read()

        yield call


def median_milliseconds(call: Caller, name: str, arguments: dict) -> float:
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        reply = call(name, arguments)
        times.append((time.perf_counter() - start) * 1000)
        assert b"displayId" in reply, reply
    return statistics.median(times)


def report(work: Path) -> None:
    roots = [work / "served-tree", work / "served-branch"]
    trackers.write_tracker(roots[0], trackers.generate(10_000))
    trackers.copy_to_own_branch(*roots)
    time.sleep(1)
    rows: dict[str, list[float]] = {label: [] for label, *_ in CALLS}
    for connect in [over_mcp, over_http]:
        for root in roots:
            with connect(root) as call:
                for label, name, arguments, _ in CALLS:
                    rows[label].append(median_milliseconds(call, name, arguments))
    print("\n| Median ms | MCP | MCP, own branch | HTTP | HTTP, own branch | Target | |")
    print("|---|--:|--:|--:|--:|--:|---|")
    for label, _, _, limit in CALLS:
        cells = " | ".join(f"{figure:.1f}" for figure in rows[label])
        print(f"| {label} | {cells} | {limit} | {'met' if max(rows[label]) <= limit else 'MISSED'} |")
