package org.bulkhead.dosguard.count;

/** The 32-bit FNV-1a hash of so many bits of a value in network order, and the row of the counter table for a hash. */
final class FnvHash {
    static final int START = 0x811c9dc5;
    private static final int PRIME = 0x01000193;

    private FnvHash() {}

    static int of8(int soFar, int value) {
        return (soFar ^ value & 0xff) * PRIME;
    }

    static int of16(int soFar, int value) {
        return of8(of8(soFar, value >>> 8), value);
    }

    static int of32(int soFar, int value) {
        return of16(of16(soFar, value >>> 16), value);
    }

    static int of48(long value) {
        return of32(of16(START, (int) (value >>> 32)), (int) value);
    }

    static int of128(long high, long low) {
        return of32(of32(of32(of32(START, (int) (high >>> 32)), (int) high), (int) (low >>> 32)), (int) low);
    }

    static int row(int hash) {
        return (hash >>> 16 ^ hash) & 0xffff;
    }
}
