"""Clones of one tracker, in a scratch folder with its own HOME, and a server for them to talk to."""

import contextlib
import http.server
import json
import os
import signal
import subprocess
import tempfile
import threading

TOKEN_VARIABLES = [
    "GH_TOKEN",
    "GITHUB_TOKEN",
    "GH_ENTERPRISE_TOKEN",
    "GITHUB_ENTERPRISE_TOKEN",
    "GITEA_TOKEN",
]


class Team:
    """A bare repository with a tracker, which has the project Website."""

    def __init__(self, on_own_branch=False):
        self.folder = tempfile.TemporaryDirectory()
        self.root = os.path.realpath(self.folder.name)
        self.variables = {name: value for name, value in os.environ.items() if name not in TOKEN_VARIABLES}
        self.variables.update(HOME=self.root, TMPDIR=self.root, GIT_CONFIG_NOSYSTEM="1")
        with open(f"{self.root}/.gitconfig", "w") as config:
            config.write("[user]\nname = Tester\nemail = tester@example.com\n[init]\ndefaultBranch = main\n")
        outside = Clone(self, ".")
        outside.shell(
            "git init -q --bare hub.git; git clone -q hub.git seed; cd seed; "
            "git commit -q --allow-empty -m Start; git push -q origin main; "
            f"transit init {'--branch' if on_own_branch else ''} --project Website; "
            "transit sync; git push -q origin main"
        )

    def clone(self, name):
        Clone(self, ".").shell(f"git clone -q hub.git {name}")
        clone = Clone(self, name)
        clone.transit("sync")
        return clone

    def close(self):
        self.folder.cleanup()


class Clone:
    def __init__(self, team, name):
        self.path = f"{team.root}/{name}"
        self.variables = dict(team.variables)
        self.process = None

    def start(self, *arguments):
        self.process = subprocess.Popen(
            arguments,
            cwd=self.path,
            env=self.variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        return self.process

    def finish(self):
        output, errors = self.process.communicate()
        return subprocess.CompletedProcess(self.process.args, self.process.returncode, output, errors)

    def kill(self):
        try:
            os.killpg(self.process.pid, signal.SIGKILL)
        except ProcessLookupError:
            pass

    def attempt(self, *arguments):
        self.start("transit", *map(str, arguments))
        return self.finish()

    def transit(self, *arguments):
        return succeeded(self.attempt(*arguments))

    def shell(self, script):
        self.start("bash", "-ec", script)
        return succeeded(self.finish()).stdout.strip()

    def json(self, *arguments):
        return json.loads(self.transit(*arguments, "--json").stdout)

    def task(self, name):
        return self.json("show", name)

    def tasks(self):
        return self.json("list", "--all")

    def comments(self, name):
        return [(comment["authorName"], comment["content"]) for comment in self.task(name)["comments"]]

    def edit_file(self, name, old, new):
        path = self.task(name)["path"]
        with open(path) as file:
            text = file.read()
        assert old in text, text
        with open(path, "w") as file:
            file.write(text.replace(old, new))

    def refs(self):
        return self.shell("git for-each-ref refs/heads refs/transit/bridge-*; git status --porcelain")


def succeeded(result):
    assert result.returncode == 0, f"{result.args}: {result.returncode}\n{result.stdout}{result.stderr}"
    return result


class Server:
    """Serves `answer` on the loopback address, keeps a list of the requests, and can spoil one of them."""

    def __init__(self):
        self.requests = []
        self.faults = []
        self.lock = threading.Lock()
        server = self

        class Handler(http.server.BaseHTTPRequestHandler):
            def handle_any(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                reply = server.serve(self.command, self.path, self.headers, body)
                if reply is None:
                    return
                status, headers, content = reply
                self.send_response_only(status)
                for name, value in {"Date": self.date_time_string(), **headers}.items():
                    self.send_header(name, value)
                self.send_header("Content-Length", len(content))
                self.end_headers()
                self.wfile.write(content)

            def handle(self):
                # The caller may have been killed.
                with contextlib.suppress(ConnectionError):
                    super().handle()

            do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = handle_any

        self.http = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.http.server_port}"
        threading.Thread(target=self.http.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.http.shutdown()
        self.http.server_close()

    def spoil(self, matches, fault, after=0):
        """`fault` gets a function that answers the request, and returns a reply, or None to hang up."""
        self.faults.append({"matches": matches, "fault": fault, "after": after})

    def serve(self, method, path, headers, body):
        def answer():
            with self.lock:
                return self.answer(method, path, headers, body)

        self.requests.append((method, path))
        for planned in [planned for planned in self.faults if planned["matches"] in f"{method} {path}"]:
            planned["after"] -= 1
            if planned["after"] < 0:
                self.faults.remove(planned)
                return planned["fault"](answer)
        return answer()

    def writes(self):
        return [request for request in self.requests if request[0] != "GET"]


def lose_reply(answer):
    answer()


def bad_gateway(answer):
    answer()
    return 502, {}, b"<html>Bad Gateway</html>"


def kill_after(clone):
    def fault(answer):
        answer()
        clone.kill()

    return fault


def kill_before(clone):
    return lambda answer: clone.kill()
