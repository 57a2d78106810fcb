package org.bulkhead.onoscompat.api;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.cfg.ConfigProperty;

/** What `cfg get` shows of one of ONOS's components. */
public final class ComponentSettings {
    public static final String FLOW_RULE_MANAGER = "org.onosproject.net.flow.impl.FlowRuleManager";

    private ComponentSettings() {}

    /** Empty for a component that is not running. A value can be null. */
    public static Map<String, String> of(ComponentConfigService config, String component) {
        Map<String, String> values = new HashMap<>();
        Objects.requireNonNullElse(config.getProperties(component), Set.<ConfigProperty>of())
                .forEach(property -> values.put(property.name(), property.value()));
        return values;
    }
}
