"""A small client for ONOS's REST API."""

import base64
import http.client
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from email.message import Message
from typing import Any
from urllib.parse import urlsplit

from bulkhead_lab import LabError


class UnreachableError(LabError):
    """No HTTP response came back."""


@dataclass(frozen=True)
class Response:
    request: str
    status: int
    headers: Message = field(repr=False)
    body: bytes

    @property
    def text(self) -> str:
        return self.body.decode(errors="replace")

    @property
    def json(self) -> Any:
        try:
            return json.loads(self.body)
        except ValueError:
            raise LabError(f"{self.request} gave no JSON: {self.text[:200]!r}") from None

    def expect(self, *statuses: int) -> "Response":
        if self.status not in statuses:
            is_page = self.headers.get_content_type() == "text/html"  # Jetty's, which adds nothing
            detail = "" if is_page else f": {self.text[:500]}"
            raise LabError(f"{self.request} gave {self.status}{detail}")
        return self


@dataclass(frozen=True)
class Rest:
    """Paths are whole, as in /onos/v1/devices. An error status is a response like any other."""

    url: str
    user: str | None
    password: str = field(default="", repr=False)
    timeout: float = 60

    def as_user(self, user: str | None, password: str = "") -> "Rest":
        """The same API under another login or, with None, under none."""
        return replace(self, user=user, password=password)

    def get(self, path: str, headers: Mapping[str, str] | None = None) -> Response:
        return self.request("GET", path, None, headers)

    def post(
        self, path: str, body: Any = None, headers: Mapping[str, str] | None = None
    ) -> Response:
        return self.request("POST", path, body, headers)

    def put(
        self, path: str, body: Any = None, headers: Mapping[str, str] | None = None
    ) -> Response:
        return self.request("PUT", path, body, headers)

    def delete(self, path: str, headers: Mapping[str, str] | None = None) -> Response:
        return self.request("DELETE", path, None, headers)

    def request(
        self, method: str, path: str, body: Any = None, headers: Mapping[str, str] | None = None
    ) -> Response:
        """A body of bytes is sent as it is, and any other as JSON."""
        defaults = {}
        if self.user is not None:
            login = base64.b64encode(f"{self.user}:{self.password}".encode()).decode()
            defaults["Authorization"] = f"Basic {login}"
        if body is not None:
            defaults["Content-Type"] = "application/json"
            body = body if isinstance(body, bytes) else json.dumps(body).encode()

        url = urlsplit(self.url)
        kind = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
        connection = kind(url.netloc, timeout=self.timeout)
        try:
            connection.request(method, url.path + path, body, defaults | dict(headers or {}))
            reply = connection.getresponse()
            return Response(f"{method} {path}", reply.status, reply.headers, reply.read())
        except (OSError, http.client.HTTPException) as error:
            raise UnreachableError(f"no answer from {self.url}: {error}") from None
        finally:
            connection.close()

    def poll(self, path: str) -> Any:
        """The JSON at `path`, or None while ONOS or the app is not ready to give it."""
        try:
            response = self.get(path)
        except UnreachableError:
            return None
        return response.json if response.status == http.HTTPStatus.OK else None
