"""fwoffload and its firewalls as a test uses them. alice may use `files`, also on PORT."""

from contextlib import closing

from bulkhead_lab import campus, dosguard, fwoffload
from bulkhead_lab.fwoffload import API
from bulkhead_lab.pipe import Pipe, listen
from bulkhead_lab.waiting import wait_until
from support.isolation import Isolation
from support.testbed import Testbed

PORT = 9000
BYPASS_PRIORITY, STEERING_PRIORITY = 30000, 10000
LARGE = 2_000_000
# So that neither earlier tests nor a stalled machine change what happens.
STEADY = {"policy": "bytes", "idleMillis": 60_000}


class Offload:
    def __init__(self, lab: Testbed, isolation: Isolation) -> None:
        self._lab, self._isolation, self._undo = lab, isolation, lab.undo
        self.firewalls = {name: lab.running.node(name) for name in campus.FIREWALLS}
        self._forget_connections()
        self._undo.callback(self._forget_connections)
        if not STEADY.items() <= self.status()["settings"].items():
            fwoffload.configure(lab.running, **STEADY)
        self.edit_service(ports=[5201, PORT], protocols=["tcp", "udp"])
        self.grant = isolation.grant(lab.alice, "files")
        self._listeners = {}

    def rows(self, route, **query):
        return fwoffload.rows(self._lab.running, route, **query)

    def status(self):
        return fwoffload.status(self._lab.running)

    def configure(self, **settings):
        self._undo.enter_context(fwoffload.configured(self._lab.running, **settings))

    def edit_service(self, **fields):
        self._isolation.put_service(**self._isolation.get("services/files") | fields)

    def stopped(self):
        """A context in which the app is deactivated."""
        return dosguard.without(self._lab.running, fwoffload.APP)

    # Connections

    def pipe(self, client=None, server=None, *, port=PORT, ipv6=False, timeout=10):
        client, server = client or self._lab.alice, server or self._lab.files
        if (server, port) not in self._listeners:
            self._listeners[server, port] = self._undo.enter_context(listen(server.node, port))
        address = server.ip6 if ipv6 else server.ip
        opened = Pipe(client.node, address, self._listeners[server, port], timeout)
        return self._undo.enter_context(closing(opened))

    def offloaded_pipe(self, **options):
        """Gives a pipe whose bypass is in place, and the stream that keeps it busy."""
        pipe = self.pipe(**options)
        assert pipe.carries(LARGE)
        stream = pipe.stream(500_000)
        self.await_record(pipe, state="offloaded")
        return pipe, stream

    def is_cut(self, pipe):
        """Whether what `files` sends is still missing after both ends' later traffic has passed."""
        pipe.carries(within=0.1)
        for host in (self._lab.files, self._lab.alice):
            self._isolation.settle(host)
        return not pipe.carries(0, within=0.5)

    def record(self, pipe):
        """`pipe` may also be a client's port."""
        port = getattr(pipe, "port", pipe)
        found = self.rows("connections", sourcePort=port) or self.rows("records", sourcePort=port)
        return found[0] if found else {}

    def await_record(self, pipe, **fields):
        def matching():
            record = self.record(pipe)
            return record if fields.items() <= record.items() else None

        return wait_until(matching, f"a record with {fields}")

    def bypass_rules(self, switch="s4", **match):
        flows = self._lab.switches[switch].flows(**match)
        return [flow for flow in flows if flow.priority == BYPASS_PRIORITY]

    def await_no_bypass(self):
        wait_until(lambda: not any(map(self.bypass_rules, campus.SWITCHES)), "the bypass to go")

    # Firewalls

    def firewall_of(self, pipe):
        """By the kernels' word, not the app's."""
        wanted = f"sport={pipe.port} "
        (name,) = [n for n, fw in self.firewalls.items() if wanted in fw.check("conntrack", "-L")]
        return name

    def await_unused(self, firewall):
        """Returns when no rule leads into it."""
        ways_in = tuple(f"output:{port}" for port in campus.FIREWALLS[firewall])
        wait_until(
            lambda: not any(flow.actions.endswith(ways_in) for flow in self._lab.s4.flows()),
            f"the rules of {firewall} to go",
        )

    def agent(self, firewall):
        agent = fwoffload.agent(self._lab.running, firewall)
        self._undo.callback(lambda: agent.is_running() or agent.start())
        return agent

    def sysctl(self, name, value):
        for firewall in self.firewalls.values():
            before = firewall.check("sysctl", "-n", name).strip()
            self._undo.callback(firewall.check, "sysctl", f"{name}={before}")
            firewall.check("sysctl", f"{name}={value}")

    def forbid(self, match):
        for firewall in self.firewalls.values():
            rule = f"insert rule inet bulkhead admit {match} drop"
            handle = (
                firewall.check("nft", "--echo", "--handle", rule).split("handle ")[1].split()[0]
            )
            self._undo.callback(
                firewall.check, "nft", f"delete rule inet bulkhead admit handle {handle}"
            )

    def drain(self, firewall, query=""):
        route = f"{API}/firewalls/{firewall}/drain"
        self._undo.callback(self._lab.rest.delete, route)
        return self._lab.rest.put(route + query).expect(200).json

    def forget_devices(self):
        """Starts the pool afresh."""
        for firewall in self.firewalls:
            self.drain(firewall)
        for firewall in self.firewalls:
            self.drain(firewall, "?force=true")
        for firewall in self.firewalls:
            self._lab.rest.delete(f"{API}/firewalls/{firewall}/drain").expect(200)

    def token(self, name):
        """The header of a new agent's requests."""
        self._undo.callback(self._lab.rest.delete, f"{API}/agents/{name}")
        added = self._lab.rest.post(f"{API}/agents", {"name": name}).expect(201)
        return {"Authorization": f"Bearer {added.json['token']}"}

    def _forget_connections(self):
        def forgotten():
            for firewall in self.firewalls.values():
                firewall.check("conntrack", "-F")
            return not self.status()["connections"]

        wait_until(forgotten, "the firewalls' connections to end")
