package org.bulkhead.qosprobe.analysis;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.ArrayList;
import java.util.List;

/** What one agent measured during a task, in the order of the task's flows and streams. */
public final class AgentSamples {
    @JsonSetter(nulls = Nulls.SKIP, contentNulls = Nulls.FAIL)
    public List<FlowSamples> flows = new ArrayList<>();

    @JsonSetter(nulls = Nulls.SKIP, contentNulls = Nulls.FAIL)
    public List<EchoSamples> streams = new ArrayList<>();

    public double clockErrorMillis;

    /** Each series is a list of {@code [time, value]}, or null where it does not apply. */
    public static final class FlowSamples {
        public double payloadBytes;
        public List<List<Double>> bytes;
        public List<List<Double>> packets;
        public List<List<Double>> retransmissions;
        public List<List<Double>> duplicates;
        public List<List<Double>> srttMillis;
    }

    /** When each datagram was sent, and its round-trip time or null. */
    public static final class EchoSamples {
        @JsonSetter(nulls = Nulls.SKIP)
        public List<Double> sent = new ArrayList<>();

        @JsonSetter(nulls = Nulls.SKIP)
        public List<Double> rttMillis = new ArrayList<>();
    }
}
