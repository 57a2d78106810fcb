"""The addresses of the interface that the experiments use."""

import fcntl
import socket
import struct
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Interface

from bulkhead_agent import AgentError

SIOCGIFADDR, SIOCGIFNETMASK, SIOCGIFHWADDR = 0x8915, 0x891B, 0x8927


@dataclass(frozen=True)
class Interface:
    address: IPv4Interface
    mac: str

    @staticmethod
    def read(name: str) -> "Interface":
        request = struct.pack("16s24x", name.encode())
        try:
            with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
                address, mask, mac = (
                    fcntl.ioctl(handle, question, request)
                    for question in (SIOCGIFADDR, SIOCGIFNETMASK, SIOCGIFHWADDR)
                )
        except OSError as error:
            raise AgentError(f"--interface: no IPv4 address on {name}: {error.strerror}") from None
        both = f"{IPv4Address(address[20:24])}/{IPv4Address(mask[20:24])}"
        return Interface(IPv4Interface(both), mac[18:24].hex(":"))
