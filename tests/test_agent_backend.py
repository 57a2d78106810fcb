"""The backend agent's check, and its n-tuple filters against the kernel's header."""

import errno
import http.server
import socket
import subprocess
import threading

import pytest

from bulkhead_agent import AgentError
from bulkhead_agent.backend import ntuple
from bulkhead_agent.backend.check import HealthCheck
from bulkhead_agent.backend.steering import QueueSteering
from bulkhead_agent.firewall.netlink import Change, Entry

# Plays the driver: reads one request, and prints it as the kernel's own structure has it.
DRIVER = r"""
#include <arpa/inet.h>
#include <linux/ethtool.h>
#include <stdio.h>
int main(void) {
  struct ethtool_rxnfc r;
  if (fread(&r, sizeof r, 1, stdin) != 1 || getchar() != EOF) return 1;
  struct ethtool_tcpip4_spec *h = &r.fs.h_u.tcp_ip4_spec, *m = &r.fs.m_u.tcp_ip4_spec;
  if (r.cmd == ETHTOOL_GRXCLSRLCNT) r.data = 2 | RX_CLS_LOC_SPECIAL;
  if (r.cmd == ETHTOOL_SRXCLSRLDEL) fprintf(stderr, "delete %u", r.fs.location);
  if (r.cmd == ETHTOOL_SRXCLSRLINS && r.fs.flow_type == TCP_V4_FLOW && !m->tos &&
      (m->ip4src & m->ip4dst) == ~0u && (m->psrc & m->pdst) == 0xffff)
    fprintf(stderr, "insert %u %x:%u %x:%u queue %llu", r.fs.location, ntohl(h->ip4src),
            ntohs(h->psrc), ntohl(h->ip4dst), ntohs(h->pdst), r.fs.ring_cookie);
  fwrite(&r, sizeof r, 1, stdout);
}
"""


def connection(number):
    return Entry(number, b"", "tcp", "10.0.0.11", 40_000 + number, "10.0.4.1", 80, mark=1)


def test_filters_go_to_the_idlest_queue_while_one_is_overloaded_and_there_is_room(tmp_path):
    driver, seen = tmp_path / "driver", []
    subprocess.run(["clang", "-xc", "-o", driver, "-"], input=DRIVER, text=True, check=True)

    def call(_interface, request):
        result = subprocess.run([driver], input=request, capture_output=True, check=True)
        seen.append(result.stderr.decode())
        return result.stdout

    steering = QueueSteering(ntuple.NtupleFilters("eth0", call), [])
    steering.on_event(Change.CREATED, connection(0), [40, 10, 20])
    for number in (1, 2, 3):
        steering.on_event(Change.CREATED, connection(number), [90, None, 20])
    steering.on_event(Change.EXPIRED, connection(1), [0, 0, 0])
    steering.keep_only(set())

    assert seen[1:] == [
        "insert 0 a00000b:40001 a000401:80 queue 2",
        "insert 1 a00000b:40002 a000401:80 queue 2",
        "delete 0",
        "delete 1",
    ]


def test_the_kernel_says_that_loopback_has_no_filters():
    with pytest.raises(OSError, match="not supported") as refusal:
        ntuple.NtupleFilters("lo")

    assert refusal.value.errno == errno.EOPNOTSUPP


def test_a_check_fails_at_the_second_failure_in_a_row():
    statuses = [200, 503, 302, 503, 503]

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(statuses.pop(0) if self.path == "/up?deep=1" else 404)
            self.end_headers()

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        check = HealthCheck(f"http://127.0.0.1:{server.server_port}/up?deep=1")
        assert [check.is_healthy() for _ in range(5)] == [True, True, True, True, False]
        server.shutdown()


def test_a_backend_that_never_answered_is_not_healthy():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert not HealthCheck(f"tcp://127.0.0.1:{closed.getsockname()[1]}").is_healthy()


@pytest.mark.parametrize("url", ["tcp://localhost", "ftp://localhost", "localhost:80", "tcp://a:b"])
def test_a_check_that_cannot_work_is_refused(url):
    with pytest.raises(AgentError, match="--check"):
        HealthCheck(url)
