package org.bulkhead.switchsim;

/** The fields in which simulated frames differ, with their OXM numbers and their places in {@link PackedHeaders}. */
enum OxmField {
    IN_PORT(0, 0, 32, 32),
    ETH_TYPE(5, 0, 16, 16),
    VLAN(6, 0, 0, 16),
    ETH_DST(3, 1, 8, 48),
    IP_PROTOCOL(10, 1, 0, 8),
    ETH_SRC(4, 2, 0, 48),
    IP_SRC(11, 3, 32, 32),
    IP_DST(12, 3, 0, 32),
    TCP_SRC(13, 4, 16, 16),
    TCP_DST(14, 4, 0, 16);

    static final int WORDS = 5;
    private static final OxmField[] BY_OXM = new OxmField[128];

    static {
        for (OxmField field : values()) {
            BY_OXM[field.oxm] = field;
        }
    }

    private final int oxm;
    private final int word;
    private final int shift;
    private final long ones;

    OxmField(int oxm, int word, int shift, int bits) {
        this.oxm = oxm;
        this.word = word;
        this.shift = shift;
        this.ones = (1L << bits) - 1;
    }

    /** Null for one that no simulated frame has. */
    static OxmField withOxm(int number) {
        return BY_OXM[number];
    }

    void put(long[] words, long value) {
        words[word] |= (value & ones) << shift;
    }

    long get(long[] words) {
        return words[word] >>> shift & ones;
    }
}
