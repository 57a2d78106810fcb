"""A switch's rules, as the switch itself reports them."""

from dataclasses import dataclass, field

from bulkhead_lab.node import Node

STATISTICS = {"table", "n_bytes", "idle_age", "hard_age", "importance"}
FLAGS = {"send_flow_rem", "reset_counts", "check_overlap", "no_packet_counts", "no_byte_counts"}
DEFAULT_PRIORITY = 32768


@dataclass(frozen=True)
class Flow:
    """Two flows are equal if they do the same, whatever their counters say."""

    priority: int
    match: dict[str, str]  # in ovs-ofctl's words; one that stands alone, like tcp, maps to ""
    actions: str
    cookie: int = field(compare=False)
    packets: int = field(compare=False)
    seconds: float = field(compare=False)  # its age
    idle_timeout: int = field(compare=False)
    hard_timeout: int = field(compare=False)

    @staticmethod
    def parse(line: str) -> "Flow":
        head, _, actions = line.partition(" actions=")
        words = (word.partition("=") for word in head.replace(",", " ").split())
        fields = {name: value for name, _, value in words if name not in STATISTICS | FLAGS}
        return Flow(
            priority=int(fields.pop("priority", DEFAULT_PRIORITY)),
            cookie=int(fields.pop("cookie"), 16),
            packets=int(fields.pop("n_packets")),
            seconds=float(fields.pop("duration").removesuffix("s")),
            idle_timeout=int(fields.pop("idle_timeout", 0)),
            hard_timeout=int(fields.pop("hard_timeout", 0)),
            match=fields,
            actions=actions,
        )

    def __str__(self) -> str:
        match = (f"{name}={value}" if value else name for name, value in self.match.items())
        return f"{','.join([f'priority={self.priority}', *match])} actions={self.actions}"


def dump(switch: Node, **match: object) -> list[Flow]:
    """The rules whose match includes the given fields, such as nw_src="10.0.0.11", tp_dst=80."""
    output = switch.check("ovs-ofctl", "-O", "OpenFlow13", "--no-names", "dump-flows", switch.name)
    flows = (Flow.parse(line) for line in output.splitlines() if " actions=" in line)
    wanted = {name: str(value) for name, value in match.items()}
    return sorted(
        (flow for flow in flows if wanted.items() <= flow.match.items()),
        key=lambda flow: (-flow.priority, str(flow)),
    )
