package org.bulkhead.telemetry.merge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.DeviceOwner;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.HeaderConstants;
import org.bulkhead.telemetry.api.AttributedFlow;
import org.bulkhead.telemetry.api.AttributedFlow.SourceCheck;
import org.junit.jupiter.api.Test;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;

class FlowMergerTest {
    private static final IpAddress CLIENT = IpAddress.valueOf("10.0.0.11");
    private static final IpAddress SERVER = IpAddress.valueOf("10.0.1.10");
    private static final MacAddress MAC = MacAddress.valueOf(11);
    private static final ConnectPoint OWN = ConnectPoint.deviceConnectPoint("of:1/1");
    private static final ConnectPoint OTHER = ConnectPoint.deviceConnectPoint("of:1/2");
    private static final ConnectPoint TRUNK = ConnectPoint.deviceConnectPoint("of:2/21");

    private final List<AttributedFlow> flows = new ArrayList<>();
    private String user = "alice";
    private final FlowMerger merger = new FlowMerger(
            new FlowOwners() {
                @Override
                public Optional<Binding> holderOf(IpAddress address) {
                    return Optional.of(new Binding("b", new Station(OWN, VlanId.NONE, MAC), Map.of(), 0)
                                    .withOwner(Optional.of(new DeviceOwner(user, List.of()))))
                            .filter(any -> address.equals(CLIENT));
                }

                @Override
                public Optional<String> serviceOf(FiveTuple connection) {
                    return Optional.of("web").filter(any -> connection.destinationPort == 80);
                }

                @Override
                public boolean isTrunk(ConnectPoint port) {
                    return port.equals(TRUNK);
                }
            },
            flows::add,
            100);

    private static FlowRecord.FlowRecordBuilder request(Object point, int second, int packets) {
        return FlowRecord.builder()
                .observationPoint(point)
                .start(second * 1_000_000L)
                .protocol(HeaderConstants.UDP)
                .source(CLIENT)
                .sourcePort(5000)
                .destination(SERVER)
                .destinationPort(80)
                .packets(packets)
                .bytes(100L * packets);
    }

    private static FlowRecord.FlowRecordBuilder reply(Object point, int second, int packets) {
        return request(point, second, packets)
                .source(SERVER)
                .sourcePort(80)
                .destination(CLIENT)
                .destinationPort(5000);
    }

    private static SensorPoint at(ConnectPoint port, boolean egress, MacAddress mac) {
        return new SensorPoint("sensor", "all", port.toString(), egress, port, mac);
    }

    private void add(FlowRecord.FlowRecordBuilder... records) {
        Stream.of(records).forEach(record -> merger.add(record.build(), 0));
    }

    private long packets() {
        merger.flush();
        return flows.stream().mapToLong(flow -> flow.packets).sum();
    }

    @Property(seed = "1", tries = 200)
    void pointsThatReportInAnyOrderCountOnce(@ForAll long seed) {
        flows.clear();
        merger.sweep(Integer.MAX_VALUE);
        Random random = new Random(seed);
        int port = random.nextInt(60_000) + 2_000;
        int[] packets = random.ints(6, 1, 50).toArray();
        int[] reported = new int[4];
        while (IntStream.of(reported).anyMatch(count -> count < packets.length)) {
            int point = random.nextInt(reported.length);
            if (reported[point] < packets.length) {
                add(request(point, 10 * reported[point], packets[reported[point]++])
                        .sourcePort(port));
            }
            if (random.nextBoolean()) {
                merger.flush();
            }
        }

        assertThat(packets()).isEqualTo(IntStream.of(packets).sum());
    }

    @Test
    void aFlowThatMovesToAnotherPointGoesOnCounting() {
        add(request("a", 0, 1000), request("b", 10, 5), request("b", 12, 5));

        assertThat(packets()).isEqualTo(1010);
    }

    @Test
    void anExactCountReplacesSamples() {
        add(request("sflow", 0, 1).samplingRate(50));
        merger.sweep(5_000);
        add(request("sensor", 0, 7), request("sflow", 1, 1).samplingRate(50));

        assertThat(packets()).isEqualTo(7);
        assertThat(flows.get(0).estimated).isFalse();
    }

    @Test
    void samplesAloneAreScaledAndMarked() {
        add(reply("sflow", 0, 1).samplingRate(50));

        assertThat(packets()).isEqualTo(50);
        assertThat(flows)
                .singleElement()
                .matches(flow -> flow.estimated && flow.source.equals(CLIENT) && flow.replyPackets == 50);
    }

    @Test
    void anOpenConnectionWaitsForItsEndOrAMinute() {
        add(request("a", 0, 2).protocol(HeaderConstants.TCP).tcpFlags(Frame.SYN | Frame.ACK));
        merger.sweep(59_000);
        assertThat(flows).isEmpty();

        merger.sweep(60_000);
        merger.add(
                request("a", 61, 1)
                        .protocol(HeaderConstants.TCP)
                        .tcpFlags(Frame.FIN)
                        .build(),
                61_000);
        merger.sweep(64_000);

        assertThat(flows).extracting(flow -> flow.continued).containsExactly(false, true);
    }

    @Test
    void aScanFromALowPortIsTheScannersAndFails() {
        add(
                reply("a", 0, 1).protocol(HeaderConstants.TCP).tcpFlags(Frame.SYN),
                request("a", 0, 1).protocol(HeaderConstants.TCP).tcpFlags(Frame.RST | Frame.ACK));
        merger.flush();

        assertThat(flows)
                .singleElement()
                .matches(flow -> flow.source.equals(SERVER) && flow.outcome == FlowRecord.Outcome.FAILED);
    }

    @Test
    void aFlowIsTheUsersWhoWasThereWhenItWasSeen() {
        add(request(at(OWN, false, MAC), 0, 1));
        user = "bob";
        merger.flush();

        assertThat(flows)
                .singleElement()
                .matches(flow -> flow.user.equals("alice")
                        && flow.service.equals("web")
                        && flow.sourceCheck == SourceCheck.VERIFIED);
    }

    @Test
    void forgedPacketsAreNobodys() {
        add(
                request(at(OTHER, false, MAC), 0, 1),
                request(at(OWN, false, MacAddress.valueOf(66)), 0, 1).sourcePort(5001));
        merger.flush();

        assertThat(flows)
                .hasSize(2)
                .allMatch(flow -> flow.sourceCheck == SourceCheck.FORGED && flow.user == null && flow.device == null);
    }

    @Test
    void whatASwitchHasPassedOnIsNotForged() {
        add(request(at(OTHER, false, MAC), 0, 1), request(at(TRUNK, false, MAC), 0, 1));
        merger.flush();

        assertThat(flows)
                .singleElement()
                .matches(flow -> flow.sourceCheck == SourceCheck.UNCHECKED && flow.user.equals("alice"));
    }

    @Test
    void aFloodOfFlowsIsBoundedAndLosesNothing() {
        IntStream.range(2_000, 12_000).forEach(port -> add(request("a", 0, 1).sourcePort(port)));

        assertThat(merger.size()).isEqualTo(100);
        assertThat(packets()).isEqualTo(10_000);
        merger.sweep(301_000);
        assertThat(merger.size()).isZero();
    }
}
