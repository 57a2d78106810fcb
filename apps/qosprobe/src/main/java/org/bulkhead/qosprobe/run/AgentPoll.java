package org.bulkhead.qosprobe.run;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.OptionalDouble;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.qosprobe.analysis.AgentSamples;
import org.bulkhead.qosprobe.plan.ProbeTask;
import org.bulkhead.runtime.api.Json;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** An agent's call: where its host is, and how its task stands. */
@RequiredArgsConstructor
public final class AgentPoll {
    final IpAddress address;
    final MacAddress mac;
    /** As given with --switch-port. */
    final Optional<ConnectPoint> port;

    final TaskReport task;

    /** All its fields are unset if the agent has no task. */
    static final class TaskReport {
        String id;
        boolean ready;
        String error;
        AgentSamples result;
    }

    /** One agent's part in a task. */
    @RequiredArgsConstructor
    static final class Assignment {
        @JsonUnwrapped
        final ProbeTask task;

        final IpAddress peer;
        /** On the controller's clock. The sink has none, and waits for the source. */
        final OptionalDouble start;
    }

    /** The controller's answer. */
    @RequiredArgsConstructor
    public static final class Reply {
        final double now;
        /** A busy agent calls more often. */
        final boolean busy;

        final Optional<Assignment> task;
    }

    public static AgentPoll read(JsonNode body) {
        UserInput input = UserInput.of(body).withFields("address", "mac", "port", "task");
        IpAddress address = Addresses.address(input.field("address"));
        if (!address.isIp4()) {
            throw input.field("address").isNot("an IPv4 address");
        }
        MacAddress mac = Addresses.mac(input.field("mac"));
        return new AgentPoll(
                address, mac, input.field("port").optional(Addresses::switchPort), report(body.path("task")));
    }

    /** A report that cannot be read fails its trial. Refusing the call would make the agent look lost. */
    private static TaskReport report(JsonNode task) {
        try {
            return task.isObject() ? Json.decode(task, TaskReport.class) : new TaskReport();
        } catch (IllegalArgumentException e) {
            TaskReport unreadable = new TaskReport();
            unreadable.id = task.path("id").asText();
            unreadable.error = "its report cannot be read";
            return unreadable;
        }
    }
}
