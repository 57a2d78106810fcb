package org.bulkhead.isolation.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.bulkhead.isolation.api.Grant;
import org.junit.jupiter.api.Test;

class GrantIndexTest {
    /** Java gives "Aa" and "BB" the same hash. */
    private static final List<String> NAMES =
            List.of("Aa", "BB", "AaAa", "AaBB", "BBAa", "web", "files", "a", "b", "c");

    @Test
    void itAgreesWithAPlainMapWhateverCollides() {
        Random random = new Random(1);
        GrantIndex table = new GrantIndex();
        Map<List<String>, Grant> plain = new HashMap<>();

        for (int step = 0; step < 2_000; step++) {
            String binding = NAMES.get(random.nextInt(NAMES.size()));
            String service = NAMES.get(random.nextInt(NAMES.size()));
            if (random.nextBoolean()) {
                Grant grant = Grant.builder()
                        .id("g" + step)
                        .binding(new String(binding))
                        .service(new String(service))
                        .expires(step)
                        .build();
                table.put(grant);
                plain.put(List.of(binding, service), grant);
            } else {
                table.remove(binding, service);
                plain.remove(List.of(binding, service));
            }
            NAMES.forEach(one -> NAMES.forEach(other -> assertSame(table, one, other, plain.get(List.of(one, other)))));
        }
    }

    private static void assertSame(GrantIndex table, String binding, String service, Grant expected) {
        int slot = table.find(new String(binding), new String(service));
        assertThat(slot == GrantIndex.NONE ? null : table.id(slot) + " until " + table.expiry(slot))
                .isEqualTo(expected == null ? null : expected.id + " until " + expected.expires);
    }
}
