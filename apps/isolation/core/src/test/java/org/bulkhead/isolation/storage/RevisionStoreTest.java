package org.bulkhead.isolation.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.bulkhead.isolation.api.PolicyHistory;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.sim.Campus;
import org.bulkhead.isolation.sim.InMemoryStores;
import org.bulkhead.northbound.api.Actor;
import org.junit.jupiter.api.Test;

class RevisionStoreTest {
    private final InMemoryStores stores = new InMemoryStores();

    @Test
    void theLatestRevisionsOutlastARestartAndTheOldestGo() {
        IsolationStore first = stores.open();
        for (int n = 1; n <= 205; n++) {
            first.revisions.record(policy(n), Campus.OPERATOR, "change " + n, n);
            first.revisions.record(policy(n), Actor.SYSTEM, "the same", n);
        }
        first.flush();

        PolicyHistory history = stores.open().revisions;

        assertThat(history.revisions())
                .hasSize(200)
                .first()
                .satisfies(latest -> assertThat(List.of(latest.number, latest.author, latest.summary))
                        .containsExactly(205, "operator", "change 205"));
        assertThat(history.policyAt(6).etag).isEqualTo(policy(6).etag);
        assertThatThrownBy(() -> history.policyAt(5)).hasMessageContaining("from 6 to 205 are kept");
        assertThat(stores.contents("bulkhead-isolation-policy-revisions")).hasSize(400);
    }

    @Test
    void aRevisionThatACrashLeftInPartIsDropped() {
        IsolationStore first = stores.open();
        List.of(1, 2).forEach(n -> first.revisions.record(policy(n), Campus.OPERATOR, "", n));
        first.flush();
        stores.contents("bulkhead-isolation-policy-revisions").remove("2/0");

        assertThat(stores.open().revisions.revisions())
                .map(revision -> revision.number)
                .containsExactly(1);
    }

    private static Policy policy(int n) {
        return Campus.policy("{'networks': '10.0." + n + ".0/24'}");
    }
}
