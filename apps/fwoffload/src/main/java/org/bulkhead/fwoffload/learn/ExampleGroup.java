package org.bulkhead.fwoffload.learn;

import java.util.Arrays;
import lombok.RequiredArgsConstructor;

/** The examples that have the same terms. Once rare values are merged, there are far fewer groups than examples. */
@RequiredArgsConstructor
final class ExampleGroup {
    final int[] terms;
    int elephants;
    int mice;

    static boolean has(int[] terms, int term) {
        return Arrays.binarySearch(terms, term) >= 0;
    }
}
