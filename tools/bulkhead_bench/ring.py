"""Turns the diamond into the ring of Diolkos: five switches, two cables between neighbours."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from http import HTTPStatus

from bulkhead_lab import campus, isolation, readiness, routing
from bulkhead_lab.lab import Lab
from bulkhead_lab.waiting import wait_until

FIFTH, CUT = "s5", ("s3", "s4")
KEPT = (("s1", "s2"), ("s2", "s4"), ("s1", "s3"))
ADDED = (*KEPT, *2 * (("s4", FIFTH), ("s3", FIFTH)))
FIRST_PORT = 40


@contextmanager
def built(lab: Lab) -> Iterator[list[routing.Cable]]:
    switches = lab.node(campus.SWITCHES[0])
    with ExitStack() as undo:
        undo.callback(readiness.await_topology, lab)
        undo.callback(lab.rest.delete, f"/onos/v1/devices/{campus.device_id(FIFTH)}")
        undo.callback(switches.check, "ovs-vsctl", "del-br", FIFTH)
        switches.check(
            *("ovs-vsctl", "add-br", FIFTH, "--", "set", "Bridge", FIFTH, "datapath_type=netdev"),
            *(f"other-config:datapath-id={campus.dpid(FIFTH):016x}", "fail-mode=secure"),
            *("other-config:disable-in-band=true", "protocols=OpenFlow13", "--", "set-controller"),
            *(FIFTH, f"tcp:{campus.CONTROLLER_ADDRESS}:{campus.OPENFLOW_PORT}"),
        )
        cables = [_plug(lab, ends, port, undo) for port, ends in enumerate(ADDED, FIRST_PORT)]

        def accepted() -> bool:
            replies = [lab.rest.post(f"{isolation.API}/trunks", {"port": c.port}) for c in cables]
            return all(reply.status == HTTPStatus.CREATED for reply in replies)

        wait_until(accepted, "the ring's links", readiness.SETTLE_SECONDS, interval=0.5)
        undo.callback(switches.ip, f"link set {campus.trunk_interface(*CUT)} up")
        switches.ip(f"link set {campus.trunk_interface(*CUT)} down")
        yield [*cables, *(routing.trunk(*ends) for ends in KEPT)]


def _plug(lab: Lab, ends: tuple[str, str], port: int, undo: ExitStack) -> routing.Cable:
    switches = lab.node(campus.SWITCHES[0])
    near, far = (f"{switch}-ring{port}" for switch in ends)
    cable = routing.Cable(f"{campus.device_id(ends[0])}/{port}", (near, far))
    undo.callback(lab.rest.delete, f"{isolation.API}/trunks/{cable.port}")
    switches.ip(
        f"link add {near} type veth peer name {far}", f"link set {near} up", f"link set {far} up"
    )
    undo.callback(switches.ip, f"link delete {near}")
    for switch, name in zip(ends, cable.interfaces, strict=True):
        numbered = ("--", "set", "Interface", name, f"ofport_request={port}")
        switches.check("ovs-vsctl", "add-port", switch, name, *numbered)
        undo.callback(switches.check, "ovs-vsctl", "del-port", name)
    return cable
