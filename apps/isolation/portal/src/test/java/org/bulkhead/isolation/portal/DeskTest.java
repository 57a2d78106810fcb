package org.bulkhead.isolation.portal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.bulkhead.isolation.portal.Office.DESKTOP;
import static org.bulkhead.isolation.portal.Office.LAPTOP;
import static org.bulkhead.isolation.portal.Office.assertRefused;
import static org.bulkhead.isolation.portal.Office.json;
import static org.bulkhead.isolation.portal.Office.value;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.portal.access.AccessRequest;
import org.bulkhead.isolation.portal.access.Visitor;
import org.bulkhead.northbound.api.Actor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.onlab.packet.IpAddress;

class DeskTest {
    private final Office office = new Office();
    private final Visitor alice = office.signIn("alice", LAPTOP);
    private final Visitor bob = office.signIn("bob", DESKTOP);

    @AfterEach
    void close() {
        office.close();
    }

    @Test
    void extendingAddsToOneGrantUpToTheLimit() {
        enableWeb(alice, 3600);
        office.now += 600_000;
        enableWeb(alice, 900);
        assertThat(secondsLeft()).containsExactly(3900L);

        enableWeb(alice, 7200);
        assertThat(secondsLeft()).containsExactly(7200L);
    }

    @Test
    void aGroupThatIsPastedIntoThePolicyAndIntoAnAccountIsTheSameGroup() {
        String group = "'groups': 'Bu\u0308ro\u00a0Nord'";
        office.isolation.policy = Policy.read(
                json("{'services': {'name': 'web', 'addresses': '10.0.1.10', 'protocols': 'icmp', " + group + "}}"));
        office.portal.accountAdmin.update("alice", json("{" + group + "}"), Actor.SYSTEM);

        enableWeb(alice, 60);

        assertThat(office.open()).containsExactly("web on laptop");
        assertRefused(403, () -> enableWeb(bob, 60));
    }

    @Test
    void aRequestThatWasUnderWayWhenTheUserWasSignedOutGetsNothing() {
        office.portal.desk.signOut("alice", any -> true, Actor.SYSTEM, office.now);

        assertRefused(401, () -> enableWeb(alice, 60));
    }

    @Test
    void signingOutLeavesOtherDevicesAndOtherPeoplesGrants() {
        enableWeb(alice, 60);
        enableWeb(office.signIn("alice", DESKTOP), 60);
        office.isolation.grant(LAPTOP, "erp", 60, Optional.empty(), Actor.SYSTEM);
        office.restart();

        office.portal.desk.signOut("alice", "laptop"::equals, Actor.SYSTEM, office.now);
        office.pass(Duration.ZERO);

        assertThat(office.open()).containsExactly("web on desktop", "erp on laptop");
    }

    @Test
    void anAddressThatChangedHandsGivesItsNewHolderNothing() {
        office.isolation.holders.put(LAPTOP, "newcomer");

        assertRefused(409, () -> enableWeb(alice, 60));
        assertThat(office.open()).isEmpty();
    }

    @Test
    void anApprovalFindsTheDeviceAtItsNewAddressAndStartsTheClock() {
        String id = requestErp(600);
        office.isolation.holders.putAll(Map.of(LAPTOP, "newcomer", IpAddress.valueOf("10.0.0.99"), "laptop"));
        office.now += 300_000;

        approve(id);

        assertThat(office.open()).containsExactly("erp on laptop");
        assertThat(secondsLeft()).containsExactly(600L);
    }

    @Test
    void anApprovalOutlastsTheHistoryAndARestart() {
        approve(requestErp(30 * 86_400));
        office.pass(Duration.ofDays(8));
        office.restart();
        office.pass(Duration.ofDays(1));
        assertThat(office.open()).containsExactly("erp on laptop");

        office.pass(Duration.ofDays(22));
        assertThat(office.portal.requests.matching(any -> true)).isEmpty();
    }

    @Test
    void aRequestLapsesAfterADay() {
        requestErp(600);
        office.pass(Duration.ofHours(23));
        assertThat(states()).containsExactly("pending");

        office.pass(Duration.ofHours(1));
        assertThat(states()).containsExactly("lapsed");
    }

    @Test
    void aRequestLapsesWithTheRequestersRights() {
        String id = requestErp(600);
        office.portal.accountAdmin.update("alice", json("{'groups': []}"), Actor.SYSTEM);

        assertRefused(409, () -> approve(id));
        assertThat(states()).containsExactly("lapsed");
    }

    @Test
    void aFormerManagerCannotApprove() {
        String id = requestErp(600);
        office.portal.accountAdmin.update("bob", json("{'groups': 'staff'}"), Actor.SYSTEM);

        assertRefused(403, () -> approve(id));
    }

    @Test
    void aRequestNeedsAReasonIsMadeOnceAndIsWithdrawnOnlyByItsAuthor() {
        assertRefused(400, () -> office.portal.desk.request(alice, "erp", value(60), value(" \n"), office.now));
        String id = requestErp(60);
        assertRefused(409, () -> requestErp(60));
        assertRefused(403, () -> office.portal.desk.withdraw(bob, id, office.now));

        office.portal.desk.withdraw(alice, id, office.now);
        assertRefused(409, () -> approve(id));
    }

    private void enableWeb(Visitor visitor, int seconds) {
        office.portal.desk.enable(visitor, "web", value(seconds), office.now);
    }

    private String requestErp(int seconds) {
        office.portal.desk.request(alice, "erp", value(seconds), value("Invoices"), office.now);
        return office.portal.requests.matching(AccessRequest::isPending).get(0).id;
    }

    private void approve(String id) {
        office.portal.desk.decide(bob, id, true, value(""), office.now);
    }

    private Stream<Long> secondsLeft() {
        return office.isolation.grants().stream().map(grant -> (grant.expires - office.now) / 1000);
    }

    private Stream<String> states() {
        return office.portal.requests.matching(any -> true).stream().map(request -> request.state.toString());
    }
}
