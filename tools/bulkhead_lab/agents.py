"""Runs `bulkhead-agent` on the lab's hosts, from the checkout."""

from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from bulkhead_lab import CHECKOUT, campus
from bulkhead_lab.lab import Lab
from bulkhead_lab.node import RUN
from bulkhead_lab.waiting import wait_until

CONTROLLER_URL = f"http://{campus.agent_address(campus.PORTAL.name)}:8181"
READY_SECONDS = 90


@dataclass(frozen=True)
class Agent:
    """The agent of `app` on a host that reaches `url`. It is registered under the host's name."""

    lab: Lab
    host: str
    app: str
    subcommand: str
    url: str = CONTROLLER_URL
    tokens: str = "agents"

    def register(self) -> str:
        """Gives it a new token and returns that, in place of any that it had."""
        agents = f"/onos/{self.app}/{self.tokens}"
        wait_until(lambda: self.lab.rest.poll(agents), f"{agents} to answer", READY_SECONDS)
        self.lab.rest.delete(f"{agents}/{self.host}")
        added = self.lab.rest.post(agents, {"name": self.host}).expect(HTTPStatus.CREATED)
        self.lab.node(self.host).path(self._file("token")).write_text(added.json["token"])
        return str(added.json["token"])

    def start(self, *options: str) -> None:
        """Starts it, after stopping the one that may be running."""
        self.stop()
        node, pid = self.lab.node(self.host), self._file("pid")
        node.daemon(
            *("sh", "-c", f'echo $$ >{pid} && exec "$@"', "sh"),
            *("/usr/bin/python3", "-m", "bulkhead_agent", self.subcommand),
            *("--controller", self.url, "--token-file", str(self._file("token")), *options),
            log=self._file("log"),
            env={"PYTHONPATH": str(CHECKOUT / "tools/agent")},
        )
        wait_until(self.is_running, f"the agent on {self.host} to start")

    def stop(self, *, kill: bool = False) -> None:
        if self.signal("KILL" if kill else "TERM"):
            wait_until(lambda: not self.is_running(), f"the agent on {self.host} to stop")
        self.lab.node(self.host).path(self._file("pid")).unlink(missing_ok=True)

    def is_running(self) -> bool:
        return self.signal("0")

    def signal(self, name: str) -> bool:
        script = f'kill -{name} "$(cat {self._file("pid")})"'
        return self.lab.node(self.host).run("sh", "-c", script).returncode == 0

    def log(self) -> str:
        return self.lab.node(self.host).path(self._file("log")).read_text(errors="replace")

    def _file(self, kind: str) -> Path:
        return RUN / f"{self.host}-{self.subcommand}.{kind}"
