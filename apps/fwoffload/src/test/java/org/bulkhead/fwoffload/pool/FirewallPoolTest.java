package org.bulkhead.fwoffload.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;
import org.onlab.packet.IpAddress;

class FirewallPoolTest {
    private static final String CLOSED = "closed";

    private final Set<IpAddress> connected = new HashSet<>();
    private final List<String> deaths = new ArrayList<>();
    private long now = 1_000_000;
    private final FirewallPool pool = PoolFixture.wired(deaths, now);

    @Test
    void nothingPassesUntilAFirewallHasReported() {
        assertThat(steer(1)).isEqualTo(CLOSED);
        assertThatThrownBy(() -> pool.recordReport("stranger", false, now)).hasMessageContaining("wires no firewall");
    }

    @Test
    void devicesThatBringBothOfTheirAddressesAtOnceAreSpreadInEachIpVersion() {
        pass(100, "a", "b");
        List<String> chosen = new ArrayList<>();

        for (String address : List.of("10.0.0.1", "fd00::1", "10.0.0.2", "fd00::2")) {
            chosen.add(pool.firewallFor(IpAddress.valueOf(address)).orElseThrow().name);
            pool.steered(IpAddress.valueOf(address), chosen.get(chosen.size() - 1), now);
        }

        assertThat(chosen).containsExactly("a", "a", "b", "b");
    }

    @Test
    void anOverloadedFirewallKeepsItsDevicesAndGetsNewOnesOnlyIfAllAre() {
        pass(100, "a", "b");
        steer(1);
        pool.setUtilisation("a", Optional.of(85));
        assertThat(List.of(steer(1), steer(2), steer(3))).containsExactly("a", "b", "b");

        pool.setUtilisation("b", Optional.of(99));
        assertThat(steer(4)).isEqualTo("a");
    }

    @Test
    void devicesThatHaveLongBeenIdleAreNoLoadButKeepTheirFirewall() {
        pass(100, "a", "b");
        assertThat(List.of(steer(1), steer(2), steer(3))).containsExactly("a", "b", "a");
        connected.add(device(2));

        pass(FirewallPool.ACTIVE_MILLIS + 1_000, "a", "b");

        assertThat(List.of(steer(4), steer(2), steer(1))).containsExactly("a", "b", "a");
    }

    @Test
    void aSilentFirewallsDevicesMoveAndDoNotComeBack() {
        pass(3_000, "a", "b");
        steer(1);

        pass(1_900, "b");
        assertThat(steer(1)).isEqualTo("a");
        pass(300, "b");
        assertThat(steer(1)).isEqualTo("b");
        pass(100, "a", "b");
        assertThat(steer(1)).isEqualTo("b");
    }

    @Test
    void aPausedControllerMarksNoFirewallDown() {
        pass(100, "a", "b");

        now += 10_000;
        pool.tick(now);

        assertThat(deaths).isEmpty();
    }

    @Test
    void afterARestartADeviceWaitsForItsOwnFirewallButNotForLong() {
        pool.restore(Map.of(device(1), "b"), Set.of());
        pass(60_000);

        pass(1_000, "a");
        assertThat(steer(1)).isEqualTo(CLOSED);
        pass(1_200, "a");
        assertThat(steer(1)).isEqualTo("a");
    }

    @Test
    void aDrainWaitsForConnectionsAndForAnotherFirewall() {
        pass(100, "a");
        steer(1);
        steer(2);
        connected.add(device(1));
        pool.setDrained("a", true);

        pass(5_000, "a");
        assertThat(List.of(steer(1), steer(2), steer(3))).containsExactly("a", "a", CLOSED);
        pass(5_000, "a", "b");
        assertThat(List.of(steer(1), steer(2), steer(3))).containsExactly("a", "b", "b");
        pool.evacuate("a");
        assertThat(steer(1)).isEqualTo("b");
    }

    @Test
    void aDrainWaitsUntilTheFirewallHasReportedAllItsConnections() {
        pool.restore(Map.of(device(1), "a"), Set.of("a"));
        for (int i = 0; i < 50; i++) {
            pool.recordReport("a", true, now);
            pass(100, "b");
        }
        assertThat(pool.assignments()).containsKey(device(1));

        pass(2_000, "a", "b");

        assertThat(pool.assignments()).isEmpty();
    }

    @Test
    void anUnpluggedOrRewiredFirewallIsDeadAtOnce() {
        pass(100, "a", "b");

        pool.setPlugged(Set.of(PoolFixture.B));
        pool.wire(List.of(PoolFixture.A, PoolFixture.firewall("b", 5)));

        assertThat(deaths).containsExactly("a", "b");
        assertThatThrownBy(() -> pool.recordReport("a", false, now)).hasMessageContaining("is down");
    }

    @Test
    void theDevicesAreBounded() {
        pass(100, "a");
        for (int i = 0; i <= FirewallPool.MAX_DEVICES; i++) {
            pool.steered(device(i), "a", now - FirewallPool.MAX_DEVICES + i);
        }

        pool.review(connected::contains, now);

        assertThat(pool.assignments().size()).isLessThan(FirewallPool.MAX_DEVICES);
        assertThat(pool.confirmAssignment("a", device(0), now)).isFalse();
        assertThat(pool.confirmAssignment("a", device(FirewallPool.MAX_DEVICES), now))
                .isTrue();
    }

    @Test
    void badWiringIsRefusedByName() {
        String ports = "'inside': 'of:0000000000000001/1', 'outside': 'of:0000000000000002/2'";
        assertThatThrownBy(() -> read("{'firewalls': [{'name': 'a', " + ports + "}]}"))
                .hasMessage("firewalls[0].outside: must be on the same switch as inside");
        assertThatThrownBy(() -> read("{'sflow': {}}")).hasMessageStartingWith("sflow.from: ");
        assertThatThrownBy(() -> read("{'firewall': []}")).hasMessageContaining("unknown field");
    }

    private static FirewallWiring read(String json) throws JsonProcessingException {
        return FirewallWiring.read(UserInput.of(Json.parse(json.replace('\'', '"'))));
    }

    private void pass(long millis, String... reporting) {
        for (long end = now + millis; now < end; now += 100) {
            List.of(reporting).forEach(name -> pool.recordReport(name, false, now));
            pool.tick(now);
            pool.review(connected::contains, now);
        }
    }

    private String steer(int number) {
        Optional<String> chosen = pool.firewallFor(device(number)).map(firewall -> firewall.name);
        chosen.ifPresent(name -> pool.steered(device(number), name, now));
        return chosen.orElse(CLOSED);
    }

    private static IpAddress device(int number) {
        return IpAddress.valueOf(0x0a000000 + number);
    }
}
