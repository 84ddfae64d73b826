"""The language server through pytest-lsp, which checks each answer against the client's abilities."""

import ast
import asyncio
import contextlib
import json
import socket
import urllib.parse
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types
from scratch import shell


class Editor:
    """Keeps the buffers, as an editor would. A cursor is placed by the text that it stands at."""

    def __init__(self, client):
        self.client = client
        self.buffers = {}
        client.feature(types.WORKSPACE_APPLY_EDIT)(lambda params: self.apply(params.edit))
        client.feature(types.WORKSPACE_INLAY_HINT_REFRESH)(lambda params: None)

    def open(self, path, text=None):
        uri = path if ":" in str(path) else Path(path).absolute().as_uri()
        self.buffers[uri] = Path(path).read_bytes().decode() if text is None else text
        item = types.TextDocumentItem(uri, "", 1, self.buffers[uri])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return uri

    def close(self, uri):
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(document(uri)))

    def replace(self, uri, old, new):
        assert old in self.buffers[uri]
        self.buffers[uri] = self.buffers[uri].replace(old, new, 1)
        change = types.TextDocumentContentChangeWholeDocument(self.buffers[uri])
        identifier = types.VersionedTextDocumentIdentifier(2, uri)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(identifier, [change]))

    def apply(self, edit):
        for uri, [change] in edit.changes.items():
            before, after = self.split(uri, change.range.start)[0], self.split(uri, change.range.end)[1]
            self.replace(uri, self.buffers[uri], before + change.new_text + after)
        return types.ApplyWorkspaceEditResult(True)

    def split(self, uri, position):
        lines = self.buffers[uri].splitlines(keepends=True) + [""]
        start = lines[position.line].encode("utf-16-le")[: position.character * 2].decode("utf-16-le")
        before = "".join(lines[: position.line]) + start
        return before, self.buffers[uri][len(before):]

    def text_in(self, uri, span):
        return self.split(uri, span.end)[0][len(self.split(uri, span.start)[0]):]

    def range_of(self, uri, text):
        def position(before):
            column = len(before.rpartition("\n")[2].encode("utf-16-le")) // 2
            return types.Position(before.count("\n"), column)

        before = self.buffers[uri][: self.buffers[uri].index(text)]
        return types.Range(position(before), position(before + text))

    async def diagnostics(self, uri, codes):
        published = self.client.diagnostics
        await until(lambda: uri in published and [found.code for found in published[uri]] == codes)
        return published[uri]

    async def complete(self, uri, after):
        params = types.CompletionParams(document(uri), self.range_of(uri, after).end)
        return (await self.client.text_document_completion_async(params)).items

    async def hover(self, uri, text):
        params = types.HoverParams(document(uri), self.range_of(uri, text).start)
        return await self.client.text_document_hover_async(params)

    async def hints(self, uri):
        params = types.InlayHintParams(document(uri), self.range_of(uri, self.buffers[uri]))
        return [hint.label for hint in await self.client.text_document_inlay_hint_async(params)]

    async def actions(self, uri, text, selecting=False):
        span = self.range_of(uri, text)
        span = span if selecting else types.Range(span.start, span.start)
        params = types.CodeActionParams(document(uri), span, types.CodeActionContext([]))
        offered = await self.client.text_document_code_action_async(params)
        return {action.title: action for action in offered}

    async def act(self, uri, text, title, selecting=False):
        action = (await self.actions(uri, text, selecting))[title]
        if isinstance(action, types.CodeAction):
            return self.apply(action.edit)
        # lsprotocol takes any action with a command for a bare Command, and makes a string of the real one.
        command = ast.literal_eval(action.command)
        params = types.ExecuteCommandParams(command["command"], command["arguments"])
        await self.client.workspace_execute_command_async(params)


def document(uri):
    return types.TextDocumentIdentifier(uri)


async def until(is_reached):
    async with asyncio.timeout(30):
        while not is_reached():
            await asyncio.sleep(0.01)


@contextlib.asynccontextmanager
async def started(capabilities="neovim"):
    client = pytest_lsp.make_test_lsp_client()
    editor = Editor(client)
    await client.start_io("transit", "lsp")
    abilities = pytest_lsp.client_capabilities(capabilities)
    await client.initialize_session(types.InitializeParams(abilities, root_uri=Path.cwd().as_uri()))
    try:
        yield editor
    finally:
        await client.shutdown_session()
        await client.stop()


@pytest.fixture(autouse=True)
def tracker(tmp_path, monkeypatch):
    root = tmp_path / "my work é"
    root.mkdir()
    monkeypatch.chdir(root)
    shell("""
        transit init --project Website
        transit add Dark mode --label 'look: feel' --assignee Kim --milestone v1
        transit set 1 -d $'## Plan\\n\\n- [ ] Sketch'
        transit add 'Login *fails*' --blocked-by 1 -d 'Like T-1. ![x](https://example.com/x.png)'
    """)


@pytest.fixture
async def editor():
    async with started() as editor:
        yield editor


@pytest.mark.parametrize("capabilities", ["neovim", "emacs", "visual-studio-code"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
async def test_a_mistyped_status_is_fixed_and_the_task_finished(capabilities, line_end):
    async with started(capabilities) as editor:
        saved = Path(".transit/tasks/T-1.md").read_text()
        uri = editor.open(".transit/tasks/T-1.md", saved.replace("\n", line_end))
        editor.replace(uri, "status: idea", "status: ideaa  # 🎉")
        [found] = await editor.diagnostics(uri, ["unreadable"])
        assert editor.text_in(uri, found.range) == "ideaa"
        await editor.act(uri, "ideaa", "Change to idea")
        await editor.diagnostics(uri, [])
        await editor.act(uri, "# Dark", "Finish T-1")
        await editor.act(uri, "# Dark", "Comment on T-1")
        assert (await editor.hover(uri, "T-1")).contents.value.count("done · feature") == 1
        assert editor.buffers[uri].count("\n") == editor.buffers[uri].count(line_end)
        assert shell("git status --porcelain") == ""
        Path(".transit/tasks/T-1.md").write_bytes((editor.buffers[uri].rstrip() + " Shipped").encode())
        assert shell("transit check >&2; transit commit") == "T-1: idea → done, comment by Tester  Dark mode"


@pytest.mark.parametrize("typed, inserted", [
    ("prio", ["priority: "]), ("priority: ", ["high", "medium", "low"]),
    ("priority:", [" high", " medium", " low"]),
    ("labels: [ui, lo", ['"look: feel"']), ("labels:\n  - fe", ['"look: feel"']), ("assignee: k", ["Kim"]),
    ("milestone: ", ["v1"]), ("parent: dark", ["T-1"]), ("parent: ", ["T-1"]), ("wait: some", ["someday"]),
    ("status: ready", ["ready-for-implementation", "ready-for-review"]), ("type: b", ["bug"]),
    ("project: W", ["website"]), ("stat", []),
])
async def test_front_matter_completes(editor, typed, inserted):
    uri = editor.open(".transit/tasks/T-2.md")
    editor.replace(uri, "\n---\n", f"\n{typed}\n---\n")
    editor.replace(uri, "\n---\n", "§\n---\n")
    cursor = editor.range_of(uri, "§").start
    editor.replace(uri, "§", "")
    found = await editor.client.text_document_completion_async(types.CompletionParams(document(uri), cursor))
    assert [item.text_edit.new_text for item in found.items] == inserted


async def test_a_project_and_a_template_have_their_own_keys(editor):
    project = editor.open(".transit/projects/website.md")
    editor.replace(project, "color: ", "archived: ture\ncolor: ")
    await editor.diagnostics(project, ["unreadable"])
    assert "Whether the board" in (await editor.hover(project, "archived")).contents.value
    await editor.act(project, "ture", "Change to true")
    await editor.diagnostics(project, [])
    template = editor.open(".transit/templates/bug.md", "---\nlab\n---\n")
    assert [item.label for item in await editor.complete(template, "lab")] == ["labels"]


async def test_the_outline_has_fields_headings_and_items(editor):
    uri = editor.open(".transit/tasks/T-1.md")
    *fields, name = await editor.client.text_document_document_symbol_async(
        types.DocumentSymbolParams(document(uri)))
    assert ("assignee", "Kim") in [(field.name, field.detail) for field in fields]
    [plan] = name.children
    assert [name.name, plan.name, plan.children[0].name] == ["Dark mode", "Plan", "[ ] Sketch"]


@pytest.mark.parametrize("path", ["src/main.py", ".git/COMMIT_EDITMSG", "vscode-scm:git/scm0/input"])
async def test_any_text_knows_the_tasks(editor, path):
    uri = editor.open(path, "# 🎉 T-2, not UT-1, T-99 or T-1.md\r\n# 👩‍👩‍👧 T-dark-mo")
    [item] = await editor.complete(uri, "T-dark-mo")
    assert (item.label, editor.text_in(uri, item.text_edit.range)) == ("T-1 Dark mode", "T-dark-mo")
    assert await editor.hints(uri) == ["Login *fails* · idea"]
    hover = await editor.hover(uri, "T-2")
    assert editor.text_in(uri, hover.range) == "T-2"
    assert hover.contents.value.startswith("**T-2 Login \\*fails\\***")
    assert "- Blocked by: T-1 Dark mode (idea)" in hover.contents.value
    assert hover.contents.value.endswith("```markdown\nLike T-1. ![x](https://example.com/x.png)\n```")
    params = types.DefinitionParams(document(uri), editor.range_of(uri, "T-2").end)
    location = await editor.client.text_document_definition_async(params)
    assert location.uri == Path(".transit/tasks/T-2.md").absolute().as_uri()


async def test_tasks_are_found_by_name_and_by_what_they_name(editor):
    [symbol] = await editor.client.workspace_symbol_async(types.WorkspaceSymbolParams("lgn"))
    assert (symbol.name, symbol.location.uri[-6:]) == ("T-2 Login *fails*", "T-2.md")
    uri = editor.open("notes.txt", "T-1")
    params = types.ReferenceParams(types.ReferenceContext(False), document(uri), types.Position(0, 0))
    found = await editor.client.text_document_references_async(params)
    assert [place.uri.rpartition("/")[2] for place in found] == ["T-2.md", "T-2.md", "notes.txt"]


async def test_only_a_comment_in_code_is_told_of_a_finished_task(editor):
    notes = editor.open("README.md", "---\nstatus: odd\n---\n# T-1\n<!-- T-1 -->")
    code = editor.open("a.swift", 'print("// T-1") // T-1')
    assert await editor.hints(code) == ["Dark mode · idea"] * 2
    shell("transit done 1")
    [hint] = await editor.diagnostics(code, ["finished"])
    assert (hint.range.start.character, hint.message) == (19, "T-1 is done: Dark mode")
    assert notes not in editor.client.diagnostics


async def test_it_is_quiet_without_a_tracker(editor, tmp_path):
    uri = editor.open(tmp_path / "notes.md", "T-1")
    assert await editor.hover(uri, "T-1") is None
    assert (editor.client.diagnostics, editor.client.messages) == ({}, [])


async def test_a_closed_task_is_committed_and_an_open_one_is_edited(editor):
    code = editor.open("a.c", "// T-1 T-2")
    task = editor.open(".transit/tasks/T-2.md")
    await editor.act(code, "T-2", "Start T-2")
    await editor.act(code, "T-1", "Hand off T-1: ready-for-implementation")
    await until(lambda: editor.client.messages)
    assert shell("git log -1 --format=%s") == "T-1: idea → ready-for-implementation (Dark mode)"
    assert shell("git status --porcelain") == ""
    assert "status: in-progress" in editor.buffers[task]
    assert (await editor.hints(code))[1] == "Login *fails* · in-progress"


@pytest.mark.parametrize("path, text, selection, name, result", [
    ("a.c", "x; /* TODO trim 🔑 */ y;", None, "trim 🔑", "x; /* TODO(T-3) trim 🔑 */ y;"),
    ("a.py", "# HACK(kim): the TODO: list", None, "the TODO: list", "# HACK(T-3, kim): the TODO: list"),
    ("a.j2", "{# TODO: T-shirts #}", None, "T-shirts", "{# TODO(T-3): T-shirts #}"),
    ("a.c", "/* old */ use(p);", "use(p);", "use(p);", "// TODO(T-3)\n/* old */ use(p);"),
    ("a.md", "🎉\r\n- [ ] Call them\r\nToday\r\n", "- [ ] Call them\r\nToday", "Call them",
     "🎉\r\n- [ ] Call them (T-3)\r\nToday\r\n"),
    ("a.py", "if a:\r\n  retry(9)\r\n", "retry(9)", "retry(9)", "if a:\r\n  # TODO(T-3)\r\n  retry(9)\r\n"),
])
async def test_a_to_do_or_a_selection_becomes_a_task(editor, path, text, selection, name, result):
    uri = editor.open(path, text)
    title = "Make a task of this " + ("selection" if selection else "to-do")
    await editor.act(uri, selection or text, title, selecting=bool(selection))
    await until(lambda: editor.buffers[uri] != text)
    assert editor.buffers[uri] == result
    assert shell("git log -1 --format=%s") == f"T-3: new feature: {name}"
    assert f"From {path}, line" in shell("transit show 3")
    assert not [title for title in await editor.actions(uri, "T-3") if "to-do" in title]


async def test_it_answers_while_the_remote_says_nothing(editor):
    uri = editor.open("a.c", "// TODO: Later\n// T-1")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        shell(f"git remote add origin git://127.0.0.1:{silent.getsockname()[1]}/hub")
        shell("transit config timeout 600")
        await editor.act(uri, "TODO", "Make a task of this to-do")
        connection, _ = await asyncio.to_thread(silent.accept)
        editor.replace(uri, "// TODO", "int moved;\n// TODO")
        assert await editor.hints(uri) == ["Dark mode · idea"]
    connection.close()
    await until(lambda: "TODO(" in editor.buffers[uri])
    assert editor.buffers[uri].startswith("int moved;\n// TODO(")
    assert "Later · idea" in await editor.hints(uri)


async def test_a_fix_that_takes_more_than_text_waits_until_the_file_is_closed(editor):
    shell("sed -i 's/^id: T-2/id: T-7/' .transit/tasks/T-2.md")
    uri = editor.open(".transit/tasks/T-2.md")
    [title] = [title for title in await editor.actions(uri, "id: T-7") if title.startswith("Restore")]
    await editor.act(uri, "id: T-7", title)
    await editor.hints(uri)
    assert "id: T-7" in Path(".transit/tasks/T-2.md").read_text()
    editor.close(uri)
    await until(lambda: "Fixed 1 finding." in [message.message for message in editor.client.messages])
    assert "id: T-2" in Path(".transit/tasks/T-2.md").read_text()


async def test_a_draft_is_checked_as_its_task(editor):
    text = Path(".transit/tasks/T-1.md").read_text().replace("status: idea", "status: done")
    draft = editor.open(".git/transit/drafts/T-1.0123abcd.md", text.replace("feature", "feture"))
    new = editor.open(".git/transit/drafts/new.0123abcd.md", "---\npriority: hgh\n---\n# New\n")
    await editor.diagnostics(draft, ["unreadable"])
    await editor.act(draft, "feture", "Change to feature")
    await editor.diagnostics(draft, [])
    await editor.diagnostics(new, ["planning"])
    await editor.act(new, "hgh", "Change to high")


async def test_a_tracker_on_its_own_branch_is_reached_through_its_link_from_any_worktree(editor):
    shell("transit migrate --to-branch; git worktree add --quiet ../other")
    uri = editor.open(".git/worktrees/other/COMMIT_EDITMSG", "T-1")
    params = types.DefinitionParams(document(uri), types.Position(0, 0))
    location = await editor.client.text_document_definition_async(params)
    assert location.uri.endswith("/other/.transit/live/tasks/T-1.md")
    task = editor.open(".transit/live/tasks/T-1.md")
    editor.replace(task, "# Dark", "# Night")
    assert await editor.hints(uri) == ["Night mode · idea"]


async def test_a_fixme_is_a_bug_with_the_rest_of_its_comment(editor):
    uri = editor.open("a.c", "/*\n * FIXME: Handle EINTR\n * and EAGAIN.\n *\n * Other words. */")
    await editor.act(uri, "FIXME", "Make a task of this to-do")
    await until(lambda: editor.client.messages)
    task = json.loads(shell("transit show 3 --json"))
    assert (task["type"], task["description"]) == ("bug", "Handle EINTR and EAGAIN.\n\nFrom a.c, line 2.")


async def test_nothing_is_offered_or_written_where_it_would_do_harm(editor):
    assert await editor.actions(editor.open("a.py", "# mask is XXX-XXX"), "XXX") == {}
    assert await editor.actions(editor.open("a.js", "let a"), "l", selecting=True) == {}
    uri = editor.open("a.json", '{"retries": 3}')
    await editor.act(uri, '"retries": 3', "Make a task of this selection", selecting=True)
    await until(lambda: editor.client.messages)
    assert await editor.hints(uri) == []
    assert [message.message for message in editor.client.messages] == ['Added T-3: "retries": 3']


async def test_slips_in_keys_and_days_are_corrected_and_the_task_is_known_meanwhile(editor):
    uri = editor.open(".transit/tasks/T-2.md")
    editor.replace(uri, "status: idea", "stauts: idea\ndue: tomorrow\nestimate: 3")
    await editor.diagnostics(uri, ["unreadable", "unknown-key"])
    assert await editor.hints(editor.open("a.c", "T-2")) == ["Login *fails* · idea"]
    await editor.act(uri, "stauts", "Change to status")
    await editor.diagnostics(uri, ["planning"])
    await editor.act(uri, "tomorrow", f"Change to {shell('date -d tomorrow +%F')}")
    await editor.diagnostics(uri, [])
    [item] = await editor.complete(uri, "status: id")
    assert editor.text_in(uri, item.text_edit.range) == "idea"


async def test_a_number_that_two_tasks_have_names_neither(editor):
    shell("sed -i 's/^id: T-2/id: T-1/' .transit/tasks/T-2.md")
    assert await editor.actions(editor.open("a.c", "T-1"), "T-1") == {}


async def test_it_follows_a_tracker_that_goes_and_comes_back_elsewhere(editor):
    uri = editor.open("a.c", "T-1")
    assert await editor.hints(uri) == ["Dark mode · idea"]
    shell("transit migrate --to-branch")
    params = types.DefinitionParams(document(uri), types.Position(0, 0))
    assert (await editor.client.text_document_definition_async(params)).uri.endswith("/live/tasks/T-1.md")
    shell("transit migrate --to-tree")
    assert await editor.hints(uri) == ["Dark mode · idea"]
    shell("git rm --quiet -r .transit; rm -rf .transit; git commit --quiet --message Gone")
    assert await editor.hover(uri, "T-1") is None
    assert editor.client.messages == []


async def test_no_sync_changes_an_open_file_and_finished_work_is_published_once_it_is_closed(editor):
    shell("""
        transit migrate --to-branch; git init --quiet --bare ../hub; git remote add origin ../hub
        git push --quiet origin main; transit claim 2 --as Kim; transit sync
        git clone --quiet ../hub ../other
        transit -C ../other set 1 --name Renamed; transit -C ../other sync; git fetch --quiet
    """)
    path = Path(".transit/live/tasks/T-1.md")
    task, code = editor.open(path), editor.open("a.c", "T-2")
    await editor.act(code, "T-2", "Finish T-2")
    await until(lambda: editor.client.messages)
    assert path.read_text() == editor.buffers[task]
    editor.close(task)
    await until(lambda: "status: done" in shell("git -C ../hub show transit/tasks:.transit/tasks/T-2.md"))
    assert "# Renamed" in path.read_text()


async def test_a_commit_box_has_the_tracker_of_its_own_repository(editor, tmp_path):
    shell("transit init ../second --project Other; transit -C ../second add Elsewhere")
    query = urllib.parse.quote("rootUri=" + urllib.parse.quote((tmp_path / "second").as_uri(), safe=""))
    box = editor.open(f"vscode-scm:git/scm1/input?{query}", "T-1")
    assert await editor.hints(box) == ["Elsewhere · idea"]
