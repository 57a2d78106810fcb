"""sizing's agent, on folders that are laid out as the kernel's documentation says."""

import shutil
import socket
from contextlib import closing

import pytest

from bulkhead_agent import AgentError
from bulkhead_agent.polling import COUNTERS, PollingMeter
from bulkhead_agent.sizing import access_log, cache, numa
from bulkhead_agent.sizing.cache_scheduler import CacheUse, schedule
from bulkhead_agent.sizing.cgroup import Cgroup
from bulkhead_agent.sizing.resctrl import Resctrl
from support import wait_until

V1 = {
    "cpu/f/cpu.cfs_quota_us": "-1",
    "cpu/f/cpu.cfs_period_us": "100000",
    "cpuacct/f/cpuacct.usage": "2500000000",
    "cpuset/f/cpuset.cpus": "0-7",
    "cpuset/f/cpuset.mems": "0-1",
}
V2 = {
    "cgroup.controllers": "cpuset cpu",
    "f/cpu.max": "max 100000",
    "f/cpu.stat": "usage_usec 2500000\nuser_usec 1\n",
    "f/cpuset.cpus": "",
    "f/cpuset.mems": "",
    "f/cgroup.threads": "11\n12\n",
}
RESCTRL = {
    "info/L3/cbm_mask": "fffff",
    "info/L3/min_cbm_bits": "1",
    "info/L3/num_closids": "16",
    "info/L3_MON/mon_features": "llc_occupancy",
    "schemata": "    L3:0=fffff;1=fffff\n    MB:0=100;1=100\n",
    "size": "    L3:0=31457280;1=31457280\n    MB:0=100;1=100\n",
}


def lay_out(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def contents(root):
    return {
        str(file.relative_to(root)): file.read_text() for file in root.rglob("*") if file.is_file()
    }


@pytest.mark.parametrize("files", [V1, V2], ids=["v1", "v2"])
def test_a_quota_is_set_in_its_own_cgroup_alone(tmp_path, files):
    cgroup = Cgroup(lay_out(tmp_path, files), "/f")
    assert (cgroup.quota_percent(), cgroup.used_seconds()) == (None, 2.5)

    for percent in (1, 7, 25, 400, None):
        cgroup.set_quota_percent(percent)
        assert cgroup.quota_percent() == percent

    assert contents(tmp_path).keys() == files.keys()


@pytest.mark.parametrize("path", ["/", "f/../..", "absent"])
def test_only_a_cgroup_below_the_root_is_taken(tmp_path, path):
    with pytest.raises(AgentError, match=r"below the root|cannot read"):
        Cgroup(lay_out(tmp_path, V2), path)


@pytest.mark.parametrize(("node", "cpus"), [("1", "8-15"), ("-1", "")])
def test_a_function_is_pinned_beside_its_card(tmp_path, node, cpus):
    lay_out(
        tmp_path,
        {"class/net/eth0/device/numa_node": node, "devices/system/node/node1/cpulist": "8-15\n"},
    )
    cgroup = Cgroup(lay_out(tmp_path / "fs/cgroup", V2), "f")

    said = numa.Pinning(cgroup, "eth0", tmp_path).keep()

    assert (tmp_path / "fs/cgroup/f/cpuset.cpus").read_text() == cpus
    assert said.startswith("pinned to node 1" if cpus else "not pinned")


def test_ways_are_owned_in_runs_and_given_back(tmp_path):
    def make(group):
        lay_out(
            group,
            {
                "schemata": "",
                "mon_data/mon_L3_00/llc_occupancy": "4718592",
                "mon_data/mon_L3_01/llc_occupancy": "Unavailable",
            },
        )

    resctrl = Resctrl(lay_out(tmp_path, RESCTRL), make, shutil.rmtree)
    for name in "abc":
        resctrl.assign(name, ["11", "12"])

    resctrl.divide({"a": 4, "b": 2})

    found = contents(tmp_path)
    masks = [
        found[f"{group}schemata"] for group in ("bulkhead-a/", "bulkhead-b/", "bulkhead-c/", "")
    ]
    assert masks == [f"L3:0={mask};1={mask}\n" for mask in ("f", "30", "fffc0", "fffc0")]
    assert (found["bulkhead-a/tasks"], resctrl.occupied_ways("a")) == ("11\n12\n", 3)
    resctrl.release()
    assert contents(tmp_path) == RESCTRL | {"schemata": "L3:0=fffff;1=fffff\n"}


@pytest.mark.parametrize(
    ("files", "cause"),
    [({}, "offers no allocation"), (RESCTRL | {"other/schemata": ""}, "another program")],
)
def test_a_cache_that_cannot_be_divided_is_left_alone(tmp_path, files, cause):
    with closing(cache.CacheSharing(lay_out(tmp_path, files), {})) as sharing:
        wait_until(lambda: cause in sharing.state, "the cause")

    assert contents(tmp_path) == files


@pytest.mark.parametrize(("hungry", "owned"), [(0.9, {"hungry": 12}), (0.5, {})])
def test_the_busiest_gets_ways_for_as_long_as_that_helps(hungry, owned):
    def attempt(ways):
        own = ways.get("hungry", 4)
        other = 0.6 + 0.1 * max(0, own - 12)
        return {"hungry": CacheUse(hungry - 0.0375 * (own - 4), own), "other": CacheUse(other, 16)}

    assert schedule(attempt, spare_ways=18, least_ways=1) == owned


def test_util_plus_weighs_busy_time_by_the_batches(tmp_path):
    meter, percents = PollingMeter(tmp_path / "loop"), []
    readings = [
        (0, 0, 0, 0),
        (100, 0, 0, 0),
        (200, 100, 160, 10),
        (300, 200, 480, 20),
        (5, 1, 1, 1),
    ]

    for second, counters in enumerate(readings):
        (tmp_path / "loop").write_bytes(COUNTERS.pack(*counters, 32))
        percents.append(meter.percent(second))

    assert percents == [None, 0, 75, 100, None]


def test_an_access_log_gives_the_workload_and_the_latency(tmp_path, monkeypatch):
    monkeypatch.setattr(access_log, "LEAST_SECONDS", 0)
    monkeypatch.setattr(access_log, "LEAST_REQUESTS", 101)
    with (
        closing(access_log.AccessLog(tmp_path / "log")) as log,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as proxy,
    ):
        for line in (
            "-1 0 3",
            "Proxy started.",
            *(f"<134>haproxy[7]: {n} 5000 {n % 9}\n" for n in range(101)),
        ):
            proxy.sendto(line.encode(), str(tmp_path / "log"))

        measured = wait_until(log.take, "a measurement")

    assert (measured["size"], measured["flows"], measured["p95Millis"]) == (5000, 8, 95)
