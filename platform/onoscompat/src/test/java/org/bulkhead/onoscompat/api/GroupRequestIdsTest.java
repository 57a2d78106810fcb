package org.bulkhead.onoscompat.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GroupRequestIdsTest {
    @Test
    void noTwoAreNeighboursAndTheirNumberIsBounded() {
        Set<Long> ids = Stream.generate(GroupRequestIds::next).limit(10_000).collect(Collectors.toSet());

        assertThat(ids).hasSize(256).noneMatch(id -> ids.contains(id + 1)).allMatch(id -> id > 1L << 30);
    }
}
