package org.bulkhead.common.audit;

/** Who did something, and from where. */
public final class Actor {
    /** Bulkhead itself, as when a grant expires. */
    public static final Actor SYSTEM = new Actor("bulkhead", "controller");

    public final String name;
    /** A client's address, or the switch port on which a frame came in. */
    public final String from;

    public Actor(String name, String from) {
        this.name = name;
        this.from = from;
    }
}
