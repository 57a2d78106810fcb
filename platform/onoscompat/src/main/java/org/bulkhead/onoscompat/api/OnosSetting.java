package org.bulkhead.onoscompat.api;

import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.cfg.ConfigProperty;

/**
 * A setting of ONOS that Bulkhead changes by itself. Each value is spelt as no operator would, so that any node can tell
 * after any restart whose it is. An operator's value is never touched.
 */
@RequiredArgsConstructor
@Slf4j
public enum OnosSetting {
    /** Or ONOS deletes all rules after a restart, and a switch's new master those that were not yet copied to it. */
    KEEP_UNKNOWN_RULES("allowExtraneousRules", "TRUE"),
    /** Or ONOS deletes the groups that its storage has lost, and a switch then deletes the flows that use them. */
    KEEP_UNKNOWN_GROUPS("allowExtraneousGroups", "TRUE"),
    /** Leaves the polling to the apps, which ask less often as tables grow. */
    RARE_POLLS("flowPollFrequency", "3599");

    private final String property;
    private final String value;

    public boolean isApplied(ComponentConfigService config) {
        return config.getComponentNames().stream()
                .anyMatch(component ->
                        value.equals(ComponentSettings.of(config, component).get(property)));
    }

    /** Sets it or takes it back, on whichever components have the property. A change waits for storage. */
    public void apply(ComponentConfigService config, boolean applied) {
        forEachOwner(config, (component, present) -> {
            if (applied && Objects.equals(present.value(), present.defaultValue())) {
                config.setProperty(component, property, value);
                log.info("Set {} of {} to {}", property, component, value);
            } else if (!applied && value.equals(present.value())) {
                config.unsetProperty(component, property);
                log.info("Set {} of {} back to {}", property, component, present.defaultValue());
            }
        });
    }

    private void forEachOwner(ComponentConfigService config, BiConsumer<String, ConfigProperty> action) {
        for (String component : config.getComponentNames()) {
            Objects.requireNonNullElse(config.getProperties(component), Set.<ConfigProperty>of()).stream()
                    .filter(each -> each.name().equals(property))
                    .forEach(each -> action.accept(component, each));
        }
    }
}
