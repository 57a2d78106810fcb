"""An emulated PC for what the machine's own kernel may lack: cgroup v2, and two NUMA nodes.

It boots Debian's kernel, and sees the machine's files without being able to change them.
"""

import re
import subprocess
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bulkhead_lab import CHECKOUT, LabError, machine
from bulkhead_lab.node import SYSTEM_PATH

# All that the guest can reach. It stands for one port on the machine's loopback.
GATEWAY = "10.0.2.100:8181"
MODULES = (
    *("virtio", "virtio_ring", "virtio_pci_modern_dev", "virtio_pci_legacy_dev", "virtio_pci"),
    *("failover", "net_failover", "virtio_net", "netfs", "fscache", "9pnet", "9pnet_virtio", "9p"),
)
INIT = f"""#!/bin/busybox sh
set -e
export PATH={SYSTEM_PATH} PYTHONDONTWRITEBYTECODE=1
busybox mkdir -p lib/modules/$(busybox uname -r)
busybox mv *.ko lib/modules/*
busybox depmod
busybox modprobe -a {" ".join(MODULES)}
busybox mount -t 9p -o ro,trans=virtio,cache=loose,msize=262144 machine /machine
cd /machine
for each in proc:proc sysfs:sys cgroup2:sys/fs/cgroup devtmpfs:dev tmpfs:run; do
    busybox mount -t ${{each%:*}} none ${{each#*:}}
done
busybox ifconfig lo up
busybox ifconfig eth0 10.0.2.15
busybox stty -echo
echo ready
TMPDIR=/run PS1= PS2= exec busybox chroot . /bin/sh +m
"""
IMAGES = CHECKOUT / f"target/guest-{zlib.crc32(INIT.encode()):08x}"
HARDWARE = (
    *("-accel", "tcg", "-cpu", "max", "-smp", "2,sockets=2", "-m", "1G"),
    *("-nodefaults", "-display", "none", "-serial", "stdio", "-no-reboot"),
    *("-object", "memory-backend-ram,id=m0,size=512M", "-numa", "node,cpus=0,memdev=m0"),
    *("-object", "memory-backend-ram,id=m1,size=512M", "-numa", "node,cpus=1,memdev=m1"),
    *("-virtfs", "local,path=/,mount_tag=machine,security_model=none,readonly=on,multidevs=remap"),
    # The network card is on the second node.
    *("-device", "pxb,id=far,bus=pci.0,bus_nr=4,numa_node=1"),
    *("-device", "virtio-net-pci,netdev=out,bus=far,addr=1,romfile="),
)


class Guest:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin
        assert process.stdout
        self._input, self._output = process.stdin, process.stdout

    def check(self, script: str) -> str:
        """Runs shell commands that must succeed, and returns their output."""
        print(
            f"(set -e; {script}\n) </dev/null; printf '\\nstatus=%d\\n' $?",
            file=self._input,
            flush=True,
        )
        lines: list[str] = []
        for line in self._output:
            if status := re.fullmatch(r"status=(\d+)\n", line):
                if status[1] == "0":
                    return "".join(lines).strip()
                break
            lines.append(line)
        raise LabError(f"in the guest, `{script}` failed:\n{''.join(lines)}")

    def await_shell(self) -> None:
        """What is typed before then is lost."""
        seen = ""
        while not seen.endswith("ready\n"):
            seen += (line := self._output.readline())
            if not line:
                raise LabError(f"the guest did not start:\n{seen}")


@contextmanager
def running(port: int) -> Iterator[Guest]:
    machine.prepare(("cpio", "qemu-system-x86"))
    if not (IMAGES / "initramfs").exists():
        _make_images()
    network = f"user,id=out,restrict=on,guestfwd=tcp:{GATEWAY}-cmd:busybox nc 127.0.0.1 {port}"
    command = [
        *("setpriv", "--pdeathsig", "KILL", "qemu-system-x86_64", *HARDWARE, "-netdev", network),
        *("-kernel", str(IMAGES / "kernel"), "-initrd", str(IMAGES / "initramfs")),
        *("-append", "console=ttyS0 quiet panic=-1"),
    ]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, errors="replace"
    ) as process:
        try:
            guest = Guest(process)
            guest.await_shell()
            yield guest
        finally:
            process.kill()


def _make_images() -> None:
    """The packages are only unpacked. Installing a kernel would change how the machine boots."""
    IMAGES.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "init").write_text(INIT)
        script = f"""
            kernel=$(apt-cache depends linux-image-amd64 | awk '/Depends/ {{print $2}}')
            apt-get -qq download busybox-static $kernel
            for package in *.deb; do dpkg-deb --extract $package .; done
            cp boot/vmlinuz-* "$0/kernel"
            for module in {" ".join(MODULES)}; do cp $(find lib -name $module.ko) .; done
            mkdir machine
            chmod +x init
            ls -d init machine bin bin/busybox *.ko | cpio --quiet -o -H newc >initramfs
            mv initramfs "$0"
        """
        made = subprocess.run(
            ["sh", "-ec", script, IMAGES], cwd=folder, capture_output=True, text=True, check=False
        )
    if made.returncode != 0:
        raise LabError(f"cannot make the guest's images:\n{made.stderr}")
