"""A Kafka broker beside the controller, which asks its clients for certificates."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bulkhead_lab import CHECKOUT, LabError, campus, certificates, java
from bulkhead_lab.lab import Lab
from bulkhead_lab.node import RUN
from bulkhead_lab.waiting import progress, wait_until

POM = CHECKOUT / "tests/kafka/pom.xml"
LIBRARIES = POM.parent / "target/dependency"
FOLDER = RUN / "kafka"
SECURE, PLAIN, CONTROL = 9093, 9092, 9094


class Broker:
    def __init__(self, lab: Lab) -> None:
        self._node = lab.node(campus.PORTAL.name)

    def settings(self) -> dict[str, object]:
        """For telemetry."""
        return {
            "servers": [f"127.0.0.1:{SECURE}"],
            "caCertificate": certificates.read(self._node, "kafka-ca"),
            "certificate": certificates.read(self._node, "kafka-client"),
            "privateKey": self._node.path(Path(certificates.key("kafka-client"))).read_text(),
        }

    def read(self, topic: str) -> list[str]:
        """All that the topic holds, through Kafka's own consumer."""
        options = ("--bootstrap-server", f"127.0.0.1:{PLAIN}", "--topic", topic, "--partition", "0")
        command = _java("org.apache.kafka.tools.consumer.ConsoleConsumer")
        return self._node.run(
            *command, *options, "--offset", "0", "--timeout-ms", "3000", timeout=90
        ).stdout.splitlines()


@contextmanager
def broker(lab: Lab) -> Iterator[Broker]:
    _download()
    node = lab.node(campus.PORTAL.name)
    node.path(FOLDER).mkdir()
    certificates.issue(node, "kafka-ca", by=None)
    for name in ("kafka", "kafka-client"):
        certificates.issue(node, name, by="kafka-ca", address="127.0.0.1")
    own = node.check("cat", certificates.key("kafka"), certificates.certificate("kafka"))
    node.path(FOLDER / "own.pem").write_text(own)
    settings = FOLDER / "server.properties"
    node.path(settings).write_text(f"""
process.roles=broker,controller
node.id=1
controller.quorum.voters=1@127.0.0.1:{CONTROL}
controller.listener.names=CONTROLLER
listeners=PLAINTEXT://127.0.0.1:{PLAIN},SSL://127.0.0.1:{SECURE},CONTROLLER://127.0.0.1:{CONTROL}
listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SSL:SSL,CONTROLLER:PLAINTEXT
log.dirs={FOLDER}/data
log.cleaner.enable=false
offsets.topic.replication.factor=1
ssl.client.auth=required
ssl.keystore.type=PEM
ssl.keystore.location={FOLDER}/own.pem
ssl.truststore.type=PEM
ssl.truststore.location={certificates.certificate("kafka-ca")}
""")
    node.check(
        *_java("kafka.tools.StorageTool"),
        "format",
        "-t",
        "YnVsa2hlYWQtbGFiLTAwMQ",
        "-c",
        str(settings),
        timeout=90,
    )
    with (
        tempfile.TemporaryFile("w+") as log,
        node.popen([*_java("kafka.Kafka"), str(settings)], stdout=log, stderr=log) as process,
    ):

        def listens() -> str:
            if process.poll() is not None:
                log.seek(0)
                raise LabError(f"Kafka has ended: {log.read()}")
            return node.check("ss", "-Hltn", f"sport = {SECURE}")

        try:
            wait_until(listens, "Kafka to listen", 90)
            yield Broker(lab)
        finally:
            process.kill()
            process.wait()
            node.check("rm", "-r", str(FOLDER))


def _java(main: str) -> list[str]:
    return [
        java.program("java"),
        "-Xmx256m",
        "-XX:TieredStopAtLevel=1",
        "-cp",
        f"{LIBRARIES}/*",
        main,
    ]


def _download() -> None:
    if not LIBRARIES.exists():
        with progress("Fetching Kafka"):
            subprocess.run(
                ["mvn", "--batch-mode", "--quiet", "-f", POM, "dependency:copy-dependencies"],
                stdin=subprocess.DEVNULL,
                check=True,
            )
