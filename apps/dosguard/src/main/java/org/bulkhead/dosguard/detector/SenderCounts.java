package org.bulkhead.dosguard.detector;

import lombok.Getter;
import org.bulkhead.dosguard.api.DosguardSettings;

/** One sender's weighted counts of new flows, and its learnt baseline. The detectors read them. */
public class SenderCounts {
    private static final double LEARNING_SECONDS = 600;
    /** A baseline leaves room for this multiple of the usual rate. */
    private static final double HEADROOM = 3;

    /** Flows a second. */
    @Getter
    private double usualRate;
    /** By how much its baseline multiplies the thresholds. */
    @Getter
    private double baselineFactor = 1;
    /** In this window, without weights. */
    @Getter
    private int frames;

    private long window;
    private double current;
    private double previous;
    private double decayed;
    /** Its load when a drop cleared its counts in this window. */
    private double loadAtDrop;

    private int previousFrames;
    private long firstAt;
    private long previousFirstAt;

    /** Brings the counts up to a window. Done when they are needed, so that idle senders cost nothing. */
    protected final void advance(long toWindow, boolean learning, DosguardSettings settings) {
        if (toWindow == window) {
            return;
        }
        double seconds = Math.abs(toWindow - window) * (settings.windowMillis / 1000.0);
        boolean next = toWindow == window + 1;
        decayed = (decayed + current) * Math.exp(-seconds / DosguardSettings.SUSTAINED_SECONDS);
        setUsualRate(
                (usualRate + (learning ? current : 0) / LEARNING_SECONDS) * Math.exp(-seconds / LEARNING_SECONDS),
                settings);
        previous = next ? current : 0;
        previousFrames = next ? frames : 0;
        previousFirstAt = firstAt;
        loadAtDrop = 0;
        current = 0;
        frames = 0;
        window = toWindow;
    }

    protected final void setUsualRate(double rate, DosguardSettings settings) {
        usualRate = rate;
        baselineFactor = Math.max(1, Math.min(settings.learntCeiling, HEADROOM * rate / settings.sustainedRate()));
    }

    public final void count(double weight, long now) {
        if (frames++ == 0) {
            firstAt = now;
        }
        current += weight;
    }

    protected final void clearCounts() {
        current = 0;
        previous = 0;
        decayed = 0;
    }

    /** Call it before a drop clears the counts, so that the window still shows the flood. */
    public final void rememberLoad(DosguardSettings settings) {
        loadAtDrop = load(settings);
    }

    /** The larger of the burst and the sustained count, as a share of its threshold. */
    public final double load(DosguardSettings settings) {
        return Math.max(burst() / settings.threshold, sustained() / settings.sustainedThreshold) / baselineFactor;
    }

    public final double peakLoad(DosguardSettings settings) {
        return Math.max(load(settings), loadAtDrop);
    }

    public final double burst() {
        return current + previous;
    }

    public final double sustained() {
        return decayed + current;
    }

    public final double slope() {
        return current - previous;
    }

    /** Frames a second, since its first in this window or the one before. */
    public final double rate(long now) {
        return (frames + previousFrames) * 1000.0 / Math.max(1, now - (previousFrames > 0 ? previousFirstAt : firstAt));
    }
}
