"""FreeRADIUS, supplicants and Bulkhead's 802.1X, as a test uses them."""

import time
from contextlib import closing

from bulkhead_lab import campus, radius
from bulkhead_lab.radius import API, SECRET
from bulkhead_lab.waiting import wait_until
from support.process import Process

SUCCESS, FAILURE = "CTRL-EVENT-EAP-SUCCESS", "CTRL-EVENT-EAP-FAILURE"
STAFF = 'Filter-Id = "staff"'


class Dot1x:
    """The staff has `web` from sign-in, and the printers have it too."""

    def __init__(self, lab, portal):
        self._lab = lab
        self._portal = portal
        portal.edit_service("web", standingGroups=["staff", "printers"])
        lab.undo.callback(lab.rest.delete, f"{API}/settings")
        for port in radius.PORTS:
            lab.undo.callback(radius.server(lab.running, port).stop)

    def serve(self, users, port=radius.PORTS[0]):
        radius.start(self._lab.running, users, port)

    def configure(self, ports=radius.PORTS[:1], **more):
        return self._lab.rest.put(f"{API}/settings", radius.settings(ports, **more)).expect(200)

    def supplicant(self, host, name=None, *, method=radius.peap, interface="eth0", **more):
        file = method(self._lab.running, name or host.name, **more)
        control = str(radius.FOLDER / "control")
        return host.spawn(
            *radius.supplicant(file, interface), "-C", f"{control}-{host.name}", timeout=200
        )

    def tell_supplicant(self, host, command):
        host.check("wpa_cli", "-p", str(radius.FOLDER / f"control-{host.name}"), command)

    def access_point(self, cable, secret):
        """hostapd on a cable, as the authenticator in place of Bulkhead."""
        server = campus.CONTROLLER_ADDRESS
        settings = {
            "interface": cable,
            "driver": "wired",
            "ieee8021x": 1,
            "use_pae_group_addr": 1,
            "own_ip_addr": campus.SWITCHES_ADDRESS,
            "auth_server_addr": server,
            "auth_server_shared_secret": SECRET,
            "acct_server_addr": server,
            "acct_server_shared_secret": secret,
        }
        node, file = self._lab.s1.node, radius.FOLDER / "hostapd.conf"
        node.path(file).write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
        process = self._lab.undo.enter_context(closing(Process(node, ["hostapd", str(file)], 200)))
        process.wait_for("AP-ENABLED")
        return process

    def sessions(self):
        return self._lab.rest.get(f"{API}/sessions").expect(200).json["sessions"]

    def services(self, user):
        return sorted(grant["service"] for grant in self._portal.grants(user))

    def await_services(self, user, *services):
        wait_until(lambda: self.services(user) == list(services), f"{user} to have {services}", 30)

    def request(self, kind, *attributes, secret=SECRET, age=0):
        """Sends a Disconnect or CoA request as the server would. Returns what radclient says."""
        stamp = f"Event-Timestamp = {int(time.time()) - age}"
        lines = "\n".join([*attributes, stamp, "Message-Authenticator = 0x00"])
        target = f"{campus.CONTROLLER_ADDRESS}:3799"
        result = self._lab.portal.run(
            "radclient", "-x", "-r1", "-t1", target, kind, secret, stdin=lines
        )
        return result.stdout + result.stderr


def signed_in(lab, dot1x, reply=(), **settings):
    """Returns alice's supplicant, and a download that her sign-in allows."""
    dot1x.serve({"alice": reply})
    dot1x.configure(**settings)
    supplicant = dot1x.supplicant(lab.alice)
    dot1x.await_services("alice", "web")
    return supplicant, lab.alice.download(lab.web)


def await_cut(download):
    wait_until(lambda: not download.is_flowing(), "the download to stop")


def await_successes(supplicant, count):
    wait_until(lambda: supplicant.output.count(SUCCESS) >= count, f"{count} sign-ins", 40)
