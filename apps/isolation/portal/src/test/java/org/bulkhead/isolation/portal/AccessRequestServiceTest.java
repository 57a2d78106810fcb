package org.bulkhead.isolation.portal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.bulkhead.isolation.portal.PortalFixture.DESKTOP;
import static org.bulkhead.isolation.portal.PortalFixture.LAPTOP;
import static org.bulkhead.isolation.portal.PortalFixture.assertRefused;
import static org.bulkhead.isolation.portal.PortalFixture.json;
import static org.bulkhead.isolation.portal.PortalFixture.value;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.portal.access.SignedInUser;
import org.bulkhead.isolation.portal.api.AccessRequest;
import org.bulkhead.northbound.api.Actor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.onlab.packet.IpAddress;

class AccessRequestServiceTest {
    private final PortalFixture fixture = new PortalFixture();
    private final SignedInUser alice = fixture.signIn("alice", LAPTOP);
    private final SignedInUser bob = fixture.signIn("bob", DESKTOP);

    @AfterEach
    void close() {
        fixture.close();
    }

    @Test
    void extendingAddsToOneGrantUpToTheLimit() {
        enableWeb(alice, 3600);
        fixture.now += 600_000;
        enableWeb(alice, 900);
        assertThat(secondsLeft()).containsExactly(3900L);

        enableWeb(alice, 7200);
        assertThat(secondsLeft()).containsExactly(7200L);
    }

    @Test
    void aGroupThatIsPastedIntoThePolicyAndIntoAnAccountIsTheSameGroup() {
        String group = "'groups': 'Bu\u0308ro\u00a0Nord'";
        fixture.isolation.policy = Policy.read(
                json("{'services': {'name': 'web', 'addresses': '10.0.1.10', 'protocols': 'icmp', " + group + "}}"));
        fixture.portal.accounts.update("alice", PortalFixture.account("{" + group + "}"), Actor.SYSTEM);

        enableWeb(alice, 60);

        assertThat(fixture.open()).containsExactly("web on laptop");
        assertRefused(403, () -> enableWeb(bob, 60));
    }

    @Test
    void aRequestThatWasUnderWayWhenTheUserWasSignedOutGetsNothing() {
        fixture.portal.access.signOut("alice", any -> true, Actor.SYSTEM, fixture.now);

        assertRefused(401, () -> enableWeb(alice, 60));
    }

    @Test
    void signingOutLeavesOtherDevicesAndOtherPeoplesGrants() {
        enableWeb(alice, 60);
        enableWeb(fixture.signIn("alice", DESKTOP), 60);
        fixture.isolation.grant(LAPTOP, "erp", 60, Optional.empty(), Actor.SYSTEM);
        fixture.restart();

        fixture.portal.access.signOut("alice", "laptop"::equals, Actor.SYSTEM, fixture.now);
        fixture.pass(Duration.ZERO);

        assertThat(fixture.open()).containsExactly("web on desktop", "erp on laptop");
    }

    @Test
    void anAddressThatChangedHandsGivesItsNewHolderNothing() {
        fixture.isolation.holders.put(LAPTOP, "newcomer");

        assertRefused(409, () -> enableWeb(alice, 60));
        assertThat(fixture.open()).isEmpty();
    }

    @Test
    void anApprovalFindsTheDeviceAtItsNewAddressAndStartsTheClock() {
        String id = requestErp(600);
        fixture.isolation.holders.putAll(Map.of(LAPTOP, "newcomer", IpAddress.valueOf("10.0.0.99"), "laptop"));
        fixture.now += 300_000;

        approve(id);

        assertThat(fixture.open()).containsExactly("erp on laptop");
        assertThat(secondsLeft()).containsExactly(600L);
    }

    @Test
    void anApprovalOutlastsTheHistoryAndARestart() {
        approve(requestErp(30 * 86_400));
        fixture.pass(Duration.ofDays(8));
        fixture.restart();
        fixture.pass(Duration.ofDays(1));
        assertThat(fixture.open()).containsExactly("erp on laptop");

        fixture.pass(Duration.ofDays(22));
        assertThat(fixture.portal.requests.matching(any -> true)).isEmpty();
    }

    @Test
    void aRequestLapsesAfterADay() {
        requestErp(600);
        fixture.pass(Duration.ofHours(23));
        assertThat(states()).containsExactly("pending");

        fixture.pass(Duration.ofHours(1));
        assertThat(states()).containsExactly("lapsed");
    }

    @Test
    void aRequestLapsesWithTheRequestersRights() {
        String id = requestErp(600);
        fixture.portal.accounts.update("alice", PortalFixture.account("{'groups': []}"), Actor.SYSTEM);

        assertRefused(409, () -> approve(id));
        assertThat(states()).containsExactly("lapsed");
    }

    @Test
    void aFormerManagerCannotApprove() {
        String id = requestErp(600);
        fixture.portal.accounts.update("bob", PortalFixture.account("{'groups': 'staff'}"), Actor.SYSTEM);

        assertRefused(403, () -> approve(id));
    }

    @Test
    void aRequestNeedsAReasonIsMadeOnceAndIsWithdrawnOnlyByItsAuthor() {
        assertRefused(400, () -> fixture.portal.access.request(alice, "erp", value(60), value(" \n"), fixture.now));
        String id = requestErp(60);
        assertRefused(409, () -> requestErp(60));
        assertRefused(403, () -> fixture.portal.access.withdraw(bob, id, fixture.now));

        fixture.portal.access.withdraw(alice, id, fixture.now);
        assertRefused(409, () -> approve(id));
    }

    @Test
    void sessionsAndRequestsArePublishedInOrder() {
        fixture.published.clear();
        fixture.signIn("alice", DESKTOP);
        approve(requestErp(60));
        fixture.portal.access.signOut("alice", "desktop"::equals, Actor.SYSTEM, fixture.now);

        assertThat(fixture.published)
                .map(Enum::name)
                .containsExactly("SESSION_OPENED", "REQUEST_OPENED", "REQUEST_CLOSED", "SESSION_CLOSED");
    }

    @Test
    void aRequestIsStoredInFormatVersion1() {
        String id = requestErp(60);
        fixture.restart();

        assertThat(json(fixture.stores.get("requests").get(id)).get("value"))
                .isEqualTo(json("{'id': '" + id + "', 'user': 'alice', 'displayName': 'alice', 'binding': 'laptop',"
                        + " 'address': '10.0.0.11', 'service': 'erp', 'seconds': 60, 'reason': 'Invoices', 'state': 'pending',"
                        + " 'created': '2030-01-07T08:00:00Z', 'changed': '2030-01-07T08:00:00Z'}"));
        assertThat(fixture.portal.requests.matching(AccessRequest::isPending).get(0).created)
                .isEqualTo(fixture.now);
    }

    private void enableWeb(SignedInUser caller, int seconds) {
        fixture.portal.access.enable(caller, "web", value(seconds), fixture.now);
    }

    private String requestErp(int seconds) {
        fixture.portal.access.request(alice, "erp", value(seconds), value("Invoices"), fixture.now);
        return fixture.portal.requests.matching(AccessRequest::isPending).get(0).id;
    }

    private void approve(String id) {
        fixture.portal.access.decide(bob, id, true, value(""), fixture.now);
    }

    private Stream<Long> secondsLeft() {
        return fixture.isolation.grants().stream().map(grant -> (grant.expires - fixture.now) / 1000);
    }

    private Stream<String> states() {
        return fixture.portal.requests.matching(any -> true).stream().map(request -> request.state.toString());
    }
}
