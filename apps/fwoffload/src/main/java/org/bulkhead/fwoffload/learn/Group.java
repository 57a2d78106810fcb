package org.bulkhead.fwoffload.learn;

import java.util.Arrays;

/** The examples that have the same terms. Once rare values are merged, there are far fewer groups than examples. */
final class Group {
    final int[] terms;
    int elephants;
    int mice;

    Group(int[] terms) {
        this.terms = terms;
    }

    static boolean has(int[] terms, int term) {
        return Arrays.binarySearch(terms, term) >= 0;
    }
}
