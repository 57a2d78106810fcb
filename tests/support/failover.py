"""Fast-failover groups as the switches report them, and links that fail with no controller."""

import re
from contextlib import contextmanager

from bulkhead_lab import campus
from bulkhead_lab.waiting import wait_until

DETOUR_PRIORITIES = (40450, 40425)
# ONOS confirms a group at its next poll, and may poll first while the group is on its way.
CONFIRM_SECONDS = 40


def groups(switch):
    return sorted(re.findall(r"group_id=.*", switch.ofctl("dump-groups")))


def await_protection(lab):
    """Returns when all that alice's connections send into a trunk goes through a group."""
    trunks = tuple(f"output:{campus.port_towards(name)}" for name in campus.SWITCHES)

    def is_protected():
        rules = [rule for switch in lab.switches.values() for rule in switch.flows()]
        onwards = [rule for rule in rules if rule.priority not in DETOUR_PRIORITIES]
        plain = [rule for rule in onwards if rule.actions.endswith(trunks)]
        return any("group:" in rule.actions for rule in onwards) and not [
            rule
            for rule in plain
            if "0a:48" in str(rule) or "80" in (rule.match.get("tp_src"), rule.match.get("tp_dst"))
        ]

    wait_until(is_protected, "every link to have its detour", CONFIRM_SECONDS, 0.5)


def protection(lab):
    """The groups, and the rules that use them or carry their detours."""
    return {
        name: (
            groups(switch),
            [
                str(rule)
                for rule in switch.flows()
                if rule.priority in DETOUR_PRIORITIES or "group:" in rule.actions
            ],
        )
        for name, switch in lab.switches.items()
    }


@contextmanager
def cut(lab, *trunks):
    """Unlike `lab.link_down`, it does not wait for ONOS."""

    def set_all(state, is_down):
        for a, b in trunks:
            switch = lab.switches[a]
            switch.node.ip(f"link set {switch.ports()[campus.port_towards(b)]} {state}")
        wait_until(
            lambda: all(is_dark(a, b) == is_dark(b, a) == is_down for a, b in trunks),
            f"the switches to see {trunks} {state}",
        )

    def is_dark(a, b):
        ports = lab.switches[a].ofctl("dump-ports-desc")
        state = re.search(rf"^ {campus.port_towards(b)}\(.*?state:(.*?)$", ports, re.M | re.S)
        return "LIVE" not in state[1]

    try:
        set_all("down", True)
        yield
    finally:
        set_all("up", False)


def detoured(lab):
    rules = (rule for switch in lab.switches.values() for rule in switch.flows())
    return sum(rule.packets for rule in rules if rule.priority in DETOUR_PRIORITIES)
