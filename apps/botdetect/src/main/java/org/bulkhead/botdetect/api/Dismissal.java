package org.bulkhead.botdetect.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Timestamp;
import org.onlab.packet.IpAddress;

/** An operator's word that a host is not a bot, and what botdetect has learnt from it. */
@RequiredArgsConstructor
public final class Dismissal {
    @JsonPropertyDescription("The device's MAC address or, without one, the host's address")
    public final String id;

    public final IpAddress address;
    public final String by;

    @Timestamp
    public final long time;

    public final String note;

    @JsonPropertyDescription("Calls to these count against no host")
    public final List<IpAddress> servers;

    @JsonPropertyDescription("These find nothing against this host")
    public final List<String> detectors;

    public static final class DismissalRequest {
        @JsonProperty(required = true)
        public IpAddress address;

        public String note = "";
    }
}
