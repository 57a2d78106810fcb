package org.bulkhead.dosguard;

import org.bulkhead.architecture.Packages;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final Packages APP = Packages.under("org.bulkhead.dosguard");

    @Test
    void decisionsArePlain() {
        APP.named("count", "guard", "analysis").arePlain().useNothingIn("java.util.concurrent..");
    }

    @Test
    void countingKnowsNothingOfResponses() {
        APP.named("count").useNothingIn("..dosguard.guard..", "..dosguard.analysis..");
    }

    @Test
    void packagesFormNoCycle() {
        APP.formNoCycle();
    }
}
