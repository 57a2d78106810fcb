package org.bulkhead.botdetect.detect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bulkhead.botdetect.api.Evidence;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.net.api.FlowRecord.Outcome;
import org.bulkhead.net.api.HeaderConstants;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onlab.packet.IpAddress;
import org.xbill.DNS.ARecord;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Section;

class BotDetectorTest {
    private static final IpAddress HOST = IpAddress.valueOf("10.0.0.1");
    private static final IpAddress SERVER = IpAddress.valueOf("203.0.113.1");

    private final BotDetector detector = new BotDetector();
    private final Random random = new Random(1);

    private static FlowRecord.FlowRecordBuilder call(double second) {
        return FlowRecord.builder()
                .start((long) (second * 1e6))
                .durationMicros(50_000)
                .protocol(HeaderConstants.TCP)
                .source(HOST)
                .sourcePort(40_000)
                .destination(SERVER)
                .destinationPort(443)
                .packets(12)
                .bytes(4_000)
                .outcome(Outcome.ANSWERED);
    }

    private void calls(DoubleSupplier gap, UnaryOperator<FlowRecord.FlowRecordBuilder> change) {
        double second = 0;
        for (int i = 0; i < 200; i++) {
            second += gap.getAsDouble();
            detector.onFlow(change.apply(call(second)).build(), true);
        }
    }

    private void scan(boolean verified) {
        IntStream.range(1, 100)
                .forEach(port -> detector.onFlow(
                        call(port)
                                .destinationPort(port)
                                .packets(1)
                                .outcome(Outcome.FAILED)
                                .build(),
                        verified));
    }

    private void peers(IntUnaryOperator firstPeerOfMinute, long bytes) {
        for (int minute = 0; minute < 35; minute++) {
            for (int peer = 0; peer < 15; peer++) {
                detector.onFlow(
                        call(60 * minute + 59 * random.nextDouble())
                                .protocol(HeaderConstants.UDP)
                                .destination(peer(firstPeerOfMinute.applyAsInt(minute) + peer))
                                .destinationPort(20_000 + minute)
                                .bytes(bytes)
                                .build(),
                        true);
            }
        }
    }

    private static IpAddress peer(int number) {
        return IpAddress.valueOf(0xc612_0000 + number);
    }

    private void irc(String line) {
        detector.onPayload(new FiveTuple(Protocol.TCP, SERVER, 6667, HOST, 40_000), line.getBytes(UTF_8), 0);
    }

    private List<String> verdicts() {
        detector.finish();
        return EvidenceCorrelator.verdicts(detector.evidence()).stream()
                .map(host -> host.verdict + " "
                        + host.evidence.stream().map(each -> each.detector).collect(Collectors.toList()))
                .collect(Collectors.toList());
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.2, 0.5})
    void aBeaconIsFoundDespiteJitter(double jitter) {
        calls(() -> 60 * (1 + jitter * (2 * random.nextDouble() - 1)), call -> call);

        assertThat(verdicts()).containsExactly("suspect [beacon]");
    }

    @Test
    void theSpectrumFindsATimerThatCallsInBursts() {
        Iterator<Double> gaps = Iterators.cycle(1.0, 2.0, 57.0);
        calls(gaps::next, call -> call);

        assertThat(verdicts()).containsExactly("suspect [spectrum]");
    }

    @Test
    void callsAtRandomAreNoBeacon() {
        for (int server = 0; server < 50; server++) {
            IpAddress address = peer(server);
            calls(() -> -60 * Math.log(random.nextDouble()), call -> call.destination(address));
        }

        assertThat(verdicts()).isEmpty();
    }

    @Test
    void timeMonitoringChatAndUpdatesAreNotListed() {
        calls(() -> 64, call -> call.protocol(HeaderConstants.UDP).destinationPort(123));
        calls(() -> 30, call -> call.destination(IpAddress.valueOf("10.0.1.1")));
        calls(() -> 30, call -> call.destinationPort(5222).durationMicros(29_000_000));
        calls(() -> 3_600, call -> call.destinationPort(80).bytes(300_000));
        irc(":n!u@h PRIVMSG #office :the scan found a flood of spam\r\n");

        assertThat(verdicts()).isEmpty();
    }

    @Test
    void aServerThatManyHostsPollIsTheVendors() {
        IntStream.range(0, 10)
                .forEach(host -> calls(() -> 60, call -> call.source(IpAddress.valueOf(0x0a00_0100 + host))));

        assertThat(verdicts()).isEmpty();
    }

    @Test
    void stablePeersAreFound() {
        peers(minute -> 0, 200);

        assertThat(verdicts()).containsExactly("suspect [peer-to-peer]");
    }

    @Test
    void aCrawlOfManyPeersIsFound() {
        peers(minute -> 15 * minute, 200);

        assertThat(verdicts()).containsExactly("suspect [peer-to-peer]");
    }

    @Test
    void changingPeersAreNot() {
        peers(minute -> 2 * minute, 200);

        assertThat(verdicts()).isEmpty();
    }

    @Test
    void peersThatMoveDataAreNot() {
        peers(minute -> 0, 2_000_000);

        assertThat(verdicts()).isEmpty();
    }

    @Test
    void peersThatWereLookedUpAreNot() throws IOException {
        Message answer = new Message(1);
        for (int peer = 0; peer < 15; peer++) {
            answer.addRecord(
                    new ARecord(
                            Name.fromString("meet.test."),
                            DClass.IN,
                            60,
                            peer(peer).toInetAddress()),
                    Section.ANSWER);
        }
        detector.onPayload(new FiveTuple(Protocol.UDP, SERVER, 53, HOST, 40_000), answer.toWire(), 0);
        peers(minute -> 0, 200);

        assertThat(verdicts()).isEmpty();
    }

    @Test
    void twoSignalsOfOneKindMakeNoBot() {
        calls(() -> 60, call -> call);
        irc(":n!u@h TOPIC #c :.ddos.syn 192.0.2.1 80\r\n");

        assertThat(verdicts()).containsExactly("suspect [beacon, irc]");
    }

    @Test
    void aScanIsASecondSignalOnlyIfItCannotBeForged() {
        calls(() -> 60, call -> call);
        scan(false);
        assertThat(verdicts()).containsExactly("suspect [beacon, scan]");

        scan(true);
        assertThat(verdicts()).containsExactly("bot [beacon, scan, scan]");
    }

    @Test
    void aDeviceThatIsolationBlocksIsNoScannerAndNoBeacon() {
        calls(
                () -> 1,
                call -> call.destination(peer(random.nextInt(200))).packets(3).outcome(Outcome.FAILED));
        calls(() -> 30, call -> call.packets(3).outcome(Outcome.FAILED));

        assertThat(verdicts()).isEmpty();
    }

    @Test
    void aSweepIsFoundButNotAFileSharerWhosePeersAreGone() {
        peers(minute -> 5 * minute, 2_000_000);
        calls(
                () -> 1,
                call -> call.destination(peer(random.nextInt(200)))
                        .destinationPort(6881)
                        .outcome(Outcome.FAILED));
        calls(() -> 5, call -> call.destinationPort(6881).outcome(Outcome.FAILED));
        assertThat(verdicts()).isEmpty();

        calls(
                () -> 1,
                call -> call.destination(peer(random.nextInt(200)))
                        .destinationPort(23)
                        .outcome(Outcome.FAILED));
        assertThat(verdicts()).containsExactly("suspect [scan]");
    }

    @Test
    void aHostThatCallsABotsServerGetsAHint() {
        calls(() -> 60, call -> call);
        scan(true);
        calls(() -> 60, call -> call.source(IpAddress.valueOf("10.0.0.2")));

        assertThat(verdicts()).containsExactly("bot [beacon, scan]", "suspect [beacon, correlation]");
    }

    @Test
    void aScannerOutsideIsNotTheSitesBot() {
        IntStream.range(1, 100)
                .forEach(port -> detector.onFlow(
                        call(port)
                                .source(SERVER)
                                .destination(HOST)
                                .destinationPort(port)
                                .outcome(Outcome.FAILED)
                                .build(),
                        true));

        assertThat(verdicts()).isEmpty();
    }

    @Test
    void evidenceIsStoredWhole() {
        calls(() -> 60, call -> call);
        Evidence evidence = detector.evidence().findAny().orElseThrow();

        assertThat(Json.decode(Json.encode(evidence), Evidence.class)).isEqualTo(evidence);
        assertThat(evidence.plot.values).isNotEmpty().containsOnly(60.0);
    }
}
