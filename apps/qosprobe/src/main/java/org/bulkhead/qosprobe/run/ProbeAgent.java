package org.bulkhead.qosprobe.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.qosprobe.analysis.ProbeFinding;
import org.bulkhead.qosprobe.analysis.ProbeVerdict;
import org.bulkhead.qosprobe.plan.ProbeHost;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** One agent as the controller knows it from its calls, and the task that it should be doing. */
@RequiredArgsConstructor
final class ProbeAgent {
    /** An agent calls at least once a second. */
    static final int SILENCE_MILLIS = 10_000;

    final String name;
    private IpAddress address;
    private MacAddress mac;
    private Optional<ConnectPoint> statedPort = Optional.empty();
    private double lastPoll = Double.NEGATIVE_INFINITY;
    private boolean busy;
    private ObjectNode task;
    private JsonNode report = Json.object();
    private boolean taken;

    /** Takes what the agent says, and gives what it should do. */
    synchronized ObjectNode poll(JsonNode body, double now) {
        Input input = Input.of(body).withFields("address", "mac", "port", "task");
        IpAddress reportedAddress = Addresses.address(input.field("address"));
        if (!reportedAddress.isIp4()) {
            throw input.field("address").isNot("an IPv4 address");
        }
        MacAddress reportedMac = Addresses.mac(input.field("mac"));
        statedPort = input.field("port").optional(Addresses::switchPort);
        address = reportedAddress;
        mac = reportedMac;
        lastPoll = now;
        report = body.path("task");
        taken |= isOnTask();
        return Json.object().put("now", now).put("busy", busy).set("task", task);
    }

    synchronized boolean isOnline(double now) {
        return now - lastPoll < SILENCE_MILLIS;
    }

    synchronized Optional<ProbeHost> endpoint(ProbeNetwork network) {
        return statedPort
                .or(() -> Optional.ofNullable(mac).flatMap(network::locate))
                .map(port -> new ProbeHost(address, mac, port));
    }

    /** A busy agent calls more often. */
    synchronized void setBusy(boolean busy) {
        this.busy = busy;
    }

    synchronized void assign(String id, ObjectNode newTask) {
        task = newTask.put("id", id);
        taken = false;
    }

    synchronized void withdraw() {
        task = null;
        taken = false;
    }

    /** Whether it has said that it has no task, and so sends nothing. */
    synchronized boolean isIdle() {
        return !report.has("id");
    }

    synchronized boolean isReady() {
        return isOnTask() && report.path("ready").asBoolean();
    }

    synchronized Optional<JsonNode> result() {
        return Optional.ofNullable(isOnTask() ? report.get("result") : null);
    }

    /** Throws {@link ProbeVerdict.Stop} if the task cannot end well. */
    synchronized void check(double now) {
        if (!isOnline(now)) {
            throw ProbeFinding.AGENT_LOST
                    .because("The agent %s has not called for %d s.", name, SILENCE_MILLIS / 1000)
                    .stop();
        }
        if (taken && !isOnTask()) {
            throw ProbeFinding.AGENT_LOST
                    .because("The agent %s dropped its task, as it does in a restart.", name)
                    .stop();
        }
        if (isOnTask() && report.has("error")) {
            String error = Ascii.truncate(report.path("error").asText(), 300, "...");
            throw ProbeFinding.AGENT_FAILED
                    .because("The agent %s failed: %s.", name, SafeText.printable(error))
                    .stop();
        }
    }

    synchronized ObjectNode toJson(ProbeNetwork network, double now) {
        return Json.object()
                .put("name", name)
                .put("online", isOnline(now))
                .put("busy", busy)
                .put("address", address == null ? null : address.toString())
                .put("mac", mac == null ? null : Addresses.format(mac))
                .put("port", endpoint(network).map(end -> end.port.toString()).orElse(null));
    }

    private boolean isOnTask() {
        return task != null && task.get("id").equals(report.get("id"));
    }
}
