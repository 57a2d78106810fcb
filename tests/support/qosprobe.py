"""What the tests of qosprobe and of QoS classes both ask about a switch."""

from bulkhead_lab.qosprobe import API


def has_meter(switch):
    """One of an experiment. Isolation's meter for copies counts packets."""
    return "kbps" in switch.ofctl("dump-meters")


def profile(lab, switch):
    return lab.rest.get(f"{API}/profiles/{switch.id}").expect(200).json
