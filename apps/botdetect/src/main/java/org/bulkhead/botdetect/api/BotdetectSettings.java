package org.bulkhead.botdetect.api;

import io.swagger.annotations.ApiModelProperty;
import java.util.Locale;
import org.bulkhead.northbound.api.Bounds;

/** How long the detectors watch, and whom botdetect quarantines. */
public final class BotdetectSettings {
    public enum QuarantineScope {
        /** Hosts with two independent signals. */
        BOTS,
        /** Also those with one that cannot be forged. */
        SUSPECTS,
        NOBODY;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public QuarantineScope quarantine = QuarantineScope.BOTS;

    @Bounds(min = 5, max = 86_400)
    @ApiModelProperty("How long a host must call by the clock. A page that loads in steps is over sooner.")
    public int beaconSeconds = 60;

    @Bounds(min = 2, max = 86_400)
    @ApiModelProperty("A host's peers are compared over three windows of this length")
    public int peerWindowSeconds = 600;
}
