package org.bulkhead.dosguard.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.bulkhead.dosguard.analysis.SyntheticFrame;
import org.bulkhead.net.api.FieldValue;
import org.bulkhead.net.api.FrameField;
import org.bulkhead.net.api.FrameHeaders;
import org.bulkhead.net.api.HeaderConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onlab.packet.IpAddress;

class CounterTableTest {
    private static final CounterTable SHARED = new CounterTable();

    private static FrameHeaders from(String source, int port) {
        IpAddress address = IpAddress.valueOf(source);
        return new FrameHeaders().read(1, SyntheticFrame.of(2, HeaderConstants.UDP, address, port, address, 53));
    }

    @Test
    void theRowIsFnv1aFoldedInHalf() {
        long foobar = new BigInteger("foobar".getBytes(StandardCharsets.US_ASCII)).longValue();
        assertThat(FnvHash.of48(foobar)).isEqualTo(0xbf9cf968);
        assertThat(CounterTable.row(FrameField.SOURCE_MAC, FieldValue.of(foobar)))
                .isEqualTo(0x46f4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"10.0.0.66", "fd00::66"})
    void fixedFieldsStandOutAndKeepTheirValue(String source) {
        CounterTable table = new CounterTable();
        IntStream.range(0, 30).forEach(port -> table.count(from(source, port)));

        assertThat(table.reaching(FrameField.SOURCE, 30)).containsExactly(FieldValue.of(IpAddress.valueOf(source)));
        assertThat(table.reaching(FrameField.SOURCE, 31)).isEmpty();
        assertThat(table.maximum(FrameField.SOURCE_PORT)).isEqualTo(1);
    }

    @Test
    void everyColumnFindsTheValueThatItCounted() {
        CounterTable table = new CounterTable();
        FrameHeaders headers = from("10.0.0.66", 4000);
        table.count(headers);
        FrameField.ALL.forEach(
                field -> assertThat(table.count(field, headers.value(field))).isEqualTo(headers.has(field) ? 1 : 0));
    }

    @Test
    void aResetClearsEveryCount() {
        CounterTable table = new CounterTable();
        IntStream.range(0, 70_000).forEach(port -> table.count(from("10.0.0.66", port)));
        assertThat(table.maximum(FrameField.PORT)).isEqualTo(CounterTable.MAX_COUNT);
        table.reset();
        assertThat(table.maximum(FrameField.PORT)).isZero();
        assertThat(table.count(FrameField.SOURCE_PORT, FieldValue.of(4000))).isZero();
    }

    @Property(seed = "5", tries = 3000)
    void noDamageToAFrameMakesCountingThrow(@ForAll long seed, @ForAll boolean ipv6) {
        Random random = new Random(seed);
        IpAddress address = IpAddress.valueOf(ipv6 ? "fd00::1" : "10.0.0.1");
        int protocol = new int[] {0, 1, 6, 17, 43, 44, 58}[random.nextInt(7)];
        byte[] frame = SyntheticFrame.of(2, protocol, address, random.nextInt(), address, 80);
        frame[random.nextInt(frame.length)] = (byte) random.nextInt();
        FrameHeaders headers = new FrameHeaders().read(1, Arrays.copyOf(frame, random.nextInt(100)));
        SHARED.count(headers);

        FrameField.ALL.stream()
                .filter(headers::has)
                .forEach(field -> assertThat(
                                field.prerequisite().map(headers::has).orElse(true))
                        .isTrue());
    }
}
