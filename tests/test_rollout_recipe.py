"""The manual's way from audit mode to enforcement, on an office that is at work throughout."""

import os
import re
import subprocess

import pytest

from bulkhead_lab import CHECKOUT
from bulkhead_lab.access_points import roam, wifi
from support import on_both_pipelines, wait_until
from support.avahi import Avahi
from support.office import (
    Channel,
    FtpServer,
    RawFrames,
    SipServer,
    TftpServer,
    Tunnel,
    link_local_ping,
)

RECIPE = (CHECKOUT / "docs/recipes/turn-isolation-on.md").read_text()


class Office:
    def __init__(self, lab):
        self._lab, self._roams = lab, 0
        self._ftp, self._tftp = FtpServer(lab, lab.files), TftpServer(lab, lab.files)
        self._sip = SipServer(lab, lab.media)
        self._tv, self._names = (
            Channel(lab.media, "239.1.1.1", 5004),
            Channel(lab.bob, "10.0.255.255", 9137),
        )
        self._viewer, self._listener = (
            self._tv.listen(lab.bob),
            self._names.listen(lab.alice, join=False),
        )
        self._others = {
            "gre": Tunnel(lab, lab.bob, lab.remote, 47),
            "wake-on-lan": RawFrames(lab, lab.bob, lab.printer, 0x0842, broadcast=True),
        }
        Avahi(lab, lab.printer).publish("Office", "_ipp._tcp", 631)
        self._browser = Avahi(lab, lab.bob)
        self._downloads = [lab.alice.download(lab.web), lab.bob.download(lab.remote, ipv6=True)]

    def broken(self):
        lab = self._lab
        self._roams += 1
        roam(lab.running, "alice", f"ap{self._roams % 3 + 1}")
        works = {
            "downloads": all(download.is_flowing(10) for download in self._downloads),
            "dns": lab.alice.run("getent", "hosts", "web").returncode == 0,
            "dhcp": lab.guest.dhcp(),
            "printing": lab.bob.reaches(lab.printer, timeout=5),
            "discovery": "Office" in {name for name, _, _ in self._browser.browse()},
            "passive ftp": self._ftp.works(lab.alice),
            "active ftp": self._ftp.works(lab.bob, "-P-"),
            "tftp": self._tftp.works(lab.phone),
            "call": self._sip.works(lab.phone),
            "stream": self._tv.works(self._viewer),
            "broadcast": self._names.works(self._listener),
            "link-local": link_local_ping(lab.bob, lab.printer),
        } | {name: each.works() for name, each in self._others.items()}
        return [name for name, result in works.items() if not result]


@pytest.mark.slow
@pytest.mark.timeout(400)
@on_both_pipelines
def test_the_recipe_breaks_nothing_that_worked(lab, isolation, tmp_path):
    lab.undo.callback(isolation.forget_devices)
    lab.undo.enter_context(wifi(lab.running, "alice"))
    (policy,) = re.findall(r"^```yaml\n(.*?)^```", RECIPE, re.DOTALL | re.MULTILINE)
    (tmp_path / "policy.yaml").write_text(policy)
    (tmp_path / "tools").symlink_to(CHECKOUT / "tools")
    first, *steps = re.findall(r"^```sh\n(.*?)^```", RECIPE, re.DOTALL | re.MULTILINE)
    assert len(steps) >= 4

    def run(commands):
        script = commands.replace("-u onos ", "-u onos:rocks ")
        environment = os.environ | {"ONOS": lab.rest.url, "no_proxy": "*"}
        subprocess.run(
            ["sh", "-ec", script], cwd=tmp_path, env=environment, timeout=300, check=True
        )

    run(first)
    office = Office(lab)
    assert office.broken() == []
    assert lab.mallory.pings(lab.erp, timeout=5)
    wait_until(lambda: isolation.list("observations", kind="join"), "the viewer's report")
    # An answer that the switches carried is known only once their counters have been read.
    wait_until(lambda: isolation.list("observations", q="gre", answered="true"), "the counters")

    for commands in steps:
        run(commands)
        assert office.broken() == [], commands

    assert isolation.get("policy")["auditMode"] == []
    assert not lab.mallory.reaches(lab.printer, timeout=1)
    assert not lab.alice.reaches(lab.erp, timeout=1)
    assert isolation.get("verify")["verified"]
