"""sizing's agent on a kernel with cgroup v2 and two NUMA nodes, around HAProxy."""

from urllib.parse import urlsplit

import pytest

from bulkhead_lab import CHECKOUT, LabError, functions, guest, machine, sizing
from bulkhead_lab.sizing import API, SIZE
from support import wait_until

pytestmark = pytest.mark.slow
ORIGIN = functions.HAPROXY + "    http-request return status 200\n"
PORTS = {"origin": 8000, "serving": 8001, "spare": 8002}
AGENT = (
    f"PYTHONPATH={CHECKOUT}/tools/agent python3 -m bulkhead_agent sizing --token-file=/run/token"
    f" --controller=http://{guest.GATEWAY} --instance=serving=serving --instance=spare=spare"
    f" --test-url=spare=http://127.0.0.1:{PORTS['spare']}/ --near=serving=eth0"
)
SLOW_SECONDS = 120


def start(pc, name, configuration=functions.CONFIGURATIONS["firewall"]):
    text = configuration.format(port=PORTS[name], next=PORTS["origin"])
    pc.check(
        f"cd /sys/fs/cgroup; mkdir {name}; echo 0 >{name}/cgroup.procs; echo '{text}' >/run/{name}"
        f"; haproxy -D -f /run/{name} -p /run/{name}.pid"
    )


def test_a_function_is_profiled_given_its_quota_and_kept_beside_its_card(lab):
    machine.prepare(functions.PACKAGES)
    pc = lab.undo.enter_context(guest.running(urlsplit(lab.rest.url).port))
    start(pc, "origin", ORIGIN)
    start(pc, "serving")
    start(pc, "spare")
    lab.undo.callback(lab.rest.delete, f"{API}/agents/guest")
    token = lab.rest.post(f"{API}/agents", {"name": "guest"}).expect(201).json["token"]
    pc.check(f"echo {token} >/run/token")
    with pytest.raises(LabError, match="serving lacks the cpu controller"):
        pc.check(AGENT)
    pc.check(f"echo +cpu >/sys/fs/cgroup/cgroup.subtree_control; {AGENT} >/run/log 2>&1 &")

    def await_placement(text):
        def states():
            return [row["placement"] for row in sizing.rows(lab.running, "instances", q="guest/")]

        wait_until(lambda: text in str(states()), text, SLOW_SECONDS)

    def confinement():
        allowed = pc.check("grep _allowed_list /proc/$(cat /run/serving.pid)/status").split()[1::2]
        return [*allowed, pc.check("cat /sys/fs/cgroup/serving/cpu.max")]

    await_placement("lacks the cpuset controller")
    assert confinement() == ["0-1", "0-1", "max 100000"]

    grid = {"rate": [5_000, 10_000], "size": [SIZE], "flows": [4, 8], "cpuPercent": [5, 10, 20]}
    run = {"profile": "guest", "instance": "guest/spare", "seconds": 2, "repeats": 1}
    lab.undo.callback(lab.rest.delete, f"{API}/profiles/guest")
    lab.rest.post(f"{API}/runs", run | grid).expect(201)
    samples = sizing.await_run(lab.running, "guest")
    assert {sample["cpuPercent"] for sample in samples} >= {5, 20}
    # The load is more than the emulated proxy can carry, so the quota is what stops it.
    for sample in samples:
        assert 0.5 < sample["usedPercent"] / sample["cpuPercent"] < 1.5, sample
    assert pc.check("cat /sys/fs/cgroup/spare/cpu.max") == "max 10000"

    pc.check("echo +cpuset >/sys/fs/cgroup/cgroup.subtree_control")
    light = [sample | {"achievedRate": sample["rate"], "usedPercent": 1} for sample in samples]
    lab.undo.callback(lab.rest.delete, f"{API}/profiles/light")
    lab.rest.put(f"{API}/profiles/light", {"samples": light}).expect(200)
    function = {"profile": "light", "instances": ["guest/serving"]}
    function |= {"minCpuPercent": 10, "maxCpuPercent": 20}
    chain = {"limitMillis": 60_000, "measuredBy": "guest", "functions": [function]}
    lab.undo.callback(lab.rest.delete, f"{API}/chains/guest")
    lab.rest.put(f"{API}/chains/guest", chain).expect(200)
    lab.rest.post(f"{API}/chains/guest/apply?rate=5000&size={SIZE}&flows=4", {}).expect(200)
    wanted = ["1", "1", "1000 10000"]
    wait_until(lambda: confinement() == wanted, "the quota and the pinning", SLOW_SECONDS)
    await_placement("pinned to node 1, CPUs 1")

    # As systemd restarts a service: in a new cgroup of the same name.
    pc.check("cd /sys/fs/cgroup; echo 1 >serving/cgroup.kill; until rmdir serving; do :; done")
    start(pc, "serving")
    wait_until(lambda: confinement() == wanted, "both again", SLOW_SECONDS)
