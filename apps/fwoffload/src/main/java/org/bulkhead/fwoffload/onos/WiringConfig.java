package org.bulkhead.fwoffload.onos;

import org.bulkhead.fwoffload.pool.FirewallWiring;
import org.bulkhead.northbound.api.UserInput;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.config.Config;
import org.onosproject.net.config.ConfigFactory;
import org.onosproject.net.config.basics.SubjectFactories;

/** The network configuration at {@code apps/org.bulkhead.fwoffload/wiring}. */
public final class WiringConfig extends Config<ApplicationId> {
    public static final ConfigFactory<ApplicationId, WiringConfig> FACTORY =
            new ConfigFactory<>(SubjectFactories.APP_SUBJECT_FACTORY, WiringConfig.class, "wiring") {
                @Override
                public WiringConfig createConfig() {
                    return new WiringConfig();
                }
            };

    public FirewallWiring wiring() {
        return FirewallWiring.read(UserInput.of(node()));
    }

    /** Throws rather than say no, because ONOS passes an exception's message on to the operator. */
    @Override
    public boolean isValid() {
        return wiring() != null;
    }
}
