package org.bulkhead.isolation.model;

import java.util.List;

/** What replacing the policy does, or in a dry run would do. */
public final class PolicyChange {
    /** Of the new policy. */
    public final String etag;

    public final List<LiveConnection> cut;
    /** Grants of services that are no longer there. */
    public final List<Grant> endedGrants;

    public final List<String> warnings;

    public PolicyChange(String etag, List<LiveConnection> cut, List<Grant> endedGrants, List<String> warnings) {
        this.etag = etag;
        this.cut = List.copyOf(cut);
        this.endedGrants = List.copyOf(endedGrants);
        this.warnings = List.copyOf(warnings);
    }
}
