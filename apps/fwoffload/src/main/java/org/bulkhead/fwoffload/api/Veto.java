package org.bulkhead.fwoffload.api;

import lombok.AccessLevel;
import lombok.NoArgsConstructor;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.runtime.api.Json;

/** Keeps a connection on its firewall. It is stored as REST shows it. */
@NoArgsConstructor(access = AccessLevel.PACKAGE)
public final class Veto extends ConnectionFields {
    /** What an operator or a detector sends. */
    public static final class NewVeto extends ConnectionFields {
        public String reason = "";
    }

    public String by;
    public String reason;
    /** In ISO 8601. */
    public String since;

    public Veto(FiveTuple connection, String by, String reason, long now) {
        super(connection);
        this.by = by;
        this.reason = reason;
        since = Json.time(now);
    }
}
