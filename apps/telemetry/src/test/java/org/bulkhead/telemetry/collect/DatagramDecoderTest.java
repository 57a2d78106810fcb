package org.bulkhead.telemetry.collect;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.BaseEncoding;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.telemetry.api.AttributedFlow;
import org.bulkhead.telemetry.api.TelemetrySettings;
import org.bulkhead.telemetry.api.TelemetryStatus.Loss;
import org.bulkhead.telemetry.export.IpfixEncoder;
import org.junit.jupiter.api.Test;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

class DatagramDecoderTest {
    private static final IpAddress EXPORTER = IpAddress.valueOf("192.0.2.1");
    private static final long NOW = 0x6000_0000L * 1_000;
    /** Addresses, protocol, ports, packets and bytes in reduced sizes, and two uptimes. */
    private static final String FIELDS =
            "0009 00080004 000c0004 00040001 00070002 000b0002 00020002 00010004 00160004 00150004";

    private static final String RECORD = "0a000001 0a000002 11 1388 0035 0003 00000100 ffffff00 00000000";

    private final List<Loss> losses = new ArrayList<>();
    private final DatagramDecoder decoder = new DatagramDecoder(settings(), losses::add);

    private static TelemetrySettings.CollectorSettings settings() {
        TelemetrySettings.CollectorSettings settings = new TelemetrySettings.CollectorSettings();
        settings.from = List.of(IpPrefix.valueOf("192.0.2.0/24"));
        return settings;
    }

    private static String set(int id, String content) {
        return String.format("%04x%04x", id, 4 + bytes(content).length) + content;
    }

    /** Its uptime has just wrapped. */
    private static byte[] netflow(String... sets) {
        return bytes("0009 0001 00000100 60000000 00000001 00000007" + String.join("", sets));
    }

    private static byte[] ipfix(String... sets) {
        String body = String.join("", sets);
        return bytes(String.format("000a%04x 60000000 00000001 00000007", 16 + bytes(body).length) + body);
    }

    private static byte[] bytes(String hex) {
        return BaseEncoding.base16().lowerCase().decode(hex.replace(" ", ""));
    }

    private List<FlowRecord> decode(byte[] datagram) {
        return decoder.decode(EXPORTER, 2055, ByteBuffer.wrap(datagram), NOW);
    }

    @Test
    void netflowTimesSurviveAWrappedUptime() {
        assertThat(decode(netflow(set(0, "0100" + FIELDS), set(256, RECORD + "000000"))))
                .singleElement()
                .extracting(flow -> List.<Object>of(
                        flow.connection().orElseThrow().toString(),
                        flow.packets,
                        flow.bytes,
                        flow.start,
                        flow.durationMicros))
                .isEqualTo(List.of("udp 10.0.0.1:5000 > 10.0.0.2:53", 3L, 256L, (NOW - 512) * 1_000, 256_000L));
    }

    @Test
    void anExporterWithNoClockGetsTheCollectors() {
        byte[] datagram = netflow(set(0, "0100" + FIELDS), set(256, RECORD));

        assertThat(decoder.decode(EXPORTER, 2055, ByteBuffer.wrap(datagram), 2 * NOW)
                        .get(0)
                        .start)
                .isEqualTo((2 * NOW - 512) * 1_000);
    }

    @Test
    void optionsGiveTheSamplingRate() {
        decode(netflow(set(1, "0101 0004 0004 00010004 00220004 0000"), set(257, "00000001 00000040")));

        assertThat(decode(netflow(set(0, "0100" + FIELDS), set(256, RECORD))).get(0).samplingRate)
                .isEqualTo(64);
    }

    @Test
    void aBiflowWithForeignAndVariableFieldsGivesBothDirections() {
        String template = "0100 0007 00080004 000c0004 8001ffff00001234 00010001 8001000100007279 0052ffff 00020001";

        assertThat(decode(ipfix(set(2, template), set(256, "0a000001 0a000002 ff0002aaaa 10 20 03657468 01"))))
                .extracting(flow -> flow.source + " " + flow.bytes)
                .containsExactly("10.0.0.1 16", "10.0.0.2 32");
    }

    @Test
    void templatesBelongToOneExporter() {
        decode(netflow(set(0, "0100" + FIELDS)));
        ByteBuffer data = ByteBuffer.wrap(netflow(set(256, RECORD)));

        assertThat(decoder.decode(IpAddress.valueOf("192.0.2.2"), 2055, data.duplicate(), NOW))
                .isEmpty();
        assertThat(decoder.decode(IpAddress.valueOf("203.0.113.1"), 2055, data.duplicate(), NOW))
                .isEmpty();
        assertThat(decoder.decode(EXPORTER, 2055, data, NOW)).hasSize(1);
        assertThat(losses).containsExactly(Loss.MISSING_TEMPLATE, Loss.UNKNOWN_EXPORTER);
    }

    @Test
    void aDatagramThatIsCutShortGivesNothing() {
        byte[] whole = ipfix(set(2, "0100" + FIELDS), set(256, RECORD));

        assertThat(IntStream.range(0, whole.length).mapToObj(length -> decode(Arrays.copyOf(whole, length))))
                .allMatch(List::isEmpty);
        assertThat(losses).hasSize(whole.length).containsOnly(Loss.MALFORMED);
    }

    @Test
    void aTemplateOfNoBytesIsRefused() {
        assertThat(decode(ipfix(set(2, "0100 0001 00520000"), set(256, "00000000"))))
                .isEmpty();
        assertThat(losses).containsExactly(Loss.MALFORMED);
    }

    @Property(seed = "1", tries = 3_000)
    void damageNeverThrows(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] datagram = random.nextBoolean()
                ? ipfix(set(2, "0100" + FIELDS), set(256, RECORD))
                : netflow(set(0, "0100" + FIELDS), set(256, RECORD));
        random.ints(3, 0, datagram.length).forEach(at -> datagram[at] = (byte) random.nextInt());

        assertThat(decode(datagram)).allMatch(flow -> flow.bytes >= 0 && flow.durationMicros >= 0);
    }

    @Test
    void whatIsExportedIsReadBack() {
        List<AttributedFlow> flows = IntStream.range(0, 100)
                .mapToObj(i -> AttributedFlow.builder()
                        .start(NOW - i)
                        .end(NOW)
                        .ipProtocol(6)
                        .sourcePort(2000 + i)
                        .destinationPort(80)
                        .source(IpAddress.valueOf(i % 2 == 0 ? "10.0.0.1" : "fd00::1"))
                        .destination(IpAddress.valueOf(i % 2 == 0 ? "10.0.0.2" : "fd00::2"))
                        .packets(5)
                        .bytes(500)
                        .replyPackets(2)
                        .replyBytes(300)
                        .build())
                .collect(Collectors.toList());

        List<FlowRecord> read = new IpfixEncoder()
                .encode(flows, NOW).stream()
                        .flatMap(message -> decoder.decode(EXPORTER, 1, message, NOW).stream())
                        .collect(Collectors.toList());

        assertThat(read).hasSize(200).allMatch(flow -> flow.bytes == (flow.sourcePort == 80 ? 300 : 200));
        assertThat(losses).isEmpty();
    }
}
