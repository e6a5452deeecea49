"""Takes the extension's posts on loopback.

The extension gives up after half a second, so a post is only read and queued here.
"""

import errno
import socket
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from queue import SimpleQueue
from socketserver import ThreadingTCPServer
from threading import Thread
from time import monotonic

from harness.errors import InputError
from harness.importers.companion.tasks import Task, read_tasks
from harness.model.formatting import MB, show

# The extension posts to all of these. It uses 4243 too, but with another format.
PORTS = (1327, 4244, 6174, 10042, 10043, 10045, 27121)
MAX_BODY_BYTES = 16 * MB

_DISCARDING_SECONDS = 2
_EXTENSION_ORIGINS = ("chrome-extension://", "moz-extension://", "safari-web-extension://")
_NO_IPV6 = (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT)

Arrivals = SimpleQueue[Task | InputError]  # an error says why a post was refused


def listen(ports: Sequence[int], arrivals: Arrivals, cleanup: ExitStack) -> int:
    """Serves the first free port until `cleanup` closes, and returns it. 0 is any port."""
    for port in ports:
        try:
            servers = _bind(port, arrivals, cleanup)
        except OSError as error:
            cause = error.strerror
            continue
        for server in servers:
            Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
            cleanup.callback(server.shutdown)
        return servers[0].server_address[1]
    raise InputError(
        f"cannot listen on port {' or '.join(map(str, ports))}: {cause}. Name another with "
        "--port, and add it to the custom ports in the extension's options"
    )


class _Server(ThreadingTCPServer):
    allow_reuse_address = True  # or a restart would find its own port taken for a minute
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, family: int, address: tuple[str, int], arrivals: Arrivals) -> None:
        self.address_family = family
        self.arrivals = arrivals
        super().__init__(address, _Handler)


def _bind(port: int, arrivals: Arrivals, cleanup: ExitStack) -> list[_Server]:
    """Takes the port on both loopback addresses, as `localhost` may mean either."""
    with ExitStack() as bound:
        servers = [bound.enter_context(_Server(socket.AF_INET, ("127.0.0.1", port), arrivals))]
        address = "::1", servers[0].server_address[1]
        try:
            servers.append(bound.enter_context(_Server(socket.AF_INET6, address, arrivals)))
        except OSError as error:
            if error.errno not in _NO_IPV6:
                raise
        cleanup.push(bound.pop_all())
    return servers


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 10

    def handle(self) -> None:
        with suppress(OSError):  # the sender need not wait for the answer
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Logs nothing: the command says what arrives."""

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal():
            self._refuse(HTTPStatus.LENGTH_REQUIRED, "it does not state its length")
        elif len(length) > 20 or int(length) > MAX_BODY_BYTES:
            cause = f"it is over the limit of {MAX_BODY_BYTES // MB} MB"
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, cause)
            self._discard_body()
        else:
            self._receive(self.rfile.read(int(length)))

    def _receive(self, body: bytes) -> None:
        # Any web page can make the browser post to localhost, but it cannot hide its origin.
        origin = self.headers.get("Origin")
        if origin is not None and not origin.startswith(_EXTENSION_ORIGINS):
            self._refuse(HTTPStatus.FORBIDDEN, f"it came from the web page {show(origin, 60)}")
            return
        try:
            tasks = read_tasks(body.decode("utf-8-sig", "replace"))
        except InputError as error:
            self._refuse(HTTPStatus.BAD_REQUEST, error.cause)
            return
        for task in tasks:
            self.server.arrivals.put(task)
        self._answer(HTTPStatus.OK)

    def _discard_body(self) -> None:
        """Reads on for a moment: a sender that is cut off never sees the answer."""
        deadline = monotonic() + _DISCARDING_SECONDS
        self.connection.shutdown(socket.SHUT_WR)
        while monotonic() < deadline and self.connection.recv(MB):
            pass

    def _refuse(self, status: HTTPStatus, cause: str) -> None:
        self.server.arrivals.put(InputError(f"refused a post: {cause}"))
        self._answer(status)

    def _answer(self, status: HTTPStatus) -> None:
        self.send_response(status)
        self.send_header("Content-Length", "0")
        self.end_headers()
