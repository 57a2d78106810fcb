package org.bulkhead.qosprobe;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.qosprobe.api.Experiment;
import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.api.ProbeLimits;
import org.bulkhead.qosprobe.api.ProbeRequest;
import org.bulkhead.qosprobe.api.ProbeRun;
import org.bulkhead.qosprobe.api.QueueSelectionResult;
import org.bulkhead.qosprobe.api.SwitchModel;
import org.bulkhead.qosprobe.plan.ProbeHost;
import org.bulkhead.qosprobe.plan.RunPlan;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.KeyValueStore;
import org.bulkhead.runtime.api.RecordStore;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.DefaultApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;

/** Requests and finished runs for the tests. Single quotes stand for double ones. */
public final class ProbeFixtures {
    public static final DeviceId SWITCH = DeviceId.deviceId("of:0000000000000001");
    public static final ApplicationId APP = new DefaultApplicationId(7, "qosprobe");
    public static final SwitchModel MAKE = new SwitchModel("Acme", "S1", "1.0");

    private ProbeFixtures() {}

    public static ObjectNode json(String text) {
        try {
            return (ObjectNode) Json.parse(text.replace('\'', '"'));
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e);
        }
    }

    public static ObjectNode body(String experiment, String settings) {
        return json("{'source': 'a', 'sink': 'b'}")
                .put("experiment", experiment)
                .setAll(json("{" + settings + "}"));
    }

    public static RunPlan request(String experiment, String settings) {
        return new RunPlan(UserInput.of(body(experiment, settings)).as(ProbeRequest.class), ProbeLimits.DEFAULT);
    }

    public static ProbeHost host(int number, DeviceId device) {
        return new ProbeHost(
                IpAddress.valueOf("10.0.0." + number),
                MacAddress.valueOf(number),
                new ConnectPoint(device, PortNumber.portNumber(number)));
    }

    public static ProbeRun run(int id, String experiment, int port, ProbeFinding finding) {
        return ProbeRun.builder()
                .id(String.valueOf(id))
                .experiment(UserInput.named("experiment", experiment).oneOf(Experiment.class))
                .device(SWITCH)
                .port(new ConnectPoint(SWITCH, PortNumber.portNumber(port)))
                .channel("tcp")
                .make(MAKE)
                .queueSelection(new QueueSelectionResult(
                        QueueSelectionResult.Effect.IGNORED, QueueSelectionResult.Effect.WORKS))
                .verdict(finding.verdict)
                .finding(finding)
                .build();
    }

    public static RecordStore store(Map<String, String> entries, ScheduledExecutorService writer) {
        KeyValueStore store = new KeyValueStore() {
            @Override
            public Map<String, String> readAll() {
                return Map.copyOf(entries);
            }

            @Override
            public CompletableFuture<?> write(String key, String value) {
                return CompletableFuture.completedFuture(entries.compute(key, (any, old) -> value));
            }
        };
        return new RecordStore(store, 1, writer);
    }
}
