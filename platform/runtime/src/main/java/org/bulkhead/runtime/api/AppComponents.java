package org.bulkhead.runtime.api;

import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentDescriptionDTO;
import org.osgi.util.promise.Promise;

/** The components that are marked {@link BulkheadApp}. */
@RequiredArgsConstructor
public final class AppComponents {

    /** The name that OSGi derives from the annotation's. */
    private static final String PROPERTY = "bulkhead.app";

    private final ServiceComponentRuntime runtime;

    /** The apps that are active in ONOS's eyes. The portal counts as one. */
    public Set<String> apps() {
        return all().stream()
                .map(manager -> (String) manager.properties.get(PROPERTY))
                .collect(Collectors.toSet());
    }

    /** Stops the apps, does the work, and starts them again whatever happens. */
    public void whileStopped(Runnable work) {
        // The supervisor restarts components under the same lock.
        synchronized (AppComponents.class) {
            List<ComponentDescriptionDTO> enabled =
                    all().stream().filter(runtime::isComponentEnabled).collect(Collectors.toList());
            try {
                enabled.forEach(manager -> await(runtime.disableComponent(manager)));
                work.run();
            } finally {
                enabled.stream()
                        .map(runtime::enableComponent)
                        .collect(Collectors.toList())
                        .forEach(AppComponents::await);
            }
        }
    }

    private List<ComponentDescriptionDTO> all() {
        return runtime.getComponentDescriptionDTOs().stream()
                .filter(component -> component.properties.containsKey(PROPERTY))
                .collect(Collectors.toList());
    }

    private static void await(Promise<Void> change) {
        try {
            change.getValue();
        } catch (InvocationTargetException e) {
            throw new IllegalStateException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ApiException.unavailable("interrupted while the apps were stopping or starting");
        }
    }
}
