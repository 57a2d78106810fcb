"""Keys and certificates for the lab's servers and clients."""

from pathlib import Path

from bulkhead_lab.node import RUN, Node

FOLDER = RUN / "tls"


def key(name: str) -> str:
    return str(FOLDER / f"{name}.key")


def certificate(name: str) -> str:
    return str(FOLDER / f"{name}.crt")


def read(node: Node, name: str) -> str:
    return node.path(Path(certificate(name))).read_text()


def issue(node: Node, name: str, by: str | None, address: str | None = None) -> None:
    """Makes a key and a certificate, which without an issuer is an authority's."""
    node.path(FOLDER).mkdir(mode=0o700, exist_ok=True)
    signer = ["-CA", certificate(by), "-CAkey", key(by)] if by else []
    node.check(
        *("openssl", "req", "-x509", "-days", "365", "-subj", f"/CN={name}", "-noenc"),
        *("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"),
        *("-addext", f"basicConstraints=critical,CA:{'FALSE' if by else 'TRUE'}"),
        *(("-addext", f"subjectAltName=IP:{address}") if address else ()),
        *("-keyout", key(name), "-out", certificate(name), *signer),
    )
