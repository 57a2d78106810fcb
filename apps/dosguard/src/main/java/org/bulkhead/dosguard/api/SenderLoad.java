package org.bulkhead.dosguard.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** One sender's counts of new flows, beside its thresholds. */
@RequiredArgsConstructor
public final class SenderLoad {
    public final ConnectPoint port;

    @JsonPropertyDescription("Null for the port's unknown devices together")
    public final Optional<MacAddress> mac;

    @JsonPropertyDescription("Metered from 1, dropped from 1.5")
    public final double load;

    public final long burst;
    public final long threshold;
    public final long sustained;
    public final long sustainedThreshold;

    @JsonPropertyDescription("The learnt baseline, in flows a second")
    public final double usualRate;

    public final Optional<String> mitigation;
}
