"""The `portal` fixture's value. What a test changes through it is put right when the test ends."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from bulkhead_lab.portal import ADMIN, GROUPS, Visit
from bulkhead_lab.waiting import wait_until
from support.host import Host
from support.testbed import Testbed

CONFIGURATION = "/onos/v1/configuration/org.bulkhead.isolation.portal.PortalManager"
POLICY = "/onos/isolation/policy"
PASSWORD = "a password for one test"


class Portal:
    def __init__(self, lab: Testbed) -> None:
        self._lab = lab
        self._rest = lab.rest
        lab.undo.callback(self._reset)

    def visit(self, host: Host, name: str | None = None, password: str | None = None) -> Visit:
        """A client on the host, signed in as the host's own user unless another is named."""
        visit = Visit(host.node)
        password = password or (None if (name or host.name) in GROUPS else PASSWORD)
        visit.sign_in(name or host.name, password).expect(200)
        return visit

    def add_account(self, name: str, *groups: str, **more: object) -> None:
        self._lab.undo.callback(self._rest.delete, f"{ADMIN}/accounts/{name}")
        account = {"name": name, "groups": groups, "password": PASSWORD} | more
        self._rest.post(f"{ADMIN}/accounts", account).expect(201)

    def put(self, setting: str, value: object) -> Any:
        """Sets the directory, the certificate or the webhook, and returns the response."""
        self._lab.undo.callback(self._rest.delete, f"{ADMIN}/{setting}")
        return self._rest.put(f"{ADMIN}/{setting}", value)

    def tune(self, **properties: object) -> None:
        """Returns when the properties are in force."""
        before = self.status()["settings"]
        self._lab.undo.callback(self._await_settings, before)
        self._lab.undo.callback(self._rest.request, "DELETE", CONFIGURATION, properties)
        self._rest.post(CONFIGURATION, properties).expect(200)
        self._await_settings(before | properties)

    def edit_policy(self, edit: Callable[[dict[str, Any]], object]) -> None:
        self._lab.undo.callback(self._rest.put, POLICY, self._rest.get(POLICY).json)
        policy = self._rest.get(POLICY).json
        edit(policy)
        self._rest.put(POLICY, policy).expect(200)

    def edit_service(self, name: str, **fields: object) -> None:
        self.edit_policy(
            lambda policy: next(s for s in policy["services"] if s["name"] == name).update(fields)
        )

    def status(self) -> Any:
        return self._rest.get(f"{ADMIN}/status").expect(200).json

    def grants(self, user: str) -> list[Any]:
        grants = self._rest.get("/onos/isolation/grants").expect(200).json["grants"]
        return [grant for grant in grants if grant.get("user") == user]

    def audit(self, kind: str) -> list[Any]:
        return self._rest.get(f"/onos/isolation/audit?type={kind}").expect(200).json["events"]

    def _await_settings(self, settings: dict[str, object]) -> None:
        wait_until(lambda: self.status()["settings"] == settings, "the portal's settings")

    def _reset(self) -> None:
        for name in GROUPS:
            self._rest.post(f"{ADMIN}/users/{name}/sign-out").expect(200)
        self._rest.delete(f"{ADMIN}/throttles").expect(204)


def make_certificate(host: Host, directory: Path, name: str, address: str) -> tuple[Path, Path]:
    """A self-signed certificate for an address, and its key."""
    certificate, key = directory / f"{name}.crt", directory / f"{name}.key"
    host.check(
        *("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "90"),
        *("-subj", f"/CN={name}", "-addext", f"subjectAltName=IP:{address}"),
        *("-out", str(certificate), "-keyout", str(key)),
    )
    return certificate, key
