"""The review page's server. It writes files, so it answers only its own page on this machine.

Every address starts with a token that is new with each run, which keeps other accounts out. A
cookie would not: a browser sends it to every port of the machine.
"""

import json
import mimetypes
import os
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from pydantic import TypeAdapter, ValidationError

from rulebinder.model.errors import RulebinderError, UsageError
from rulebinder.model.faults import own_fault
from rulebinder.review.page_views import Json
from rulebinder.review.requests import Request
from rulebinder.review.session import Session
from rulebinder.review.works import Adding

_ASSETS = Path(__file__).parent / "assets"
_LOOPBACK = "127.0.0.1"
# The system's own list can be wrong, and a browser refuses a module of the wrong type.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".webp": "image/webp"}
_LARGEST_REQUEST = 1_000_000  # bytes; far more than any decision, and an upload has its own limit
_WRONG_ADDRESS = "Open the whole address that `rulebinder review` printed. Each run has a new one."
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"


class ReviewServer(ThreadingHTTPServer):
    # On Windows this option would let a second server take a port that is in use.
    allow_reuse_address = os.name != "nt"

    def __init__(self, session: Session, port: int) -> None:
        try:
            super().__init__((_LOOPBACK, port), _ReviewHandler)
        except OSError as error:
            cause = f"it cannot be used ({error.strerror})"
            raise UsageError(f"Port {port}", cause, "Choose another with --port.") from error
        self.session = session
        self.lock = threading.Lock()  # one request at a time reads or writes the archive
        self.hosts = {f"{name}:{self.server_port}" for name in (_LOOPBACK, "localhost")}
        self.token = secrets.token_urlsafe()
        self.url = f"http://{_LOOPBACK}:{self.server_port}/{self.token}/"
        self._ticket: str | None = None

    def single_use_url(self) -> str:
        """Leads to `url` once. It is for a browser's command line, which any account can read."""
        self._ticket = secrets.token_urlsafe()
        return f"http://{_LOOPBACK}:{self.server_port}/{self._ticket}"

    def take_ticket(self, offered: str) -> bool:
        with self.lock:
            if self._ticket is None or not _same_secret(offered, self._ticket):
                return False
            self._ticket = None
            return True


def _same_secret(offered: str, secret: str) -> bool:
    return secrets.compare_digest(offered.encode(), secret.encode())


class _ReviewHandler(BaseHTTPRequestHandler):
    server: ReviewServer
    timeout = 60  # seconds; a stalled upload must not hold the lock for ever

    def do_GET(self) -> None:
        self._answer(self._get)

    def do_POST(self) -> None:
        self._answer(self._post)

    def log_message(self, format: str, *args: object) -> None:
        """Logs nothing, so that the terminal shows only messages to the editor."""

    def _is_from_own_page(self) -> bool:
        """The Host check stops a site whose name has been pointed at this machine."""
        host = self.headers.get("Host", "")
        return (
            host in self.server.hosts
            and self.headers.get("Origin", f"http://{host}") == f"http://{host}"
            and self.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
        )

    def _answer(self, route: Callable[[str, dict[str, str]], None]) -> None:
        with suppress(ConnectionError, TimeoutError):  # the tab was closed
            try:
                address = urlsplit(self.path)
                token, slash, path = address.path.removeprefix("/").partition("/")
                if not self._is_from_own_page():
                    self._refuse(HTTPStatus.FORBIDDEN, _WRONG_ADDRESS)
                elif (is_known := _same_secret(token, self.server.token)) and slash:
                    route(f"/{unquote(path)}", dict(parse_qsl(address.query)))
                elif is_known or self.server.take_ticket(token):
                    self._send_to_first_page()
                else:
                    self._refuse(HTTPStatus.FORBIDDEN, _WRONG_ADDRESS)
            except RulebinderError as error:
                self._refuse(HTTPStatus.UNPROCESSABLE_ENTITY, str(error))
            except (ConnectionError, TimeoutError):
                raise
            except Exception as error:
                message = str(own_fault("This request", error))
                self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, message)

    def _get(self, path: str, query: dict[str, str]) -> None:
        session, work = self.server.session, query.get("work", "")
        version, entry = query.get("version", ""), query.get("entry", "")
        number = int(page) if (page := query.get("page", "")[:9]).isdecimal() else -1
        views: dict[str, Callable[[], object]] = {
            "/api/works": session.listing,
            "/api/work": lambda: session.work(work),
            "/api/details": lambda: session.works.details(work),
            "/api/sheet": lambda: session.page(work, number),
            "/api/entry": lambda: session.entry(work, entry, query.get("target")),
            "/api/rule": lambda: session.rule(version, entry, query.get("target", "")),
            "/api/targets": lambda: session.targets(version, query.get("q", "")),
        }
        if path.startswith("/site/"):
            self._send_file(session.archive.path / "site", path.removeprefix("/site/"), own=False)
        elif path in views:
            self._send_json(views[path])
        elif path == "/api/progress":  # takes no lock, as the long request holds it
            self._send(HTTPStatus.OK, json.dumps(session.doing).encode(), "application/json")
        elif path == "/picture":
            with self.server.lock:
                picture = session.picture(work, query.get("file", ""), number)
            self._send_file(picture.parent, picture.name)
        else:
            self._send_file(_ASSETS, path.removeprefix("/"))

    def _post(self, path: str, query: dict[str, str]) -> None:
        length, is_upload = self.headers.get("Content-Length", "0")[:15], path == "/api/upload"
        # Another site's form can send neither type, and its script would have to ask first.
        kind = "application/octet-stream" if is_upload else "application/json"
        if self.headers.get_content_type() != kind:
            self._refuse(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, f"Send {kind}.")
        elif not length.isdecimal() or (int(length) > _LARGEST_REQUEST and not is_upload):
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "The request is too long.")
        elif is_upload:
            works = self.server.session.works
            names = query.get("batch", ""), query.get("name", "")
            self._send_json(partial(works.receive, *names, int(length), self.rfile.read))
        else:
            self._act(path, query, self.rfile.read(int(length)))

    def _act(self, path: str, query: dict[str, str], body: bytes) -> None:
        session, work = self.server.session, query.get("work", "")
        actions: dict[str, tuple[Any, Callable[[Any], object]]] = {
            "/api/decide": (Request, session.decide),
            "/api/preview": (Request, session.preview),
            "/api/add": (Adding, session.works.add),
            "/api/details": (Json, partial(session.works.set_details, work)),
            "/api/export": (Json, partial(session.works.export, work)),
            "/api/remove": (Json, lambda _: session.works.remove(work)),
            "/api/undo": (Json, lambda _: session.undo(query.get("tab", ""))),
            "/api/build": (Json, lambda _: session.build()),
        }
        if path not in actions:
            self._refuse(HTTPStatus.NOT_FOUND, "There is no such page.")
            return
        model, act = actions[path]
        try:
            request = TypeAdapter(model).validate_json(body)
        except ValidationError as error:
            self._refuse(HTTPStatus.BAD_REQUEST, f"A bad request: {error.errors()[0]['msg']}.")
        else:
            self._send_json(lambda: act(request))

    def _send_json(self, make: Callable[[], object]) -> None:
        with self.server.lock:
            try:
                value = make()
            finally:
                self.server.session.doing = None
        self._send(HTTPStatus.OK, json.dumps(value).encode(), "application/json")

    def _send_file(self, folder: Path, name: str, *, own: bool = True) -> None:
        path = (folder / (name.replace("\0", "") or "index.html")).resolve()
        if not (path.is_relative_to(folder.resolve()) and path.is_file()):
            self._refuse(HTTPStatus.NOT_FOUND, "There is no such page.")
            return
        kind = _MEDIA_TYPES.get(path.suffix) or mimetypes.guess_type(path)[0] or "text/plain"
        policy = _POLICY if own else "frame-ancestors 'none'"
        self._send(HTTPStatus.OK, path.read_bytes(), kind, policy)

    def _send_to_first_page(self) -> None:
        self.send_response(HTTPStatus.SEE_OTHER)
        self.send_header("Location", f"/{self.server.token}/")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def _refuse(self, status: HTTPStatus, message: str) -> None:
        self._send(status, json.dumps({"error": message}).encode(), "application/json")

    def _send(self, status: HTTPStatus, body: bytes, kind: str, policy: str = _POLICY) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=60" if kind == "image/webp" else "no-store")
        self.send_header("Content-Security-Policy", policy)
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.send_header("Referrer-Policy", "same-origin")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        self.wfile.write(body)
