"""Isolation as a test uses it. Whatever is changed through here is put back afterwards."""

import re
import socket
from urllib.parse import urlencode

from scapy.layers.inet import IP, UDP, fragment

from bulkhead_lab.isolation import configure
from bulkhead_lab.waiting import wait_until
from support.testbed import Testbed

API = "/onos/isolation"
COMPONENT = "/onos/v1/configuration/org.bulkhead.isolation.IsolationManager"
CONNECTION_PRIORITY = 20000
DNS_QUERY = b"\0\1\1\0\0\1\0\0\0\0\0\0\6portal\0\0\1\0\1"


def carrying(switches, client, server, port):
    """By switch, the rules of either pipeline for one address's connections to another's port."""
    target, found = {server, str(port)}, {}
    for name, switch in switches.items():
        flows = switch.flows()
        tags = ((flow, re.search(r"write_metadata:(\w+)", flow.actions)) for flow in flows)
        groups = {(tag[1], target <= set(flow.match.values())) for flow, tag in tags if tag}
        others = {group for group, _ in groups if (group, True) not in groups}
        found[name] = [
            flow
            for flow in flows
            if client in flow.match.values()
            and (
                flow.match["metadata"] not in others
                if "metadata" in flow.match
                else target <= set(flow.match.values())
            )
        ]
    return {name: flows for name, flows in found.items() if flows}


class Isolation:
    def __init__(self, lab: Testbed) -> None:
        self._lab = lab
        self._rest = lab.rest
        self._policy = self.get("policy")
        self._since = self.list("audit", limit=1)[0]["time"]

    def get(self, route, **query):
        return self._rest.get(f"{API}/{route}?{urlencode(query)}").expect(200).json

    def list(self, route, **query):
        return self.get(route, **query)["events" if route == "audit" else route]

    def grant(self, host, service, seconds=600):
        """`host` may also be an address."""
        request = {"address": getattr(host, "ip", host), "service": service, "seconds": seconds}
        return self._rest.post(f"{API}/grants", request).expect(201).json["id"]

    def grant_tracked(self, host, service, seconds=600):
        """For a test whose first packet must not meet what the switches cached before the grant."""
        grant = self.grant(host, service, seconds)
        self._lab.s1.drop_cache()
        return grant

    def revoke(self, grant):
        self._rest.delete(f"{API}/grants/{grant}").expect(204)

    def edit_policy(self, **fields):
        return self._rest.put(f"{API}/policy", self.get("policy") | fields).expect(200).json

    def put_service(self, name, **fields):
        service = {"name": name, **fields}
        return self._rest.put(f"{API}/services/{name}", service).expect(200).json

    def put_rule(self, name, sources, service):
        rule = {"name": name, "from": sources, "service": service}
        return self._rest.put(f"{API}/rules/{name}", rule).expect(200).json

    def configure(self, **settings):
        """Returns when the settings are in force."""
        self._lab.undo.callback(self._rest.request, "DELETE", COMPONENT, settings)
        configure(self._lab.running, **settings)

    def binding(self, address):
        return next(iter(self.list("bindings", addresses=address)), None)

    def events(self, kind, text=""):
        """The audit events since the test began."""
        phrase = " ".join(f'"{part}"' for part in text.split('"') if part)
        found = self.list("audit", type=kind, q=phrase, since=self._since)
        return [event for event in found if event["time"] != self._since]

    def await_event(self, kind, text=""):
        return wait_until(lambda: self.events(kind, text), f"a {kind} event about {text!r}")[0]

    def await_spoofing(self, port, text):
        def recorded():
            return [event for event in self.events("spoofing", text) if event["from"] == port]

        return wait_until(recorded, f"spoofing of {text!r} on {port}")[0]

    def rules(self, **match):
        """The connection rules with these fields, by the name of each switch that has some."""
        found = {
            name: [flow for flow in switch.flows(**match) if flow.priority == CONNECTION_PRIORITY]
            for name, switch in self._lab.switches.items()
        }
        return {name: flows for name, flows in found.items() if flows}

    def carrying(self, client, server, port=80, *, ipv6=False):
        ends = (host.addresses[ipv6] for host in (client, server))
        return carrying(self._lab.switches, *ends, port)

    def settle(self, host, timeout=10):
        """Returns when all that the host has sent is dealt with, as a port's frames keep order.

        So a test can tell that something did not arrive without waiting for a fixed time.
        The query goes in fragments, which reach the controller on either pipeline.
        """
        asker = host.socket(socket.SOCK_DGRAM, timeout=timeout)
        server = self._lab.portal.ip
        asker.connect((server, 53))
        source, port = asker.getsockname()
        query = IP(src=source, dst=server, id=port) / UDP(sport=port, dport=53) / DNS_QUERY
        with host.node.socket(socket.AF_INET, socket.SOCK_RAW, socket.IPPROTO_RAW) as raw:
            for part in fragment(query, 16):
                raw.sendto(bytes(part), (server, 0))
        try:
            asker.recv(512)
        except TimeoutError:
            events, connections = self.list("audit", limit=8), self.list("connections")
            caches = [end.check("ip", "-4", "neighbour") for end in (host, self._lab.portal)]
            raise TimeoutError(f"no answer from DNS: {events}\n{connections}\n{caches}") from None

    def reset(self):
        for quarantine in self.list("quarantines"):
            self._rest.delete(f"{API}/quarantines/{quarantine['mac']}").expect(204)
        while grants := self.list("grants"):
            for grant in grants:
                self._rest.delete(f"{API}/grants/{grant['id']}").expect(204, 404)
        if self.get("policy") != self._policy:
            self._rest.put(f"{API}/policy", self._policy).expect(200)
            self._rest.delete(f"{API}/observations").expect(204)

    def forget_devices(self):
        """Starts the bindings afresh, after a test that played with identities."""
        for binding in self.list("bindings"):
            self._rest.delete(f"{API}/bindings/{binding['id']}").expect(204, 404)
        self._lab.introduce_hosts()
