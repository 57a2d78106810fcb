package org.bulkhead.southbound.api;

import java.math.BigInteger;
import lombok.EqualsAndHashCode;

/** The values of one header field that agree with {@code value} in the bits of {@code mask}. */
@EqualsAndHashCode
public final class MaskedValue {
    public final int bits;
    public final BigInteger value;
    public final BigInteger mask;

    public MaskedValue(int bits, BigInteger value, BigInteger mask) {
        this.bits = bits;
        this.mask = mask.and(BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE));
        this.value = value.and(this.mask);
    }

    public boolean isExact() {
        return mask.bitCount() == bits;
    }

    public boolean overlaps(MaskedValue other) {
        return bits == other.bits && value.and(other.mask).equals(other.value.and(mask));
    }

    public boolean contains(MaskedValue other) {
        return overlaps(other) && mask.andNot(other.mask).signum() == 0;
    }

    /** The two must overlap. */
    public MaskedValue intersect(MaskedValue other) {
        return isExact() ? this : new MaskedValue(bits, value.or(other.value), mask.or(other.mask));
    }

    /** With the bits that the other fixes replaced by its own. */
    public MaskedValue overwrittenBy(MaskedValue other) {
        return new MaskedValue(bits, value.andNot(other.mask).or(other.value), mask.or(other.mask));
    }
}
