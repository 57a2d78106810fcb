package org.bulkhead.telemetry.api;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.Locale;
import lombok.Builder;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.runtime.api.Timestamp;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** Both directions of a flow, counted once, with who made it. A long flow has one of these for each minute. */
@Builder(toBuilder = true)
public final class AttributedFlow {
    @Timestamp
    public final long start;

    @Timestamp
    public final long end;

    @JsonIgnore
    public final int ipProtocol;

    @JsonPropertyDescription("The end that opened it, as far as can be told")
    public final IpAddress source;

    public final int sourcePort;
    public final IpAddress destination;
    public final int destinationPort;

    @JsonPropertyDescription("Both ways")
    public final long packets;

    @JsonPropertyDescription("Both ways, from the IP header on")
    public final long bytes;

    public final long replyPackets;
    public final long replyBytes;

    @JsonPropertyDescription("Those that any packet has had so far")
    public final int tcpFlags;

    @Builder.Default
    public final FlowRecord.Outcome outcome = FlowRecord.Outcome.UNKNOWN;

    @JsonPropertyDescription("The counts are samples, multiplied by the sampling rate")
    public final boolean estimated;

    @JsonPropertyDescription("An earlier record has the flow's start")
    public final boolean continued;

    @Builder.Default
    public final SourceCheck sourceCheck = SourceCheck.UNCHECKED;

    @JsonPropertyDescription("The switch port at which the source's packets came in")
    public final ConnectPoint port;

    @JsonPropertyDescription("Who had last signed in on the source")
    public final String user;

    @JsonPropertyDescription("The source's MAC address")
    public final MacAddress device;

    public final String service;

    /** What the place where packets came in says of their source address. */
    public enum SourceCheck {
        /** No sensor on a switch saw them come in, or the address belongs to no device. */
        UNCHECKED,
        /** They came in at the port, and with the MAC address, of the device that holds the address. */
        VERIFIED,
        /** They did not, and no switch was seen to pass them on. */
        FORGED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @JsonProperty
    public String protocol() {
        return Protocol.of(ipProtocol)
                .filter(known -> known.number == ipProtocol)
                .map(Protocol::toString)
                .orElse(String.valueOf(ipProtocol));
    }

    public FlowRecord toRecord() {
        return FlowRecord.builder()
                .start(start * 1_000)
                .durationMicros((end - start) * 1_000)
                .protocol(ipProtocol)
                .source(source)
                .sourcePort(sourcePort)
                .destination(destination)
                .destinationPort(destinationPort)
                .packets(packets)
                .bytes(bytes)
                .tcpFlags(tcpFlags)
                .outcome(outcome)
                .build();
    }
}
