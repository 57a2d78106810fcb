package org.bulkhead.telemetry.api;

import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.FiveTuple;

/** The start of a packet's payload, seen after the switches had let it pass. */
@RequiredArgsConstructor
public final class DeliveredPayload {
    public final FiveTuple packet;
    public final long micros;
    public final byte[] bytes;
}
