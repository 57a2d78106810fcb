package org.bulkhead.common.ops;

import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.bulkhead.common.Problem;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentDescriptionDTO;
import org.osgi.util.promise.Promise;

/**
 * The components that own the apps' state, known by their names: {@code org.bulkhead.….<app>.…Manager}. Each loads its
 * state when it is activated, and fails if it cannot.
 */
public final class Managers {
    private static final String MANAGER = "org\\.bulkhead\\.(?!common\\.)[a-z.]+\\.\\w+Manager";

    private final ServiceComponentRuntime runtime;

    public Managers(ServiceComponentRuntime runtime) {
        this.runtime = runtime;
    }

    /** The apps that are active in ONOS's eyes. The portal counts as one. */
    public Set<String> apps() {
        return all().stream()
                .map(manager -> manager.name.replaceFirst(".*\\.([a-z]+)\\.\\w+", "$1"))
                .collect(Collectors.toSet());
    }

    /** Stops the apps, does the work, and starts them again whatever happens. */
    public void whileStopped(Runnable work) {
        // The supervisor restarts components under the same lock.
        synchronized (Managers.class) {
            List<ComponentDescriptionDTO> enabled =
                    all().stream().filter(runtime::isComponentEnabled).collect(Collectors.toList());
            try {
                enabled.forEach(manager -> await(runtime.disableComponent(manager)));
                work.run();
            } finally {
                enabled.stream()
                        .map(runtime::enableComponent)
                        .collect(Collectors.toList())
                        .forEach(Managers::await);
            }
        }
    }

    private List<ComponentDescriptionDTO> all() {
        return runtime.getComponentDescriptionDTOs().stream()
                .filter(component -> component.name.matches(MANAGER))
                .collect(Collectors.toList());
    }

    private static void await(Promise<Void> change) {
        try {
            change.getValue();
        } catch (InvocationTargetException e) {
            throw new IllegalStateException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.unavailable("interrupted while the apps were stopping or starting");
        }
    }
}
