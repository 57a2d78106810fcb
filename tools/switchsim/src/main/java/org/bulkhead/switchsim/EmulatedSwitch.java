package org.bulkhead.switchsim;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;

/** An OpenFlow 1.3 switch with one table and no buffers. It takes no time, and drops what matches nothing. */
@RequiredArgsConstructor
final class EmulatedSwitch {
    private static final int HELLO = 0;
    private static final int ERROR = 1;
    private static final int ECHO_REQUEST = 2;
    private static final int FEATURES_REQUEST = 5;
    private static final int GET_CONFIG_REQUEST = 7;
    private static final int SET_CONFIG = 9;
    private static final int PACKET_IN = 10;
    private static final int FLOW_REMOVED = 11;
    private static final int PACKET_OUT = 13;
    private static final int FLOW_MOD = 14;
    private static final int GROUP_MOD = 15;
    private static final int MULTIPART_REQUEST = 18;
    private static final int BARRIER_REQUEST = 20;
    private static final int ROLE_REQUEST = 24;

    private static final short GROUP_MOD_FAILED = 6;
    private static final short OUT_OF_GROUPS = 3;
    private static final int DELETE = 3;
    private static final int DELETE_STRICT = 4;
    private static final int REASON_IDLE = 0;
    private static final int REASON_HARD = 1;
    private static final int REASON_DELETE = 2;
    private static final int IN_PORT = 0xfffffff8;
    private static final int TABLE = 0xfffffff9;
    private static final int CONTROLLER = 0xfffffffd;
    /** Of flows, tables and ports. ONOS polls a switch only for those that it claims to have. */
    private static final int STATISTICS = 0b111;
    /** Ends a loop, as a frame on real links would not. */
    private static final int MAX_HOPS = 16;

    final long id;
    final TupleSpaceTable table = new TupleSpaceTable();
    final SendBuffer outbox = new SendBuffer();
    private final Map<Integer, LinkPeer> peers = new HashMap<>();
    private final LongSupplier clock;
    private final Consumer<OxmMatch> added;
    private long packetIns;
    private long polls;

    /** Its name in ONOS. */
    String name() {
        return String.format("of:%016x", id);
    }

    Set<Integer> ports() {
        return peers.keySet();
    }

    long packetIns() {
        return packetIns;
    }

    /** How often its table has been read. */
    long polls() {
        return polls;
    }

    void plug(int port, LinkPeer peer) {
        peers.put(port, peer);
    }

    /** One of its ports, as seen from the other end of the cable. */
    LinkPeer port(int number) {
        return new LinkPeer() {
            @Override
            public void receive(byte[] frame, int hops) {
                enter(number, frame, hops);
            }

            @Override
            public boolean leadsTo(EmulatedHost host, byte[] frame, int hops) {
                TableEntry rule = hops < MAX_HOPS ? table.lookUp(PackedHeaders.of(number, frame)) : null;
                LinkPeer next = rule == null || rule.outputs.length != 1 ? null : peer(number, rule.outputs[0]);
                return next != null && next.leadsTo(host, frame, hops + 1);
            }
        };
    }

    void greet() {
        outbox.bytes().clear();
        outbox.send(HELLO, 0, out -> {});
    }

    /** Takes one whole message. A reply's type is always one more than its request's. */
    void handle(ByteBuffer message) {
        int type = message.get(1);
        int xid = message.getInt(4);
        switch (type) {
            case HELLO:
            case SET_CONFIG:
                break;
            case ECHO_REQUEST:
            case BARRIER_REQUEST:
            case ROLE_REQUEST:
                outbox.send(type + 1, xid, out -> out.put(message.position(8)));
                break;
            case FEATURES_REQUEST:
                outbox.send(
                        type + 1,
                        xid,
                        out -> out.putLong(id)
                                .putInt(0)
                                .put((byte) 1)
                                .put(new byte[3])
                                .putInt(STATISTICS)
                                .putInt(0));
                break;
            case GET_CONFIG_REQUEST:
                outbox.send(type + 1, xid, out -> out.putInt(0xffff));
                break;
            case MULTIPART_REQUEST:
                MultipartReplies request = new MultipartReplies(this, message);
                polls += request.isPoll() ? 1 : 0;
                request.answer(clock.getAsLong());
                break;
            case FLOW_MOD:
                modify(message);
                break;
            case GROUP_MOD:
                outbox.send(
                        ERROR,
                        xid,
                        out -> out.putShort(GROUP_MOD_FAILED)
                                .putShort(OUT_OF_GROUPS)
                                .put(message.position(0)));
                break;
            case PACKET_OUT:
                packetOut(message);
                break;
            default:
                throw new UnsupportedOperationException(name() + " does not simulate messages of type " + type);
        }
    }

    /** Sends its table unasked. ONOS takes that for the answer to a poll. */
    void report() {
        MultipartReplies.ofFlows(this).answer(clock.getAsLong());
    }

    void expire() {
        long now = clock.getAsLong();
        where(rule -> rule.isTooOld(now) || rule.isIdle(now))
                .forEach(rule -> remove(rule, rule.isTooOld(now) ? REASON_HARD : REASON_IDLE));
    }

    private void modify(ByteBuffer mod) {
        TableEntry given = new TableEntry(mod, clock.getAsLong());
        long cookieMask = mod.getLong(16);
        Predicate<TableEntry> hasCookie = rule -> ((rule.cookie ^ given.cookie) & cookieMask) == 0;
        if (mod.get(25) == DELETE) {
            where(hasCookie.and(rule -> given.match.covers(rule.match))).forEach(rule -> remove(rule, REASON_DELETE));
        } else if (mod.get(25) == DELETE_STRICT) {
            TableEntry twin = table.withSameMatch(given);
            if (twin != null && hasCookie.test(twin)) {
                remove(twin, REASON_DELETE);
            }
        } else {
            table.add(given); // ONOS modifies only rules that are there, by their whole match.
            added.accept(given.match);
        }
    }

    private List<TableEntry> where(Predicate<TableEntry> condition) {
        return table.rules().stream().filter(condition).collect(Collectors.toList());
    }

    private void remove(TableEntry rule, int reason) {
        table.remove(rule);
        if (rule.reportsItsRemoval()) {
            outbox.send(FLOW_REMOVED, 0, out -> rule.writeRemoval(out, reason, clock.getAsLong()));
        }
    }

    private void packetOut(ByteBuffer message) {
        int inPort = message.getInt(12);
        int end = 24 + message.getShort(16);
        byte[] frame = new byte[message.limit() - end];
        message.position(end).get(frame);
        for (int port : TableEntry.outputs(message, 24, end)) {
            if (port == TABLE) {
                enter(inPort, frame, 0);
            } else {
                output(inPort, port, frame, 0);
            }
        }
    }

    private void enter(int inPort, byte[] frame, int hops) {
        TableEntry rule = hops < MAX_HOPS ? table.lookUp(PackedHeaders.of(inPort, frame)) : null;
        if (rule == null) {
            return;
        }
        rule.count(frame.length, clock.getAsLong());
        for (int port : rule.outputs) {
            if (port == CONTROLLER) {
                packetIn(inPort, frame, rule.cookie);
            } else {
                output(inPort, port, frame, hops);
            }
        }
    }

    private void output(int inPort, int port, byte[] frame, int hops) {
        LinkPeer peer = peer(inPort, port);
        if (peer != null) {
            peer.receive(frame, hops + 1);
        }
    }

    /** Null where a frame goes nowhere, as it does when it is flooded. */
    private LinkPeer peer(int inPort, int port) {
        return port == inPort ? null : peers.get(port == IN_PORT ? inPort : port);
    }

    private void packetIn(int inPort, byte[] frame, long cookie) {
        packetIns += HostFrames.isTcp(frame) ? 1 : 0;
        outbox.send(PACKET_IN, 0, out -> {
            // No buffer, the length, "by an action", table 0, the cookie, and a match of the port alone.
            out.putInt(-1)
                    .putShort((short) frame.length)
                    .put((byte) 1)
                    .put((byte) 0)
                    .putLong(cookie);
            out.putInt(0x0001_000c)
                    .putInt(0x8000_0004)
                    .putInt(inPort)
                    .put(new byte[6])
                    .put(frame);
        });
    }
}
