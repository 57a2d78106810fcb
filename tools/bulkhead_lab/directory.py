"""Samba's Active Directory beside the controller, for `tools/lab up --directory`."""

from http import HTTPStatus

from bulkhead_lab import campus, certificates, machine, portal
from bulkhead_lab.daemons import Daemon
from bulkhead_lab.lab import Lab
from bulkhead_lab.node import RUN
from bulkhead_lab.waiting import progress, say

PACKAGES = (
    "ldb-tools",
    "openssl",
    "samba-ad-dc",
    "samba-ad-provision",
    "samba-dsdb-modules",
    "samba-vfs-modules",
)
BASE = "DC=example,DC=org"
PASSWORD = "A password for 1 lab"
FOLDER = RUN / "samba"
LDAPS = 636


class Domain:
    """It has the unit Groups, and no user but its administrator."""

    def __init__(self, lab: Lab) -> None:
        machine.prepare(PACKAGES)
        self._node = node = lab.node(campus.PORTAL.name)
        self._configuration = str(FOLDER / "etc/smb.conf")
        self._daemon = Daemon(node, "samba", LDAPS)
        certificates.issue(node, "samba-authority", by=None)
        certificates.issue(node, "samba", by="samba-authority", address=campus.PORTAL.ip)
        options = {
            "server services": "ldap",
            "tls certfile": certificates.certificate("samba"),
            "tls keyfile": certificates.key("samba"),
            "tls cafile": certificates.certificate("samba-authority"),
            "log file": FOLDER / "log",
            "pid directory": FOLDER,
            "ncalrpc dir": FOLDER / "rpc",
            "vfs objects": "acl_xattr xattr_tdb",
        }
        node.check(
            *("samba-tool", "domain", "provision", f"--targetdir={FOLDER}", "-s/dev/null"),
            *("--realm=EXAMPLE.ORG", "--domain=EXAMPLE", "--host-name=dc", "--dns-backend=NONE"),
            f"--adminpass={PASSWORD}",
            *(f"--option={name}={value}" for name, value in options.items()),
            timeout=120,
        )
        self.tool("ou", "add", "OU=Groups")
        self._daemon.start(["samba", "-F", "-M", "single", "-s", self._configuration])
        self.settings = {
            "kind": "active-directory",
            "urls": [f"ldaps://{campus.PORTAL.ip}"],
            "caCertificate": certificates.read(node, "samba-authority"),
            "bindDn": "Administrator@example.org",
            "bindPassword": PASSWORD,
            "userBase": f"CN=Users,{BASE}",
            "groupBase": f"OU=Groups,{BASE}",
        }

    def tool(self, *arguments: str) -> None:
        self._node.check("samba-tool", *arguments, "-s", self._configuration)

    def add_group(self, name: str, member: str) -> None:
        self.tool("group", "add", name, "--groupou=OU=Groups")
        self.tool("group", "addmembers", name, member)

    def modify(self, ldif: str) -> None:
        self._node.check(
            "ldbmodify", "-H", str(FOLDER / "private/sam.ldb"), stdin=ldif, timeout=120
        )

    def close(self) -> None:
        self._daemon.stop()
        self._node.check("rm", "-r", str(FOLDER))


def enable(lab: Lab) -> None:
    with progress("Starting Samba's Active Directory"):
        domain = Domain(lab)
        domain.tool("user", "add", "clerk", PASSWORD)
        domain.add_group("Finance", "clerk")
        domain.add_group("Staff", "Finance")
        lab.rest.put(f"{portal.ADMIN}/directory", domain.settings).expect(HTTPStatus.OK)
    say(f"The directory knows clerk, with the password {PASSWORD!r}.")
