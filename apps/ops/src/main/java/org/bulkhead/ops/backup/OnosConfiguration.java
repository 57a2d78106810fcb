package org.bulkhead.ops.backup;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import lombok.RequiredArgsConstructor;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.cfg.ConfigProperty;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.net.config.NetworkConfigService;

/** The part of the apps' state that ONOS keeps for them, and shows only while they run: settings and wiring. */
@RequiredArgsConstructor
final class OnosConfiguration {
    private static final String OURS = "org.bulkhead.";
    private static final String APPS = "apps";

    private final CoreService core;
    private final ComponentConfigService components;
    private final NetworkConfigService network;

    void readInto(StateSnapshot state) {
        for (String component : components.getComponentNames()) {
            if (component.startsWith(OURS)) {
                state.settings.put(component, changedSettings(component));
            }
        }
        for (ApplicationId app : core.getAppIds()) {
            if (app.name().startsWith(OURS)) {
                state.wiring.put(app.name(), wiring(app));
            }
        }
    }

    /** Whether ONOS knows the settings of all components that the state names, without which it cannot unset any. */
    boolean isReadyFor(StateSnapshot state) {
        return components.getComponentNames().containsAll(state.settings.keySet());
    }

    /** Leaves alone the apps that the state does not name. */
    void apply(StateSnapshot state) {
        state.settings.forEach((component, target) -> {
            Map<String, String> present = changedSettings(component);
            present.keySet().stream()
                    .filter(name -> !target.containsKey(name))
                    .forEach(name -> components.unsetProperty(component, name));
            // A setting that this release no longer has would make ONOS throw.
            Set<ConfigProperty> known = components.getProperties(component);
            target.forEach((name, value) -> {
                if (!value.equals(present.get(name))
                        && (known == null || components.getProperty(component, name) != null)) {
                    components.preSetProperty(component, name, value);
                }
            });
        });
        state.wiring.forEach((name, target) -> {
            ApplicationId app = core.registerApplication(name);
            wiring(app).keySet().stream()
                    .filter(key -> !target.containsKey(key))
                    .forEach(key -> network.removeConfig(APPS, app, key));
            target.forEach((key, json) -> network.applyConfig(APPS, app, key, json));
        });
    }

    private Map<String, String> changedSettings(String component) {
        Map<String, String> changed = new TreeMap<>();
        Objects.requireNonNullElse(components.getProperties(component), Set.<ConfigProperty>of()).stream()
                .filter(property ->
                        property.value() != null && !property.value().equals(property.defaultValue()))
                .forEach(property -> changed.put(property.name(), property.value()));
        return changed;
    }

    private Map<String, JsonNode> wiring(ApplicationId app) {
        Map<String, JsonNode> wiring = new TreeMap<>();
        network.getConfigs(app).forEach(config -> wiring.put(config.key(), config.node()));
        return wiring;
    }
}
