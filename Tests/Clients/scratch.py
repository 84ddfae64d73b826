"""A scratch tracker for each test, and the MCP server as raw lines."""

import json
import os
import subprocess
import tempfile
import unittest


def shell(script):
    return subprocess.run(["bash", "-ec", script], check=True, text=True, capture_output=True).stdout.strip()


class ScratchTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        self.root = os.path.realpath(folder.name)
        shell(f"transit init {self.root}/main --project Website")
        os.chdir(f"{self.root}/main")

    def start_server(self):
        server = RawServer()
        self.addCleanup(server.stop)
        return server


class RawServer:
    def __init__(self):
        self.process = subprocess.Popen(["transit", "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def tell(self, line):
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def exchange(self, line):
        self.tell(line)
        return json.loads(self.process.stdout.readline())

    def ask(self, method, params=None):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params or {}}
        return self.exchange(json.dumps(request).encode())

    def initialize(self, version="2025-11-25"):
        return self.ask("initialize", {"protocolVersion": version, "capabilities": {}})["result"]

    def stop(self):
        """Returns the exit code, and whatever was printed unasked."""
        if self.process.stdin.closed:
            return None
        rest, _ = self.process.communicate(timeout=30)
        return self.process.returncode, rest
