package org.bulkhead.switchsim;

/** What is at the far end of a cable. */
interface LinkPeer {
    void receive(byte[] frame, int hops);

    /** Whether a frame would get from here to the host by rules alone. Nothing is sent or counted. */
    boolean leadsTo(EmulatedHost host, byte[] frame, int hops);
}
