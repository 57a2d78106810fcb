"""A lab of three controllers, as a test uses it."""

import itertools
import re
import socket
from contextlib import suppress
from functools import partial

from scapy.layers.inet import TCP

from bulkhead_lab import cluster, operations
from bulkhead_lab.lab import Lab
from bulkhead_lab.rest import UnreachableError
from bulkhead_lab.waiting import comes_true, wait_until
from support import stream
from support.isolation import API, DNS_QUERY
from support.packets import ip
from support.testbed import Testbed

SETTLE_SECONDS = 90
TRACE_LINES = 12
PROBE_PORTS = itertools.count(20_000)


class Cluster(Testbed):
    """Only reads are repeated after a 503. A repeated change could hide a lost or doubled one."""

    def __init__(self, running: Lab) -> None:
        super().__init__(running)
        self.nodes = cluster.members(running)

    def leader(self):
        """The node that all of `nodes` relay to."""

        def agreed():
            named = {cluster.leader(node) for node in self.nodes}
            return next((node for node in self.nodes if named == {node.focus}), None)

        return wait_until(agreed, "the nodes to agree on a leader", SETTLE_SECONDS, 0.25)

    def followers(self):
        leader = self.leader()
        return [node for node in self.nodes if node != leader]

    @staticmethod
    def own_log(node):
        """Only the apps' entries: ONOS writes thousands when a node or its storage is away."""
        entries = re.split(r"^(?=\d{4}-)", node.controller.log(), flags=re.MULTILINE)
        own = (entry for entry in entries if re.match(r".* - org\.bulkhead\.(?!lab)", entry))
        return "".join("".join(entry.splitlines(keepends=True)[:TRACE_LINES]) for entry in own)

    def ask(self, node, method, route, body=None):
        path = route if route.startswith("/") else f"{API}/{route}"
        if method == "GET":
            return self.read(lambda: node.rest.get(path))
        return node.rest.request(method, path, body)

    @staticmethod
    def read(request):
        def attempt():
            with suppress(UnreachableError):
                response = request()
                return None if response.status == 503 else response
            return None

        return wait_until(attempt, "an answer other than 503", SETTLE_SECONDS, 0.25)

    def await_apps(self):
        """Returns when a leader runs every app, so that a change can be made."""
        leader = self.leader()
        for node, route in itertools.product(
            self.nodes, ("isolation/portal", "dosguard", "fwoffload")
        ):
            status = partial(self.ask, node, "GET", f"/onos/{route}/status")
            # Karaf deploys the routes in the background, after a node has reported ready.
            wait_until(lambda ask=status: ask().status != 404, f"{route}'s routes", SETTLE_SECONDS)
            status().expect(200)
        return leader

    def grant(self, node, host, service, seconds=600):
        request = {"address": host.ip, "service": service, "seconds": seconds}
        return self.ask(node, "POST", "grants", request).expect(201).json["id"]

    def revoke(self, node, grant):
        self.ask(node, "DELETE", f"grants/{grant}").expect(204)

    def mark(self, node, service, **fields):
        """Gives the service a class that sets DSCP 8, until the test ends."""
        policy = self.ask(node, "GET", "policy").json
        self.undo.callback(lambda: self.ask(self.await_apps(), "PUT", "policy", policy))
        services = [
            each | {"qosClass": "voice"} if each["name"] == service else each
            for each in policy["services"]
        ]
        classes = [{"name": "voice", "dscp": 8} | fields]
        marked = policy | {"services": services, "qosClasses": classes}
        self.ask(node, "PUT", "policy", marked).expect(200)

    def grants(self, node):
        listed = self.ask(node, "GET", "grants?limit=1000").expect(200).json["grants"]
        return {grant["id"] for grant in listed}

    def await_reach(self, client, server):
        if not comes_true(lambda: client.reaches(server), SETTLE_SECONDS):
            trace = f"{API}/trace?source={client.ip}&destination={server.ip}&port=80"
            routes = (trace, f"{API}/status", f"{API}/trunks", "/onos/v1/devices")
            seen = [(n.focus, n.rest.get(route).text) for n in self.nodes for route in routes]
            flows = {name: switch.flows() for name, switch in self.switches.items()}
            raise AssertionError(f"{client} does not reach {server}: {seen}\n{flows}")

    def lets_through(self, client, server, control=None):
        """Whether a SYN arrives before traffic that was sent after it, since ports keep order.

        That traffic is a DNS query from each end, unless the test brings its own `control`.
        """
        port = next(PROBE_PORTS)
        arrived = server.capture(lambda frame: TCP in frame and frame[TCP].sport == port)
        client.send(ip(client, server) / TCP(sport=port, dport=server.http_port, flags="S"))
        if control:
            assert control()
        else:
            for host in (client, server):
                wait_until(partial(self._resolves, host), f"DNS for {host}", SETTLE_SECONDS)
        return bool(arrived.frames())

    def _resolves(self, host):
        asker = host.socket(socket.SOCK_DGRAM)
        with suppress(OSError):
            asker.sendto(DNS_QUERY, (self.portal.ip, 53))
            return asker.recv(512)
        return None

    def stream(self, client, *, back):
        """Datagrams between the client and `media`, in one direction only."""
        ends = [client.socket(socket.SOCK_DGRAM), self.media.socket(socket.SOCK_DGRAM)]
        stream.connect(*ends, (self.media.ip, 5201))
        return self.undo.enter_context(stream.Stream(*(reversed(ends) if back else ends)))

    def rules(self, host, server):
        """The switches that forward from the host to the server."""
        match = {"nw_src": host.ip, "nw_dst": server.ip}
        return [name for name, switch in self.switches.items() if switch.flows(**match)]

    def cut_off(self, node):
        self.undo.callback(cluster.rejoin, node)
        cluster.cut_off(node)

    def kill(self, node):
        node.controller.stop(kill=True)
        self.nodes.remove(node)
        cluster.front(self.nodes[0])

    def restart_the_dead(self):
        for node in cluster.members(self.running):
            if node not in self.nodes:
                operations.restart(node)
                self.nodes.append(node)
        self.await_apps()

    def reset(self):
        self.undo.close()
        node = self.await_apps()
        for grant in self.grants(node):
            self.ask(node, "DELETE", f"grants/{grant}").expect(204, 404)
        for host in (self.alice, self.bob, self.mallory):
            host.node.ip("neighbour flush dev eth0 nud incomplete")
        cluster.await_masters(node)
