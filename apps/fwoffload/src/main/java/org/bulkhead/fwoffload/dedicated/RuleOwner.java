package org.bulkhead.fwoffload.dedicated;

import java.util.List;
import org.onosproject.net.DeviceId;

/** The overlay or the balancer, as the runtime drives it. */
public interface RuleOwner {
    /** A switch has connected, and its extensions are known. */
    void onSwitch(DeviceId device, long now);

    /** Ten times a second. */
    void tick(long now);

    /** Once a second. Returns what the operator should know. */
    List<String> review(long now);

    /** Whether rules that an earlier run has left on the switch may still carry traffic, although they are not desired. */
    boolean needsEarlierRules(DeviceId device, long now);
}
