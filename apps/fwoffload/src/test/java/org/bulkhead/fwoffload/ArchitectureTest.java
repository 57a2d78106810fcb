package org.bulkhead.fwoffload;

import org.bulkhead.architecture.Packages;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final Packages APP = Packages.under("org.bulkhead.fwoffload");

    @Test
    void whatReplayRunsIsPlainAndNeedsNoOnos() {
        APP.named("table", "policy", "learn").arePlain().useNothingIn("org.onosproject..");
    }

    @Test
    void thePoolAndTheTrackerArePlain() {
        APP.named("pool", "live", "sflow")
                .arePlain()
                .useNothingIn("..onos..", "..web..", "..cli..", "java.util.concurrent..")
                .useNothingNamed("java.lang.System|java.time.Instant");
    }

    @Test
    void theTableKnowsNoParticularPolicy() {
        APP.named("table").useNothingIn("..fwoffload.policy..", "..fwoffload.learn..");
    }

    @Test
    void packagesFormNoCycle() {
        APP.formNoCycle();
    }
}
