package org.bulkhead.switchsim;

import java.util.function.Consumer;

/** A device or a server, on a port of its own. */
final class EmulatedHost implements LinkPeer {
    private static final int FIRST_PORT = 1024;

    final int address;
    final long mac;
    final String attachment;
    /** Its switch's port. */
    final LinkPeer cable;
    /** The one that it connects to. Null for a server. */
    final EmulatedHost server;

    private final Consumer<byte[]> segments;
    private int opened;

    EmulatedHost(int address, EmulatedSwitch device, int port, EmulatedHost server, Consumer<byte[]> segments) {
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
        if (HostFrames.isTcp(frame) && PackedHeaders.of(0, frame).get(OxmField.IP_DST) == address) {
            segments.accept(frame);
        }
    }

    @Override
    public boolean leadsTo(EmulatedHost host, byte[] frame, int hops) {
        return host == this;
    }
}
