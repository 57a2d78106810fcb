package org.bulkhead.switchsim;

import java.util.function.Consumer;

/** A device or a server, on a port of its own. */
final class Host implements Peer {
    private static final int FIRST_PORT = 1024;

    final int address;
    final long mac;
    final String attachment;
    /** Its switch's port. */
    final Peer cable;
    /** The one that it connects to. Null for a server. */
    final Host server;

    private final Consumer<byte[]> segments;
    private int opened;

    Host(int address, Switch device, int port, Host server, Consumer<byte[]> segments) {
        this.address = address;
        this.server = server;
        this.segments = segments;
        mac = 0x0200_0000_0000L | address;
        attachment = device.name() + "/" + port;
        cable = device.port(port);
        device.plug(port, this);
    }

    String addressText() {
        return String.format("%d.%d.%d.%d", address >>> 24, address >> 16 & 0xff, address >> 8 & 0xff, address & 0xff);
    }

    int unusedPort() {
        return FIRST_PORT + opened++ % (0x10000 - FIRST_PORT);
    }

    void send(byte[] frame) {
        cable.receive(frame, 0);
    }

    @Override
    public void receive(byte[] frame, int hops) {
        if (Frames.isTcp(frame) && Fields.of(0, frame).get(Field.IP_DST) == address) {
            segments.accept(frame);
        }
    }

    @Override
    public boolean leadsTo(Host host, byte[] frame, int hops) {
        return host == this;
    }
}
