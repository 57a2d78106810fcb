package org.bulkhead.fwoffload.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import java.util.Locale;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UserInput;

/** What a firewall's agent posts. An empty one is a heartbeat. */
public final class FirewallReport {
    private static final int MAX_ID_LENGTH = 64;
    private static final long MAX_COUNT = 1_000_000_000_000_000L;

    /** How a firewall can see a connection end. */
    public enum End {
        CLOSED,
        RESET,
        EXPIRED,
        WITHDRAWN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The whole state of one connection, so that it does no harm to repeat it. */
    public static final class Item extends ConnectionFields {
        @JsonProperty(required = true)
        public String id;

        @Bounds(max = 0xffff)
        public int firstPacketBytes;

        public boolean established;
        public boolean held;

        @Bounds(max = MAX_COUNT)
        public long packets;

        @Bounds(max = MAX_COUNT)
        public long bytes;
        /** Null while it is open. */
        public End end;

        /** Null in an item that only ends what was reported before. */
        public FiveTuple connection() {
            return protocol == null ? null : toTuple();
        }

        @Override
        public void validate(UserInput sent) {
            if (id.isEmpty() || id.length() > MAX_ID_LENGTH) {
                throw sent.field("id").invalid("must have 1 to " + MAX_ID_LENGTH + " characters");
            }
            if (end == null || protocol != null) {
                super.validate(sent);
            }
        }
    }

    @RequiredArgsConstructor
    public static final class Reply {
        @JsonPropertyDescription("When it changes, the agent must report all its connections again")
        public final String session;

        @JsonPropertyDescription("The ids of bypassed connections, which the firewall must keep")
        public final List<String> hold;
    }

    @Bounds(max = 1_000)
    public List<Item> connections = List.of();

    @JsonPropertyDescription("The agent has further connections to report")
    public boolean more;

    @Bounds(max = MAX_COUNT)
    @JsonPropertyDescription("Connections for which the agent had no room")
    public long lost;

    @Bounds(max = 100)
    @JsonPropertyDescription("util+ of a firewall that polls")
    public Integer utilisationPercent;
}
