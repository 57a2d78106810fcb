package org.bulkhead.isolation.portal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.bulkhead.isolation.portal.PortalFixture.LAPTOP;
import static org.bulkhead.isolation.portal.PortalFixture.json;
import static org.bulkhead.isolation.portal.PortalFixture.value;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Set;
import org.bulkhead.isolation.api.PolicyParticipant;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.portal.access.PortalPolicyParticipant;
import org.bulkhead.isolation.portal.access.SignedInUser;
import org.bulkhead.isolation.portal.api.AccessRequest;
import org.bulkhead.runtime.api.ApiException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PortalPolicyParticipantTest {
    private final PortalFixture fixture = new PortalFixture();
    private final PolicyParticipant participant =
            new PortalPolicyParticipant(fixture.portal.access, fixture.portal.users, () -> fixture.now);

    @BeforeEach
    void enableWebAndAskForErp() {
        SignedInUser alice = fixture.signIn("alice", LAPTOP);
        fixture.portal.access.enable(alice, "web", value(3600), fixture.now);
        fixture.portal.access.request(alice, "erp", value(60), value("month end"), fixture.now);
    }

    @AfterEach
    void close() {
        fixture.close();
    }

    @Test
    void aDryRunFindsWhatUsersLoseAndTakesNothing() {
        Set<String> grant = fixture.isolation.grants.keySet();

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

        assertThat(fixture.open()).containsExactly("web on laptop");
        assertThat(fixture.portal.requests.matching(AccessRequest::isPending)).hasSize(1);
    }

    @Test
    void requestsLapseWithAChangeButNotWithOneThatFails() {
        Policy next = with(1, "{'groups': 'finance'}");
        PortalFixture.assertRefused(
                503,
                () -> participant.change(next, impact -> {
                    throw ApiException.unavailable("no storage");
                }));
        assertThat(fixture.portal.requests.matching(AccessRequest::isPending)).hasSize(1);

        participant.change(next, impact -> null);
        assertThat(fixture.portal.requests.matching(AccessRequest::isPending)).isEmpty();
    }

    @Test
    void aGroupThatNobodyIsInIsWarnedOf() {
        assertThat(participant.warnings(
                        fixture.isolation.policy,
                        with(0, "{'groups': ['Managers', '*', 'finance'], 'approvers': 'board'}")))
                .containsExactly(
                        "service web names the group \"finance\", which nobody is in",
                        "service web names the group \"board\", which nobody is in");
    }

    private Policy with(int service, String fields) {
        ObjectNode document = fixture.isolation.policy.toJson();
        ((ObjectNode) document.get("services").get(service)).setAll((ObjectNode) json(fields));
        return Policy.read(document);
    }
}
