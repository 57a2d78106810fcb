package org.bulkhead.qosprobe;

import org.bulkhead.architecture.Packages;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final Packages APP = Packages.under("org.bulkhead.qosprobe");

    @Test
    void decisionsArePlain() {
        APP.named("plan", "analysis", "experiment", "profile", "report")
                .arePlain()
                .useNothingNamed("java.lang.System|java.util.concurrent.*");
    }

    @Test
    void packagesFormNoCycle() {
        APP.formNoCycle();
    }
}
