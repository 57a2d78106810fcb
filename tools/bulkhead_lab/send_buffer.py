"""Enlarges the send buffers of the lab's Open vSwitch. Runs inside the lab, given its pid file.

The userspace datapath sends for all ports through one packet socket, and whatever waits in a queue
counts against that socket's buffer of about 90 packets. So one full queue would drop other ports'
traffic. Open vSwitch has no option for this, and the sysctl would change the whole machine.
"""

import ctypes
import os
import socket
import sys
from pathlib import Path

BYTES = 4 << 20
SO_SNDBUFFORCE = 32
SYS_PIDFD_GETFD = 438


def main(pid: int) -> None:
    libc, process, enlarged = ctypes.CDLL(None), os.pidfd_open(pid), False
    for number in os.listdir(f"/proc/{pid}/fd"):
        try:
            borrowed = socket.socket(fileno=libc.syscall(SYS_PIDFD_GETFD, process, int(number), 0))
        except (OSError, ValueError):
            continue  # no socket, or closed meanwhile
        with borrowed:
            if borrowed.family == socket.AF_PACKET:
                borrowed.setsockopt(socket.SOL_SOCKET, SO_SNDBUFFORCE, BYTES)
                enlarged = True
    if not enlarged:
        sys.exit("cannot reach Open vSwitch's packet sockets; that needs Linux 5.6 or later")


if __name__ == "__main__":
    main(int(Path(sys.argv[1]).read_text()))
