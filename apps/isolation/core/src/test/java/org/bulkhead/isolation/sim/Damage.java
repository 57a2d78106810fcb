package org.bulkhead.isolation.sim;

import java.util.Arrays;
import java.util.Random;

/** Changes a few bytes of a message, and sometimes cuts it short. */
public final class Damage {
    private Damage() {}

    public static byte[] to(byte[] message, Random dice) {
        byte[] copy = Arrays.copyOf(message, dice.nextInt(4) == 0 ? 1 + dice.nextInt(message.length) : message.length);
        for (int changes = dice.nextInt(4); changes > 0; changes--) {
            copy[dice.nextInt(copy.length)] =
                    dice.nextBoolean() ? (byte) dice.nextInt() : message[dice.nextInt(message.length)];
        }
        return copy;
    }
}
