package org.bulkhead.dosguard.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.bulkhead.dosguard.analysis.FlowFrame;
import org.bulkhead.dosguard.count.CounterTable;
import org.bulkhead.dosguard.count.Field;
import org.bulkhead.dosguard.count.Headers;
import org.bulkhead.dosguard.count.Value;
import org.bulkhead.runtime.api.Problem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InnocenceTest {
    private final Network net = new Network();

    @Test
    void theBusiestRealDesktopIsLeftAlone() {
        // 165 flows in a second, 329 in five and 1,125 in a minute, all at once.
        net.sending(1, 14.5, () -> net.opening(11));
        net.run(55_000);
        net.silence();
        net.sending(1, 41, () -> net.opening(11));
        net.run(4000);
        net.silence();
        net.run(1000);
        IntStream.range(0, 165).forEach(port -> net.send(1, Network.tcp(11, port, 443)));

        assertThat(net.steps).isEmpty();
    }

    @Test
    void oneFastDownloadIsOneFlowOnEverySwitch() {
        byte[] packet = net.opening(11);
        net.sending(1, 20_000, () -> packet);
        net.sending(22, 20_000, () -> packet);
        net.run(30_000);

        assertThat(net.steps).isEmpty();
        assertThat(net.guard.senders())
                .allMatch(sender -> sender.get("sustained").asInt() == 0);
    }

    @Test
    void aCrowdAndTheServerThatAnswersItAreNoAttack() {
        for (int i = 0; i < 10_000; i++) {
            int host = 1000 + i % 1000;
            int port = net.anyPort();
            long server = FlowFrame.macOf(Network.SERVER);
            if (i < 1000) {
                net.send(host, Network.arp(Network.mac(host), Network.address(host), Network.SERVER));
                net.send(1, Network.arp(server, Network.SERVER, Network.address(host)));
            }
            net.send(host, Network.tcp(host, port, 80));
            net.send(1, FlowFrame.of(server, Headers.TCP, Network.SERVER, 80, Network.address(host), port));
            net.run(i % 5 == 0 ? 1 : 0);
        }
        assertThat(net.steps).isEmpty();
    }

    @Test
    void forgingAHostsAddressesDoesNotGetItBlocked() {
        net.meet(1, 11);
        net.sending(2, 1000, () -> net.opening(11));
        net.run(1000);

        assertThat(net.switchDrops(2, net.opening(11))).isTrue();
        assertThat(net.switchDrops(1, net.opening(11))).isFalse();
        assertThat(net.send(1, net.opening(11))).isTrue();
    }

    @Test
    void aServerIsNotBlamedForAnsweringAForgedAddress() {
        long server = FlowFrame.macOf(Network.SERVER);
        for (int port = 1; port < 2000; port++) {
            // Ten attackers use one victim's address, and the answers go to the victim's MAC.
            int attacker = 60 + port % 10;
            net.send(
                    attacker,
                    FlowFrame.of(Network.mac(attacker), Headers.TCP, Network.address(11), port, Network.SERVER, 80));
            net.send(1, FlowFrame.of(server, Headers.TCP, Network.SERVER, 80, Network.address(11), port));
        }
        assertThat(net.active()).hasSize(10).noneMatch(one -> one.port().equals(Network.port(1)));
    }

    @Test
    void aCollidingAddressDoesNotGetItsNeighbourBlocked() {
        int row = CounterTable.row(Field.SOURCE, Value.of(Network.address(11)));
        int twin = IntStream.range(12, 1 << 24)
                .filter(host -> CounterTable.row(Field.SOURCE, Value.of(Network.address(host))) == row)
                .findFirst()
                .orElseThrow();
        // Both are behind one router, so only the address tells them apart.
        IntFunction<byte[]> routed =
                host -> FlowFrame.of(2, Headers.TCP, Network.address(host), net.anyPort(), Network.SERVER, 80);
        net.sending(1, 1000, () -> routed.apply(twin));
        net.sending(1, 40, () -> routed.apply(11));
        net.run(1000);

        assertThat(net.switchDrops(1, routed.apply(twin))).isTrue();
        assertThat(net.switchDrops(1, routed.apply(11))).isFalse();
    }

    @Test
    void knownDevicesKeepWorkingOnAPortThatIsShut() {
        net.meet(2, 11);
        net.meet(2, 12);
        net.sending(2, 1000, net::everythingVaried);
        net.sending(2, 1000, () -> Network.arp(net.anyMac(), net.anyAddress(), net.anyAddress()));
        net.run(1000);

        for (int host : new int[] {11, 12, 13}) {
            byte[] question = Network.arp(Network.mac(host), Network.address(host), Network.SERVER);
            assertThat(net.switchDrops(2, net.opening(host))).isEqualTo(host == 13);
            assertThat(net.switchDrops(2, question)).isEqualTo(host == 13);
            assertThat(net.send(2, net.opening(host))).isEqualTo(host != 13);
        }
    }

    @Test
    void aShortBudgetNeverCostsAKnownDeviceItsAccess() {
        Network tight = new Network("ruleBudget=2");
        IntStream.range(11, 15).forEach(host -> tight.meet(2, host));
        tight.sending(2, 1000, tight::everythingVaried);
        tight.run(400);

        assertThat(tight.switchDrops(2, tight.opening(14))).isFalse();
        assertThat(tight.send(2, tight.everythingVaried())).isFalse();
    }

    @Test
    void knownDevicesOnOnePortEachHaveTheirOwnThreshold() {
        IntStream.range(11, 41).forEach(host -> net.meet(2, host));
        IntStream.range(11, 41).forEach(host -> net.sending(2, 20, () -> net.opening(host)));
        net.run(30_000);
        assertThat(net.steps).isEmpty();
    }

    @Test
    void aBaselineRaisesTheThresholdsOfABusyHostButOnlySoFar() {
        net.sending(1, 40, () -> net.opening(11));
        net.run(1_200_000);
        net.sending(1, 50, () -> net.opening(11));
        net.run(60_000);
        assertThat(net.steps).isEmpty();

        net.sending(1, 1000, () -> net.opening(11));
        net.run(1000);
        assertThat(net.steps).contains("drop");
    }

    @Test
    void aBusyHostAndItsKnownNeighbourAreSparedJustAfterARestart() {
        net.meet(1, 11);
        net.meet(1, 12);
        net.sending(1, 40, () -> net.opening(11));
        net.run(1_200_000);
        Network restarted = new Network();
        restarted.now = net.now + 86_400_000;
        Network blank = new Network();

        net.guard.baselines().forEach(baseline -> restarted.guard.restore(baseline, restarted.now));
        for (Network each : List.of(restarted, blank)) {
            each.sending(1, 90, () -> each.opening(11));
            each.run(30_000);
        }

        assertThat(blank.steps).contains("drop");
        assertThat(restarted.steps).isEmpty();
        restarted.sending(1, 1000, restarted::everythingVaried);
        restarted.run(2000);
        assertThat(restarted.switchDrops(1, restarted.opening(13))).isTrue();
        assertThat(restarted.switchDrops(1, restarted.opening(12))).isFalse();
    }

    @Test
    void aPortOrAPrefixCanHaveItsOwnThreshold() throws IOException {
        net.limit("{'port': 'of:0000000000000001/1', 'threshold': 4000}, {'prefix': '10.0.0.8/30', 'threshold': 20}");
        net.sending(1, 500, () -> net.opening(11));
        net.sending(2, 50, () -> net.opening(10));
        net.sending(3, 50, () -> net.opening(12));
        net.run(3000);
        assertThat(net.active()).extracting(Mitigation::port).containsExactly(Network.port(2));
    }

    @Test
    void anAllowedSourceIsNeitherCountedNorCaughtInOthersRules() throws IOException {
        net.limit("{'prefix': '10.0.0.11', 'allow': true}");
        net.sending(2, 2000, () -> net.opening(11));
        net.run(2000);
        assertThat(net.steps).isEmpty();

        net.sending(2, 1000, net::everythingVaried);
        net.run(400);
        assertThat(net.switchDrops(2, net.opening(12))).isTrue();
        assertThat(net.switchDrops(2, net.opening(11))).isFalse();
    }

    @Test
    void observingRecordsAFloodAndStopsNothing() {
        Network observed = new Network("observeOnly=true");
        observed.sending(2, 1000, () -> observed.opening(66));
        observed.run(1000);

        assertThat(observed.active())
                .singleElement()
                .matches(one -> one.observed && one.action == Mitigation.Action.DROP);
        assertThat(observed.rules()).isEmpty();
        assertThat(observed.send(2, observed.opening(66))).isTrue();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'threshold': 50}|limits[0]: needs a port",
                "{'prefix': '10.0.0.0/8'}|limits[0]: needs either",
                "{'prefix': '10.0.0.1/8', 'allow': true}|limits[0].prefix:",
                "{'prefix': '::1', 'threshold': 1}|limits[0].threshold:",
                "{'prefix': '::1', 'allow': true}, {'prefix': '::1', 'threshold': 50}|limits[1]: an earlier"
            })
    void aBadLimitIsRefusedWithItsPlace(String entries, String message) {
        assertThatThrownBy(() -> net.limit(entries)).isInstanceOf(Problem.class).hasMessageStartingWith(message);
    }
}
