"""Serves the git repositories in the working directory on a loopback port, which it prints.

http    git's own HTTP backend, for the user "tester" with the password "secret"
ssh     git's commands over SSH, for the key in ~/user.pub
silent  accepts connections and never answers
"""

import base64
import os
import queue
import shlex
import socketserver
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler

import paramiko

LOGIN = "Basic " + base64.b64encode(b"tester:secret").decode()


class Http(BaseHTTPRequestHandler):
    def serve(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.headers.get("Authorization") != LOGIN:
            self.wfile.write(b'HTTP/1.0 401 Log in\r\nWWW-Authenticate: Basic realm="git"\r\n\r\n')
            return
        path, _, query = self.path.partition("?")
        environment = os.environ | {
            "GIT_PROJECT_ROOT": os.getcwd(),
            "GIT_HTTP_EXPORT_ALL": "1",
            "REMOTE_USER": "tester",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
        }
        answer = subprocess.run(["git", "http-backend"], input=body, env=environment, stdout=subprocess.PIPE)
        self.wfile.write(b"HTTP/1.0 200 OK\r\n" + answer.stdout)

    do_GET = do_POST = serve


class SshLogin(paramiko.ServerInterface):
    def __init__(self):
        self.commands = queue.Queue()

    def get_allowed_auths(self, username):
        return "publickey"

    def check_auth_publickey(self, username, key):
        with open(os.path.expanduser("~/user.pub")) as known:
            return paramiko.AUTH_SUCCESSFUL if key.get_base64() in known.read() else paramiko.AUTH_FAILED

    def check_channel_request(self, kind, chanid):
        return paramiko.OPEN_SUCCEEDED

    def check_channel_exec_request(self, channel, command):
        self.commands.put(shlex.split(command.decode()))
        return True


class Ssh(socketserver.StreamRequestHandler):
    def handle(self):
        login = SshLogin()
        transport = paramiko.Transport(self.request)
        transport.add_server_key(paramiko.Ed25519Key(filename=os.path.expanduser("~/host")))
        transport.start_server(server=login)
        channel = transport.accept()
        git = subprocess.Popen(login.commands.get(), stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)

        def feed():
            with git.stdin:
                while data := channel.recv(65536):
                    git.stdin.write(data)

        threading.Thread(target=feed, daemon=True).start()
        while data := git.stdout.read(65536):
            channel.sendall(data)
        channel.send_exit_status(git.wait())
        channel.close()
        transport.join()


class Silent(socketserver.BaseRequestHandler):
    def handle(self):
        print("connection", file=sys.stderr, flush=True)
        while self.request.recv(4096):
            pass


handler = {"http": Http, "ssh": Ssh, "silent": Silent}[sys.argv[1]]
handler.disable_nagle_algorithm = True
with socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler) as server:
    print(server.server_address[1], flush=True)
    server.serve_forever()
