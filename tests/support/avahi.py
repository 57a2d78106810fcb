"""Avahi on a host, with a message bus and a runtime folder of its own."""

from bulkhead_lab.waiting import wait_until
from support.office import folder

BUS = """<busconfig><listen>unix:path={0}/bus</listen><policy context="default">
<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""
DAEMON = "[server]\nhost-name={0}\nallow-interfaces=eth0\n[publish]\npublish-workstation=no\n"
START = (
    "mkdir -p /run/avahi-daemon && mount -t tmpfs none /run/avahi-daemon"
    ' && exec avahi-daemon --no-drop-root --no-chroot --no-rlimits -f "$0"'
)


class Avahi:
    def __init__(self, lab, host):
        self._host, self._folder = host, folder(lab)
        self._bus = ("env", f"DBUS_SYSTEM_BUS_ADDRESS=unix:path={self._folder}/bus")
        (self._folder / "bus.conf").write_text(BUS.format(self._folder))
        (self._folder / "avahi.conf").write_text(DAEMON.format(host.name))
        host.spawn("dbus-daemon", f"--config-file={self._folder}/bus.conf", timeout=300)
        wait_until((self._folder / "bus").exists, "the bus")
        self._start()

    def publish(self, name, kind, port):
        command = (*self._bus, "avahi-publish-service", name, kind, str(port))
        self._host.spawn(*command, timeout=300).wait_for("Established")

    def browse(self):
        """The services that it can resolve, asked with an empty cache, as (name, address, port)."""
        self._daemon.stop()
        self._start()
        listed = self._host.check(*self._bus, "avahi-browse", "-artp").splitlines()
        rows = [line.split(";") for line in listed if line.startswith("=;eth0;IPv4")]
        return {(row[3], row[7], int(row[8])) for row in rows}

    def _start(self):
        start = ("unshare", "--mount", "sh", "-c", START, str(self._folder / "avahi.conf"))
        self._daemon = self._host.spawn(*self._bus, *start, timeout=300)
        self._daemon.wait_for("Server startup complete")
