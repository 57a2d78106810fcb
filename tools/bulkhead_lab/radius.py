"""FreeRADIUS beside the controller, and the supplicants' settings, for `tools/lab up --radius`."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from pathlib import Path

from bulkhead_lab import campus, certificates, machine, portal
from bulkhead_lab.daemons import Daemon
from bulkhead_lab.lab import Lab
from bulkhead_lab.node import RUN
from bulkhead_lab.waiting import progress, say

API = "/onos/isolation/dot1x"
PACKAGES = ("eapoltest", "freeradius", "freeradius-utils", "hostapd", "openssl", "wpasupplicant")
SECRET = "shared-in-the-lab"
PORTS = (1812, 11812)
AUTHORITY = "radius-authority"
FOLDER = RUN / "radius"

# By name, the attributes of each user's Access-Accept, such as 'Filter-Id = "staff"'.
Users = Mapping[str, Sequence[str]]


def enable(lab: Lab) -> None:
    """The lab's users can sign in by PEAP and EAP-TLS, and the staff then has `web`."""
    with progress("Starting FreeRADIUS"):
        prepare(lab)
        start(lab, dict.fromkeys(portal.GROUPS, ()))
        for name in portal.GROUPS:
            peap(lab, name)
            tls(lab, name)
        lab.rest.put(f"{API}/settings", settings()).expect(HTTPStatus.OK)
        web = "/onos/isolation/services/web"
        lab.rest.put(web, lab.rest.get(web).json | {"standingGroups": ["staff"]}).expect(
            HTTPStatus.OK
        )
    say(f"Try: tools/lab exec alice {' '.join(supplicant(FOLDER / 'alice-peap.conf'))}")


def prepare(lab: Lab) -> None:
    machine.prepare(PACKAGES)
    node = lab.node(campus.PORTAL.name)
    node.path(FOLDER).mkdir(mode=0o700, exist_ok=True)
    certificates.issue(node, AUTHORITY, by=None)
    certificates.issue(node, "radius", by=AUTHORITY)
    node.path(FOLDER / "radiusd.conf").write_text(
        Path(__file__).with_name("radiusd.conf").read_text()
    )


def server(lab: Lab, port: int = PORTS[0]) -> Daemon:
    return Daemon(lab.node(campus.PORTAL.name), f"freeradius-{port}", port)


def start(lab: Lab, users: Users, port: int = PORTS[0]) -> None:
    """Replaces the server on that port. A name of twelve hexadecimal digits is a MAC address."""
    daemon = server(lab, port)
    daemon.stop()
    entries = (
        f'"{name}" Cleartext-Password := "{password(name)}"\n\t{", ".join(reply)}\n\n'
        for name, reply in users.items()
    )
    daemon.node.path(FOLDER / "users").write_text("".join(entries))
    daemon.start(["env", f"PORT={port}", f"SECRET={SECRET}", "freeradius", "-f", "-d", str(FOLDER)])


def settings(ports: Sequence[int] = PORTS[:1], **more: object) -> dict[str, object]:
    servers = [
        {"address": campus.CONTROLLER_ADDRESS, "port": port, "secret": SECRET} for port in ports
    ]
    return {"servers": servers, **more}


def password(name: str) -> str:
    is_mac = len(name) == 12 and set(name) <= set("0123456789abcdef")
    return name if is_mac else f"{name}-in-the-lab"


def peap(lab: Lab, name: str, *, claims: str = "anonymous", secret: str | None = None) -> Path:
    """Returns the file with wpa_supplicant's settings."""
    credentials = {
        "identity": name,
        "anonymous_identity": claims,
        "password": secret or password(name),
    }
    return _write(lab, f"{name}-peap", "PEAP", credentials | {"phase2": "auth=MSCHAPV2"})


def tls(lab: Lab, name: str, *, claims: str | None = None) -> Path:
    certificates.issue(lab.node(campus.PORTAL.name), name, by=AUTHORITY)
    keys = {"client_cert": certificates.certificate(name), "private_key": certificates.key(name)}
    return _write(lab, f"{name}-tls", "TLS", {"identity": claims or name} | keys)


def supplicant(file: Path, interface: str = "eth0") -> list[str]:
    return ["wpa_supplicant", "-D", "wired", "-i", interface, "-c", str(file)]


def _write(lab: Lab, name: str, method: str, fields: Mapping[str, str]) -> Path:
    quoted = {"ca_cert": certificates.certificate(AUTHORITY), **fields}
    lines = ["key_mgmt=IEEE8021X", "eapol_flags=0", f"eap={method}"]
    lines += [f'{field}="{value}"' for field, value in quoted.items()]
    file = FOLDER / f"{name}.conf"
    text = "\n".join(["ap_scan=0", "network={", *lines, "}", ""])
    lab.node(campus.PORTAL.name).path(file).write_text(text)
    return file
