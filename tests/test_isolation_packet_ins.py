"""Who in ONOS gets to see what comes up to the controller."""

from scapy.layers.inet import TCP

from support import wait_until
from support.packets import ip, who_has


def test_onos_learns_no_host_from_tcp(lab, isolation):
    forged, honest = "02:00:00:00:66:01", lab.mallory.mac
    segment = ip(lab.mallory, lab.web) / TCP(dport=80)
    segment.src = forged
    lab.undo.callback(isolation.forget_devices)
    lab.rest.delete(f"/onos/v1/hosts/{honest}/None")

    def hosts():
        return lab.rest.get("/onos/v1/hosts").expect(200).text.lower()

    lab.mallory.send(segment, who_has(lab.mallory, lab.erp))
    wait_until(lambda: honest in hosts(), "ONOS to learn from ARP")

    assert forged not in hosts()
