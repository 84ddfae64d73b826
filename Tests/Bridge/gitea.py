"""A real Gitea on the loopback address, behind a proxy that can spoil a request."""

import base64
import http.client
import itertools
import json
import os
import signal
import subprocess
import tempfile

from clones import Server

STARTER = os.path.join(os.path.dirname(os.path.abspath(__file__)), "../EndToEndTests/Harness/start-gitea.sh")


class Gitea(Server):
    def __init__(self, lifetime=1200):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        os.chmod(self.folder.name, 0o755)
        started = subprocess.run(
            [STARTER, f"{self.folder.name}/gitea", "owner", "reporter"],
            check=True,
            capture_output=True,
            env={**os.environ, "GITEA_SECONDS": str(lifetime)},
        )
        self.port, self.process = map(int, started.stdout.split())
        scopes = ["write:issue", "read:repository"]
        self.token = self.call("POST", "users/owner/tokens", {"name": "bridge", "scopes": scopes})["sha1"]
        self.names = (f"shop{number}" for number in itertools.count())

    def close(self):
        super().close()
        os.kill(self.process, signal.SIGTERM)
        subprocess.run(["timeout", "20", "tail", f"--pid={self.process}", "-s", "0.05", "-f", "/dev/null"])
        self.folder.cleanup()

    def answer(self, method, path, headers, body):
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        connection.request(method, path, body, dict(headers))
        reply = connection.getresponse()
        kept = {
            name: value
            for name, value in reply.getheaders()
            if name not in ("Content-Length", "Transfer-Encoding")
        }
        content = reply.read()
        connection.close()
        return reply.status, kept, content

    def call(self, method, path, body=None, user="owner"):
        password = base64.b64encode(f"{user}:password".encode()).decode()
        headers = {"Authorization": f"Basic {password}", "Content-Type": "application/json"}
        status, _, content = self.answer(method, f"/api/v1/{path}", headers, body and json.dumps(body))
        assert status < 300, f"{method} {path}: {status} {content}"
        return json.loads(content or "null")

    def new_repository(self):
        name = next(self.names)
        self.call("POST", "user/repos", {"name": name, "default_branch": "main"})
        self.call("PUT", f"repos/owner/{name}/collaborators/reporter", {"permission": "write"})
        return Repository(self, f"owner/{name}")


class Repository:
    def __init__(self, host, name):
        self.host = host
        self.name = name

    def bridge(self, clone):
        clone.variables["GITEA_TOKEN"] = self.host.token
        clone.transit("bridge", "add", "gitea", f"{self.host.url}/{self.name}")
        return clone

    def call(self, method, path, body=None):
        return self.host.call(method, f"repos/{self.name}/{path}", body, user="reporter")

    def add_issue(self, title, body=""):
        return self.call("POST", "issues", {"title": title, "body": body})["number"]

    def change(self, number, **fields):
        self.call("PATCH", f"issues/{number}", fields)

    def issue(self, number):
        return self.call("GET", f"issues/{number}")

    def issues(self):
        pages = (self.call("GET", f"issues?state=all&limit=50&page={page}") for page in itertools.count(1))
        return sorted(itertools.chain(*itertools.takewhile(bool, pages)), key=lambda issue: issue["number"])

    def labels(self, number):
        return sorted(label["name"] for label in self.issue(number)["labels"])

    def texts_on(self, number):
        return [
            comment["body"].split("\n\n— ")[0] for comment in self.call("GET", f"issues/{number}/comments")
        ]
