package org.bulkhead.isolation.portal;

import org.bulkhead.architecture.Packages;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final Packages APP = Packages.under("org.bulkhead.isolation.portal");

    @Test
    void decisionsKnowNoServerThreadOrClock() {
        APP.named("access", "user")
                .startNoThread()
                .readNoClock()
                .useNothingIn("org.eclipse..", "org.osgi..", "javax..", "com.unboundid..", "org.onosproject..")
                .useNothingNamed(".*Executor");
    }

    @Test
    void packagesFormNoCycle() {
        APP.formNoCycle();
    }
}
