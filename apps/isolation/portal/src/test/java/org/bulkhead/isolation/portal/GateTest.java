package org.bulkhead.isolation.portal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.bulkhead.isolation.portal.Office.DESKTOP;
import static org.bulkhead.isolation.portal.Office.LAPTOP;
import static org.bulkhead.isolation.portal.Office.assertRefused;
import static org.bulkhead.isolation.portal.Office.json;

import java.util.Map;
import java.util.stream.IntStream;
import org.bulkhead.isolation.portal.access.Visitor;
import org.bulkhead.northbound.api.Actor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.onlab.packet.IpAddress;

class GateTest {
    private final Office office = new Office();

    @AfterEach
    void close() {
        office.close();
    }

    @Test
    void aSessionEndsWhenIdleAndInAnyCaseAfterItsLifetime() {
        String idle = office.cookie("alice", LAPTOP);
        String busy = office.cookie("bob", DESKTOP);
        for (int halfHours = 1; halfHours < 24; halfHours++) {
            office.now += 1_800_000;
            assertThat(admit(DESKTOP, busy).user.name).isEqualTo("bob");
        }
        assertRefused(401, () -> admit(LAPTOP, idle));

        office.now += 1_800_000;
        assertRefused(401, () -> admit(DESKTOP, busy));
    }

    @Test
    void aSessionFollowsItsDeviceAndNotItsAddress() {
        String cookie = office.cookie("alice", LAPTOP);
        office.isolation.holders.putAll(Map.of(LAPTOP, "newcomer", DESKTOP, "laptop"));

        assertRefused(401, () -> admit(LAPTOP, cookie));
        assertThat(admit(DESKTOP, cookie).user.name).isEqualTo("alice");
    }

    @Test
    void nobodySignsInFromAnAddressWithoutADevice() {
        assertRefused(403, () -> office.cookie("alice", IpAddress.valueOf("192.0.2.10")));
    }

    @Test
    void aDeviceGetsFiveGuessesAndThenTwoAMinute() {
        IntStream.range(0, 5).forEach(any -> assertRefused(401, () -> guess(LAPTOP)));
        assertRefused(429, () -> office.cookie("bob", LAPTOP));

        office.now += 30_000;
        office.cookie("bob", LAPTOP);
        assertRefused(401, () -> guess(LAPTOP));
        assertRefused(429, () -> guess(LAPTOP));
    }

    @Test
    void guessesFromManyDevicesStopWithoutLockingOutTheUsersOwn() {
        office.cookie("alice", LAPTOP);
        for (int i = 0; i < 20; i++) {
            IpAddress address = IpAddress.valueOf("10.0.5." + i);
            office.isolation.holders.put(address, "device" + i);
            assertRefused(401, () -> guess(address));
        }

        assertRefused(429, () -> guess(DESKTOP));
        assertThat(office.signIn("alice", LAPTOP).user.name).isEqualTo("alice");
    }

    @Test
    void aPasswordTypedAsTheNameIsNotLogged() {
        assertRefused(401, () -> office.cookie("my-secret-99", LAPTOP));

        assertThat(office.events).last().matches(event -> event.actor.name.equals("unknown"));
    }

    @Test
    void storageHoldsNeitherPasswordNorCookieYetBothWorkAfterARestart() {
        String cookie = office.cookie("alice", LAPTOP);
        office.restart();

        assertThat(office.stores.toString()).contains("$argon2id$").doesNotContain(Office.PASSWORD, cookie);
        assertThat(office.stores.get("accounts").values().stream().map(stored -> stored.split("argon2id")[1]))
                .as("the same password, salted")
                .doesNotHaveDuplicates();
        assertThat(admit(LAPTOP, cookie).user.name).isEqualTo("alice");
        assertThat(office.signIn(" ALICE ", DESKTOP).user.name).isEqualTo("alice");
    }

    @Test
    void onlyANewPasswordSignsTheUserOut() {
        String cookie = office.cookie("alice", LAPTOP);
        office.portal.accountAdmin.update("alice", json("{'password': 'long enough'}"), Actor.SYSTEM);
        admit(LAPTOP, cookie);

        office.portal.accountAdmin.update("alice", json("{'password': 'another one'}"), Actor.SYSTEM);
        assertRefused(401, () -> admit(LAPTOP, cookie));
    }

    private Visitor admit(IpAddress device, String cookie) {
        return office.portal.gate.admit(device, cookie, office.now);
    }

    private void guess(IpAddress device) {
        office.portal.gate.signIn(device, "Alice", "a guess", "Browser", office.now);
    }
}
