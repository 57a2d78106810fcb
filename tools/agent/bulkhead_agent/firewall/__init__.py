"""Reports a netfilter firewall's connections to fwoffload, and keeps those that bypass it.

It follows the TCP and UDP entries of conntrack that have a mark, and needs CAP_NET_ADMIN.
"""

import argparse
from pathlib import Path

from bulkhead_agent import AgentError
from bulkhead_agent.controller import Controller, keep_calling
from bulkhead_agent.firewall.netlink import Conntrack
from bulkhead_agent.firewall.reporter import Reporter
from bulkhead_agent.firewall.tracker import ConnectionTracker
from bulkhead_agent.firewall.watcher import ConntrackWatcher
from bulkhead_agent.polling import PollingMeter

APP = "fwoffload"

TIMEOUTS = {"tcp": "tcp_timeout_established", "udp": "udp_timeout_stream"}
# Long enough for a restart of the controller.
SHORTEST_HOLD_SECONDS = 120
# A firewall never sees the close of a connection on its bypass, and would keep it for five days.
# This still outlasts the two hours between TCP's keep-alives.
LONGEST_HOLD_SECONDS = 7_500
# Well within the time after which the controller gives a firewall's devices to another.
LONGEST_PAUSE_SECONDS = 0.5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--max-connections",
        metavar="N",
        type=positive,
        default=100_000,
        help="follow at most so many; the rest stay on the firewall (default: %(default)s)",
    )
    parser.add_argument(
        "--poll-counters", metavar="FILE", type=Path, help="of a firewall that polls, for its util+"
    )


def run(controller: Controller, options: argparse.Namespace) -> None:
    table = Conntrack()
    if not _setting("acct"):
        raise AgentError("conntrack counts no bytes: set net.netfilter.nf_conntrack_acct=1")
    timeouts = {
        protocol: min(max(_setting(name), SHORTEST_HOLD_SECONDS), LONGEST_HOLD_SECONDS)
        for protocol, name in TIMEOUTS.items()
    }
    tracker = ConnectionTracker(options.max_connections)
    meter = PollingMeter(options.poll_counters) if options.poll_counters else None
    reporter = Reporter(controller, ConntrackWatcher(table, tracker, timeouts), tracker, meter)
    keep_calling(reporter.step, LONGEST_PAUSE_SECONDS, reporter.wait)


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def _setting(name: str) -> int:
    path = Path(f"/proc/sys/net/netfilter/nf_conntrack_{name}")
    try:
        return int(path.read_text())
    except OSError as error:
        raise AgentError(f"cannot read {path}: {error.strerror}; is conntrack loaded?") from None
