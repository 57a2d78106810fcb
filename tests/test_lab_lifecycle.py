"""However a lab ends, nothing of it stays. These labs need no controller, so they start fast."""

import json
import os
import select
import signal
import socket
import subprocess
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from bulkhead_lab import build, relay
from bulkhead_lab.lab import Lab, NotRunningError, find
from bulkhead_lab.launcher import launch_campus
from support import wait_until
from support.commands import LAB, environment, tools_lab

pytestmark = pytest.mark.slow


@pytest.fixture
def name():
    name = f"test-{uuid.uuid4()}"
    yield name
    with suppress(NotRunningError):
        find(name).stop()


class Footprint:
    """What a lab holds on the machine."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        # Held open, so that no other namespace is given its number.
        self.namespace = os.open(f"/proc/{lab.supervisor}/ns/pid", os.O_RDONLY)
        self.supervisor = os.pidfd_open(lab.supervisor)
        assert len(self.processes()) > len(lab.holders)

    def processes(self) -> list[str]:
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if os.path.samestat((process / "ns/pid").stat(), os.fstat(self.namespace)):
                    found += [process.name] if (process / "cmdline").read_bytes() else []
        return found

    def assert_gone(self, within: float = 0) -> None:
        assert select.select([self.supervisor], [], [], within)[0], "the supervisor lives on"
        assert self.processes() == []
        os.close(self.supervisor)
        os.close(self.namespace)
        for port in self.lab.ports.values():
            socket.create_server(("127.0.0.1", port)).close()
        assert not Path("/run/lab").exists()
        assert not [name for _, name in socket.if_nameindex() if name.startswith(("to-", "ovs-n"))]
        assert "no lab" in tools_lab(self.lab.name, "status").stderr


def started(name: str) -> Lab | None:
    with suppress(NotRunningError):
        return find(name)
    return None


def test_a_kept_lab_runs_until_down(name):
    with launch_campus(name, "free") as lab:
        lab.keep()
    footprint = Footprint(lab)
    assert json.loads(tools_lab(name, "status", "--json").stdout)["running"]
    assert "already running" in tools_lab(name, "up").stderr

    assert tools_lab(name, "down").returncode == 0

    footprint.assert_gone()
    assert tools_lab(name, "down").returncode == 0


def test_killing_the_supervisor_ends_the_lab_and_the_commands_in_it(name):
    with launch_campus(name, "free") as lab:
        footprint = Footprint(lab)
        command = [LAB, "exec", "alice", "sh", "-c", "echo in; sleep 60"]
        with subprocess.Popen(command, env=environment(name), stdout=subprocess.PIPE) as visitor:
            visitor.stdout.readline()
            os.kill(lab.supervisor, signal.SIGKILL)
            assert visitor.wait(10) == 128 + signal.SIGKILL
        footprint.assert_gone(within=10)


def test_a_command_that_nobody_waits_for_does_not_keep_the_lab(name):
    def abandon_a_command():
        with launch_campus(name, "free") as lab:
            return Footprint(lab), lab.node("alice").popen(["sleep", "60"])

    pool = ThreadPoolExecutor()
    footprint, command = pool.submit(abandon_a_command).result(60)

    footprint.assert_gone()
    command.wait()


@pytest.mark.parametrize(
    ("arguments", "number", "status"),
    [
        (["up"], signal.SIGINT, 130),
        (["up"], signal.SIGKILL, -signal.SIGKILL),
        (["demo", "--keep"], signal.SIGKILL, -signal.SIGKILL),
    ],
)
def test_an_unfinished_start_leaves_nothing(name, arguments, number, status):
    build.refresh()
    with subprocess.Popen([LAB, *arguments], env=environment(name)) as command:
        try:
            lab = wait_until(lambda: started(name), "the campus")
            wait_until(lab.controller.is_running, "the controller's process")
            footprint = Footprint(lab)
            command.send_signal(number)
            assert command.wait(20) == status
        finally:
            command.kill()
    footprint.assert_gone(within=10)


def test_a_port_in_use_is_named(name):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = tools_lab(name, "up", BULKHEAD_PORTS=str(port - relay.FORWARDS["rest"].port))
    assert result.returncode == 1
    assert f"port {port} is in use" in result.stderr


@pytest.mark.parametrize("ports", ["any", "-1", "65000"])
def test_a_bad_port_offset_is_refused(name, ports):
    assert "BULKHEAD_PORTS must be" in tools_lab(name, "up", BULKHEAD_PORTS=ports).stderr


def test_a_controller_that_exits_is_reported_with_its_output(name, tmp_path):
    service = tmp_path / "bin/onos-service"
    service.parent.mkdir()
    service.write_text('#!/bin/sh\ntouch ran; echo "$1 with" apache-karaf-1/*; exit 1\n')
    service.chmod(0o755)
    (tmp_path / "apache-karaf-1/data/cache").mkdir(parents=True)
    (tmp_path / "apache-karaf-1/etc").mkdir()

    result = tools_lab(name, "up", ONOS_HOME=str(tmp_path))

    assert result.returncode == 1
    assert "the controller exited" in result.stderr
    assert "server with apache-karaf-1/etc\n" in result.stderr, "a copy, without Karaf's cache"
    assert not (tmp_path / "ran").exists()
    assert started(name) is None


@pytest.mark.parametrize("command", ["status", "restart", "log", "exec alice true", "cli apps"])
def test_commands_say_when_no_lab_is_running(name, command):
    result = tools_lab(name, *command.split())
    assert result.returncode == 1
    assert "start it with `tools/lab up`" in result.stderr


def test_a_build_is_stale_after_a_change_to_anything_but_tests(tmp_path):
    source, test, output = (tmp_path / p for p in ("src/main/A", "src/test/B", "target/app.oar"))
    for path in (source, test, output):
        path.parent.mkdir(parents=True)
        path.touch()
    for path in tmp_path.rglob("*"):
        os.utime(path, (1, 1))

    test.touch()
    assert not build.is_stale([output], [tmp_path])
    source.unlink()
    assert build.is_stale([output], [tmp_path])
