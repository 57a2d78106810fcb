"""Whether the backend's own service answers."""

import http.client
import socket
import ssl
from contextlib import closing
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from bulkhead_agent import AgentError

TIMEOUT_SECONDS = 1
FAILURES = 2  # in a row; one may be chance


class HealthCheck:
    def __init__(self, url: str, ca_file: Path | None = None) -> None:
        try:
            self._url = urlsplit(url)
            has_port = self._url.port is not None or self._url.scheme != "tcp"
        except ValueError as error:
            raise AgentError(f"--check: {error}") from None
        if (
            self._url.scheme not in ("tcp", "http", "https")
            or not self._url.hostname
            or not has_port
        ):
            raise AgentError("--check: expected tcp://HOST:PORT, or an http or https URL")
        self._trust = ssl.create_default_context(cafile=ca_file)
        self._failures = FAILURES

    def is_healthy(self) -> bool:
        try:
            passed = self._passes()
        except (OSError, http.client.HTTPException):
            passed = False
        self._failures = 0 if passed else self._failures + 1
        return self._failures < FAILURES

    def _passes(self) -> bool:
        url = self._url
        if url.scheme == "tcp":
            socket.create_connection((url.hostname, url.port or 0), TIMEOUT_SECONDS).close()
            return True
        connection = (
            http.client.HTTPSConnection(url.netloc, timeout=TIMEOUT_SECONDS, context=self._trust)
            if url.scheme == "https"
            else http.client.HTTPConnection(url.netloc, timeout=TIMEOUT_SECONDS)
        )
        with closing(connection):
            connection.request("GET", url._replace(scheme="", netloc="").geturl() or "/")
            return connection.getresponse().status < HTTPStatus.BAD_REQUEST
