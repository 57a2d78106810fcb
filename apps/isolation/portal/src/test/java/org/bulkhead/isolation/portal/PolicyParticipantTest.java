package org.bulkhead.isolation.portal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.bulkhead.isolation.portal.Office.LAPTOP;
import static org.bulkhead.isolation.portal.Office.json;
import static org.bulkhead.isolation.portal.Office.value;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Set;
import org.bulkhead.isolation.api.PolicyParticipant;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.portal.access.AccessRequest;
import org.bulkhead.isolation.portal.access.PortalPolicyParticipant;
import org.bulkhead.isolation.portal.access.Visitor;
import org.bulkhead.runtime.api.Problem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PolicyParticipantTest {
    private final Office office = new Office();
    private final PolicyParticipant participant =
            new PortalPolicyParticipant(office.portal.desk, office.portal.users, () -> office.now);

    @BeforeEach
    void enableWebAndAskForErp() {
        Visitor alice = office.signIn("alice", LAPTOP);
        office.portal.desk.enable(alice, "web", value(3600), office.now);
        office.portal.desk.request(alice, "erp", value(60), value("month end"), office.now);
    }

    @AfterEach
    void close() {
        office.close();
    }

    @Test
    void aDryRunFindsWhatUsersLoseAndTakesNothing() {
        Set<String> grant = office.isolation.grants.keySet();

        assertThat(participant.impactOf(with(0, "{'groups': 'finance'}")).endedGrants)
                .isEqualTo(grant);
        assertThat(participant.impactOf(with(0, "{'approvers': 'managers'}")).endedGrants)
                .isEqualTo(grant);
        assertThat(participant.impactOf(with(0, "{'maxSeconds': 60}")).shortenedGrants)
                .containsOnlyKeys(grant)
                .containsValue(60);
        assertThat(participant.impactOf(with(1, "{'groups': 'finance'}")).lapsedRequests)
                .hasSize(1);
        assertThat(participant.impactOf(with(0, "{'description': 'Pages'}")).endedGrants)
                .isEmpty();

        assertThat(office.open()).containsExactly("web on laptop");
        assertThat(office.portal.requests.matching(AccessRequest::isPending)).hasSize(1);
    }

    @Test
    void requestsLapseWithAChangeButNotWithOneThatFails() {
        Policy next = with(1, "{'groups': 'finance'}");
        Office.assertRefused(
                503,
                () -> participant.change(next, impact -> {
                    throw Problem.unavailable("no storage");
                }));
        assertThat(office.portal.requests.matching(AccessRequest::isPending)).hasSize(1);

        participant.change(next, impact -> null);
        assertThat(office.portal.requests.matching(AccessRequest::isPending)).isEmpty();
    }

    @Test
    void aGroupThatNobodyIsInIsWarnedOf() {
        assertThat(participant.warnings(
                        office.isolation.policy,
                        with(0, "{'groups': ['Managers', '*', 'finance'], 'approvers': 'board'}")))
                .containsExactly(
                        "service web names the group \"finance\", which nobody is in",
                        "service web names the group \"board\", which nobody is in");
    }

    private Policy with(int service, String fields) {
        ObjectNode document = office.isolation.policy.toJson();
        ((ObjectNode) document.get("services").get(service)).setAll((ObjectNode) json(fields));
        return Policy.read(document);
    }
}
