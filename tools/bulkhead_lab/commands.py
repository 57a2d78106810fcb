"""A campus of Mininet hosts and Open vSwitch switches under ONOS, in private namespaces."""

import json
import os
import signal
import sys
from argparse import REMAINDER, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from pathlib import Path

from bulkhead_lab import (
    LabError,
    balancer,
    cluster,
    demo,
    directory,
    install,
    machine,
    operations,
    overlay,
    pipelines,
    qosprobe,
    radius,
    sso,
    status,
)
from bulkhead_lab.lab import Lab, NotRunningError, default_name, find
from bulkhead_lab.launcher import launch
from bulkhead_lab.waiting import say

ENVIRONMENT = """\
environment:
  BULKHEAD_LAB    the lab's name, to run several from one checkout
  BULKHEAD_PORTS  a number to add to the loopback ports, or "free" for any free ones
  ONOS_HOME       a stock ONOS distribution to run a copy of, instead of the lab's own
  JAVA_OPTS       more options for the controller's JVM
"""
STORAGE_ACTIONS = {"kill": cluster.kill_storage, "start": cluster.start_storage}
SERVERS = {
    "balancer": balancer.enable,
    "overlay": overlay.enable,
    "directory": directory.enable,
    "radius": radius.enable,
    "sso": sso.enable,
}
NODE_ACTIONS: dict[str, Callable[[Lab], None]] = {
    "kill": lambda member: member.controller.stop(kill=True),
    "cut-off": cluster.cut_off,
    "rejoin": cluster.rejoin,
    "front": cluster.front,
}


def run_demo(arguments: Namespace) -> int:
    """Start a lab, walk through every app with live traffic, and clean up."""
    # A lab that will not be kept need not compete with a running one for its name and ports.
    name, ports = (default_name(), None) if arguments.keep else (f"demo-{os.getpid()}", "free")
    with launch(name, ports) as lab:
        checks = demo.run(lab, sys.stderr if arguments.json else sys.stdout)
        passed = all(check["passed"] for check in checks)
        kept = status.describe(lab) if arguments.keep else None
        if kept:
            lab.keep()
    if arguments.json:
        print(json.dumps({"passed": passed, "checks": checks, "lab": kept}, indent=2))
    elif kept:
        print(f"\n{status.render(kept)}\n\nStop it with `tools/lab down`.")
    return 0 if passed else 1


def up(arguments: Namespace) -> int:
    """Start the lab, and return when traffic can flow."""
    with launch(
        default_name(),
        nodes=arguments.nodes,
        pipeline=arguments.pipeline,
        secure=arguments.tls,
        providers=arguments.southbound,
    ) as lab:
        for name, enable in SERVERS.items():
            if getattr(arguments, name):
                enable(lab)
        _print_status(lab, arguments)
        lab.keep()
    return 0


def down(_arguments: Namespace) -> int:
    """Stop the lab, if it is running, and discard its data."""
    try:
        _running().stop()
    except NotRunningError:
        say(f"No lab {default_name()!r} is running")
    return 0


def show_status(arguments: Namespace) -> int:
    """Show the lab's state and addresses. Exits with 1 if there is no lab."""
    try:
        _print_status(_running(), arguments)
    except NotRunningError:
        if arguments.json:
            print(json.dumps({"name": default_name(), "running": False}, indent=2))
        raise
    return 0


def execute(arguments: Namespace) -> int:
    """Run a command on a host or, given a switch's name, where ovs-ofctl works."""
    if not arguments.command:
        raise LabError("exec needs a command, as in `tools/lab exec alice ip address`")
    node = _running().node(arguments.node)
    process = node.popen(["setpriv", "--pdeathsig=KILL", "--", *arguments.command])

    def forward(number: int, _frame: object) -> None:
        if number != signal.SIGINT or not _in_foreground():  # the terminal tells both of us
            process.send_signal(number)

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, forward)
    code = process.wait()
    return code if code >= 0 else 128 - code


def cli(arguments: Namespace) -> int:
    """Run one Karaf command, such as isolation:grants."""
    if not arguments.command:
        raise LabError("cli needs a command, as in `tools/lab cli devices`")
    controller = _running().at(arguments.node).controller
    return controller.stream_cli(arguments.command, sys.stdout, sys.stderr)


def restart(arguments: Namespace) -> int:
    """Restart the controller with its data."""
    lab = _running().at(arguments.node)
    operations.restart(lab, kill=arguments.kill)
    _print_status(lab, arguments)
    return 0


def act_on_node(arguments: Namespace) -> int:
    """Kill one node of a cluster, cut it off from storage, or lead the portal's address to it."""
    NODE_ACTIONS[arguments.action](_running_cluster().at(arguments.node))
    return 0


def act_on_storage(arguments: Namespace) -> int:
    """Kill the storage node of a cluster, or start it again with its data."""
    STORAGE_ACTIONS[arguments.action](_running_cluster())
    return 0


def reinstall(arguments: Namespace) -> int:
    """Rebuild the apps, upgrade them on the running lab, and load the lab's policy."""
    install.print_report(operations.reinstall(_running()), as_json=arguments.json)
    return 0


def probes(arguments: Namespace) -> int:
    """Give each switch a bottleneck and two hosts with qosprobe's agent, or take them away."""
    lab = _running()
    if arguments.remove:
        qosprobe.tear_down(lab)
    else:
        qosprobe.set_up(lab)
        say("Try: tools/lab cli qosprobe:start --wait guarantee source1 sink1 stageSeconds=5")
    return 0


def log(arguments: Namespace) -> int:
    """Print the controller's log."""
    sys.stdout.write(_running().at(arguments.node).controller.log())
    return 0


def setup(arguments: Namespace) -> int:
    """Install the Debian packages that the lab needs, and start nothing."""
    machine.prepare(arguments.packages)
    return 0


def _running_cluster() -> Lab:
    lab = _running()
    if lab.size == 1:
        raise LabError("this lab is no cluster: start one with `tools/lab up --nodes 3`")
    return lab


def _running() -> Lab:
    machine.require_root()
    return find(default_name())


def _print_status(lab: Lab, arguments: Namespace) -> None:
    report = status.describe(lab)
    print(json.dumps(report, indent=2) if arguments.json else status.render(report))


def _in_foreground() -> bool:
    try:
        with open("/dev/tty") as terminal:
            return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    except OSError:
        return False


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="tools/lab",
        description=__doc__,
        epilog=ENVIRONMENT,
        formatter_class=RawDescriptionHelpFormatter,
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def add(name: str, run: Callable[[Namespace], int], *, reports: bool = False) -> ArgumentParser:
        command = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
        command.set_defaults(run=run)
        if reports:
            command.add_argument("--json", action="store_true", help="report as JSON")
        return command

    def on_node(command: ArgumentParser) -> ArgumentParser:
        command.add_argument("--node", type=int, default=1, metavar="N", help="of a cluster")
        return command

    add("demo", run_demo, reports=True).add_argument(
        "--keep", action="store_true", help="leave the lab running and print its addresses"
    )
    up_parser = add("up", up, reports=True)
    up_parser.add_argument(
        "--nodes", type=int, choices=(1, 2, 3), default=1, help="how many controllers"
    )
    up_parser.add_argument(
        "--pipeline",
        choices=tuple(pipelines.TRACKING),
        default=pipelines.CONNTRACK,
        help="of isolation; in a mixed network s2 and s3 cannot track",
    )
    up_parser.add_argument("--tls", action="store_true", help="run OpenFlow over mutual TLS")
    up_parser.add_argument("--radius", action="store_true", help="add FreeRADIUS, for 802.1X")
    up_parser.add_argument("--balancer", action="store_true", help="add a pool of three backends")
    up_parser.add_argument("--overlay", action="store_true", help="add two racks with VXLAN")
    up_parser.add_argument("--sso", action="store_true", help="add an OpenID provider")
    up_parser.add_argument("--directory", action="store_true", help="add Samba's Active Directory")
    up_parser.add_argument(
        "--southbound",
        metavar="FILE.oar",
        nargs="+",
        type=Path,
        default=[],
        help="apps to run in place of the lab's providers",
    )
    add("down", down)
    add("status", show_status, reports=True)
    exec_parser = add("exec", execute)
    exec_parser.add_argument("node", metavar="NODE", help="such as alice, web or s1")
    exec_parser.add_argument("command", metavar="COMMAND", nargs=REMAINDER, help="with arguments")
    on_node(add("cli", cli)).add_argument(
        "command", metavar="COMMAND", nargs=REMAINDER, help="words, or one quoted command line"
    )
    on_node(add("restart", restart, reports=True)).add_argument(
        "--kill", action="store_true", help="stop it with SIGKILL"
    )
    add("install", reinstall, reports=True)
    add("probes", probes).add_argument("--remove", action="store_true", help="take them away")
    on_node(add("log", log))
    node_parser = add("node", act_on_node)
    node_parser.add_argument("node", type=int, metavar="N", help="1, 2 or 3")
    node_parser.add_argument("action", choices=NODE_ACTIONS)
    add("storage", act_on_storage).add_argument("action", choices=STORAGE_ACTIONS)
    add("setup", setup).add_argument("packages", metavar="PACKAGE", nargs="*", help="others to add")
    return parser


def main() -> int:
    arguments = _parser().parse_args()
    try:
        code: int = arguments.run(arguments)
        sys.stdout.flush()
    except LabError as error:
        say(f"lab: {error}")
        return 1
    except KeyboardInterrupt:
        say("lab: interrupted")
        return 128 + signal.SIGINT
    except BrokenPipeError:  # as after `| head`; Python would complain again on its way out
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    return code
