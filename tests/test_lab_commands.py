"""`tools/lab` against a running lab."""

import json
import signal
import subprocess
from pathlib import Path

import pytest

from bulkhead_lab import java
from support import wait_until
from support.commands import LAB, environment, tools_lab


def test_status_reports_the_whole_campus(lab):
    status = json.loads(tools_lab(lab.running.name, "status", "--json").stdout)
    assert status["switches"] == ["s1", "s2", "s3", "s4"]
    assert status["links"] == ["s1-s2", "s1-s3", "s2-s4", "s3-s4"]
    assert "org.bulkhead.common" in status["apps"]
    assert status["hosts"]["web"] == ["10.0.1.10", "fd00::1:10"]


def test_exec_passes_on_arguments_streams_and_exit_status(lab):
    script = 'cat; pwd; printf "[%s]" "$@" >&2; exit 7'
    command = ["sh", "-c", script, "sh", "a b", "", "--help", "--"]
    result = tools_lab(lab.running.name, "exec", "alice", *command, stdin="in\n")
    assert result.returncode == 7
    assert result.stdout == f"in\n{Path.cwd()}\n"
    assert result.stderr == "[a b][][--help][--]"


def test_exec_runs_on_the_named_node(lab):
    assert "10.0.0.12/16" in tools_lab(lab.running.name, "exec", "bob", "ip", "address").stdout
    show = tools_lab(lab.running.name, "exec", "s3", "ovs-ofctl", "show", "s3")
    assert "dpid:0000000000000003" in show.stdout


def test_exec_names_what_it_cannot_find(lab):
    assert "no node is called 'eve'" in tools_lab(lab.running.name, "exec", "eve", "true").stderr
    assert tools_lab(lab.running.name, "exec", "alice", "no-such-command").returncode == 127


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_to_exec_ends_its_command(lab, number):
    with subprocess.Popen(
        [LAB, "exec", "alice", "sh", "-c", "echo $$; exec sleep 60"],
        env=environment(lab.running.name),
        stdout=subprocess.PIPE,
        start_new_session=True,
    ) as command:
        pid = int(command.stdout.readline())
        command.send_signal(number)
        assert command.wait(10) in (128 + number, -signal.SIGKILL)
    wait_until(lambda: not lab.alice.run("cat", f"/proc/{pid}/cmdline").stdout, "sleep to end")


def test_cli_passes_on_output_and_failure(lab):
    assert lab.s4.id in tools_lab(lab.running.name, "cli", "devices").stdout
    failure = tools_lab(lab.running.name, "cli", "no:such-command")
    assert failure.returncode != 0
    assert "not found" in failure.stdout + failure.stderr


@pytest.mark.parametrize("word", ['{"a": [1, "$b | c"]}', "it's  (so); #é", "007"])
def test_cli_keeps_an_argument_whole(lab, word):
    assert lab.cli("echo", word).stdout == f"{word}\n"


def test_rest_needs_a_login(lab):
    assert lab.rest.get("/onos/v1/devices").status == 200
    assert lab.rest.as_user(None).get("/onos/v1/devices").status == 401


def test_the_controller_runs_on_the_chosen_java(lab):
    running = lab.cli("system:property", "java.home").stdout.strip()

    assert java.home().samefile(running)
