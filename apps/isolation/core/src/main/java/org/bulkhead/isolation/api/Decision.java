package org.bulkhead.isolation.api;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.Locale;
import java.util.Optional;
import org.bulkhead.runtime.api.Timestamp;

/** Whether a connection may be, and what decided that. */
public final class Decision {
    public static final long FOREVER = Long.MAX_VALUE;

    public enum Basis {
        GRANT,
        RULE,
        /** It would be denied, but its source is in audit mode. */
        AUDIT,
        DEFAULT_DENY,
        QUARANTINE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public final Basis basis;
    /** The service that the connection is to, if it is to any. */
    public final Optional<String> service;
    /** The grant's id or the standing rule's name. */
    public final Optional<String> decidedBy;
    /** When the permission ends if nothing changes. */
    @Timestamp
    public final long until;

    /** The most that any service at the destination asks for, whichever of them allows the connection. */
    @JsonIgnore
    public final Inspection inspection;

    private Decision(Basis basis, String service, String decidedBy, long until) {
        this(basis, service, decidedBy, until, Inspection.NONE);
    }

    private Decision(Basis basis, String service, String decidedBy, long until, Inspection inspection) {
        this.inspection = inspection;
        this.basis = basis;
        this.service = Optional.ofNullable(service);
        this.decidedBy = Optional.ofNullable(decidedBy);
        this.until = until;
    }

    public static Decision byGrant(String id, String service, long expires) {
        return new Decision(Basis.GRANT, service, id, expires);
    }

    public static Decision byRule(String rule, String service) {
        return new Decision(Basis.RULE, service, rule, FOREVER);
    }

    public static Decision byDefault(Optional<String> service, boolean auditMode) {
        return auditMode
                ? new Decision(Basis.AUDIT, service.orElse(null), null, FOREVER)
                : new Decision(Basis.DEFAULT_DENY, service.orElse(null), null, 0);
    }

    public static Decision byQuarantine() {
        return new Decision(Basis.QUARANTINE, null, null, 0);
    }

    public Decision under(Inspection level) {
        return level == inspection
                ? this
                : new Decision(basis, service.orElse(null), decidedBy.orElse(null), until, level);
    }

    public boolean allows() {
        return basis != Basis.DEFAULT_DENY && basis != Basis.QUARANTINE;
    }

    public String reason() {
        String lack =
                service.map(name -> "no grant or standing rule for " + name).orElse("no service is there");
        switch (basis) {
            case GRANT:
                return "grant " + decidedBy.orElseThrow() + " for " + service.orElseThrow();
            case RULE:
                return "standing rule " + decidedBy.orElseThrow() + " for " + service.orElseThrow();
            case AUDIT:
                return "audit mode lets it through, though " + lack;
            case QUARANTINE:
                return "a device is in quarantine";
            default:
                return lack;
        }
    }
}
