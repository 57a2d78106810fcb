package org.bulkhead.analyser.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.bulkhead.net.api.FlowRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logs in the forms of nfdump, Argus and CICFlowMeter. A connection is shown with its seconds, packets and bytes. */
class ExportersTest implements TraceReader.Listener {
    private static final String NFDUMP = "ts,td,sa,sp,da,dp,pr,flg,ipkt,ibyt";
    private static final String ARGUS = "StartTime,Dur,Proto,SrcAddr,Sport,DstAddr,Dport,State,TotPkts,TotBytes";
    private static final String CIC = "Src IP,Src Port,Dst IP,Dst Port,Protocol,Timestamp,Flow Duration,"
            + "Tot Fwd Pkts,Tot Bwd Pkts,TotLen Fwd Pkts,TotLen Bwd Pkts";

    private final List<FlowRecord> flows = new ArrayList<>();

    @TempDir
    private Path folder;

    @Override
    public void packet(CapturedPacket packet) {
        throw new AssertionError("a log has no packets");
    }

    @Override
    public void flow(FlowRecord flow) {
        flows.add(flow);
    }

    @Test
    void bothDirectionsAreOneConnectionFromTheClient() throws IOException {
        assertThat(read(
                        NFDUMP,
                        "100,3,10.0.0.2,80,10.0.0.1,4000,TCP,...AP.SF,7,90",
                        "100,4,10.0.0.1,4000,10.0.0.2,80,TCP,...AP.SF,5,400",
                        "201,1,10.0.0.1,5000,10.0.0.2,20,TCP,...A..SF,1,1",
                        "200,1,10.0.0.2,20,10.0.0.1,5000,TCP,...AP.SF,1,1"))
                .containsExactly("10.0.0.1:4000 4 12 490", "10.0.0.2:20 2 2 2");
    }

    @Test
    void aPortThatIsUsedAgainAfterACloseMakesAnotherConnection() throws IOException {
        assertThat(read(
                        NFDUMP,
                        "100,1,10.0.0.1,4000,10.0.0.2,80,TCP,...AP.SF,5,400",
                        "100,1,10.0.0.2,80,10.0.0.1,4000,TCP,...AP.SF,5,600",
                        "102,0,10.0.0.1,4000,10.0.0.2,80,TCP,...A....,1,40",
                        "110,1,10.0.0.2,80,10.0.0.1,4000,TCP,...AP.SF,3,100",
                        "110,1,10.0.0.1,4000,10.0.0.2,80,TCP,...AP.SF,3,200"))
                .containsExactly("10.0.0.1:4000 2 11 1040", "10.0.0.1:4000 1 6 300");
    }

    @Test
    void theRowsOfALongFlowAreJoinedUntilASilence() throws IOException {
        assertThat(read(
                        ARGUS,
                        "3700,100,tcp,10.0.0.1,4000,10.0.0.2,22,FPA_FPA,10,1000",
                        "0,3599,tcp,10.0.0.1,4000,10.0.0.2,22,SPA_SPA,20,2000",
                        "1000,0,udp,10.0.0.1,4000,10.0.0.2,22,INT,1,60",
                        "1120,0,udp,10.0.0.1,4000,10.0.0.2,22,INT,1,60",
                        "1241,0,udp,10.0.0.1,4000,10.0.0.2,22,INT,1,60"))
                .containsExactly("10.0.0.1:4000 3800 30 3000", "10.0.0.1:4000 120 2 120", "10.0.0.1:4000 0 1 60");
    }

    @Test
    void zeeksRowsAreConnectionsAlready() throws IOException {
        String row = "100\t10.0.0.1\t4000\t10.0.0.2\t53\tudp";

        assertThat(read("#fields\tts\tid.orig_h\tid.orig_p\tid.resp_h\tid.resp_p\tproto", row, row))
                .hasSize(2);
    }

    @Test
    void countsAreAddedByDirectionUnlessThereIsATotal() throws IOException {
        String header = "StartTime,Proto,SrcAddr,Sport,DstAddr,Dport,";
        String row = "100,tcp,10.0.0.1,4000,10.0.0.2,80,";

        for (String[] counts : new String[][] {
            {"inPackets,outPackets,inBytes,outBytes", "2,4,10,90"},
            {"SrcPkts,DstPkts,SrcBytes,DstBytes", "2,4,10,90"},
            {"TotPkts,DstPkts,TotBytes,SrcBytes,DstBytes", "6,4,100,10,90"},
            {"packets,opkt,bytes,SrcBytes", "2,4,100,10"}
        }) {
            assertThat(read(header + counts[0], row + counts[1])).containsExactly("10.0.0.1:4000 0 6 100");
        }
    }

    @Test
    void aTimeOfDayWrapsAtMidnight() throws IOException {
        assertThat(read(
                        ARGUS,
                        "00:00:01.000000,5,udp,10.0.0.1,626,10.0.0.2,626,INT,1,60",
                        "23:59:56.000000,5,udp,10.0.0.1,626,10.0.0.2,626,INT,1,60",
                        "00:00:06.000000,5,udp,10.0.0.1,626,10.0.0.2,626,INT,1,60"))
                .containsExactly("10.0.0.1:626 15 3 180");
    }

    @Test
    void aLaterRowSettlesTheOrderOfDayAndMonth() throws IOException {
        String row = "10.0.0.1,%d,10.0.0.2,443,6,%s,2000000,3,2,1646.0,557.0";
        String early = String.format(row, 4000, "12/02/2018 23:59:19");
        String late = String.format(row, 4001, "13/02/2018 00:00:20");

        assertThat(read(CIC, early, late)).containsExactly("10.0.0.1:4000 2 5 2203", "10.0.0.1:4001 2 5 2203");
        assertThat(flows.get(1).start - flows.get(0).start).isEqualTo(61_000_000);
        assertThatThrownBy(() -> read(CIC, early, late, late.replace("13/02", "02/14")))
                .hasMessageContainingAll("line 2", "ambiguous");
    }

    @Test
    void nfdumpsJsonIsAnArrayWithoutPortsForIcmp() throws IOException {
        String common = "{\n\"first\" : \"2024-04-19T08:00:00.000\",\n\"last\" : \"2024-04-19T08:00:09.000\",\n"
                + "\"in_packets\" : 60,\n\"in_bytes\" : 69300,\n";
        String tcp = common + "\"proto\" : 6,\n\"src_port\" : 4000,\n\"dst_port\" : 80,\n"
                + "\"src4_addr\" : \"10.0.0.1\",\n\"dst4_addr\" : \"10.0.0.2\"\n}";
        String icmp = common + "\"proto\" : 58,\n\"src6_addr\" : \"fd00::1\",\n\"dst6_addr\" : \"fd00::2\"\n}";

        assertThat(read("[", tcp + ",", icmp, "]"))
                .containsExactlyInAnyOrder("10.0.0.1:4000 9 60 69300", "fd00::1:0 9 60 69300");
        assertThat(read("[", tcp + ",", common)).hasSize(1);
        assertThatThrownBy(() -> read("[", tcp, icmp, "]")).hasMessageContaining("not valid JSON");
    }

    @Test
    void nfdumpsTablesForPeopleAreRead() throws IOException {
        assertThat(read(
                        "Date first seen  Duration Proto  Src IP Addr:Port  Dst IP Addr:Port  Flags Tos Packets Bytes Flows",
                        "2024-04-19 08:00:00.000 00:01:09.000 TCP  10.0.0.1:4000 -> 10.0.0.2:80  ...AP.SF 0 900 1.3 M 1",
                        "2024-04-19 08:00:01.000 1d 00:00:02.000 UDP  fd00::1.4000 -> fd00::2.53  ........ 0 1 70 1",
                        "2024-04-19 08:00:02.000 0.000 ICMP  10.0.0.3:0 -> 10.0.0.2:3.3  ........ 0 1 56 1",
                        "Summary: total flows: 3",
                        "Time window: 2024-04-19 08:00:00 - 2024-04-20 08:00:03"))
                .containsExactly("10.0.0.1:4000 69 900 1300000", "fd00::1:4000 86402 1 70", "10.0.0.3:0 0 1 56");
        assertThat(read(
                        "Date first seen  Duration Proto  Src IP Addr Src Pt  Dst IP Addr Dst Pt  Packets  Bytes",
                        "2024-04-19 08:00:00.000,  00:00:09.000,TCP  ,10.0.0.1,  4000,10.0.0.2,80,60,69300"))
                .containsExactly("10.0.0.1:4000 9 60 69300");
    }

    private List<String> read(String... lines) throws IOException {
        flows.clear();
        TraceReader.read(Files.write(folder.resolve("log"), List.of(lines)), this);
        flows.sort(Comparator.comparingLong(flow -> flow.start));
        return flows.stream()
                .map(flow -> flow.source + ":" + flow.sourcePort + " " + flow.durationMicros / 1_000_000 + " "
                        + flow.packets + " " + flow.bytes)
                .collect(Collectors.toList());
    }
}
