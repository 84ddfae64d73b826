"""What a well-behaved client would never send."""

import json

from scratch import ScratchTest, shell

PREFIX = "io.modelcontextprotocol/"


class ProtocolTests(ScratchTest):
    def test_bad_messages_get_errors_and_the_server_lives_on(self):
        server = self.start_server()
        server.initialize()
        huge = json.dumps({"name": "x" * (5 << 20)}).encode()
        cases = [
            (b"{nope", -32700, None),
            (b'"\xff"', -32700, None),
            (b"[" * 100_000, -32700, None),
            (b"[]", -32600, None),
            (b'{"jsonrpc": "2.0", "id": null, "method": "ping"}', -32600, None),
            (b'{"id": 2, "method": "ping"}', -32600, 2),
            (b'{"jsonrpc": "2.0", "id": "a", "method": "nope"}', -32601, "a"),
            (b'{"jsonrpc": "2.0", "id": 0, "method": "tools/call", "params": 3}', -32602, 0),
            (b'{"jsonrpc": "2.0", "id": 4, "method": "resources/read", "params": {"uri": "x"}}', -32002, 4),
            (b'{"jsonrpc": "2.0", "id": 5, "method": "ping", "params": %s}' % huge, -32600, 5),
            (b'{"method": "ping", "params": %s, "jsonrpc": "2.0", "id": 6}' % huge, -32600, 6),
        ]
        for line, code, request_id in cases:
            answer = server.exchange(line)
            self.assertEqual((answer["error"]["code"], answer.get("id")), (code, request_id), line[:60])
        server.tell(b'\r\n{"jsonrpc": "2.0", "method": "notifications/anything"}')
        self.assertEqual(server.ask("ping")["result"], {})
        self.assertEqual(server.stop(), (0, b""))

    def test_versions_are_negotiated(self):
        server = self.start_server()
        self.assertEqual(server.ask("tools/list")["error"]["code"], -32602)
        meta = {PREFIX + "protocolVersion": "2099-01-01", PREFIX + "clientCapabilities": {}}
        refusal = server.ask("tools/list", {"_meta": meta})["error"]
        self.assertEqual((refusal["code"], refusal["data"]["supported"]), (-32022, ["2026-07-28"]))
        self.assertEqual(server.initialize("2026-07-28")["protocolVersion"], "2025-11-25")
        self.assertEqual(server.initialize("2025-03-26")["protocolVersion"], "2025-03-26")
        batch = b'[{"jsonrpc": "2.0", "id": 7, "method": "ping"}, {"jsonrpc": "2.0", "method": "x"}]'
        self.assertEqual(server.exchange(batch), [{"jsonrpc": "2.0", "id": 7, "result": {}}])

    def test_no_child_reads_or_writes_the_protocol(self):
        shell("""
            git init --bare ../hub.git; git remote add origin ../hub.git; transit sync
            printf '#!/bin/sh\\necho noise; cat; touch %s/ran\\n' "$PWD/.." > ../hub.git/hooks/pre-receive
            chmod +x ../hub.git/hooks/pre-receive
        """)
        server = self.start_server()
        server.initialize()
        call = {"name": "create_task", "arguments": {"name": "One", "type": "bug"}}
        for number in [1, 2]:
            request = {"jsonrpc": "2.0", "id": number, "method": "tools/call", "params": call}
            server.tell(json.dumps(request).encode())
        answers = [json.loads(line) for line in server.stop()[1].splitlines()]
        self.assertEqual([answer["result"]["structuredContent"]["displayId"] for answer in answers], [1, 2])
        shell("test -e ../ran")
