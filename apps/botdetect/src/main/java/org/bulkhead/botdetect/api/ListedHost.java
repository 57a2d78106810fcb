package org.bulkhead.botdetect.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import lombok.With;
import org.bulkhead.runtime.api.Timestamp;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;

/** A host on the black list or the grey list, and what was done about it. */
@RequiredArgsConstructor
public final class ListedHost {
    public final IpAddress address;
    public final HostVerdict.Verdict verdict;
    public final Optional<MacAddress> device;
    public final Optional<String> user;

    @Timestamp
    public final long since;

    @With
    @JsonPropertyDescription("Whether botdetect has quarantined it")
    public final boolean quarantined;

    @With
    @JsonPropertyDescription("Why it is not quarantined, although the settings ask for that")
    public final Optional<String> spared;

    public final List<Evidence> evidence;
}
