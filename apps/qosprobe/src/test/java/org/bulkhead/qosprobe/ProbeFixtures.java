package org.bulkhead.qosprobe;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.qosprobe.analysis.ProbeFinding;
import org.bulkhead.qosprobe.plan.ProbeHost;
import org.bulkhead.qosprobe.plan.ProbeLimits;
import org.bulkhead.qosprobe.plan.RunPlan;
import org.bulkhead.qosprobe.profile.SwitchMake;
import org.bulkhead.runtime.api.Json;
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
    public static final SwitchMake MAKE = new SwitchMake("Acme", "S1", "1.0");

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
        return new RunPlan(Input.of(body(experiment, settings)), ProbeLimits.DEFAULT);
    }

    public static ProbeHost host(int number, DeviceId device) {
        return new ProbeHost(
                IpAddress.valueOf("10.0.0." + number),
                MacAddress.valueOf(number),
                new ConnectPoint(device, PortNumber.portNumber(number)));
    }

    public static ObjectNode run(int id, String experiment, int port, ProbeFinding finding) {
        return json("{'channel': 'tcp', 'queueSelection': {'used': 'dscp'}}")
                .put("id", String.valueOf(id))
                .put("experiment", experiment)
                .put("device", SWITCH.toString())
                .put("port", SWITCH + "/" + port)
                .put("verdict", finding.verdict)
                .put("finding", finding.toString())
                .set("make", MAKE.toJson());
    }
}
