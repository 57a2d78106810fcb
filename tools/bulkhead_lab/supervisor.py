"""Process 1 of a lab. When it ends, however it ends, the kernel removes all the rest.

It is started by `launcher`, with sockets that were bound in the machine's network namespace.
"""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress

from bulkhead_lab import LabError, network, relay, services
from bulkhead_lab.node import RUN


def main(registration: socket.socket, doors: dict[str, socket.socket]) -> None:
    threading.Thread(target=_follow_owner, daemon=True).start()
    subprocess.run(["mount", "-t", "sysfs", "sysfs", "/sys"], check=True)
    subprocess.run(["mount", "-t", "tmpfs", "-o", "mode=755", "tmpfs", "/run"], check=True)
    RUN.mkdir()

    nodes = network.build()
    services.start(nodes)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the kernel reaps orphans from here on
    for name, listener in doors.items():
        door = relay.DOORS[name]
        threading.Thread(
            target=relay.serve, args=(listener, nodes[door.node], door), daemon=True
        ).start()

    description = {
        "holders": {name: node.holder for name, node in nodes.items()},
        "ports": {name: listener.getsockname()[1] for name, listener in doors.items()},
    }
    registration.listen()  # callers learn the id of whichever process made this call
    print("ready", flush=True)
    while True:
        caller, _ = registration.accept()
        with caller, suppress(OSError):
            caller.sendall(json.dumps(description).encode())


def _follow_owner() -> None:
    """Standard input closes when the owner dies. A byte before that sets the lab free."""
    if not os.read(sys.stdin.fileno(), 1):
        os._exit(0)


def _inherit(descriptor: int) -> socket.socket:
    os.set_inheritable(descriptor, False)
    return socket.socket(fileno=descriptor)


if __name__ == "__main__":
    if os.getpid() != 1:
        sys.exit("the supervisor runs only in namespaces of its own: use `tools/lab up`")
    try:
        main(
            _inherit(int(sys.argv[1])),
            {name: _inherit(fd) for name, fd in json.loads(sys.argv[2]).items()},
        )
    except LabError as error:
        sys.exit(str(error))
