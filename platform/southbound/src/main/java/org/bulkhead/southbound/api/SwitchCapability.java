package org.bulkhead.southbound.api;

/**
 * Something that a connected switch says it can do. {@code SwitchManager.capabilities} detects each of them. What a
 * switch was measured to do is in its {@link SwitchProfile}.
 */
public enum SwitchCapability {
    /** Or 1.4, which has all of it in the same form. */
    OPENFLOW_13,
    METERS
}
