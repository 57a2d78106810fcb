package org.bulkhead.fwoffload.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.MacAddress;

/** A pool, as it is listed. */
@RequiredArgsConstructor
public final class NamedPool {
    public final String name;
    public final MacAddress mac;

    @JsonUnwrapped
    public final BackendPool pool;
}
