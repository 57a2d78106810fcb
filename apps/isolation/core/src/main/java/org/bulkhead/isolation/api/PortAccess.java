package org.bulkhead.isolation.api;

/** An authenticator's way to the devices on edge ports. */
public interface PortAccess extends AutoCloseable {
    /** Takes what follows the EtherType. It never waits. */
    void send(Station to, byte[] eapol);

    @Override
    void close();
}
