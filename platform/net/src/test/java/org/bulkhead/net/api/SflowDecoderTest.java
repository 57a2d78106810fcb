package org.bulkhead.net.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.BaseEncoding;
import java.nio.ByteBuffer;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class SflowDecoderTest {
    /** A header record: the first 54 of 1,518 bytes, of which 4 were stripped. */
    private static final String RECORD = "00000001 00000048 00000001 000005ee 00000004 00000036"
            + " 02000a00010c 02000a00000b 0800 450005dc 00004000 40060000 0a00000b 0a00010c"
            + " 9c401451 00000001 00000001 50100200 00000000 0000";

    private static final String COUNTERS = "00000002 0000000c 00000001 00000007 00000000";
    private static final String COMPACT =
            "00000001 00000070 00000001 020003e8 00000032 00000064 00000000 00000007 00000008 00000001" + RECORD;
    private static final String EXPANDED = "00000003 0000007c 00000002 00000002 000003e8 00000032 00000096 00000000"
            + " 00000000 00000009 00000000 00000008 00000001" + RECORD;
    private static final byte[] WHOLE = BaseEncoding.base16()
            .lowerCase()
            .decode(("00000005 00000001 ac1f0002 00000000 00000001 000003e8 00000003" + COMPACT + COUNTERS + EXPANDED)
                    .replace(" ", ""));

    @Test
    void bothFormsOfFlowSampleAreReadAndTheRestIsSkipped() {
        List<FlowRecord> samples =
                SflowDecoder.decode(ByteBuffer.wrap(WHOLE), 0).orElseThrow();

        assertThat(samples).hasSize(2).allSatisfy(sample -> {
            assertThat(sample.connection().orElseThrow()).hasToString("tcp 10.0.0.11:40000 > 10.0.1.12:5201");
            assertThat(sample.bytes).isEqualTo(1500);
            assertThat(sample.samplingRate).isEqualTo(50);
        });
        assertThat(samples.get(0).observationPoint).isNotEqualTo(samples.get(1).observationPoint);
    }

    @Test
    void aDatagramCutShortAnywhereIsRefused() {
        for (int length = 0; length < WHOLE.length; length++) {
            assertThat(SflowDecoder.decode(ByteBuffer.wrap(WHOLE, 0, length), 0))
                    .isEmpty();
        }
    }

    @Property(seed = "1", tries = 5_000)
    void noWordsMakeItThrowOrGiveAnAbsurdSample(
            @ForAll @Size(min = 1, max = 4) List<@IntRange(max = 73) Integer> places, @ForAll int word) {
        ByteBuffer damaged = ByteBuffer.wrap(WHOLE.clone());
        places.forEach(place -> damaged.putInt(place * Integer.BYTES, word));

        for (FlowRecord sample : SflowDecoder.decode(damaged, 0).orElse(List.of())) {
            assertThat(sample.samplingRate).isPositive();
            assertThat(sample.bytes).isBetween(28L, 1L << 14);
        }
    }
}
