package org.bulkhead.runtime.supervision;

import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.runtime.api.AppComponents;
import org.bulkhead.runtime.api.Lifecycle;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;
import org.osgi.service.component.runtime.dto.ComponentDescriptionDTO;

/**
 * Restarts a component whose thread has died or is stuck. OSGi does that, so it takes the path of an ordinary start,
 * from stored state, and the components that depend on it follow.
 */
@Component(
        immediate = true,
        service = {})
@Slf4j
public final class ComponentSupervisor {
    private static final long CHECK_MILLIS = 1_000;
    private static final long PAUSE_NANOS = TimeUnit.SECONDS.toNanos(10);

    @Reference
    ServiceComponentRuntime runtime;

    private final Lifecycle running = new Lifecycle();
    /** When each was last restarted, until it has stayed up for the pause. */
    private final Map<String, Long> restarted = new HashMap<>();

    @Activate
    void activate() {
        Lifecycle.repeat(running.thread("bulkhead-supervisor"), this::check, CHECK_MILLIS);
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    private void check() {
        Map<String, String> faults = Lifecycle.faultyComponents();
        Map.copyOf(restarted).forEach((name, when) -> {
            if (System.nanoTime() - when < PAUSE_NANOS) {
                faults.remove(name);
            } else if (find(name).filter(this::hasFailedToStart).isPresent()) {
                faults.put(name, "its last start failed");
            } else {
                restarted.remove(name);
            }
        });
        faults.forEach(this::restart);
    }

    private void restart(String name, String fault) {
        // A restore keeps components stopped under the same lock.
        synchronized (AppComponents.class) {
            find(name).filter(runtime::isComponentEnabled).ifPresent(component -> {
                log.error("Restarting {}: {}", name, fault);
                try {
                    runtime.disableComponent(component).getValue();
                } catch (InvocationTargetException e) {
                    log.warn("{} did not stop cleanly", name, e.getCause());
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                } finally {
                    runtime.enableComponent(component);
                    restarted.put(name, System.nanoTime());
                }
            });
        }
    }

    private Optional<ComponentDescriptionDTO> find(String name) {
        return runtime.getComponentDescriptionDTOs().stream()
                .filter(component -> component.name.equals(name))
                .findAny();
    }

    private boolean hasFailedToStart(ComponentDescriptionDTO component) {
        return runtime.getComponentConfigurationDTOs(component).stream()
                .anyMatch(state -> state.state == ComponentConfigurationDTO.FAILED_ACTIVATION);
    }
}
