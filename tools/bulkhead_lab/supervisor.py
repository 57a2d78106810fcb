"""Process 1 of a lab. When it ends, however it ends, the kernel removes all the rest.

Standard input is a socket to the process that started it, the lifeline. Over it come the sockets
that were bound in the machine's network namespace, and a byte goes back when the campus is ready.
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


def main(lifeline: socket.socket, size: int) -> None:
    plan = relay.forwards(size)
    _, descriptors, *_ = socket.recv_fds(lifeline, 1, 1 + len(plan))
    registration, *listeners = map(_adopt, descriptors)
    forwards = dict(zip(plan, listeners, strict=True))
    threading.Thread(target=_follow_owner, args=(lifeline,), daemon=True).start()
    subprocess.run(["mount", "-t", "sysfs", "sysfs", "/sys"], check=True)
    subprocess.run(["mount", "-t", "tmpfs", "-o", "mode=755", "tmpfs", "/run"], check=True)
    RUN.mkdir()

    nodes = network.build(size)
    services.start(nodes)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the kernel reaps orphans from here on
    for name, listener in forwards.items():
        forward = plan[name]
        threading.Thread(
            target=relay.serve, args=(listener, nodes[forward.node], forward), daemon=True
        ).start()

    description = {
        "holders": {name: node.holder for name, node in nodes.items()},
        "ports": {name: listener.getsockname()[1] for name, listener in forwards.items()},
        "size": size,
    }
    registration.listen()  # callers learn the id of whichever process made this call
    lifeline.sendall(b"r")
    while True:
        caller, _ = registration.accept()
        with caller, suppress(OSError):
            caller.sendall(json.dumps(description).encode())


def _follow_owner(lifeline: socket.socket) -> None:
    """The lifeline closes when the owner dies. A byte before that sets the lab free."""
    with suppress(ConnectionError):
        if lifeline.recv(1):
            return
    os._exit(0)


def _adopt(descriptor: int) -> socket.socket:
    os.set_inheritable(descriptor, False)
    return socket.socket(fileno=descriptor)


if __name__ == "__main__":
    if os.getpid() != 1:
        sys.exit("the supervisor runs only in namespaces of its own: use `tools/lab up`")
    try:
        main(socket.socket(fileno=sys.stdin.fileno()), int(sys.argv[1]))
    except LabError as error:
        sys.exit(str(error))
