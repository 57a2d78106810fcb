package org.bulkhead.isolation.model;

import java.util.Locale;
import java.util.Optional;

/** Whether a connection may be, and what decided that. */
public final class Verdict {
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
    public final long until;

    /** The most that any service at the destination asks for, whichever of them allows the connection. */
    public final Inspection inspection;

    private Verdict(Basis basis, String service, String decidedBy, long until) {
        this(basis, service, decidedBy, until, Inspection.NONE);
    }

    private Verdict(Basis basis, String service, String decidedBy, long until, Inspection inspection) {
        this.inspection = inspection;
        this.basis = basis;
        this.service = Optional.ofNullable(service);
        this.decidedBy = Optional.ofNullable(decidedBy);
        this.until = until;
    }

    public static Verdict byGrant(Grant grant) {
        return byGrant(grant.id, grant.service, grant.expires);
    }

    public static Verdict byGrant(String id, String service, long expires) {
        return new Verdict(Basis.GRANT, service, id, expires);
    }

    public static Verdict byRule(String rule, String service) {
        return new Verdict(Basis.RULE, service, rule, FOREVER);
    }

    public static Verdict byDefault(Optional<String> service, boolean auditMode) {
        return auditMode
                ? new Verdict(Basis.AUDIT, service.orElse(null), null, FOREVER)
                : new Verdict(Basis.DEFAULT_DENY, service.orElse(null), null, 0);
    }

    public static Verdict byQuarantine() {
        return new Verdict(Basis.QUARANTINE, null, null, 0);
    }

    public Verdict under(Inspection level) {
        return level == inspection
                ? this
                : new Verdict(basis, service.orElse(null), decidedBy.orElse(null), until, level);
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
