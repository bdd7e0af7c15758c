"""Keeps tests on this machine: servers on loopback, and a guard against any other address."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

# Stops the attempt before it leaves, and notes it, since callers may swallow the error.
GUARD = """
import os, sys

def _guard(event, arguments):
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event == "socket.getaddrinfo":
        host = arguments[0]
    else:
        return
    log = os.environ.get("LOOPBACK_GUARD_LOG")
    if log and host not in ("127.0.0.1", "::1", "localhost", None):
        with open(log, "a") as stream:
            print(event, host, sys.orig_argv, file=stream)
        raise RuntimeError(f"{host} is not on loopback")

sys.addaudithook(_guard)
"""


@contextmanager
def serving(answer):
    """`answer(method, path, query, headers, body)` gives a status, a body and headers.

    None drops the connection instead. This yields the port.
    """

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            url = urlsplit(self.path)
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            reply = answer(self.command, url.path, dict(parse_qsl(url.query)), self.headers, body)
            if reply:
                status, content, headers = reply
                content = content if isinstance(content, bytes) else json.dumps(content).encode()
                self.send_response(status)
                for name, value in (headers | {"Content-Length": len(content)}).items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(content)

        do_GET = do_POST = do_DELETE = respond  # noqa: N815

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def refusal(status, message="Refused"):
    return status, {"error": {"code": status, "message": message}}, {}


def wait_for(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
