"""Every tool through the official SDK, which checks each result against our output schema."""

import asyncio
import contextlib
import functools
import json
import os

import mcp
from scratch import ScratchTest, shell


def plain(model):
    return model.model_dump(by_alias=True, mode="json")


@contextlib.asynccontextmanager
async def connect():
    server = mcp.StdioServerParameters(command="transit", args=["mcp"], env=dict(os.environ))
    if hasattr(mcp, "Client"):
        async with mcp.Client(server) as client:
            assert client.protocol_version == "2026-07-28"
            yield client
    else:
        async with mcp.stdio_client(server) as streams, mcp.ClientSession(*streams) as session:
            assert (await session.initialize()).protocolVersion == "2025-11-25"
            yield session


def connected(test):
    @functools.wraps(test)
    def run(self):
        async def session():
            async with connect() as self.client:
                await test(self)

        self.called = set()
        asyncio.run(asyncio.wait_for(session(), 300))

    return run


class ToolTests(ScratchTest):
    async def call(self, tool, **arguments):
        self.called.add(tool)
        result = plain(await self.client.call_tool(tool, arguments))
        self.assertFalse(result["isError"], result)
        self.assertEqual(json.loads(result["content"][0]["text"]), result["structuredContent"])
        return result["structuredContent"]

    async def refusal(self, tool, **arguments):
        result = plain(await self.client.call_tool(tool, arguments))
        error = json.loads(result["content"][0]["text"])
        self.assertEqual((result["isError"], list(error)), (True, ["error", "hint"]))
        return error["error"]

    @connected
    async def test_every_tool(self):
        call = self.call
        await call("create_project", name="API", description="The back end")
        projects = (await call("query_projects"))["projects"]
        self.assertEqual([project["key"] for project in projects], ["api", "website"])
        await call("create_task", project="api", name="Login", type="bug", milestone="v1")
        await call("create_task", project="api", name="Later", type="chore", blockedBy=[1])
        await call("update_task", displayId=1, description="Why", priority="high", dueDate="2030-01-01")
        await call("update_metadata", task={"displayId": 1}, metadata={"git.pr": "007"})
        await call("add_comment", displayId=1, content="One", authorName="Bot")
        await call("update_task_status", displayId=1, status="ready-for-implementation", comment="Two")
        self.assertEqual([task["name"] for task in (await call("next_tasks"))["tasks"]], ["Login"])
        self.assertEqual((await call("next_tasks", claimAs="a"))["tasks"][0]["claim"]["holder"], "a")
        self.assertEqual(await self.refusal("claim_task", displayId=1, holder="b"), "ALREADY_CLAIMED")
        self.assertEqual((await call("release_task", displayId=1, holder="a"))["released"]["holder"], "a")
        self.assertEqual((await call("claim_task", displayId=1, holder="b"))["status"], "in-progress")
        await call("update_task_status", displayId=1, status="done")
        self.assertIn("\tdone\t", shell("cat .git/transit/claims/current"))
        task = await call("get_task", displayId=1)
        self.assertEqual([comment["isAgent"] for comment in task["comments"]], [True, True])
        self.assertEqual((task["metadata"], task["priority"]), ({"git.pr": "007"}, "high"))
        self.assertEqual((await call("query_tasks", status="done"))["total"], 1)
        counts = [column["count"] for column in (await call("get_board"))["columns"]]
        self.assertEqual(counts, [1, 0, 0, 0, 1])
        self.assertEqual((await call("get_task_history", displayId=1))["changes"][0]["to"], "done")
        self.assertEqual((await call("get_report"))["milestones"], [{"name": "v1", "done": 1, "total": 1}])
        self.assertTrue((await call("update_project", project="api", archived=True))["archived"])
        self.assertEqual((await call("undo"))["result"]["others"], ["Project api: no longer archived"])
        await call("create_task", project="api", name="List", type="chore", description="- [ ] A", parent=2)
        ticked = await call("update_checklist", displayId=3, tick=[1])
        self.assertEqual(ticked["checklist"], {"done": 1, "total": 1})
        self.assertEqual((await call("get_task", displayId=2))["children"][0]["name"], "List")
        attached = await call("attach_file", displayId=3, name="a.bin", base64="AP8=")
        self.assertEqual(shell(f"git show HEAD:.transit/{attached['path']} | od -An -tx1"), "00 ff")
        await call("save_view", name="parts", query="has:parent", sort="-name")
        self.assertEqual([view["name"] for view in (await call("query_views"))["views"]], ["parts"])
        self.assertEqual((await call("query_tasks", view="parts", query="type:chore"))["total"], 1)
        self.assertEqual((await call("remove_view", name="parts"))["name"], "parts")
        shell("echo '# By hand' > .transit/tasks/note.md; git config transit.project api")
        self.assertEqual([finding["code"] for finding in (await call("check"))["findings"]], ["new-file"])
        shell("git init --quiet --bare .git/hub && git remote add origin .git/hub")
        self.assertEqual([task["name"] for task in (await call("sync"))["numbered"]], ["By hand"])
        tools = plain(await self.client.list_tools())["tools"]
        self.assertEqual({tool["name"] for tool in tools}, self.called)

    @connected
    async def test_tools_are_brief_and_those_marked_read_only_are(self):
        shell("transit add One")
        tools = plain(await self.client.list_tools())["tools"]
        brief = [{key: tool[key] for key in ["name", "description", "inputSchema"]} for tool in tools]
        self.assertLess(len(json.dumps(brief)), 14 * 1024)
        state = "git for-each-ref; git status --porcelain"
        before = shell(state)
        readers = [tool for tool in tools if tool["annotations"]["readOnlyHint"]]
        for tool in readers:
            needs_task = "displayId" in tool["inputSchema"]["properties"]
            await self.call(tool["name"], **({"displayId": 1} if needs_task else {}))
        self.assertEqual((len(readers), shell(state)), (7, before))

    @connected
    async def test_arguments_have_one_type_and_may_come_as_text(self):
        schemas = json.dumps([tool["inputSchema"] for tool in plain(await self.client.list_tools())["tools"]])
        for rejected in ['"type": [', "additionalProperties", "null"]:
            self.assertNotIn(rejected, schemas)
        shell("transit add One -m key=value --priority high; transit add Two")
        task = await self.call(
            "update_task", displayId="T-1", labels='["a", "b"]', blockedBy="[2]", priority=""
        )
        self.assertEqual((task["labels"], task["blockedBy"], task["priority"]), (["a", "b"], [2], None))
        task = await self.call("update_task", taskId="1", labels="[draft]")
        self.assertEqual(task["labels"], ["[draft]"])
        self.assertEqual(await self.refusal("update_task", displayId="1", labels="['a']"), "INVALID_INPUT")
        self.assertEqual((await self.call("update_metadata", displayId=1, remove=["key"]))["metadata"], {})

    @connected
    async def test_a_long_reply_is_cut_in_its_lists_and_says_so(self):
        shell("""(echo name,status; for s in idea planning spec doing; do seq -f "Task %g,$s" 50; done) |
                 transit import csv -""")
        board = await self.call("get_board")
        shown = sum(len(column["tasks"]) for column in board["columns"])
        self.assertLess(len(json.dumps(board, separators=",:")), 50_000)
        self.assertIn(f"left out {200 - shown} of tasks", board["warnings"][0])
        for arguments in [{"limit": 50}, {"fields": ["displayId"]}]:
            board = await self.call("get_board", **arguments)
            self.assertEqual(sum(len(column["tasks"]) for column in board["columns"]), 200)
        rows = (await self.call("query_tasks", fields=["name"], limit=1))["tasks"]
        self.assertEqual(rows, [{"name": "Task 1"}])
        self.assertEqual(await self.refusal("query_tasks", fields=["title"]), "INVALID_INPUT")

        for letter in "abc":
            await self.call("add_comment", displayId=1, content=letter * 20_000)
        comments = (await self.call("get_task", displayId=1))["comments"]
        self.assertEqual([comment["content"][0] for comment in comments], ["b", "c"])
        self.assertEqual(len((await self.call("get_task", displayId=1, limit=9))["comments"]), 3)
        task = await self.call("update_task", displayId=2, description="d" * 60_000)
        self.assertEqual(len(task["description"]), 60_000)

    @connected
    async def test_a_write_says_where_it_went_and_what_to_beware_of(self):
        shell("transit add One; transit add Two --blocked-by 1; git worktree add ../side -b fix")
        claim = await self.call("claim_task", displayId=2, holder="a", local=True, directory="../side")
        self.assertEqual(claim["claim"]["branch"], "fix")
        self.assertEqual(claim["writtenTo"], os.path.realpath(f"{self.root}/side/.transit"))
        self.assertIn("T-2 still waits for T-1 (One).", claim["warnings"])
        self.assertNotIn("writtenTo", await self.call("get_task", displayId=1))

    @connected
    async def test_a_refused_login_names_the_variable_that_was_dropped(self):
        shell("""git remote add origin git@example.invalid:a/b.git; git config ssh.variant simple
                 git config core.sshCommand 'echo "Permission denied (publickey)." >&2; false'""")
        result = plain(await self.client.call_tool("sync", {}))
        self.assertIn("pass SSH_AUTH_SOCK to this server", result["content"][0]["text"])

    @connected
    async def test_refusals_are_tool_errors(self):
        self.assertEqual(await self.refusal("get_task", displayId=9), "TASK_NOT_FOUND")
        self.assertEqual(await self.refusal("create_task", name="x", type="epic"), "INVALID_TYPE")
        for arguments in [{"colour": "red"}, {"cursor": "x"}, {"limit": -1}, {"limit": "3"}]:
            self.assertEqual(await self.refusal("query_tasks", **arguments), "INVALID_INPUT")
        with self.assertRaisesRegex(Exception, "Unknown operation"):
            await self.client.call_tool("delete_task", {})

    @connected
    async def test_paging_skips_nothing_while_tasks_change(self):
        shell("(echo name; seq 205) | transit import csv -")
        self.assertEqual(len((await self.call("query_tasks", limit=999))["tasks"]), 200)
        page = await self.call("query_tasks", status="idea")
        self.assertEqual((len(page["tasks"]), page["total"]), (50, 205))
        seen = [task["displayId"] for task in page["tasks"]]
        while page["nextCursor"]:
            shell(f"transit done {seen[-1]} {seen[-2]}")
            page = await self.call("query_tasks", status="idea", cursor=page["nextCursor"])
            seen += [task["displayId"] for task in page["tasks"]]
        self.assertEqual(seen, list(range(1, 206)))

    @connected
    async def test_sorted_paging_skips_nothing_while_tasks_change(self):
        shell("(echo name; printf '%s\\n' f. e.e d c b a) | transit import csv -")
        for sort, change, first, second in [
            ("status", "done 2", [1, 2], [3, 4]), ("name", "set 5 --name z", [6, 5], [4, 3]),
        ]:
            page = await self.call("query_tasks", sort=sort, limit=2)
            self.assertEqual([task["displayId"] for task in page["tasks"]], first)
            shell(f"transit {change}")
            self.assertEqual(await self.refusal("query_tasks", cursor=page["nextCursor"]), "INVALID_INPUT")
            page = await self.call("query_tasks", sort=sort, limit=2, cursor=page["nextCursor"])
            self.assertEqual([task["displayId"] for task in page["tasks"]], second)

    @connected
    async def test_it_sees_the_files_as_they_are_in_its_own_worktrees_only(self):
        shell("transit add One; git worktree add ../side; transit init ../other; git init nested")
        await self.call("update_task", displayId=1, name="Aside", directory=f"{self.root}/side")
        self.assertEqual((await self.call("get_task", displayId=1))["name"], "One")
        shell("sed -i s/Aside/Edited/ ../side/.transit/tasks/T-1.md")
        self.assertEqual((await self.call("get_task", displayId=1, directory="../side"))["name"], "Edited")
        for directory in ["../other", "nested", "/", "missing"]:
            self.assertEqual(await self.refusal("query_tasks", directory=directory), "INVALID_INPUT")

    @connected
    async def test_every_view_that_a_tool_names_can_be_read(self):
        tools = plain(await self.client.list_tools())["tools"]
        named = {tool["_meta"]["ui"]["resourceUri"] for tool in tools if tool["_meta"]}
        listed = {resource["uri"] for resource in plain(await self.client.list_resources())["resources"]}
        self.assertEqual((named, len(named)), (listed, 3))
        for uri in named:
            content = plain(await self.client.read_resource(uri))["contents"][0]
            self.assertEqual(content["mimeType"], "text/html;profile=mcp-app")
            self.assertTrue(content["text"].startswith("<!DOCTYPE html>"))
        with self.assertRaisesRegex(Exception, "Unknown resource"):
            await self.client.read_resource("ui://transit/none")
