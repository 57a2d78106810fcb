package org.bulkhead.ops.doctor;

import java.util.Locale;
import lombok.RequiredArgsConstructor;

/** What the doctor looks at. Operators alert on these names. */
@RequiredArgsConstructor
public enum DoctorCheck {
    OPENFLOW_TLS("OpenFlow runs over mutual TLS"),
    PASSWORDS("No account has its stock password"),
    CLUSTER_SECRET("The cluster has a secret"),
    RIVAL_APPS("No app undermines isolation"),
    FOREIGN_RULES("No other rule overrides Bulkhead's"),
    FAIL_MODE("Switches fail secure"),
    SWITCH_FEATURES("Switches have OpenFlow 1.3 and meters"),
    TABLES("Tables have room"),
    APPS("Bulkhead's apps run without warnings");

    public final String claim;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
