package org.bulkhead.isolation.portal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.bulkhead.isolation.portal.PortalFixture.DESKTOP;
import static org.bulkhead.isolation.portal.PortalFixture.LAPTOP;
import static org.bulkhead.isolation.portal.PortalFixture.assertRefused;

import java.util.Map;
import java.util.stream.IntStream;
import org.bulkhead.isolation.portal.access.SignedInUser;
import org.bulkhead.northbound.api.Actor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.onlab.packet.IpAddress;

class AuthenticatorTest {
    private final PortalFixture fixture = new PortalFixture();

    @AfterEach
    void close() {
        fixture.close();
    }

    @Test
    void aSessionEndsWhenIdleAndInAnyCaseAfterItsLifetime() {
        String idle = fixture.cookie("alice", LAPTOP);
        String busy = fixture.cookie("bob", DESKTOP);
        for (int halfHours = 1; halfHours < 24; halfHours++) {
            fixture.now += 1_800_000;
            assertThat(admit(DESKTOP, busy).user.name).isEqualTo("bob");
        }
        assertRefused(401, () -> admit(LAPTOP, idle));

        fixture.now += 1_800_000;
        assertRefused(401, () -> admit(DESKTOP, busy));
    }

    @Test
    void aSessionFollowsItsDeviceAndNotItsAddress() {
        String cookie = fixture.cookie("alice", LAPTOP);
        fixture.isolation.holders.putAll(Map.of(LAPTOP, "newcomer", DESKTOP, "laptop"));

        assertRefused(401, () -> admit(LAPTOP, cookie));
        assertThat(admit(DESKTOP, cookie).user.name).isEqualTo("alice");
    }

    @Test
    void nobodySignsInFromAnAddressWithoutADevice() {
        assertRefused(403, () -> fixture.cookie("alice", IpAddress.valueOf("192.0.2.10")));
    }

    @Test
    void aDeviceGetsFiveGuessesAndThenTwoAMinute() {
        IntStream.range(0, 5).forEach(any -> assertRefused(401, () -> guess(LAPTOP)));
        assertRefused(429, () -> fixture.cookie("bob", LAPTOP));

        fixture.now += 30_000;
        fixture.cookie("bob", LAPTOP);
        assertRefused(401, () -> guess(LAPTOP));
        assertRefused(429, () -> guess(LAPTOP));
    }

    @Test
    void guessesFromManyDevicesStopWithoutLockingOutTheUsersOwn() {
        fixture.cookie("alice", LAPTOP);
        for (int i = 0; i < 20; i++) {
            IpAddress address = IpAddress.valueOf("10.0.5." + i);
            fixture.isolation.holders.put(address, "device" + i);
            assertRefused(401, () -> guess(address));
        }

        assertRefused(429, () -> guess(DESKTOP));
        assertThat(fixture.signIn("alice", LAPTOP).user.name).isEqualTo("alice");
    }

    @Test
    void aPasswordTypedAsTheNameIsNotLogged() {
        assertRefused(401, () -> fixture.cookie("my-secret-99", LAPTOP));

        assertThat(fixture.events).last().matches(event -> event.actor.name.equals("unknown"));
    }

    @Test
    void storageHoldsNeitherPasswordNorCookieYetBothWorkAfterARestart() {
        String cookie = fixture.cookie("alice", LAPTOP);
        fixture.restart();

        assertThat(fixture.stores.toString()).contains("$argon2id$").doesNotContain(PortalFixture.PASSWORD, cookie);
        assertThat(fixture.stores.get("accounts").values().stream().map(stored -> stored.split("argon2id")[1]))
                .as("the same password, salted")
                .doesNotHaveDuplicates();
        assertThat(admit(LAPTOP, cookie).user.name).isEqualTo("alice");
        assertThat(fixture.signIn(" ALICE ", DESKTOP).user.name).isEqualTo("alice");
    }

    @Test
    void onlyANewPasswordSignsTheUserOut() {
        String cookie = fixture.cookie("alice", LAPTOP);
        fixture.portal.accounts.update("alice", PortalFixture.account("{'password': 'long enough'}"), Actor.SYSTEM);
        admit(LAPTOP, cookie);

        fixture.portal.accounts.update("alice", PortalFixture.account("{'password': 'another one'}"), Actor.SYSTEM);
        assertRefused(401, () -> admit(LAPTOP, cookie));
    }

    private SignedInUser admit(IpAddress device, String cookie) {
        return fixture.portal.authenticator.admit(device, cookie, fixture.now);
    }

    private void guess(IpAddress device) {
        fixture.portal.authenticator.signIn(device, "Alice", "a guess", "Browser", fixture.now);
    }
}
