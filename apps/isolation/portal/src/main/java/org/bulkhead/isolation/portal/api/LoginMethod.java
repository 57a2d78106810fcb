package org.bulkhead.isolation.portal.api;

import java.util.Locale;

/** How somebody other than the portal came to vouch for a user on a device. */
public enum LoginMethod {
    /** 802.1X at a switch port. */
    EAP,
    /** The RADIUS server knows its MAC address. That proves no person. */
    MAC,
    /** 802.1X at an access point. */
    ACCOUNTING,
    SSO,
    GUEST;

    public boolean isByRadius() {
        return this != SSO && this != GUEST;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
