package org.bulkhead.analyser.fwoffload;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.bulkhead.northbound.api.UserInput;
import picocli.CommandLine;

/** How soon the controller learns of traffic, and how soon it can act. Times are given out in microseconds. */
final class ReplayTiming {
    private static final long FIRST_STEP = 8 << 10;
    private static final long LAST_STEP = 1 << 20;
    private static final long POLL = 500_000;

    @CommandLine.Option(
            names = "--install-millis",
            paramLabel = "N",
            description = "From the packet that prompts a bypass until its rules work (default: 50).")
    int installMillis = 50;

    @CommandLine.Option(
            names = "--count-millis",
            paramLabel = "N",
            description = "How often firewalls report their counts (default: 1000).")
    int countMillis = 1_000;

    @CommandLine.Option(
            names = "--no-size-steps",
            description = "The firewall does not also report at once when a connection passes 8, 16 ... 1024 KiB.")
    private boolean noSteps;

    @CommandLine.Option(
            names = "--sampling",
            paramLabel = "N",
            description = "The switches sample one packet in N (default: 50).")
    int sampling = 50;

    void check() {
        UserInput.named("--install-millis", Integer.toString(installMillis)).integer(0, 60_000);
        UserInput.named("--count-millis", Integer.toString(countMillis)).integer(100, 60_000);
        UserInput.named("--sampling", Integer.toString(sampling)).integer(1, 1_000_000);
    }

    long install() {
        return installMillis * 1000L;
    }

    private long period() {
        return countMillis * 1000L;
    }

    /** When the switch's counters are next read after this time. */
    static long nextPoll(long time) {
        return next(time, POLL);
    }

    /** When the firewall next counts all its connections after this time. */
    long nextCount(long time) {
        return next(time, period());
    }

    /** The size whose passing is next reported, for a connection that has this many bytes. */
    long nextStep(long bytes) {
        if (noSteps || bytes > LAST_STEP) {
            return Long.MAX_VALUE;
        }
        return bytes <= FIRST_STEP ? FIRST_STEP : Long.highestOneBit(bytes - 1) << 1;
    }

    /** How long after a connection's last packet it has been counted, and a bypass placed for it has fallen idle. */
    long linger(int idleMillis) {
        return period() + install() + idleMillis * 1000L + 2 * POLL;
    }

    @JsonProperty
    boolean sizeSteps() {
        return !noSteps;
    }

    private static long next(long time, long period) {
        return (Math.floorDiv(time, period) + 1) * period;
    }
}
