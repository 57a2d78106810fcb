package org.bulkhead.fwoffload.live;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.northbound.api.Input;

/** What a firewall's agent posts. An empty one is a heartbeat. */
public final class Report {
    public static final int MAX_ITEMS = 1_000;
    private static final int MAX_ID_LENGTH = 64;
    private static final long MAX_COUNT = 1_000_000_000_000_000L;
    private static final String[] ITEM_FIELDS =
            Tuples.and("id", "firstPacketBytes", "established", "held", "packets", "bytes", "end");

    /** How a firewall can see a connection end. */
    enum End {
        CLOSED,
        RESET,
        EXPIRED,
        WITHDRAWN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    final List<Item> items;
    final boolean more;
    final long lost;

    public Report(Input in) {
        in.withFields("connections", "more", "lost");
        items = in.field("connections").list(MAX_ITEMS, Item::new);
        more = flag(in.field("more"));
        lost = count(in.field("lost"), MAX_COUNT);
    }

    private static boolean flag(Input field) {
        return field.optional(Input::bool).orElse(false);
    }

    private static long count(Input field, long max) {
        return field.optional(value -> value.number(0, max)).orElse(0L);
    }

    /** The whole state of one connection, so that it does no harm to repeat it. */
    static final class Item {
        final String id;
        /** Null in an item that only ends what was reported before. */
        final FiveTuple connection;

        final int firstPacketBytes;
        final boolean established;
        final boolean held;
        final long packets;
        final long bytes;
        final Optional<End> end;

        private Item(Input in) {
            in.withFields(ITEM_FIELDS);
            id = in.field("id").text();
            if (id.isEmpty() || id.length() > MAX_ID_LENGTH) {
                throw in.field("id").invalid("must have 1 to " + MAX_ID_LENGTH + " characters");
            }
            end = in.field("end").optional(cause -> cause.oneOf(End.class));
            connection = end.isPresent() && !in.field("protocol").isPresent() ? null : Tuples.read(in);
            firstPacketBytes = (int) count(in.field("firstPacketBytes"), 0xffff);
            established = flag(in.field("established"));
            held = flag(in.field("held"));
            packets = count(in.field("packets"), MAX_COUNT);
            bytes = count(in.field("bytes"), MAX_COUNT);
        }
    }
}
