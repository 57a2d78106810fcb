"""What the lab needs of the machine: Debian, root, namespaces and some packages."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from bulkhead_lab import LabError
from bulkhead_lab.node import SYSTEM_PATH
from bulkhead_lab.waiting import progress

PACKAGES = (
    "busybox",
    "clang",
    "conntrack",
    "curl",
    "dnsmasq-base",
    "ethtool",
    "haproxy",
    "iperf3",
    "iproute2",
    "iptables",
    "iputils-ping",
    "libbpf-dev",
    "libpcap0.8-dev",
    "make",
    "mininet",
    "nftables",
    "openssh-client",
    "openvswitch-switch",
    "procps",
)
# These may come from anywhere, so they are looked for by command.
BUILD_TOOLS = {"javac": "default-jdk-headless", "mvn": "maven"}
# What a package's scripts call to enable and to start its service.
SERVICE_HELPERS = ("deb-systemd-helper", "deb-systemd-invoke", "invoke-rc.d", "update-rc.d")


def require_root() -> None:
    if os.geteuid() != 0:
        raise LabError("needs root, for its network namespaces: run it with sudo")


def prepare(more_packages: Sequence[str] = ()) -> None:
    """Installs what is missing, or says why this machine cannot run a lab."""
    if not Path("/etc/debian_version").exists():
        raise LabError("needs Debian 12 or a system like it, for its Mininet and Open vSwitch")
    require_root()
    probe = subprocess.run(
        ["unshare", "--net", "--pid", "--mount", "--fork", "--mount-proc", "true"],
        capture_output=True,
        text=True,
        check=False,
    )
    if probe.returncode != 0:
        raise LabError(
            f"cannot create namespaces ({probe.stderr.strip()}); a container must be privileged"
        )
    if not Path("/dev/net/tun").exists():
        raise LabError("needs /dev/net/tun, for Open vSwitch's userspace datapath")

    missing = [package for package in (*PACKAGES, *more_packages) if not _installed(package)]
    missing += [package for command, package in BUILD_TOOLS.items() if not shutil.which(command)]
    if missing:
        with progress(f"Installing Debian packages: {' '.join(missing)}"):
            _install(missing)


def _installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}", package]
    return subprocess.run(query, capture_output=True, check=False).stdout == b"installed"


def _install(packages: Sequence[str]) -> None:
    """The lab runs its own daemons, so the packages' services are neither enabled nor started."""
    with tempfile.TemporaryDirectory() as inert:
        for helper in SERVICE_HELPERS:
            Path(inert, helper).symlink_to("/bin/true")
        _apt("update")
        _apt("install", "--no-install-recommends", f"-oDPkg::Path={inert}:{SYSTEM_PATH}", *packages)


def _apt(*arguments: str) -> None:
    result = subprocess.run(
        ["apt-get", "-qq", "-oDPkg::Lock::Timeout=300", *arguments],
        env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    if result.returncode != 0:
        raise LabError(f"`apt-get {arguments[0]}` failed:\n{result.stdout.strip()}")
