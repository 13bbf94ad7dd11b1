"""Serves the page and passes on its requests, for this computer's own browser only."""

from __future__ import annotations

import json
import os
import socketserver
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path

from statec.diagnostics import UsageError
from statec.tools.play.worker import Worker

MAX_BODY = 16_384  # bytes

_ADDRESS = "127.0.0.1"
_PAGE = Path(__file__).with_name("page")
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_JSON = "application/json"
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


@contextmanager
def serving(worker: Worker, port: int) -> Iterator[str]:
    """Listens on other threads, and gives the page's URL. Port 0 is any free one."""
    try:
        server = _Server(worker, port)
    except OSError as error:
        raise UsageError(f"cannot listen on port {port}: {error.strerror}") from error
    with server:
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield f"http://{_ADDRESS}:{server.server_address[1]}/"
        finally:
            server.shutdown()


class _Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = os.name != "nt"  # on Windows it would let two programs share the port
    request_queue_size = 32

    def __init__(self, worker: Worker, port: int) -> None:
        super().__init__((_ADDRESS, port), _Handler)
        self.worker = worker
        port = self.server_address[1]
        endings = [f":{port}", ""] if port == 80 else [f":{port}"]
        self.hosts = {name + ending for name in (_ADDRESS, "localhost") for ending in endings}
        self.files = {f"/{path.name}": path for path in _PAGE.iterdir() if path.suffix in _TYPES}
        self.files["/"] = _PAGE / "index.html"

    def handle_error(self, request: object, client_address: object) -> None:
        """Ignores a page that was closed in mid-request."""
        if not isinstance(error := sys.exc_info()[1], OSError):
            print(f"statec: a request failed: {error!r}", file=sys.stderr)


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 60

    def do_GET(self) -> None:
        path = self.server.files.get(self.path.partition("?")[0])
        if not self._is_own_page():
            self._refuse(HTTPStatus.FORBIDDEN)
        elif not path:
            self._refuse(HTTPStatus.NOT_FOUND)
        else:
            self._send(HTTPStatus.OK, _TYPES[path.suffix], path.read_bytes())

    def do_POST(self) -> None:
        if status := self._error_status():
            self._refuse(status)
            return
        try:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        except (ValueError, RecursionError):
            request = None
        if isinstance(request, dict):
            status, body = self.server.worker.ask(request)
            self._send(status, _JSON, body)
        else:
            self._refuse(HTTPStatus.BAD_REQUEST)

    def log_message(self, format: str, *args: object) -> None:
        """Logs nothing, since the page polls."""

    def _is_own_page(self) -> bool:
        """Whether our own page asks. Host stops DNS rebinding, and the rest stop other sites."""
        hosts = [host.lower() for host in self.headers.get_all("Host", [])]
        return (
            len(hosts) == 1
            and hosts[0] in self.server.hosts
            and self.headers.get_all("Origin") in (None, [f"http://{hosts[0]}"])
            and self.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
        )

    def _error_status(self) -> HTTPStatus | None:
        size = self.headers.get("Content-Length", "")
        if not self._is_own_page():
            return HTTPStatus.FORBIDDEN
        if self.path != "/request":
            return HTTPStatus.NOT_FOUND
        if self.headers.get_content_type() != _JSON:  # which no other site's form can send
            return HTTPStatus.UNSUPPORTED_MEDIA_TYPE
        if not size.isdecimal() or "Transfer-Encoding" in self.headers:
            return HTTPStatus.LENGTH_REQUIRED
        if len(size) > len(str(MAX_BODY)) or int(size) > MAX_BODY:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        return None

    def _refuse(self, status: HTTPStatus) -> None:
        self.close_connection = True  # its body is unread, and must not pass for a request
        self._send(status, "text/plain", f"{status.phrase}\n".encode())

    def _send(self, status: HTTPStatus, content_type: str, body: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Connection", "close" if self.close_connection else "keep-alive")
        for name, value in _HEADERS.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
