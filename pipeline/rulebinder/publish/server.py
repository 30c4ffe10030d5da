"""Serves `site/` to this machine alone."""

import errno
import os
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from rulebinder.model.errors import UsageError

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8000  # as for `mkdocs serve`
# The system's own list can be wrong, and a browser refuses a module or worker of the wrong type.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".webp": "image/webp"}


class LocalServer(ThreadingHTTPServer):
    # On Windows this option would let a second server take a port that is in use.
    allow_reuse_address = os.name != "nt"


class _Handler(SimpleHTTPRequestHandler):
    extensions_map = MEDIA_TYPES

    def parse_request(self) -> bool:
        """Refuses another host's name, through which a foreign page could read the site."""
        if not super().parse_request():
            return False
        if self.headers.get("Host", "").lower().partition(":")[0] not in (LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, f"Open the site at {LOOPBACK} or localhost")
            return False
        if not self._is_in_site():
            self._send_not_found()
            return False
        return True

    def _is_in_site(self) -> bool:
        try:
            path = Path(self.translate_path(urlsplit(self.path).path))
            path = (path / "index.html" if path.is_dir() else path).resolve()
            return path.is_file() and path.is_relative_to(Path(self.directory).resolve())
        except (OSError, ValueError):
            return False

    def _send_not_found(self) -> None:
        page = Path(self.directory, "404.html")
        body = page.read_bytes() if page.is_file() else b"There is no such page."
        self.send_response(HTTPStatus.NOT_FOUND)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # so that a new build shows at once
        super().end_headers()

    def handle(self) -> None:
        try:
            super().handle()
        except ConnectionError:
            self.close_connection = True  # the reader went on to another page

    def log_message(self, format: str, *arguments: object) -> None:
        """Logs nothing."""


def open_server(site: Path, port: int | None) -> ThreadingHTTPServer:
    """A server, bound but not yet serving. With no port, the usual one, or any if that is taken."""
    if not (site / "index.html").is_file():
        raise UsageError(str(site), "no site has been built", "Run `rulebinder build`.")
    handler = partial(_Handler, directory=str(site.absolute()))
    try:
        return LocalServer((LOOPBACK, USUAL_PORT if port is None else port), handler)
    except OSError as error:
        if port is None and error.errno in (errno.EADDRINUSE, errno.EACCES):
            return open_server(site, 0)
        cause = (error.strerror or str(error)).lower()
        raise UsageError(f"port {port}", cause, "Choose another with --port.") from error
