package org.bulkhead.dosguard.mitigation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.bulkhead.dosguard.analysis.SyntheticFrame;
import org.bulkhead.dosguard.api.Incident;
import org.bulkhead.dosguard.count.CounterTable;
import org.bulkhead.net.api.FieldValue;
import org.bulkhead.net.api.FrameField;
import org.bulkhead.net.api.HeaderConstants;
import org.bulkhead.runtime.api.ApiException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FalsePositiveTest {
    private final DosguardFixture net = new DosguardFixture();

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
        IntStream.range(0, 165).forEach(port -> net.send(1, DosguardFixture.tcp(11, port, 443)));

        assertThat(net.steps).isEmpty();
    }

    @Test
    void oneFastDownloadIsOneFlowOnEverySwitch() {
        byte[] packet = net.opening(11);
        net.sending(1, 20_000, () -> packet);
        net.sending(22, 20_000, () -> packet);
        net.run(30_000);

        assertThat(net.steps).isEmpty();
        assertThat(net.engine.senders()).allMatch(sender -> sender.sustained == 0);
    }

    @Test
    void aCrowdAndTheServerThatAnswersItAreNoAttack() {
        for (int i = 0; i < 10_000; i++) {
            int host = 1000 + i % 1000;
            int port = net.anyPort();
            long server = SyntheticFrame.macOf(DosguardFixture.SERVER);
            if (i < 1000) {
                net.send(
                        host,
                        DosguardFixture.arp(
                                DosguardFixture.mac(host), DosguardFixture.address(host), DosguardFixture.SERVER));
                net.send(1, DosguardFixture.arp(server, DosguardFixture.SERVER, DosguardFixture.address(host)));
            }
            net.send(host, DosguardFixture.tcp(host, port, 80));
            net.send(
                    1,
                    SyntheticFrame.of(
                            server,
                            HeaderConstants.TCP,
                            DosguardFixture.SERVER,
                            80,
                            DosguardFixture.address(host),
                            port));
            net.run(i % 5 == 0 ? 1 : 0);
        }
        assertThat(net.steps).isEmpty();
    }

    @Test
    void forgingAHostsAddressesDoesNotGetItBlocked() {
        net.learnDevice(1, 11);
        net.sending(2, 1000, () -> net.opening(11));
        net.run(1000);

        assertThat(net.switchDrops(2, net.opening(11))).isTrue();
        assertThat(net.switchDrops(1, net.opening(11))).isFalse();
        assertThat(net.send(1, net.opening(11))).isTrue();
    }

    @Test
    void aServerIsNotMitigatedForAnsweringAForgedAddress() {
        long server = SyntheticFrame.macOf(DosguardFixture.SERVER);
        for (int port = 1; port < 2000; port++) {
            // Ten attackers use one victim's address, and the answers go to the victim's MAC.
            int attacker = 60 + port % 10;
            net.send(
                    attacker,
                    SyntheticFrame.of(
                            DosguardFixture.mac(attacker),
                            HeaderConstants.TCP,
                            DosguardFixture.address(11),
                            port,
                            DosguardFixture.SERVER,
                            80));
            net.send(
                    1,
                    SyntheticFrame.of(
                            server,
                            HeaderConstants.TCP,
                            DosguardFixture.SERVER,
                            80,
                            DosguardFixture.address(11),
                            port));
        }
        assertThat(net.active()).hasSize(10).noneMatch(one -> one.port().equals(DosguardFixture.port(1)));
    }

    @Test
    void aCollidingAddressDoesNotGetItsNeighbourBlocked() {
        int row = CounterTable.row(FrameField.SOURCE, FieldValue.of(DosguardFixture.address(11)));
        int twin = IntStream.range(12, 1 << 24)
                .filter(host ->
                        CounterTable.row(FrameField.SOURCE, FieldValue.of(DosguardFixture.address(host))) == row)
                .findFirst()
                .orElseThrow();
        // Both are behind one router, so only the address tells them apart.
        IntFunction<byte[]> routed = host -> SyntheticFrame.of(
                2, HeaderConstants.TCP, DosguardFixture.address(host), net.anyPort(), DosguardFixture.SERVER, 80);
        net.sending(1, 1000, () -> routed.apply(twin));
        net.sending(1, 40, () -> routed.apply(11));
        net.run(1000);

        assertThat(net.switchDrops(1, routed.apply(twin))).isTrue();
        assertThat(net.switchDrops(1, routed.apply(11))).isFalse();
    }

    @Test
    void knownDevicesKeepWorkingOnAPortThatIsShut() {
        net.learnDevice(2, 11);
        net.learnDevice(2, 12);
        net.sending(2, 1000, net::everythingVaried);
        net.sending(2, 1000, () -> DosguardFixture.arp(net.anyMac(), net.anyAddress(), net.anyAddress()));
        net.run(1000);

        for (int host : new int[] {11, 12, 13}) {
            byte[] question = DosguardFixture.arp(
                    DosguardFixture.mac(host), DosguardFixture.address(host), DosguardFixture.SERVER);
            assertThat(net.switchDrops(2, net.opening(host))).isEqualTo(host == 13);
            assertThat(net.switchDrops(2, question)).isEqualTo(host == 13);
            assertThat(net.send(2, net.opening(host))).isEqualTo(host != 13);
        }
    }

    @Test
    void aShortBudgetNeverCostsAKnownDeviceItsAccess() {
        DosguardFixture tight = new DosguardFixture("ruleBudget=2");
        IntStream.range(11, 15).forEach(host -> tight.learnDevice(2, host));
        tight.sending(2, 1000, tight::everythingVaried);
        tight.run(400);

        assertThat(tight.switchDrops(2, tight.opening(14))).isFalse();
        assertThat(tight.send(2, tight.everythingVaried())).isFalse();
    }

    @Test
    void knownDevicesOnOnePortEachHaveTheirOwnThreshold() {
        IntStream.range(11, 41).forEach(host -> net.learnDevice(2, host));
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
    void aBusyHostAndItsKnownNeighbourAreNotDroppedJustAfterARestart() {
        net.learnDevice(1, 11);
        net.learnDevice(1, 12);
        net.sending(1, 40, () -> net.opening(11));
        net.run(1_200_000);
        DosguardFixture restarted = new DosguardFixture();
        restarted.now = net.now + 86_400_000;
        DosguardFixture blank = new DosguardFixture();

        net.engine.baselines().forEach(baseline -> restarted.engine.restore(baseline, restarted.now));
        for (DosguardFixture each : List.of(restarted, blank)) {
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
        assertThat(net.active()).extracting(Mitigation::port).containsExactly(DosguardFixture.port(2));
    }

    @Test
    void aLimitThatIsGoneNoLongerShowsInASilentSendersFigures() throws IOException {
        net.limit("{'port': 'of:0000000000000001/1', 'threshold': 4000}");
        net.sending(1, 500, () -> net.opening(11));
        net.run(1000);

        net.limit("");

        assertThat(net.engine.senders())
                .isNotEmpty()
                .allMatch(sender -> sender.threshold == Math.round(net.engine.settings().threshold));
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
        DosguardFixture observed = new DosguardFixture("observeOnly=true");
        observed.sending(2, 1000, () -> observed.opening(66));
        observed.run(1000);

        assertThat(observed.active())
                .singleElement()
                .matches(one -> one.observed && one.action == Incident.Action.DROP);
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
        assertThatThrownBy(() -> net.limit(entries))
                .isInstanceOf(ApiException.class)
                .hasMessageStartingWith(message);
    }
}
