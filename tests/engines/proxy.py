"""What stands in front of a real cluster: TLS, a password and a limit on load."""

import ssl
from base64 import b64encode
from contextlib import contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from servers import opensearch

JSON = "application/json"
BUSY = (429, b"{}", JSON)


@contextmanager
def gateway(authority, login, answers=lambda path: None):
    """Yields its port. `answers` may give a status, a body and its type in the cluster's place."""

    class Handler(BaseHTTPRequestHandler):
        def forward(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, answer, kind = 401, b"{}", JSON
            if self.headers.get("Authorization") == f"Basic {b64encode(login.encode()).decode()}":
                status, answer, kind = answers(self.path) or self.ask_cluster(body)
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(answer)))
            self.end_headers()
            self.wfile.write(answer)

        def ask_cluster(self, body):
            cluster = HTTPConnection("127.0.0.1", opensearch.PORT)
            cluster.request(self.command, self.path, body, {"Content-Type": JSON})
            answer = cluster.getresponse()
            found = answer.status, answer.read(), JSON
            cluster.close()
            return found

        do_GET = do_POST = do_PUT = do_DELETE = forward

        def log_message(self, *_):
            pass

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()
