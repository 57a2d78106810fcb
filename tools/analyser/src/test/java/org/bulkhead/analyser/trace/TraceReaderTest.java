package org.bulkhead.analyser.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.bulkhead.dosguard.analysis.SyntheticFrame;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.runtime.api.ApiException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onlab.packet.IpAddress;

class TraceReaderTest implements TraceReader.Listener {
    private static final String HEADER = "time,src,sport,dst,dport,proto,duration,packets,bytes\n";
    private static final String ROW = "1713484795.25,10.0.0.1,40000,10.0.0.2,443,tcp,1.5,12,3400\n";
    private static final long START = 1_713_484_795_250_000L;
    private static final byte[] FRAME = SyntheticFrame.of(2, 17, IpAddress.valueOf(1), 1, IpAddress.valueOf(2), 2);

    private final List<FlowRecord> flows = new ArrayList<>();
    private final List<CapturedPacket> packets = new ArrayList<>();

    @TempDir
    private Path folder;

    @Override
    public void packet(CapturedPacket packet) {
        packets.add(packet);
    }

    @Override
    public void flow(FlowRecord flow) {
        flows.add(flow);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEADER + ROW,
                "\ufeffFlows of today\r\n\r\nStart Time;Source IP;Src Port;Destination IP;Dst Port;Protocol;Duration;Packets;Bytes;Note\r\n"
                        + "19.04.2024 01:59:55,25 +02:00; 10.0.0.1 ;40.000;10.0.0.2;443,0;TCP;1,5;12;3.400;\"a;\r\n\"\"b\"\"\"\r\n;;;\r\n",
                "#separator \\x09\n#fields\tts\tid.orig_h\tid.orig_p\tid.resp_h\tid.resp_p\tproto\tduration\torig_bytes\torig_pkts"
                        + "\torig_ip_bytes\tresp_pkts\tresp_ip_bytes\n#types\ttime\n"
                        + "1713484795.25\t10.0.0.1\t40000\t10.0.0.2\t443\ttcp\t1.5\t-\t5\t400\t7\t3000\n#close\n",
                "{\"ts\":1713484795.25,\"id.orig_h\":\"10.0.0.1\",\"id.orig_p\":40000,\"id.resp_h\":\"10.0.0.2\","
                        + "\"id.resp_p\":443,\"proto\":\"tcp\",\"duration\":1.5,\"orig_pkts\":12,\"orig_ip_bytes\":3400}",
                "StartTime,Dur,Proto,SrcAddr,Sport,Dir,DstAddr,Dport,TotPkts,TotBytes\n"
                        + "2024/04/18 23:59:55.250000,1.500000,tcp,10.0.0.1,40000,  <?>,10.0.0.2,0x01bb,12,3400\n"
                        + "2024/04/18 23:59:56.000000,0.000000,arp,10.0.0.1,,  who,10.0.0.2,,1,60\n",
                "ts,te,sa,da,sp,dp,pr,ipkt,ibyt,opkt,obyt\n2024-04-18 23:59:55.250,2024-04-18 23:59:56.750,10.0.0.1,10.0.0.2,"
                        + "40000,443,6,12,3400,0,0\nSummary\nflows,bytes,packets,avg_bps,avg_pps,avg_bpp\n1,3400,12,0,0,0\n",
                "\"Flows\" of \"today\n" + "time  src sport dst dport proto duration packets bytes\n"
                        + " 1713484795.25   10.0.0.1 40000 10.0.0.2 443 tcp 1.5 12 3400\n",
                HEADER + "1713484795250,10.0.0.1,40000,10.0.0.2,443,6,1.5,12,\"3,400\"\n" + HEADER
            })
    void everyFormOfALogGivesTheSameFlow(String text) throws IOException {
        for (byte[] bytes : List.of(bytes(text), gzip(bytes(text)), bytes("\ufeff" + text))) {
            assertThat(read(bytes).warnings()).isEmpty();
        }
        assertThat(flows)
                .hasSize(3)
                .allSatisfy(flow -> assertThat(List.of(
                                flow.start,
                                flow.durationMicros,
                                flow.protocol,
                                flow.source.toString(),
                                flow.sourcePort,
                                flow.destination.toString(),
                                flow.destinationPort,
                                flow.packets,
                                flow.bytes))
                        .isEqualTo(List.of(START, 1_500_000L, 6, "10.0.0.1", 40_000, "10.0.0.2", 443, 12L, 3400L)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "443|https|line 2: the destination port \"https\" is not a number",
                "10.0.0.1|10.0.0.256|line 2: the source \"10.0.0.256\"",
                "10.0.0.2|fd00::2|same IP version",
                "1713484795.25|01/02/2024 10:00:00|ambiguous",
                "1713484795.25|#REF!|line 2: the start",
                "3400|\"3400|never closed",
                "3400|\"34\"00|line 2: a quotation mark",
                "dport|other|no column for destination port"
            })
    void aBadCellIsRefusedWithItsLine(String good, String bad, String message) {
        assertThatThrownBy(() -> read(bytes((HEADER + ROW + ROW).replaceFirst(good, bad))))
                .isInstanceOf(ApiException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "ISO-8859-1"})
    void textThatIsNotUtf8IsRefusedWithTheCure(String charset) {
        assertThatThrownBy(() -> read(("Fl\u00fcsse\n" + HEADER + ROW).getBytes(charset)))
                .isInstanceOf(ApiException.class)
                .hasMessageContaining("save a flow log as UTF-8");
    }

    @Test
    void aSpreadsheetsCountOfDaysGivesAWarningAndSecondsFromZeroDoNot() throws IOException {
        String serial = ROW.replace("1713484795.25", "45401.33333");

        assertThat(read(bytes(HEADER + serial)).warnings())
                .singleElement()
                .asString()
                .contains("count of days");
        assertThat(read(bytes(HEADER + ROW.replace("1713484795.25", "0") + serial))
                        .warnings())
                .isEmpty();
    }

    @Test
    void aRowThatIsNotUnderstoodGivesAWarning() throws IOException {
        TraceReader trace = read(bytes(HEADER + ROW.replace("tcp", "tcp.") + "Total,,,,,,,12,3400\n"));

        assertThat(trace.warnings())
                .hasSize(2)
                .first()
                .asString()
                .startsWith("line 2: the protocol \"tcp.\" is not known");
        assertThat(trace.skipped()).isEqualTo(1);
    }

    @Test
    void aTruncatedFileGivesWhatItHoldsAndAWarning() throws IOException {
        assertThat(read(bytes(HEADER + ROW + ROW.substring(0, 25))).warnings()).hasSize(1);
        assertThat(flows).hasSize(1);

        byte[] packed = gzip(bytes(HEADER + ROW.repeat(20_000)));
        assertThat(read(Arrays.copyOf(packed, packed.length / 2)).warnings()).hasSize(1);
        assertThat(flows.get(1).packets / 12).isBetween(5_000L, 15_000L);

        byte[] capture = pcap(ByteOrder.BIG_ENDIAN, 1, FRAME);
        assertThat(read(Arrays.copyOf(capture, capture.length + 7)).warnings()).hasSize(1);
        assertThat(packets).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"1,14", "101,0", "0,4", "113,16"})
    void everyLinkGivesTheSameIpPacket(int linkType, int headerLength) throws IOException {
        byte[] data = ByteBuffer.allocate(headerLength + 40)
                .position(headerLength)
                .put(FRAME, 14, 40)
                .array();
        if (headerLength >= 14) {
            data[headerLength - 2] = 8;
        }
        read(pcap(ByteOrder.BIG_ENDIAN, linkType, data));
        read(pcap(ByteOrder.LITTLE_ENDIAN, linkType, data));
        read(pcapng(linkType, data));

        assertThat(packets).hasSize(3).allSatisfy(packet -> {
            assertThat(packet.time).isEqualTo(START);
            assertThat(packet.frame).hasSameSizeAs(FRAME).endsWith(Arrays.copyOfRange(FRAME, 12, FRAME.length));
        });
    }

    @Test
    void anUnknownLinkIsRefusedByName() {
        assertThatThrownBy(() -> read(pcap(ByteOrder.BIG_ENDIAN, 105, FRAME)))
                .hasMessageContaining("link type 105 (IEEE 802.11)");
    }

    @Test
    void damageIsNeverACrash() throws IOException {
        Random random = new Random(1);
        List<byte[]> files = List.of(
                pcap(ByteOrder.BIG_ENDIAN, 1, FRAME), pcapng(1, FRAME), bytes(HEADER + ROW), gzip(bytes(HEADER + ROW)));
        int refused = 0;
        for (int i = 0; i < 4000; i++) {
            byte[] damaged = files.get(i % files.size()).clone();
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            try {
                read(damaged);
            } catch (ApiException e) {
                refused++;
            }
        }
        assertThat(refused).isBetween(500, 3500);
    }

    private TraceReader read(byte[] content) throws IOException {
        return TraceReader.read(Files.write(folder.resolve("trace"), content), this);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private static byte[] gzip(byte[] plain) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream stream = new GZIPOutputStream(packed)) {
            stream.write(plain);
        }
        return packed.toByteArray();
    }

    private static byte[] pcap(ByteOrder order, int linkType, byte[] data) {
        return ByteBuffer.allocate(40 + data.length)
                .order(order)
                .putInt(0xa1b23c4d)
                .position(20)
                .putInt(linkType)
                .putInt((int) (START / 1_000_000))
                .putInt(250_000_000)
                .putInt(data.length)
                .putInt(data.length)
                .put(data)
                .array();
    }

    /** With a clock in nanoseconds. */
    private static byte[] pcapng(int linkType, byte[] data) {
        int block = 32 + (data.length + 3 & ~3);
        ByteBuffer file = ByteBuffer.allocate(56 + block);
        file.putInt(0x0a0d0d0a)
                .putInt(28)
                .putInt(0x1a2b3c4d)
                .putInt(1 << 16)
                .putLong(-1)
                .putInt(28);
        file.putInt(1)
                .putInt(28)
                .putInt(linkType << 16)
                .putInt(0)
                .putInt(9 << 16 | 1)
                .putInt(9 << 24)
                .putInt(28);
        file.putInt(6)
                .putInt(block)
                .putInt(0)
                .putLong(START * 1000)
                .putInt(data.length)
                .putInt(data.length)
                .put(data);
        return file.putInt(52 + block, block).array();
    }
}
