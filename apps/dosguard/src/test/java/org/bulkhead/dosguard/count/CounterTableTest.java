package org.bulkhead.dosguard.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.bulkhead.dosguard.analysis.FlowFrame;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onlab.packet.IpAddress;

class CounterTableTest {
    private static final CounterTable SHARED = new CounterTable();

    private static Headers from(String source, int port) {
        IpAddress address = IpAddress.valueOf(source);
        return new Headers().read(1, FlowFrame.of(2, Headers.UDP, address, port, address, 53));
    }

    @Test
    void theRowIsFnv1aFoldedInHalf() {
        long foobar = new BigInteger("foobar".getBytes(StandardCharsets.US_ASCII)).longValue();
        assertThat(Fnv.of48(foobar)).isEqualTo(0xbf9cf968);
        assertThat(CounterTable.row(Field.SOURCE_MAC, Value.of(foobar))).isEqualTo(0x46f4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"10.0.0.66", "fd00::66"})
    void fixedFieldsStandOutAndKeepTheirValue(String source) {
        CounterTable table = new CounterTable();
        IntStream.range(0, 30).forEach(port -> table.count(from(source, port)));

        assertThat(table.reaching(Field.SOURCE, 30)).containsExactly(Value.of(IpAddress.valueOf(source)));
        assertThat(table.reaching(Field.SOURCE, 31)).isEmpty();
        assertThat(table.maximum(Field.SOURCE_PORT)).isEqualTo(1);
    }

    @Test
    void everyColumnFindsTheValueThatItCounted() {
        CounterTable table = new CounterTable();
        Headers headers = from("10.0.0.66", 4000);
        table.count(headers);
        Field.ALL.forEach(
                field -> assertThat(table.count(field, headers.value(field))).isEqualTo(headers.has(field) ? 1 : 0));
    }

    @Test
    void aResetClearsEveryCount() {
        CounterTable table = new CounterTable();
        IntStream.range(0, 70_000).forEach(port -> table.count(from("10.0.0.66", port)));
        assertThat(table.maximum(Field.PORT)).isEqualTo(CounterTable.MAX_COUNT);
        table.reset();
        assertThat(table.maximum(Field.PORT)).isZero();
        assertThat(table.count(Field.SOURCE_PORT, Value.of(4000))).isZero();
    }

    @Property(seed = "5", tries = 3000)
    void noDamageToAFrameMakesCountingThrow(@ForAll long seed, @ForAll boolean ipv6) {
        Random random = new Random(seed);
        IpAddress address = IpAddress.valueOf(ipv6 ? "fd00::1" : "10.0.0.1");
        int protocol = new int[] {0, 1, 6, 17, 43, 44, 58}[random.nextInt(7)];
        byte[] frame = FlowFrame.of(2, protocol, address, random.nextInt(), address, 80);
        frame[random.nextInt(frame.length)] = (byte) random.nextInt();
        Headers headers = new Headers().read(1, Arrays.copyOf(frame, random.nextInt(100)));
        SHARED.count(headers);

        Field.ALL.stream()
                .filter(headers::has)
                .forEach(field -> assertThat(
                                field.prerequisite().map(headers::has).orElse(true))
                        .isTrue());
    }
}
