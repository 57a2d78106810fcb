package org.bulkhead.net.api;

import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;

/** What a DHCP request says about the kind of its sender. The sender chooses all of it. What it leaves out is empty. */
@RequiredArgsConstructor
@EqualsAndHashCode
public final class DhcpFingerprint {
    /** The options that it asks for, in its order, such as {@code 1,3,6,15}. */
    public final String options;

    public final String vendorClass;
    public final String hostname;
}
