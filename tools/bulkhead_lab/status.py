"""What `tools/lab status` reports."""

from typing import Any

from bulkhead_lab import campus, cluster, portal, readiness, relay
from bulkhead_lab.controller import PASSWORD, USER
from bulkhead_lab.lab import Lab

CONSOLE_LOGINS = f"{USER}/{PASSWORD}, or guest/guest to read only"


def describe(lab: Lab) -> dict[str, Any]:
    if lab.size == 1:
        return _describe(lab)
    running = [member for member in cluster.members(lab) if member.controller.is_running()]
    witness = running[0] if running else lab
    nodes = {
        "running": [member.focus for member in running],
        "leader": cluster.leader(witness),
        "masters": cluster.masters(witness),
    }
    return _describe(witness) | {"cluster": nodes}


def _describe(lab: Lab) -> dict[str, Any]:
    return {
        "name": lab.name,
        "running": True,
        "pid": lab.supervisor,
        "controller": lab.controller.is_running(),
        "ports": lab.ports,
        "switches": readiness.available_switches(lab),
        "links": ["-".join(trunk) for trunk in readiness.active_trunks(lab)],
        "apps": readiness.active_apps(lab),
        "accounts": {
            name: {"password": portal.PASSWORDS[name], "groups": groups}
            for name, groups in portal.GROUPS.items()
        },
        "hosts": {host.name: host.addresses for host in campus.HOSTS.values()}
        | {campus.REMOTE: campus.REMOTE_ADDRESSES},
    }


def render(status: dict[str, Any]) -> str:
    ports = status["ports"]
    rows = [
        ("Lab", f"{status['name']}, process {status['pid']}"),
        ("Controller", "running" if status["controller"] else "stopped"),
        *([("Cluster", _cluster(status["cluster"]))] if "cluster" in status else []),
        ("Switches", f"{len(status['switches'])} of {len(campus.SWITCHES)} connected"),
        ("Links", f"{len(status['links'])} of {len(campus.TRUNKS)} discovered"),
        ("Apps", ", ".join(status["apps"]) or "none"),
        ("Hosts", ", ".join(status["hosts"])),
        ("Console", f"http://127.0.0.1:{ports['rest']}/onos/bulkhead/ ({CONSOLE_LOGINS})"),
        ("REST", f"http://127.0.0.1:{ports['rest']}/onos/ ({USER}/{PASSWORD})"),
        ("Shell", f"ssh -p {ports['ssh']} {USER}@127.0.0.1"),
        *((f"Portal as {user}", _portal(status, user)) for user in relay.USERS),
    ]
    return "\n".join(f"{label:<19}{value}" for label, value in rows)


def _cluster(nodes: dict[str, Any]) -> str:
    running = ", ".join(map(str, nodes["running"])) or "none"
    masters = " ".join(f"{switch}={node or 'none'}" for switch, node in nodes["masters"].items())
    return f"running {running}; leader {nodes['leader'] or 'none'}; masters {masters}"


def _portal(status: dict[str, Any], user: str) -> str:
    account = status["accounts"][user]
    login = f"{user}/{account['password']}, in {' and '.join(account['groups'])}"
    return f"https://127.0.0.1:{status['ports'][user]}/ ({login})"
