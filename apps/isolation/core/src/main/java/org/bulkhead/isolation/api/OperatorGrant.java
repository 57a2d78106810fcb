package org.bulkhead.isolation.api;

import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.IpAddress;

/** What an operator asks to be granted. */
@RequiredArgsConstructor
public final class OperatorGrant {
    public final IpAddress address;
    public final String service;
    public final int seconds;
    /** Whom it is for, if not the user who last signed in on the device. */
    public final Optional<String> user;

    public final Optional<String> reason;
    /** A repeat by the same actor with the same key returns the grant of the first call. */
    public final Optional<String> key;
}
