package org.bulkhead.isolation.portal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.bulkhead.isolation.portal.PortalFixture.LAPTOP;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.bulkhead.isolation.api.PortalImpact;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.ServiceDocument;
import org.bulkhead.isolation.portal.access.PortalPolicyParticipant;
import org.bulkhead.isolation.portal.access.SignedInUser;
import org.bulkhead.isolation.portal.api.LoginMethod;
import org.bulkhead.isolation.portal.api.NetworkLogin;
import org.bulkhead.isolation.portal.api.VoucherRequest;
import org.bulkhead.northbound.api.Actor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LoginsTest {
    private final PortalFixture office = new PortalFixture();

    LoginsTest() {
        edit(service -> service.standingGroups = List.of("staff"));
    }

    @AfterEach
    void close() {
        office.close();
    }

    @Test
    void aStandingServiceOutlastsItsFirstGrantForAsLongAsRadiusVouches() {
        List<NetworkLogin> logins = List.of(login("carol", "staff"));

        for (int hour = 0; hour < 48; hour++) {
            assertThat(office.portal.networkLogins.set(logins, office.now)).isEmpty();
            office.pass(Duration.ofHours(1));
            assertThat(office.open()).containsExactly("web on laptop");
        }

        office.portal.networkLogins.set(List.of(), office.now);
        assertThat(office.open()).isEmpty();
    }

    @Test
    void aRevokedGrantStaysRevokedAndANewStandingServiceComesOn() {
        List<NetworkLogin> logins = List.of(login("carol", "staff"));
        office.portal.networkLogins.set(logins, office.now);
        office.isolation.grants.clear();

        office.isolation.policy =
                office.isolation.policy.edit(policy -> policy.services.get(1).standingGroups = List.of("staff"));
        office.portal.networkLogins.set(logins, office.now);

        assertThat(office.open()).containsExactly("erp on laptop");
    }

    @Test
    void aDisabledAccountIsRefusedWhateverRadiusSays() {
        office.portal.accounts.update("alice", PortalFixture.account("{'disabled': true}"), Actor.SYSTEM);

        assertThat(office.portal.networkLogins.set(List.of(login("Alice", "staff")), office.now))
                .containsEntry("one", "the account alice is disabled");
        assertThat(office.open()).isEmpty();
    }

    @Test
    void aDeviceThatSignsInByItselfProvesNothingOfItsUser() {
        edit(service -> service.recentSignInSeconds = 300);
        office.portal.networkLogins.set(List.of(login("alice")), office.now);
        String cookie = office.portal.authenticator.signInAsDeviceUser(LAPTOP, "Browser", office.now);
        Supplier<SignedInUser> caller = () -> office.portal.authenticator.admit(LAPTOP, cookie, office.now);
        Runnable enable = () -> office.portal.access.enable(caller.get(), "web", PortalFixture.value(60), office.now);
        assertThat(office.open()).isEmpty();
        PortalFixture.assertRefused(403, enable);

        office.portal.authenticator.confirm(caller.get(), PortalFixture.PASSWORD, Optional.empty(), office.now);
        enable.run();
        assertThat(office.open()).containsExactly("web on laptop");

        office.pass(Duration.ofSeconds(301));
        PortalFixture.assertRefused(403, enable);
    }

    @Test
    void aPolicyThatAddsASecondFactorEndsWhatWasOpenedWithoutOne() {
        office.portal.access.enableStanding(office.signIn("alice", LAPTOP), office.now);
        Policy stricter = office.isolation.policy.edit(policy -> policy.services.get(0).secondFactor = true);

        PortalImpact impact = new PortalPolicyParticipant(office.portal.access, office.portal.users, () -> office.now)
                .impactOf(stricter);

        assertThat(impact.endedGrants).isNotEmpty().isEqualTo(office.isolation.grants.keySet());
    }

    @Test
    void codesCannotBeGuessedForLong() {
        SignedInUser alice = office.signIn("alice", LAPTOP);
        office.portal.secondFactors.offer(alice);
        Runnable guess = () ->
                office.portal.authenticator.confirm(alice, PortalFixture.PASSWORD, Optional.of("no code"), office.now);

        IntStream.range(0, 5).forEach(any -> PortalFixture.assertRefused(403, guess));

        PortalFixture.assertRefused(429, guess);
        assertThat(office.portal.secondFactors.has("alice")).isFalse();
    }

    @Test
    void aGuestKeepsAccessForTheWholeVisitAndThroughARestart() {
        edit(service -> service.standingGroups = List.of("guests"));
        office.portal.guests.configure("guests", "", 7 * 86_400);
        VoucherRequest request = new VoucherRequest();
        request.seconds = 3 * 86_400;
        String code = office.portal
                .guests
                .issue(request, Actor.SYSTEM)
                .vouchers
                .get(0)
                .code
                .orElseThrow();
        office.portal.guests.redeem(LAPTOP, code, PortalFixture.value("A visitor"), office.now);
        String cookie = office.portal.authenticator.signInAsDeviceUser(LAPTOP, "Browser", office.now);
        office.portal.access.enableStanding(office.portal.authenticator.admit(LAPTOP, cookie, office.now), office.now);

        office.restart();
        office.pass(Duration.ofHours(71));
        assertThat(office.open()).containsExactly("web on laptop");
        assertThat(office.stores.toString()).doesNotContain(code, code.replace("-", ""));

        office.pass(Duration.ofHours(1));
        assertThat(office.open()).isEmpty();
        PortalFixture.assertRefused(
                401, () -> office.portal.authenticator.signInAsDeviceUser(LAPTOP, "Browser", office.now));
    }

    private void edit(Consumer<ServiceDocument> web) {
        office.isolation.policy = office.isolation.policy.edit(policy -> web.accept(policy.services.get(0)));
    }

    private NetworkLogin login(String user, String... groups) {
        return new NetworkLogin(
                "one", office.isolation.holderOf(LAPTOP).orElseThrow(), LoginMethod.EAP, user, List.of(groups));
    }
}
