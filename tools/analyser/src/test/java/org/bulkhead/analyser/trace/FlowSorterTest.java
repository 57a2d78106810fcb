package org.bulkhead.analyser.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.bulkhead.net.api.FlowRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlowSorterTest {
    @Test
    void flowsComeBackFromTheFileWholeAndInOrder(@TempDir Path folder) throws IOException {
        List<String> rows = new ArrayList<>();
        for (int i = 0; i < 5_000; i++) {
            String addresses = i % 3 == 0 ? "2001:db8::1,2001:db8::2" : "10.0.0.200,192.0.2.1";
            rows.add(i + ",7,17," + addresses + "," + (60_000 + i) + ",53,9," + (5_000_000_000L + i));
        }
        List<String> lines = new ArrayList<>(rows);
        Collections.shuffle(lines, new Random(1));
        lines.add(0, "time,duration,proto,src,dst,sport,dport,packets,bytes");

        List<String> sorted = new ArrayList<>();
        try (FlowSorter sorter = new FlowSorter(1_500)) {
            TraceReader.read(Files.write(folder.resolve("flows.csv"), lines), new TraceReader.Listener() {
                @Override
                public void packet(CapturedPacket packet) {
                    throw new AssertionError("a log has no packets");
                }

                @Override
                public void flow(FlowRecord flow) {
                    sorter.add(flow);
                }
            });
            sorter.inOrder().forEach(flow -> sorted.add(row(flow)));
        }
        assertThat(sorted).isEqualTo(rows);
    }

    private static String row(FlowRecord flow) {
        return flow.start / 1_000_000 + "," + flow.durationMicros / 1_000_000 + "," + flow.protocol + "," + flow.source
                + "," + flow.destination + "," + flow.sourcePort + "," + flow.destinationPort + "," + flow.packets + ","
                + flow.bytes;
    }
}
