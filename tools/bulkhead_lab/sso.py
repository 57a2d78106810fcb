"""An OpenID provider on the host `web`, for `tools/lab up --sso`."""

import json
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from pathlib import Path

from bulkhead_lab import CHECKOUT, LabError, campus, certificates, machine, portal
from bulkhead_lab.daemons import Daemon
from bulkhead_lab.isolation import API
from bulkhead_lab.lab import Lab
from bulkhead_lab.node import RUN
from bulkhead_lab.waiting import progress, say

HOST, PORT = campus.HOSTS["web"], 9443
ISSUER = f"https://{HOST.ip}:{PORT}"
PORTAL_URL = f"https://{campus.PORTAL.ip}/"
CONSOLE_URL = "http://127.0.0.1:8181/onos/bulkhead/"
CONSOLE_SETTINGS = "/onos/bulkhead/api/sso"
SECRET, CODE = "known-to-the-lab", "123456"
GROUPS = {"carol": ["staff"], "dave": ["staff", "support"], "erin": ["network"]}
AUTHORITY = "sso-authority"
FILE = RUN / "provider.json"


def enable(lab: Lab) -> None:
    with progress("Starting the OpenID provider"):
        start(lab)
        allow(lab)
        lab.rest.put(f"{portal.ADMIN}/sso", client(lab, "portal")).expect(HTTPStatus.OK)
        lab.rest.put(CONSOLE_SETTINGS, console(lab)).expect(HTTPStatus.OK)
    say(f"The provider knows {', '.join(GROUPS)}. A password is the name and -in-the-lab.")


def provider(lab: Lab) -> Daemon:
    return Daemon(lab.node(HOST.name), "provider", PORT)


def start(lab: Lab) -> None:
    machine.prepare(["openssl", *([] if shutil.which("npm") else ["npm"])])
    if not (CHECKOUT / "node_modules/oidc-provider").exists():
        result = subprocess.run(
            ["npm", "ci"], cwd=CHECKOUT, capture_output=True, text=True, check=False
        )
        if result.returncode != 0:
            raise LabError(f"`npm ci` failed: {result.stderr.strip()}")
    daemon = provider(lab)
    certificates.issue(daemon.node, AUTHORITY, by=None)
    certificates.issue(daemon.node, "provider", by=AUTHORITY, address=HOST.ip)
    set_accounts(lab, GROUPS)
    daemon.start(["node", str(Path(__file__).with_name("provider.js")), str(FILE)])


def set_accounts(lab: Lab, groups: Mapping[str, Sequence[str]]) -> None:
    """It takes effect at once. Whoever is left out is disabled."""
    returns = {
        "portal": (PORTAL_URL, PORTAL_URL),
        "console": (f"{CONSOLE_URL}signed-in", CONSOLE_URL),
    }
    content = {
        "issuer": ISSUER,
        "key": certificates.key("provider"),
        "certificate": certificates.certificate("provider"),
        "clients": [
            {
                "client_id": name,
                "client_secret": SECRET,
                "grant_types": ["authorization_code", "refresh_token"],
                "redirect_uris": [signed_in],
                "post_logout_redirect_uris": [signed_out],
            }
            for name, (signed_in, signed_out) in returns.items()
        ],
        "accounts": {
            name: {"name": name, "groups": own, "password": f"{name}-in-the-lab", "code": CODE}
            for name, own in groups.items()
        },
    }
    draft = lab.node(HOST.name).path(FILE.with_suffix(".new"))
    draft.write_text(json.dumps(content))
    draft.rename(draft.with_name(FILE.name))


def allow(lab: Lab) -> None:
    """Every device may reach the provider, and nothing else on its host."""
    service = {"name": "sso", "addresses": [HOST.ip], "ports": [f"tcp/{PORT}"]}
    rule = {"name": "sso-for-all", "from": ["10.0.0.0/16"], "service": "sso"}
    lab.rest.put(f"{API}/services/sso", service).expect(HTTPStatus.OK)
    lab.rest.put(f"{API}/rules/sso-for-all", rule).expect(HTTPStatus.OK)


def client(lab: Lab, name: str) -> dict[str, object]:
    return {
        "label": "the lab's provider",
        "issuer": ISSUER,
        "clientId": name,
        "clientSecret": SECRET,
        "caCertificate": certificates.read(lab.node(HOST.name), AUTHORITY),
    }


def console(lab: Lab) -> dict[str, object]:
    roles = {"helpdesk": ["support"], "admin": ["network"]}
    return {"provider": client(lab, "console"), "url": CONSOLE_URL, "roles": roles}
