"""An office's servers and its traffic. Each `works` says whether a real exchange succeeded."""

import os
import socket
import tempfile
from contextlib import suppress
from pathlib import Path

from bulkhead_lab.waiting import comes_true, wait_until
from support.frames import raw_socket
from support.packets import BROADCAST, address

CONTENT = "report\n" * 300


def await_listener(host, port):
    wait_until(lambda: host.check("ss", "-Hltun", f"sport = {port}"), f"{host}'s port {port}")


def folder(lab, content=CONTENT):
    """One that servers can read after they have dropped root."""
    made = Path(lab.undo.enter_context(tempfile.TemporaryDirectory()))
    made.chmod(0o755)
    (made / "report.txt").write_text(content)
    return made


def arrives(send, receiver, within):
    """Sends a new token until one arrives, since a join takes a moment."""
    token = os.urandom(8)
    receiver.setblocking(False)

    def has_arrived():
        send(token)
        with suppress(BlockingIOError):
            while token not in receiver.recv(2048):
                pass
            return True
        return False

    return comes_true(has_arrived, within)


class FtpServer:
    # More than a socket holds: curl fails if it hears of a transfer's end before its start.
    CONTENT = CONTENT * 300

    def __init__(self, lab, host, *, ipv6=False):
        root = folder(lab, self.CONTENT)
        options = {
            "listen_ipv6": "YES",
            "listen": "NO",
            "anonymous_enable": "YES",
            "anon_root": root,
            "nopriv_user": "nobody",
            "secure_chroot_dir": root,
            "seccomp_sandbox": "NO",
            "isolate": "NO",
            "connect_from_port_20": "YES",
        }
        (root / "vsftpd.conf").write_text("".join(f"{k}={v}\n" for k, v in options.items()))
        host.spawn("vsftpd", str(root / "vsftpd.conf"), timeout=300)
        await_listener(host, 21)
        self._url = f"ftp://{f'[{host.ip6}]' if ipv6 else host.ip}/report.txt"

    def works(self, client, *options, within=5):
        fetched = client.run("curl", "-qsg", f"-m{within}", *options, self._url)
        return fetched.stdout == self.CONTENT


class TftpServer:
    def __init__(self, lab, host):
        tftp = ("--enable-tftp", f"--tftp-root={folder(lab)}")
        host.spawn("dnsmasq", "--no-daemon", "--conf-file=/dev/null", "-p0", *tftp, timeout=300)
        await_listener(host, 69)
        self._url = f"tftp://{host.ip}/report.txt"

    def works(self, client, within=5):
        return client.run("curl", "-qs", f"-m{within}", self._url).stdout == CONTENT


class SipServer:
    """SIPp answers each call and echoes its media."""

    MEDIA_PORT = 6000

    def __init__(self, lab, host):
        self._lab, self._host, self._port = lab, host, 7000
        echo = ("-rtp_echo", "-mi", host.ip, "-mp", str(self.MEDIA_PORT))
        host.spawn("sipp", "-sn", "uas", "-i", host.ip, "-nostdin", *echo, timeout=300)
        await_listener(host, 5060)

    def call(self, phone, seconds):
        """Gives the caller's process, and the socket at which it has asked for media."""
        self._port += 2
        media = phone.socket(socket.SOCK_DGRAM)
        media.bind((phone.ip, self._port))
        media.connect((self._host.ip, self.MEDIA_PORT))
        scenario = folder(self._lab) / "call.xml"
        usual = phone.run("sipp", "-sd", "uac").stdout
        scenario.write_text(usual.replace("[media_port]", str(self._port)))
        once = ("-m", "1", "-d", str(1000 * seconds), "-nostdin")
        return phone.spawn(
            "sipp", "-sf", str(scenario), "-i", phone.ip, *once, self._host.ip
        ), media

    def works(self, phone):
        caller, media = self.call(phone, 1)
        return arrives(media.send, media, 3) and caller.wait() == 0


class Tunnel:
    """Both ends of an IP protocol, as raw sockets: the lab's kernel need not have the protocol."""

    def __init__(self, lab, client, server, protocol, *, ipv6=False):
        family = socket.AF_INET6 if ipv6 else socket.AF_INET
        self.near, self.far = (
            lab.undo.enter_context(host.node.socket(family, socket.SOCK_RAW, protocol))
            for host in (client, server)
        )
        self.near.connect((address(server, ipv6), 0))
        self.far.connect((address(client, ipv6), 0))

    def works(self, within=5):
        return arrives(self.near.send, self.far, within) and arrives(
            self.far.send, self.near, within
        )


class Channel:
    """Datagrams to a multicast group or a broadcast address."""

    def __init__(self, sender, group, port):
        self._target, self._ipv6 = (group, port), ":" in group
        self._sender = sender.socket(socket.SOCK_DGRAM, ipv6=self._ipv6)
        self._sender.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        self._sender.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"eth0")

    def listen(self, host, *, join=True):
        receiver = host.socket(socket.SOCK_DGRAM, ipv6=self._ipv6)
        receiver.bind(("", self._target[1]))
        if join and self._ipv6:
            request = socket.inet_pton(socket.AF_INET6, self._target[0]) + bytes(4)
            receiver.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_JOIN_GROUP, request)
        elif join:
            request = socket.inet_aton(self._target[0]) + socket.inet_aton(host.ip)
            receiver.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, request)
        return receiver

    def send(self, payload):
        self._sender.sendto(payload, self._target)

    def works(self, receiver, within=5):
        return arrives(self.send, receiver, within)


class RawFrames:
    """Frames of an EtherType, or of LLC if that is None."""

    def __init__(self, lab, sender, receiver, ether_type, *, broadcast=False):
        target = BROADCAST if broadcast else receiver.mac
        kind = (ether_type or 46).to_bytes(2, "big")
        self._header = bytes.fromhex((target + sender.mac).replace(":", "")) + kind
        self._sender = sender
        self._receiver = lab.undo.enter_context(raw_socket(receiver.node, ether_type or 4))

    def works(self, within=5):
        def send(token):
            self._sender.send(self._header + token.rjust(46, b"\x10"))

        return arrives(send, self._receiver, within)


def link_local_ping(client, server, within=3):
    own = server.check("ip", "-6", "-br", "address", "show", "eth0", "scope", "link").split()[2]
    client.forget_neighbours()
    return client.run("ping", "-c1", f"-w{within}", f"{own.split('/')[0]}%eth0").returncode == 0
