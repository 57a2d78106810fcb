"""An HTTP client for one app's agent routes, and retries with backoff."""

import http.client
import json
import logging
import random
import re
import ssl
import time
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import urlsplit

from bulkhead_agent import AgentError

MAX_ANSWER_BYTES = 16 << 20
FIRST_PAUSE_SECONDS = 0.1
TOKEN = re.compile(r"[A-Za-z0-9._-]{1,256}")

log = logging.getLogger(__name__)


class ControllerError(AgentError):
    """A call failed. `status` is that of the refusal, or None if there was no usable answer."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Controller:
    """Keeps one connection open, so each thread needs a `copy` of its own."""

    def __init__(self, url: str, app: str, token_file: Path, ca_file: Path | None = None) -> None:
        self._url, self._app, self._token_file, self._ca_file = url, app, token_file, ca_file
        self._token = _read_token(token_file)
        self._connection = _connection(url, ca_file)
        self._prefix = f"{urlsplit(url).path.rstrip('/')}/onos/{app}/agent/"

    def copy(self) -> "Controller":
        return Controller(self._url, self._app, self._token_file, self._ca_file)

    def close(self) -> None:
        self._connection.close()

    def post(self, route: str, body: object, timeout: float = 10) -> dict[str, Any]:
        """Sends JSON once. A call that failed may still have been carried out."""
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        payload = json.dumps(body, separators=(",", ":"), allow_nan=False).encode()
        self._connection.timeout = timeout
        try:
            if self._connection.sock:
                self._connection.sock.settimeout(timeout)
            self._connection.request("POST", self._prefix + route, payload, headers)
            reply = self._connection.getresponse()
            answer = _parse(reply.read(MAX_ANSWER_BYTES) or b"{}")
        except (OSError, http.client.HTTPException) as error:
            self.close()
            raise ControllerError(f"no answer from {self._url}: {error}") from None
        if reply.status < HTTPStatus.MULTIPLE_CHOICES and answer is not None:
            return answer
        self.close()
        raise self._refusal(reply.status, answer or {})

    def _refusal(self, status: int, answer: dict[str, Any]) -> ControllerError:
        if status < HTTPStatus.MULTIPLE_CHOICES:
            return ControllerError(f"{self._url} did not answer with a JSON object")
        cause = answer.get("message", f"is {self._app} running there?")
        if status == HTTPStatus.UNAUTHORIZED:
            try:
                self._token = _read_token(self._token_file)  # it may have been replaced
            except AgentError as error:
                cause = str(error)
        return ControllerError(f"{self._url} answered {status}: {cause!r}", status)


def keep_calling(
    step: Callable[[], object],
    longest_pause: float = 5,
    sleep: Callable[[float], object] = time.sleep,
) -> NoReturn:
    """Repeats `step` for ever, with growing pauses while it raises ControllerError."""
    pause, complaint = FIRST_PAUSE_SECONDS, "not yet connected"
    while True:
        try:
            step()
        except ControllerError as error:
            if str(error) != complaint:
                log.warning("%s; trying again", error)
            complaint = str(error)
            sleep(pause * random.uniform(0.5, 1))  # so that agents do not retry at the same moment
            pause = min(2 * pause, longest_pause)
        else:
            if complaint:
                log.info("Connected to the controller")
            pause, complaint = FIRST_PAUSE_SECONDS, ""


def _connection(url: str, ca_file: Path | None) -> http.client.HTTPConnection:
    """Not urllib, which would hand the token to a proxy or to the target of a redirect."""
    try:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or "@" in parts.netloc:
            raise ValueError("expected http://HOST:PORT or https://HOST:PORT, with no login")
        if parts.scheme == "https":
            trust = ssl.create_default_context(cafile=ca_file)
            return http.client.HTTPSConnection(parts.netloc, context=trust)
        if ca_file:
            raise ValueError("--ca-file needs https")
        return http.client.HTTPConnection(parts.netloc)
    except OSError as error:
        raise AgentError(f"--ca-file: cannot use {ca_file}: {error}") from None
    except (ValueError, http.client.InvalidURL) as error:
        raise AgentError(f"--controller: {error}") from None


def _read_token(path: Path) -> str:
    try:
        token = path.read_text(encoding="utf-8-sig", errors="replace").strip()
    except OSError as error:
        raise AgentError(f"--token-file: cannot read {path}: {error.strerror}") from None
    if not TOKEN.fullmatch(token):
        raise AgentError(f"--token-file: {path} must hold a token and nothing else")
    return token


def _parse(body: bytes) -> dict[str, Any] | None:
    try:
        answer = json.loads(body)
    except (ValueError, RecursionError):
        return None
    return answer if isinstance(answer, dict) else None
