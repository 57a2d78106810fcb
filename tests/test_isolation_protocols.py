"""Services by any IP protocol, by a helper, by DNS name, and beyond the campus's own router."""

import pytest
from scapy.layers.inet import TCP

from support import on_both_pipelines, wait_until
from support.office import FtpServer, SipServer, TftpServer, Tunnel, arrives, await_listener
from support.packets import in_both_versions, ip

pytestmark = on_both_pipelines

AT_MEDIA = {"addresses": ["10.0.1.11", "fd00::1:11"], "attachment": "s4/3"}
PROTOCOLS = {"gre": 47, "esp": 50, "sctp": 132}


@in_both_versions
def test_a_service_can_be_any_ip_protocol(lab, isolation, ipv6):
    isolation.put_service("vpn", protocols=["gre", 50, "sctp"], ports="udp/500", **AT_MEDIA)
    grant = isolation.grant(lab.alice, "vpn")
    tunnels = [Tunnel(lab, lab.alice, lab.media, n, ipv6=ipv6) for n in PROTOCOLS.values()]
    other = Tunnel(lab, lab.alice, lab.media, 253, ipv6=ipv6)

    assert all(tunnel.works() for tunnel in tunnels)
    assert not other.works(within=0.3)
    assert {one["protocol"] for one in isolation.list("connections", service="vpn")} == set(
        PROTOCOLS
    )
    assert isolation.get("verify")["verified"]

    isolation.revoke(grant)
    wait_until(lambda: not tunnels[0].works(within=0.3), "the tunnel to be cut")


@pytest.mark.slow
@in_both_versions
def test_ftp_works_in_both_modes_with_only_its_own_port_open(lab, isolation, ipv6):
    server = FtpServer(lab, lab.media, ipv6=ipv6)
    isolation.put_service("ftp", ports="tcp/21", **AT_MEDIA)
    isolation.grant(lab.alice, "ftp")
    assert not server.works(lab.alice, within=1)

    isolation.put_service("ftp", ports="tcp/21", helper="ftp", **AT_MEDIA)

    wait_until(lambda: server.works(lab.alice, within=1), "the helper's rules")
    older = [] if ipv6 else [["--disable-epsv"], ["-P-", "--disable-eprt"]]
    for options in ([], ["-P-"], *older):
        assert server.works(lab.alice, *options), options
    assert lab.alice.socket(timeout=0.5).connect_ex((lab.media.ip, 5201)) != 0
    assert isolation.get("verify")["verified"]


def test_tftp_is_answered_from_another_port(lab, isolation):
    server = TftpServer(lab, lab.media)
    isolation.put_service("tftp", ports="udp/69", helper="tftp", **AT_MEDIA)
    isolation.grant_tracked(lab.alice, "tftp")

    assert server.works(lab.alice)
    assert server.works(lab.alice)
    assert not server.works(lab.bob, within=1)


@pytest.mark.slow
def test_a_call_has_its_media_until_it_ends(lab, isolation):
    server = SipServer(lab, lab.media)
    isolation.put_service("pbx", ports="udp/5060", helper="sip", **AT_MEDIA)
    isolation.grant_tracked(lab.phone, "pbx")

    caller, media = server.call(lab.phone, 3)

    assert arrives(media.send, media, 3)
    assert isolation.get("verify")["verified"]
    assert caller.wait() == 0
    wait_until(lambda: not arrives(media.send, media, 0.3), "the media to be cut")


@pytest.mark.slow
@in_both_versions
def test_a_host_name_opens_what_the_resolver_answered_for_its_lifetime(lab, isolation, ipv6):
    records = f"--host-record=edge.cdn.test,{','.join(lab.remote.addresses)},1"
    names = (records, "--cname=app.cloud.test,edge.cdn.test,1", "--local=/#/", "--no-resolv")
    lab.media.spawn("dnsmasq", "--no-daemon", "--conf-file=/dev/null", "--no-hosts", *names)
    await_listener(lab.media, 53)
    isolation.put_service("resolver", ports="udp/53", helper="dns", **AT_MEDIA)
    isolation.put_service("cloud", hostnames="*.cloud.test", ports="tcp/80", router="gateway")
    isolation.edit_policy(portal=None)
    for host in (lab.alice, lab.bob):
        isolation.grant(host, "cloud")
        isolation.grant_tracked(host, "resolver")

    def look_up(name):
        said = lab.alice.check("busybox", "nslookup", name, lab.media.ip)
        assert lab.remote.ip in said

    look_up("edge.cdn.test")
    assert not lab.alice.reaches(lab.remote, ipv6=ipv6, timeout=0.5)
    look_up("app.cloud.test")
    download = lab.alice.download(lab.remote, ipv6=ipv6)

    assert not lab.bob.reaches(lab.remote, ipv6=ipv6, timeout=0.5)
    wait_until(
        lambda: not lab.alice.reaches(lab.remote, ipv6=ipv6, timeout=0.5), "the answer's end"
    )
    assert download.is_flowing()
    assert isolation.get("verify")["verified"]


@pytest.fixture
def _two_networks(lab, isolation):
    """The printer is in a network of its own, in which the router has 10.0.2.254."""
    lab.undo.callback(isolation.forget_devices)
    lab.router.become(addresses=[*lab.router.addresses, "10.0.2.254"])
    (router,) = isolation.get("policy")["routers"]
    router["addresses"].append("10.0.2.254")
    networks = ["10.0.0.0/23", "10.0.2.0/24", "fd00::/64"]
    isolation.edit_policy(portal=None, networks=networks, routers=[router])
    isolation.put_service("print", addresses=lab.printer.ip, ports="tcp/631", attachment="s3/1")
    for host, peer, gateway in (
        (lab.alice, lab.printer, lab.router.ip),
        (lab.printer, lab.alice, "10.0.2.254"),
    ):
        lab.undo.callback(host.restore)
        host.check("ip", "route", "add", peer.ip, "via", gateway)
        host.forget_neighbours()
    isolation.grant_tracked(lab.alice, "print")


@pytest.mark.slow
@pytest.mark.usefixtures("_two_networks")
def test_the_routers_filter_applies_between_networks(lab, isolation, pipeline):
    wait_until(lambda: lab.alice.reaches(lab.printer), "the way through the router")
    download = lab.alice.download(lab.printer)
    (listed,) = wait_until(
        lambda: isolation.list("connections", sourcePort=download.client_port), "it"
    )
    assert listed["passage"] == ("tracked" if pipeline == "conntrack" else "exact")
    assert isolation.get("verify")["verified"]

    lab.undo.callback(lab.router.check, "nft", "delete table ip office")
    chain = "chain forward { type filter hook forward priority 0; tcp dport 631 drop; }"
    lab.router.check("nft", f"table ip office {{ {chain}; }}")
    assert not lab.alice.reaches(lab.printer, timeout=1)

    isolation.edit_policy(betweenNetworks="direct")
    wait_until(lambda: lab.alice.reaches(lab.printer, timeout=1), "the direct way")


@pytest.mark.usefixtures("_two_networks")
def test_the_router_cannot_pass_on_what_no_grant_allows(lab, isolation):
    at_printer = lab.printer.capture(lambda frame: TCP in frame)

    lab.router.send(ip(lab.bob, lab.printer) / TCP(dport=631))
    lab.bob.send(ip(lab.bob, lab.printer) / TCP(dport=631))

    for host in (lab.router, lab.bob):
        isolation.settle(host)
    assert at_printer.frames() == []
    assert isolation.binding(lab.bob.ip)["mac"] == lab.bob.mac
