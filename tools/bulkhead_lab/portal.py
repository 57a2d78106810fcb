"""The portal's accounts in the lab, and the portal as a host's program sees it."""

import http.client
import json
import ssl
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from bulkhead_lab import LabError, campus
from bulkhead_lab.lab import Lab
from bulkhead_lab.node import Node
from bulkhead_lab.rest import Response, UnreachableError
from bulkhead_lab.waiting import wait_until

ADMIN = "/onos/isolation/portal"
GROUPS = {"alice": ["staff"], "bob": ["staff", "managers"], "mallory": ["guests"]}
PASSWORDS = {name: f"{name}-in-the-lab" for name in GROUPS}
START_SECONDS = 90
ANSWER_SECONDS = 20


def await_portal(lab: Lab) -> None:
    wait_until(
        lambda: "https" in (lab.rest.poll(f"{ADMIN}/status") or {}).get("ports", {}),
        "the portal to listen",
        START_SECONDS,
    )


def create_accounts(lab: Lab) -> None:
    """Makes the lab's accounts, or puts them back as they were."""
    await_portal(lab)
    rows = [f"{name},{';'.join(GROUPS[name])},{PASSWORDS[name]},no\n" for name in GROUPS]
    sheet = "".join(["username,groups,password,disabled\n", *rows]).encode()
    response = lab.rest.post(f"{ADMIN}/accounts.csv", sheet, {"Content-Type": "text/csv"})
    response.expect(HTTPStatus.OK)


def any_certificate() -> ssl.SSLContext:
    """The lab's portal signs its own certificate."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


class Visit:
    """Calls the portal from a host as its pages do, with the session's cookie and token."""

    def __init__(self, node: Node) -> None:
        self.headers = {"Host": str(campus.PORTAL.ip), "Content-Type": "application/json"}
        self._node = node

    def sign_in(self, name: str, password: str | None = None) -> Response:
        password = PASSWORDS[name] if password is None else password
        response = self.post("sign-in", name=name, password=password)
        if response.status == HTTPStatus.OK:
            self.headers["Cookie"] = response.headers["Set-Cookie"].partition(";")[0]
            self.headers["X-CSRF-Token"] = response.json["csrf"]
        return response

    def state(self) -> Any:
        return self.request("GET", "/api/state").expect(HTTPStatus.OK).json

    def service(self, name: str) -> Any:
        for service in self.state()["services"]:
            if service["name"] == name:
                return service
        raise LabError(f"the portal does not offer {name} on {self._node.name}")

    def post(self, route: str, **body: object) -> Response:
        return self.request("POST", f"/api/{route}", json.dumps(body).encode())

    def request(
        self, method: str, path: str, body: bytes = b"", headers: Mapping[str, str] | None = None
    ) -> Response:
        connection = http.client.HTTPConnection("")
        try:
            with self._node.socket() as plain:
                plain.settimeout(ANSWER_SECONDS)
                plain.connect((campus.PORTAL.ip, 443))
                connection.sock = any_certificate().wrap_socket(plain)
            connection.request(method, path, body or None, self.headers | dict(headers or {}))
            reply = connection.getresponse()
            return Response(f"{method} {path}", reply.status, reply.headers, reply.read())
        except (OSError, http.client.HTTPException) as error:
            raise UnreachableError(f"{self._node.name} got no answer: {error}") from None
        finally:
            connection.close()
